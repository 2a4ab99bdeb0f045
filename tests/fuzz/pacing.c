/* The small languages of the command line: pacing names, --input events and tolerances. */
#include "replay/pacing/pacing.h"
#include "replay/input/input_event.h"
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

static void try_event(const char *text) {
    rtk_input_event event, again;
    rtk_error err = {0};
    if (!rtk_input_event_parse(text, &event, &err)) {
        require_cause(&err);
        return;
    }
    rtk_text written = {0};
    rtk_input_event_write(&written, &event);
    REQUIRE(rtk_input_event_parse(written.items, &again, &err));
    REQUIRE(again.at == event.at && again.input.type == event.input.type);
    REQUIRE(strcmp(again.input.code, event.input.code) == 0);
    REQUIRE(again.input.x == event.input.x && again.input.y == event.input.y);
    rtk_text_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_input(data, size);
    rtk_pacing_is_rate(text);
    try_pacing(text);
    try_event(text);
    double amount;
    bool percent;
    if (rtk_tolerance_parse(text, &amount, &percent))
        REQUIRE(amount >= 0 && percent == (strchr(text, '%') != NULL));
    free(text);
    return 0;
}
