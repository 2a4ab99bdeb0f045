/* Goldens, as given and with the checksum mended. What can be read has a mark for every row. One
 * of format 2 or 3 is written back, and that copy reads as the same golden. */
#include "replay/golden/golden.h"
#include "sim/base/hash.h"
#include "tests/fuzz/fuzz.h"

#include <inttypes.h>

static bool rewrite(const rtk_text *text, rtk_text *written) {
    rtk_golden golden = {0};
    rtk_error err = {0};
    bool ok = rtk_golden_parse(&golden, rtk_text_string(text), text->count, "golden", &err);
    if (ok) {
        for (size_t i = 0; i < golden.runs.count; i++) {
            const rtk_golden_run *run = &golden.runs.items[i];
            for (int64_t tick = 1; tick <= run->tick_count; tick += golden.row_span)
                rtk_golden_recorded_mark(&golden, run, RTK_STATE, tick);
            rtk_golden_recorded_mark(&golden, run, RTK_VIEW, run->frame_count);
            REQUIRE(run->histories.count == golden.names.count);
        }
        if (golden.version > 1)
            rtk_golden_write(written, &golden);
    } else {
        require_cause(&err);
    }
    rtk_golden_free(&golden);
    return ok;
}

static void try_golden(const rtk_text *text) {
    rtk_text once = {0}, twice = {0};
    if (rewrite(text, &once) && once.count)
        REQUIRE(rewrite(&once, &twice) && same_text(&once, &twice));
    rtk_text_free(&once);
    rtk_text_free(&twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_text text = {0};
    rtk_text_add(&text, data, size);
    try_golden(&text);
    rtk_text_printf(&text, "checksum %016" PRIx64 "\n", rtk_hash_bytes(data, size));
    try_golden(&text);
    rtk_text_free(&text);
    return 0;
}
