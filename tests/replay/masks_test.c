#include "replay/game/secrets.h"
#include "tests/support/shell.h"

static const char *masked_as(rtk_masked what, const char *name, const char *value,
                             const char *text) {
    rtk_masks masks = {0};
    rtk_text room = {0};
    cr_assert(rtk_masks_add_secret(&masks, name, value));
    rtk_words shown = rtk_mask_words(&masks, (rtk_words){text, strlen(text)}, what, &room);
    const char *copy = text_of("%.*s", (int)shown.length, shown.at);
    rtk_text_free(&room);
    rtk_masks_free(&masks);
    return copy;
}

static void expect_all(rtk_masked what, const char *const (*cases)[4], size_t count) {
    for (size_t i = 0; i < count; i++)
        cr_expect_str_eq(masked_as(what, cases[i][0], cases[i][1], cases[i][2]),
                         cases[i][3] ? cases[i][3] : cases[i][2]);
}

Test(masks, a_value_is_found_however_it_is_spelt) {
    static const char *const cases[][4] = {
        {"T", "made-up-42", "Bearer made-up-42, xmade-up-42x", "Bearer ${T}, x${T}x"},
        {"T", "made-up-42", "MADE-UP-42", "${T}"},
        {"T", "a b/c\"d\\é9", "a b\\/c\\\"d\\\\\\u00e99.", "${T}."},
        {"T", "a b/c\"d\\é9", "?t=a+b%2Fc%22d%5C%C3%A99&n=1", "?t=${T}&n=1"},
        {"T", "made-up-42", "Basic bWFkZS11cC00Mg==", "Basic ${T}"},
        {"T", "made-up-42", "Basic dTptYWRlLXVwLTQy", "Basic ${T}"},         /* After "u:". */
        {"T", "made-up-42", "Basic Ym9iOm1hZGUtdXAtNDI= x", "Basic ${T} x"}, /* After "bob:". */
        {"A_KEY", "made-up-42", "6D6164652d75702d3432", "${A_KEY}"},
        {"T", "first1line\nsecond2line", "got second2line", "got ${T}"},
        {"DB", "db://me:made1up2pass@host/x", "password made1up2pass", "password ${DB}"},
        {"A_TOKEN", "made1up2token3rest", "made1up2toke...", "${A_TOKEN}..."},
        {"A_TOKEN", "made1up2token3more", "made1up2token3made1up2token3more.", "${A_TOKEN}."},
        {"A_TOKEN", "kind_made1up2token3rest4", "is de1up2token3rest4.", "is ${A_TOKEN}."},
        {"PIN", "4821", "pin 4821, score 48210", "pin ${PIN}, score 48210"},
        {"X", "hunter2", "hunter2 hunter22", "${X} hunter22"}};
    expect_all(RTK_TEXT_WHOLE, cases, RTK_COUNT(cases));
}

Test(masks, ordinary_values_are_left_alone) {
    static const char *const cases[][4] = {
        {"CI", "1", "level 1"},
        {"USE_AUTH", "true", "true"},
        {"LANGUAGE", "en", "en garde"},
        {"USER", "runner", "runner"},
        {"DB_PASSWORD", "root", "root"},
        {"DIFFICULTY", "hard", "hard"},
        {"A_TOKEN", "leaderboard-42", "leaderboard"},
        {"AUTH_URL", "https://a.example/1", "https://a.example/2"}};
    expect_all(RTK_TEXT_WHOLE, cases, RTK_COUNT(cases));
}

Test(masks, a_key_is_spelt_one_way_and_a_plain_word_is_no_key) {
    static const char *const cases[][4] = {{"T", "made1up2", "a.made1up2.x", "a[\"${T}\"].x"},
                                           {"T", "made-up2", "a[\"made-up2\"].x", "a[\"${T}\"].x"},
                                           {"JOB", "platformer", "a.platformer.x"}};
    expect_all(RTK_PATH, cases, RTK_COUNT(cases));
}

Test(masks, the_start_of_a_value_counts_where_the_text_was_cut) {
    cr_expect_str_eq(masked_as(RTK_TEXT_CUT, "T", "made-up-42", "is made-"), "is ${T}");
    cr_expect_str_eq(masked_as(RTK_TEXT_WHOLE, "T", "made-up-42", "is made-"), "is made-");
}
