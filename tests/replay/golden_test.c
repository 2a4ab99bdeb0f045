#include "replay/golden/golden.h"
#include "tests/support/shell.h"

#include "sim/base/hash.h"

#include <inttypes.h>

/* Written from docs/reference/golden-format.md. 2^64 - 1 is "_sw2=@*|O0" in base 85. */
static const char body[] = "retick golden 1\n"
                           "scenario \"../my game.lua\"\n"
                           "duration 9000000000 flag\n"
                           "every 60\n"
                           "input \"0.5 press Enter\"\n"
                           "source game.lua 0000000010\n"
                           "\n"
                           "rate 60\n"
                           "end 9000000000 9000000000 1 _sw2=@*|O0\n"
                           "state 0\n"
                           "  a.state.gone = true\n"
                           "  a.state.x = 0\n"
                           "  a.state.y = \"two words\"\n"
                           "state end\n"
                           "  a.state.gone = nil\n"
                           "  a.state.x = 1.5\n"
                           "ticks 2 shared 0\n"
                           "00000000010000000002\n"
                           "frames 0\n"
                           "0000000003\n"
                           "\n"
                           "log ../play.csv 0000000009\n"
                           "unit ms\n"
                           "loop\n"
                           "end 1 1 0 0000000004\n"
                           "ticks 2 shared 1\n"
                           "0000000005\n"
                           "frames 1\n"
                           "00000000060000000007\n"
                           "\n";

static const char body_2[] = "retick golden 2\n"
                             "scenario ../game.lua\n"
                             "duration 9000000000 flag\n"
                             "every 60\n"
                             "input @../keys.txt\n"
                             "\n"
                             "rate 60\n"
                             "end 9000000000 9000000000 1\n"
                             "ticks 5 shared 0\n"
                             "frames 1\n"
                             "state 0\n"
                             "  a.state.x = 0\n"
                             "\n"
                             "log ../play.csv\n"
                             "end 1 1 0\n"
                             "ticks 4 shared 3\n"
                             "frames 2\n"
                             "\n"
                             "hashes\n"
                             "ranges 2 1\n"
                             "input @../keys.txt 0000000008\n"
                             "source game.lua 0000000010\n"
                             "\n"
                             "rate 60\n"
                             "end 0000000001 0000000002\n"
                             "ticks 0000000003\n"
                             "  000100020003\n"
                             "frames 0000000004\n"
                             "  0004\n"
                             "field state a.state.x 0000000005\n"
                             "  0006.2.00070008\n"
                             "group view a.view[*] 0000000006\n"
                             "  .1.0010\n"
                             "\n"
                             "log ../play.csv 0000000009\n"
                             "end 0000000001 0000000002\n"
                             "ticks 0000000007\n"
                             "  0009\n"
                             "frames 0000000008\n"
                             "  00040005\n"
                             "field state a.state.x 0000000009 shared 2\n"
                             "  000A\n"
                             "\n";

static const char *sealed(const char *text) {
    return text_of("%schecksum %016" PRIx64 "\n", text, (uint64_t)XXH3_64bits(text, strlen(text)));
}

/* The error, or "". */
static const char *parse(const char *text, size_t length) {
    rtk_golden golden = {0};
    rtk_error err;
    bool ok = rtk_golden_parse(&golden, text, length, "a.golden", &err);
    rtk_golden_free(&golden);
    return text_of("%s", ok ? "" : err.message);
}

Test(golden, format_1_is_read_as_documented) {
    const char *text = sealed(body);
    rtk_golden golden = {0};
    rtk_error err;
    cr_assert(rtk_golden_parse(&golden, text, strlen(text), "a.golden", &err), "%s", err.message);

    const rtk_golden_run *runs = golden.runs.items;
    cr_expect_str_eq(golden.scenario, "../my game.lua");
    cr_expect_eq(golden.sources.items[0].hash, 85);
    cr_expect_eq(runs[0].end_hash, UINT64_MAX);
    cr_expect_eq(rtk_golden_recorded_mark(&golden, &runs[1], RTK_STATE, 1), 1);
    cr_expect_eq(rtk_golden_recorded_mark(&golden, &runs[1], RTK_STATE, 2), 5);
    const rtk_snapshot *end = &runs[0].checkpoints[RTK_STATE].items[1].fields;
    cr_assert_eq(end->count, 2);
    cr_expect_str_eq(end->items[0].value, "1.5");
    cr_expect_str_eq(end->items[1].value, "\"two words\"");
    rtk_golden_free(&golden);
}

Test(golden, format_2_is_read_as_documented_and_written_back) {
    const char *text = sealed(body_2);
    rtk_golden golden = {0};
    rtk_error err;
    cr_assert(rtk_golden_parse(&golden, text, strlen(text), "a.golden", &err), "%s", err.message);

    const rtk_golden_run *log = &golden.runs.items[1];
    cr_expect_eq(golden.input_hashes.items[0], 8);
    cr_expect_eq(log->log_hash, 9);
    cr_expect_eq(rtk_golden_recorded_mark(&golden, log, RTK_STATE, 2), 1);
    cr_expect_eq(rtk_golden_recorded_mark(&golden, log, RTK_STATE, 3), 9);
    cr_expect_eq(rtk_golden_recorded_mark(&golden, log, RTK_VIEW, 2), 5);
    const rtk_history *x = &log->histories.items[0], *group = &log->histories.items[1];
    cr_assert_eq(x->marks.count, 3);
    cr_expect(x->marks.items[1].range == 3 && x->marks.items[1].sum == 7);
    cr_expect(x->marks.items[2].range == 4 && x->marks.items[2].sum == 10);
    cr_assert_eq(group->marks.count, 1);
    cr_expect(group->hash == 6 && group->marks.items[0].range == 1);

    rtk_text again = {0};
    rtk_golden_write(&again, &golden);
    cr_expect_str_eq(again.items, text);
    rtk_text_free(&again);
    rtk_golden_free(&golden);
}

Test(golden, no_cut_and_no_changed_byte_goes_unnoticed) {
    char *text = strdup(sealed(body));
    size_t length = strlen(text);
    for (size_t i = 0; i + 1 < length; i++) {
        cr_assert_str_not_empty(parse(text, i), "cut at %zu", i);
        text[i] ^= 1;
        cr_assert_str_not_empty(parse(text, length), "changed at %zu", i);
        text[i] ^= 1;
    }
    free(text);
}

Test(golden, a_right_checksum_does_not_excuse_a_missing_part) {
    for (int length = 16; length < (int)strlen(body) - 2; length++) {
        const char *text = sealed(text_of("%.*s\n", length, body));
        const char *first_run_end = strstr(body, "\n\nlog");
        if (body + length < first_run_end || body + length > first_run_end + 2)
            cr_assert_str_not_empty(parse(text, strlen(text)), "cut at %d", length);
    }
}

Test(golden, what_editors_do_to_a_file_is_harmless) {
    rtk_text text = {0};
    rtk_text_put(&text, "\xEF\xBB\xBF");
    for (const char *letter = sealed(body); *letter; letter++)
        rtk_text_add(&text, *letter == '\n' ? " \r\n" : letter, *letter == '\n' ? 3 : 1);
    rtk_text_put(&text, "\r\n\r\n");
    cr_expect_str_empty(parse(text.items, text.count));
    rtk_text_free(&text);
}

Test(golden, a_newer_version_and_a_merge_conflict_are_named) {
    expect_contains(parse("retick golden 4\n", 16), "a.golden:1: this golden has format version 4");
    const char *merged = "retick golden 1\n<<<<<<< HEAD\n";
    expect_contains(parse(merged, strlen(merged)), "a.golden:2: the golden has a merge conflict");
}

Test(golden, format_2_needs_every_run_s_hashes) {
    for (int length = 16; body_2 + length < strstr(body_2, "00040005") + 8; length++) {
        const char *text = sealed(text_of("%.*s\n", length, body_2));
        cr_assert_str_not_empty(parse(text, strlen(text)), "cut at %d", length);
    }
}
