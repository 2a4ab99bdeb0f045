/* A baseline is read or refused; and, with some entries stale, it is written back as the others. */
#include "replay/check/baseline.h"
#include "tests/fuzz/fuzz.h"

static void require_round_trip(rtk_baseline *baseline) {
    for (size_t i = 0; i < baseline->entries.count; i++)
        baseline->entries.items[i].checked = i % 3 == baseline->text.count % 3;
    rtk_baseline again = {.path = "again"};
    rtk_error err = {0};
    rtk_baseline_write(&again.text, baseline);
    REQUIRE(rtk_baseline_parse(&again, &err));
    size_t kept = 0;
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const rtk_baseline_entry *entry = &baseline->entries.items[i];
        if (rtk_is_stale(entry))
            continue;
        REQUIRE(kept < again.entries.count);
        REQUIRE(strcmp(again.entries.items[kept].key, entry->key) == 0);
        REQUIRE(strcmp(again.entries.items[kept++].subject, entry->subject) == 0);
    }
    REQUIRE(kept == again.entries.count);
    rtk_baseline_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_baseline baseline = {.path = "known.txt"};
    rtk_error err = {0};
    rtk_text_add(&baseline.text, data, size);
    if (rtk_baseline_parse(&baseline, &err))
        require_round_trip(&baseline);
    else
        require_cause(&err);
    rtk_baseline_free(&baseline);
    return 0;
}
