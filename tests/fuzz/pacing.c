/* The small languages of the command line: pacing names, --input events and tolerances. */
#include "replay/pacing/pacing.h"
#include "replay/run/cue.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

enum { FRAMES = 100 };

static void try_pacing(const char *name) {
    rtk_error err = {0};
    rtk_pacing *pacing = rtk_pacing_parse(name, &err);
    if (!pacing) {
        require_cause(&err);
        return;
    }
    rtk_pacer pacer = rtk_pacer_start(pacing);
    rtk_time total = 0;
    for (rtk_time length; pacer.frame < FRAMES; total += length)
        REQUIRE(rtk_pacer_next(&pacer, &length) && length >= 0);
    if (!strchr(name, '+')) {
        char *bottom;
        double rate = strtod(name, &bottom);
        rate /= *bottom == '/' ? strtod(bottom + 1, NULL) : 1;
        REQUIRE(fabs(rtk_seconds(total) * rate / FRAMES - 1) < 1e-4);
    }
    rtk_pacing_destroy(pacing);
}

static void try_cue(const char *text) {
    rtk_cue cue, again;
    rtk_error err = {0};
    if (!rtk_cue_parse(text, &cue, &err)) {
        require_cause(&err);
        return;
    }
    rtk_text written = {0};
    rtk_cue_write(&written, &cue);
    REQUIRE(rtk_cue_parse(written.items, &again, &err));
    REQUIRE(again.at == cue.at && again.input.type == cue.input.type);
    REQUIRE(strcmp(again.input.code, cue.input.code) == 0);
    REQUIRE(again.input.x == cue.input.x && again.input.y == cue.input.y);
    rtk_text_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_input(data, size);
    rtk_pacing_is_rate(text);
    try_pacing(text);
    try_cue(text);
    double amount;
    bool percent;
    if (rtk_tolerance_parse(text, &amount, &percent))
        REQUIRE(amount >= 0 && percent == (strchr(text, '%') != NULL));
    free(text);
    return 0;
}
