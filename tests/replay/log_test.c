#include "replay/pacing/logs/summary.h"
#include "sim/base/hash.h"
#include "sim/base/text.h"
#include "tests/replay/log_rig.h"

#include <stdlib.h>

SCRATCH_SUITE(frame_log);

#define HEADER "Application,ProcessID,SwapChainAddress,MsBetweenPresents,Dropped\n"
static const char CLEAN[] = "presentmon g:1:0x1: 16.5 1250.25";

Test(frame_log, a_spreadsheet_changes_nothing) {
    const char *forms[] = {
        "\xEF\xBB\xBF" HEADER "g,1,0x1,16.5,0\r\ng,1,0x1,1250.25,0\r\n",
        "Application,ProcessID,SwapChainAddress,MsBetweenPresents\rg,1,0x1,16.5\rg,1,0x1,1250.25",
        "sep=;\nAPPLICATION;PROCESSID;SWAPCHAINADDRESS;MSBETWEENPRESENTS\ng;1;0x1;16,5\n;;;\ng;1;"
        "0x1;1.250,25\n",
        "Application\tProcessID\tSwapChainAddress\tMsBetweenPresents\ng\t1\t0x1\t1,65E+"
        "01\ng\t1\t0x1\t1 250,25\n",
        "Boss, take 2,,,\n\n" HEADER
        "\"g\",\"1\",\"0x1\",\"16,5\",\"0\"\ng, 1, 0x1, \"1,250.25\",0\n",
        HEADER "g,1,0x1,16.5,0\n" HEADER "g,1,0x1,1250.25,0\nTotal,,,1266.75,\n",
    };
    for (size_t i = 0; i < RTK_COUNT(forms); i++)
        expect_frames(forms[i], CLEAN);
}

Test(frame_log, a_cut_last_line_is_dropped_with_a_note) {
    const char *cuts[] = {"g", "g,1,0x1,", "g,1,0x1,17", "g,1\n\n"};
    for (size_t i = 0; i < RTK_COUNT(cuts); i++) {
        const char *log = text_of(HEADER "g,1,0x1,16.5,0\ng,1,0x1,1250.25,0\n%s", cuts[i]);
        expect_frames(log, CLEAN);
        expect_note(log, "log:4: the last line is cut short");
    }
    const char padded[] = HEADER "g,1,0x1,16.5,0\ng,1,0x1,1250.25,0\n\0\0\0\0";
    cr_expect_str_eq(read_log_bytes(padded, sizeof padded, (rtk_log_options){0}).text, CLEAN);
}

Test(frame_log, a_bad_length_in_the_middle_is_an_error_with_its_line) {
    const char *lengths[] = {"-3", "nan", "inf", "fast", "1e99", "#VALUE!", "1.2.3"};
    for (size_t i = 0; i < RTK_COUNT(lengths); i++) {
        expect_refusal(text_of(HEADER "g,1,0x1,16,0\ng,1,0x1,%s,0\ng,1,0x1,16,0\n", lengths[i]),
                       "log:3: ");
        expect_refusal(text_of("16\n%s\n16\n", lengths[i]), "log:2: ");
        expect_refusal(text_of("ms\n%s\n16\n", lengths[i]), "log:2: ");
        expect_refusal(text_of("[16,\n%s,\n16]", lengths[i]), "log:2: ");
    }
    expect_refusal(HEADER "g,1,0x1,16,0\ng,1\ng,1,0x1,16,0\n", "log:3: this row ends before");
    expect_refusal(HEADER "g,1,0x1,16,5,1\n", "as if commas marked both");
}

Test(frame_log, from_and_to_keep_the_frames_that_start_between_them) {
    const char *log = "retick trace 1\n3 x 10 ms\n0 ms\n25 ms\n5 ms\n";
    expect_frames(log, "retick: 10 0 25", .from = "11ms", .to = "0.055");
    expect_frames(log, "retick: 0 25 5", .from = "30ms", .to = "1m");
    expect_refusal(log, "the log lasts 60 ms", .from = "1h");
    expect_refusal(log, "--to must be later", .from = "2", .to = "1");
    expect_refusal("retick trace 1\n0 s\n", "cannot loop", .loop = true);
}

static log_outcome read_repeated(const char *start, const char *part, int times, const char *end) {
    rtk_text log = {0};
    rtk_text_put(&log, start);
    for (int i = 0; i < times; i++)
        rtk_text_put(&log, part);
    rtk_text_put(&log, end);
    log_outcome outcome = read_log(log.items);
    rtk_text_free(&log);
    return outcome;
}

Test(frame_log, a_log_may_be_larger_than_the_window) {
    const char *wide = text_of("g,1,0x1,16.5,%0997d\n", 0);
    cr_expect_eq(read_repeated(HEADER, wide, 9000, "").frames, 9000);
    expect_contains(read_repeated(HEADER, wide, 9000, "g,1,0x1,-1,0\n").text, "log:9002: ");
    cr_expect_eq(read_repeated("EVENTS,FrameTime,X\n", text_of(",16,%0997d\n", 0), 9000, "").frames,
                 9000);
    cr_expect_eq(read_repeated("", "16\n17\n", 60000, "").frames, 120000);
    log_outcome long_event = read_repeated("[{\"name\":\"BeginMainThreadFrame\",\"ts\":0,\"x\":\"",
                                           text_of("%01000d", 0), 4500,
                                           "\"},{\"name\":\"BeginMainThreadFrame\",\"ts\":5000}]");
    cr_expect_str_eq(long_event.text, "chrome 0:0: 5");
}

Test(frame_log, input_past_a_limit_is_refused) {
    expect_contains(read_repeated("16\n", "1111", 300000, "\n").text, "log:2: this line is longer");
    expect_contains(read_repeated("{\"a\":", "[", 200, "").text, "nests deeper");
    expect_refusal("retick trace 1\n100000001 x 0 s\n", "100,000,000 frames");
    expect_refusal("retick trace 1\n99999999 x 1 s\n", "10,000 hours");
    rtk_text log = {0};
    rtk_text_put(&log, HEADER);
    for (int i = 0; i <= 10000; i++)
        rtk_text_printf(&log, "g,%d,0x1,16,0\n", i);
    expect_refusal(log.items, "10,000 streams");
    rtk_text_free(&log);
}

static rtk_pacing *random_list(rtk_time *lengths, size_t count) {
    rtk_error err;
    rtk_pacing *pacing = rtk_pacing_create("list", &err);
    for (size_t i = 0; i < count; i++) {
        uint64_t draw = rtk_hash_pair(count, i);
        lengths[i] = draw % 5 == 0 && i ? lengths[i - 1]
                                        : (rtk_time)(draw >> (26 + draw % 37)) * (draw % 3 ? 9 : 1);
        cr_assert(rtk_pacing_append(pacing, lengths[i], 1, &err));
    }
    return pacing;
}

Test(frame_log, a_saved_list_comes_back_exactly) {
    rtk_time lengths[1000];
    for (size_t count = 10; count <= 1000; count *= 10) {
        rtk_error err;
        rtk_pacing *saved = random_list(lengths, count);
        cr_assert(rtk_frame_log_save(saved, "list", &err));
        rtk_pacing *loaded = rtk_frame_log_load("list", NULL, NULL, &err);
        cr_assert_not_null(loaded, "%s", err.message);
        cr_expect_eq(rtk_pacing_hash(loaded), rtk_pacing_hash(saved));
        rtk_pacing_destroy(saved);
        rtk_pacing_destroy(loaded);
    }
}

Test(frame_log, a_saved_list_is_easy_to_read) {
    rtk_error err;
    rtk_pacing *pacing = rtk_pacing_create("list", &err);
    cr_assert(rtk_pacing_append(pacing, RTK_SECOND / 60, 72, &err) &&
              rtk_pacing_append(pacing, 38 * RTK_MILLISECOND, 1, &err) &&
              rtk_pacing_append(pacing, 0, 1, &err) &&
              rtk_pacing_append(pacing, 16050 * RTK_MICROSECOND, 1, &err) &&
              rtk_frame_log_save(pacing, "list", &err));
    cr_expect(rtk_starts_with(read_file("list"),
                              "retick trace 1\n72 x 1/60 s\n38 ms\n0 ms\n16.05 ms\n# "));
    rtk_pacing_destroy(pacing);
}

static int longest_first(const void *a, const void *b) {
    return RTK_ORDER(*(const rtk_time *)b, *(const rtk_time *)a);
}

Test(frame_log, the_summary_agrees_with_sorting) {
    rtk_time lengths[2501];
    for (size_t count = 2500; count <= 2501; count++) {
        rtk_pacing *pacing = random_list(lengths, count);
        rtk_frame_log_summary summary = rtk_frame_log_summarise(pacing, RTK_SECOND);
        qsort(lengths, count, sizeof *lengths, longest_first);
        cr_expect_eq(summary.median, (lengths[count / 2] + lengths[(count - 1) / 2]) / 2);
        cr_expect_eq(summary.longest[4].length, lengths[4]);
        rtk_time sum = 0;
        for (size_t taken = 1; taken <= 26; taken++) {
            sum += lengths[taken - 1];
            if (taken == 3)
                cr_expect_eq(summary.low_01, 3 / rtk_seconds(sum));
            if (taken == (count == 2500 ? 25 : 26))
                cr_expect_eq(summary.low_1, (double)taken / rtk_seconds(sum));
        }
        rtk_pacing_destroy(pacing);
    }
}
