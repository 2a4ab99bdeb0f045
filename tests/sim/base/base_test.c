#include "sim/base/map.h"
#include "sim/base/names.h"
#include "sim/base/time.h"
#include "sim/config.h"
#include "sim/value.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(base, a_map_agrees_with_an_array_through_puts_and_removals) {
    rtk_random random = rtk_random_seeded(5);
    rtk_map map = {0};
    size_t model[300], wrong = 0;
    memset(model, 0xFF, sizeof model);
    for (size_t step = 0; step < 50000; step++) {
        uint64_t key = (uint64_t)rtk_random_between(&random, 0, 299);
        wrong += rtk_map_get(&map, key << 40) != model[key];
        model[key] = rtk_random_between(&random, 0, 1) ? step : RTK_NOT_FOUND;
        if (model[key] == RTK_NOT_FOUND)
            rtk_map_remove(&map, key << 40);
        else
            wrong += !rtk_map_put(&map, key << 40, step);
    }
    cr_expect_eq(wrong, 0);
    rtk_map_free(&map);
}

Test(base, a_vector_too_large_to_exist_is_refused_and_keeps_its_items) {
    RTK_VECTOR(int64_t) numbers = {0};
    for (int i = 0; i < 100; i++)
        cr_assert(RTK_PUSH(&numbers, i));
    cr_expect_not(RTK_RESERVE(&numbers, SIZE_MAX / 4));
    cr_expect(numbers.count == 100 && numbers.items[99] == 99);
    free(numbers.items);
}

Test(base, a_star_matches_any_text_and_nothing_else_is_special) {
    cr_expect(rtk_pattern_matches("a.*.x", "a.view.x.y.x"));
    cr_expect(rtk_pattern_matches("a[1]**", "a[1]"));
    cr_expect_not(rtk_pattern_matches("a.*.x", "a.view.xy"));
    cr_expect_not(rtk_pattern_matches("a.x", "abx"));
    cr_expect_not(rtk_pattern_matches("a", "a.x"));
}

Test(base, a_near_miss_is_guessed_and_a_far_one_is_not) {
    const char *const names[] = {"duration", "seed", "x", NULL};
    cr_expect_str_eq(rtk_guess_among("Duratoin", names).best, "duration");
    cr_expect_str_eq(rtk_guess_hint(rtk_guess_among("sed", names)).text, "; did you mean 'seed'?");
    cr_expect(!rtk_guess_among("y", names).best && !rtk_guess_among("length", names).best);
}

Test(base, an_error_starts_with_as_much_of_its_place_as_is_known) {
    rtk_error err;
    rtk_error_set_at(&err, "a.lua", 3, "bad %d", 1);
    rtk_error_append(&err, "; mend it");
    cr_expect_str_eq(err.message, "a.lua:3: bad 1; mend it");
    rtk_error_set_at(&err, "a.lua", 0, "bad");
    cr_expect_str_eq(err.message, "a.lua: bad");
    rtk_error_set(&err, "%5000s", "");
    rtk_error_append(&err, "more");
    cr_expect(strlen(err.message) == sizeof err.message - 1 && !err.file[0]);
}

Test(base, quoting_leaves_no_control_character_or_broken_utf8) {
    const char raw[] = "é\"\\\n\x1b\0\xC0\x80\xED\xA0\x80\xE2\x82";
    rtk_text text = {0};
    rtk_text_quote(&text, raw, sizeof raw - 1);
    cr_expect_str_eq(text.items, "\"é\\\"\\\\\\n\\x1B\\x00\\xC0\\x80\\xED\\xA0\\x80\\xE2\\x82\"");
    rtk_text_free(&text);
}

Test(base, numbers_are_written_short_and_read_back_the_same) {
    cr_expect_str_eq(rtk_number_text(0.1).text, "0.1");
    cr_expect_str_eq(rtk_number_text(0.1 + 0.2).text, "0.30000000000000004");
    cr_expect_str_eq(rtk_number_text(-INFINITY).text, "-inf");
    cr_expect_str_eq(rtk_number_text(-NAN).text, "nan");
}

Test(base, time_is_rounded_to_a_unit_and_scaled_without_loss) {
    rtk_time time;
    cr_expect(rtk_time_from_seconds(1.0 / 144, &time) && time == 62500000);
    cr_expect(rtk_time_from_seconds(0.6 / 9e9, &time) && time == 1);
    cr_expect(!rtk_time_from_seconds(-1, &time) && !rtk_time_from_seconds(NAN, &time) &&
              !rtk_time_from_seconds(4e7, &time));
    int64_t rest = 1;
    cr_expect(rtk_scale_exactly(INT64_MAX, 4, 4, &rest) == INT64_MAX && rest == 1);
    cr_expect(rtk_scale_exactly(7, 3, 4, &rest) == 5 && rest == 2);
    cr_expect_eq(rtk_beat_time((rtk_ratio){7, 1}, 1), 1285714286);
    cr_expect_eq(rtk_beat_time((rtk_ratio){7, 1}, 7), RTK_SECOND);
}

Test(base, a_rate_is_read_as_the_fraction_that_it_stands_for) {
    int wrong = 0;
    for (int64_t thousandths = 1; thousandths <= 240000; thousandths++) {
        rtk_ratio ratio = rtk_ratio_of((double)thousandths / 1000);
        wrong += ratio.numerator * 1000 != thousandths * ratio.denominator;
    }
    cr_expect_eq(wrong, 0);
    cr_expect_eq(rtk_ratio_of(60000.0 / 1001).denominator, 1001);
}

Test(base, paths_read_like_lua_and_sort_as_people_would) {
    rtk_text path = {0};
    rtk_path_extend(&path, rtk_string_value("bullet#7"));
    rtk_path_extend(&path, rtk_string_value("items"));
    rtk_path_extend(&path, rtk_integer_value(20));
    rtk_path_extend(&path, rtk_number_value(-0.5));
    rtk_path_extend(&path, rtk_string_value("two words"));
    cr_expect_str_eq(path.items, "bullet#7.items[20][-0.5][\"two words\"]");
    rtk_text_free(&path);
    cr_expect(rtk_path_order("a[2].z", "a[10].b") < 0 && rtk_path_order("a.b", "a") > 0);
}

Test(base, the_longest_tolerance_that_matches_wins) {
    rtk_config config = rtk_config_default();
    rtk_config_add_tolerance(&config, "camera.view.x", 1, false, 0);
    rtk_config_add_tolerance(&config, "camera.*", 2, false, 0);
    cr_expect_eq(rtk_config_tolerance(&config, "camera.view.x")->amount, 1);
    cr_expect_eq(rtk_config_tolerance(&config, "camera.view.y")->amount, 2);
    cr_expect_null(rtk_config_tolerance(&config, "hud.view.y"));
    rtk_config_free(&config);

    double amount;
    bool percent;
    cr_expect(rtk_tolerance_parse("2 %", &amount, &percent) && amount == 2 && percent);
    cr_expect(!rtk_tolerance_parse("-1", &amount, &percent) &&
              !rtk_tolerance_parse("2px", &amount, &percent));
}
