#include "replay/pacing/decimal.h"
#include "replay/pacing/pacing.h"
#include "sim/base/hash.h"
#include "sim/base/vector.h"
#include "tests/support/shell.h"

static rtk_pacing *parse(const char *name) {
    rtk_error err;
    rtk_pacing *pacing = rtk_pacing_parse(name, &err);
    cr_assert_not_null(pacing, "%s", err.message);
    return pacing;
}

static rtk_time next(rtk_pacer *pacer) {
    rtk_time length;
    cr_assert(rtk_pacer_next(pacer, &length));
    return length;
}

Test(pacing, frame_k_ends_at_k_over_the_rate_rounded_up) {
    const struct {
        const char *name;
        int64_t top, bottom;
    } rates[] = {{"60", 60, 1},
                 {"165", 165, 1},
                 {"59.94", 5994, 100},
                 {"60000/1001", 60000, 1001},
                 {"0.7", 7, 10},
                 {"99999", 99999, 1},
                 {"59.94005994005994", 60000, 1001}};
    for (size_t i = 0; i < RTK_COUNT(rates); i++) {
        rtk_pacing *pacing = parse(rates[i].name);
        rtk_pacer pacer = rtk_pacer_start(pacing);
        rtk_time sum = 0;
        for (int64_t k = 1; k <= 500; k++) {
            sum += next(&pacer);
            cr_assert_eq(sum, (k * rates[i].bottom * RTK_SECOND + rates[i].top - 1) / rates[i].top,
                         "%s, frame %ld", rates[i].name, k);
        }
        cr_expect(rtk_pacing_is_endless(pacing));
        rtk_pacing_destroy(pacing);
    }
}

Test(pacing, jitter_follows_the_documented_rule) {
    const char *names[] = {"50+jitter=2ms", "50+seed=2+jitter=2000us"};
    for (uint64_t seed = 1; seed <= 2; seed++) {
        rtk_pacing *pacing = parse(names[seed - 1]);
        rtk_pacer pacer = rtk_pacer_start(pacing);
        for (uint64_t k = 1; k <= 200; k++) {
            const uint64_t words[] = {seed, k};
            int64_t offset = (int64_t)(XXH3_64bits(words, 16) % 4000001) - 2000000;
            cr_assert_eq(next(&pacer), 20 * RTK_MILLISECOND + offset * RTK_NANOSECOND);
        }
        rtk_pacing_destroy(pacing);
    }
}

Test(pacing, jitter_stops_at_zero) {
    rtk_pacing *pacing = parse("1000+jitter=5ms");
    rtk_pacer pacer = rtk_pacer_start(pacing);
    rtk_time shortest = RTK_SECOND;
    for (int k = 0; k < 100; k++) {
        rtk_time length = next(&pacer);
        shortest = RTK_MIN(shortest, length);
    }
    cr_expect_eq(shortest, 0);
    rtk_pacing_destroy(pacing);
}

Test(pacing, each_hitch_replaces_the_first_frame_that_starts_at_or_after_its_time) {
    rtk_pacing *pacing = parse("10+hitch=1ms@0.61+hitch=300ms@200ms+hitch=7ms@0.2s");
    const int milliseconds[] = {100, 100, 300, 7, 100, 100, 1, 100};
    rtk_pacer pacer = rtk_pacer_start(pacing);
    for (size_t k = 0; k < RTK_COUNT(milliseconds); k++)
        cr_expect_eq(next(&pacer), milliseconds[k] * RTK_MILLISECOND, "frame %zu", k + 1);
    rtk_pacing_destroy(pacing);
}

Test(pacing, a_bad_rate_is_explained) {
    const char *cases[][2] = {{"0", "from 0.001"},
                              {"-60", "from 0.001"},
                              {"100001", "to 100000"},
                              {"", "expected a rate"},
                              {"60/0", "expected a rate"},
                              {"nan", "expected a rate"},
                              {"60+jiter=2ms", "did you mean 'jitter'"},
                              {"60+jitter=2", "with its unit"},
                              {"60+jitter", "60+jitter=2ms"},
                              {"60+hitch=200ms", "200ms@1.5s"},
                              {"60+seed=-1", "whole number"}};
    for (size_t i = 0; i < RTK_COUNT(cases); i++) {
        rtk_error err;
        cr_expect_null(rtk_pacing_parse(cases[i][0], &err), "%s", cases[i][0]);
        expect_contains(err.message, cases[i][1]);
    }
}

Test(pacing, rates_are_told_from_paths) {
    cr_expect(rtk_pacing_is_rate("60000/1001") && rtk_pacing_is_rate("0") &&
              rtk_pacing_is_rate("60+typo"));
    cr_expect(!rtk_pacing_is_rate("60.csv") && !rtk_pacing_is_rate("./60") &&
              !rtk_pacing_is_rate("-") && !rtk_pacing_is_rate("2026/log"));
}

Test(pacing, a_list_gives_back_every_length_and_can_loop) {
    const rtk_time grains[] = {0, 1, RTK_NANOSECOND, 100 * RTK_NANOSECOND, RTK_MILLISECOND};
    rtk_error err;
    rtk_pacing *pacing = rtk_pacing_create("list", &err);
    rtk_time lengths[3000], total = 0, clamped = 0;
    size_t count = 0;
    for (uint64_t i = 0; i < 1000; i++) {
        uint64_t draw = rtk_hash_pair(7, i), repeat = 1 + draw % 3;
        rtk_time length = (rtk_time)(draw >> (44 + draw % 19)) * grains[draw % 5];
        cr_assert(rtk_pacing_append(pacing, length, (int64_t)repeat, &err));
        for (; repeat; repeat--, total += length, clamped += RTK_MIN(length, RTK_SECOND))
            lengths[count++] = length;
    }
    cr_expect_eq(rtk_pacing_frames(pacing), (int64_t)count);
    cr_expect_eq(rtk_pacing_total(pacing, 0), total);
    cr_expect_eq(rtk_pacing_total(pacing, RTK_SECOND), clamped);

    rtk_pacer pacer = rtk_pacer_start(pacing);
    for (size_t i = 0; i < count; i++)
        cr_assert_eq(next(&pacer), lengths[i]);
    cr_expect_not(rtk_pacer_next(&pacer, &total));
    rtk_pacing_loop(pacing);
    pacer = rtk_pacer_start(pacing);
    for (size_t i = 0; i < 3 * count; i++)
        cr_assert_eq(next(&pacer), lengths[i % count]);
    rtk_pacing_destroy(pacing);
}

Test(pacing, the_hash_of_a_list_is_over_its_longest_runs) {
    rtk_error err;
    rtk_pacing *pacing = rtk_pacing_create("list", &err);
    cr_assert(rtk_pacing_append(pacing, 5, 1, &err) && rtk_pacing_append(pacing, 5, 2, &err) &&
              rtk_pacing_append(pacing, 9, 1, &err));
    cr_expect_eq(rtk_pacing_hash(pacing),
                 rtk_hash_pair(rtk_hash_pair(0, rtk_hash_pair(5, 3)), rtk_hash_pair(9, 1)));
    cr_expect_not(rtk_pacing_append(pacing, RTK_SECOND, INT64_MAX / 2, &err));
    rtk_pacing_destroy(pacing);
}

Test(pacing, a_length_is_rounded_half_up_from_its_digits) {
    const struct {
        const char *text;
        rtk_time length;
    } cases[] = {{"16.6666665 ms", 16666667 * RTK_NANOSECOND},
                 {"16.66666649999999999999999ms", 16666666 * RTK_NANOSECOND},
                 {"1.65E-02 s", 16500 * RTK_MICROSECOND},
                 {"0.0000000000000000000000001 s", 0},
                 {"1/60 s", RTK_SECOND / 60},
                 {"1/7 s", RTK_SECOND / 7 + 1},
                 {"90000000001/9000000000 s", 10 * RTK_SECOND + 1}};
    rtk_time length;
    for (size_t i = 0; i < RTK_COUNT(cases); i++) {
        cr_assert(rtk_length_parse(cases[i].text, NULL, &length), "%s", cases[i].text);
        cr_expect_eq(length, cases[i].length, "%s", cases[i].text);
    }
    const char *bad[] = {"5", "-1 ms", "1e999 s", "1/0 s", "1/ s", ". ms", "1 fortnight"};
    for (size_t i = 0; i < RTK_COUNT(bad); i++)
        cr_expect_not(rtk_length_parse(bad[i], NULL, &length), "%s", bad[i]);
}
