#include "replay/game/protocol.h"
#include "tests/support/shell.h"

static rtk_config config;
static rtk_transcript transcript = {.config = &config};
static rtk_fields fields;
static rtk_error err;

static void clean_up(void) {
    rtk_transcript_free(&transcript);
    rtk_fields_free(&fields);
    rtk_config_free(&config);
}

TestSuite(protocol, .fini = clean_up);

static rtk_heard say(const char *line) {
    return rtk_transcript_read(&transcript, line, strlen(line), &err);
}

static rtk_value after(const char *line, const char *path) {
    if (!transcript.greeted)
        say("hello 1 test");
    cr_assert_eq(say(line), RTK_HEARD_MORE, "%s", err.message);
    cr_assert(rtk_transcript_fields(&transcript, &fields));
    return rtk_fields_find(&fields, path);
}

Test(protocol, every_kind_of_value_is_read) {
    cr_expect_eq(after("set a b\t-1.5e2", "a b").number, -150);
    cr_expect_eq(after("set a\t0x1.8p+3\r", "a").number, 12);
    cr_expect_eq(after("set a -inf", "a").number, -INFINITY);
    cr_expect(rtk_value_is_nan(after("set a\tnan", "a")));
    cr_expect_eq(after("set a\t9007199254740993", "a").bits, UINT64_C(9007199254740993));
    cr_expect_str_eq(after("set a\t\"caf\\u00e9\\n\"", "a").text, "café\n");
    cr_expect_str_eq(after("set a\t\"\\ud800\"", "a").text, "\\ud800");
    cr_expect(rtk_value_equal(after("set a\tfalse", "a"), rtk_boolean_value(false)));
    cr_expect_eq(after("set a\tnull", "a").kind, RTK_ABSENT);
}

Test(protocol, many_numbers_come_on_one_line) {
    const char *line = "numbers 3ff8000000000000c0a0000000000000fff8000000000001\ta\tb c\td";
    cr_expect_eq(after(line, "a").number, 1.5);
    cr_expect_eq(after(line, "b c").number, -2048);
    cr_expect(rtk_value_is_nan(after(line, "d")));
    cr_expect_eq(say("numbers 3ff8000000000000"), RTK_HEARD_NONSENSE);
    cr_expect_eq(say("numbers 3ff8000000000000\ta\tb"), RTK_HEARD_NONSENSE);
    cr_expect_eq(say("numbers 3ff800000000000g\ta"), RTK_HEARD_NONSENSE);
}

Test(protocol, hexadecimal_floats_arrive_exactly) {
    uint64_t bits = 1;
    for (int i = 0; i < 2000; i++) {
        bits = bits * UINT64_C(6364136223846793005) + 1442695040888963407;
        rtk_value sent = {.kind = RTK_NUMBER, .bits = bits & ~UINT64_C(0) << i % 50};
        if (isnormal(sent.number))
            cr_assert_eq(after(text_of("set a\t%a", sent.number), "a").bits, sent.bits);
    }
}

Test(protocol, a_value_stays_until_it_is_changed_or_unset) {
    after("set a\t1", "a");
    after("set b\t2", "b");
    after("set c\t3", "c");
    cr_expect_eq(say("done"), RTK_HEARD_DONE);
    cr_expect_eq(after("unset a", "a").kind, RTK_ABSENT);
    cr_expect_eq(after("set c\t4", "c").number, 4);
    cr_expect_eq(after("unset c", "b").number, 2);
    cr_expect_eq(fields.count, 1);
}

Test(protocol, ignore_beats_watch) {
    rtk_config_add_option(&config, "watch", "main.player.*", 0);
    rtk_config_add_option(&config, "ignore", "*.dust", 0);
    cr_expect_eq(after("set main.player.x\t1", "main.player.x").kind, RTK_NUMBER);
    after("set main.player.dust\t1", "");
    after("set main.enemy.x\t1", "");
    cr_expect_eq(fields.count, 1);
}

Test(protocol, nonsense_is_quoted) {
    cr_expect_eq(say("hello 2 future"), RTK_HEARD_NONSENSE);
    expect_contains(err.message, "version 1");
    cr_expect_eq(say("hello 1 test"), RTK_HEARD_HELLO);
    const char *const lines[] = {"set",       "set a",        "set a\t1x", "set a\t[1]",
                                 "set a\t\"", "set \t1",      "limit -1",  "draws many",
                                 "done now",  "hello 1 again"};
    for (size_t i = 0; i < RTK_COUNT(lines); i++)
        cr_expect_eq(say(lines[i]), RTK_HEARD_NONSENSE, "%s", lines[i]);
    expect_contains(err.message, "\"hello 1 again\"");
}
