/* Each build of the column loops against the same work done a row at a time. */
#include "sim/entities/loops.h"

#include <criterion/criterion.h>

enum { MOST_ROWS = 300 };

static void expect_right(const rtk_loops *loops, rtk_random *random, size_t count) {
    rtk_cell sums[MOST_ROWS], rates[MOST_ROWS], limits[MOST_ROWS], wanted[MOST_ROWS];
    for (size_t row = 0; row < count; row++) {
        sums[row].number = rtk_random_unit(random) * 1000;
        rates[row].number = rtk_random_unit(random) - 0.5;
        wanted[row].number = sums[row].number + rates[row].number * 0.01;
    }
    size_t size = count * sizeof *sums,
           odd = (size_t)rtk_random_between(random, 0, (int64_t)count - 1);
    cr_assert_not(loops->integrate(sums, rates, count, 0.01));
    cr_assert_arr_eq(sums, wanted, size);
    cr_assert_eq(loops->hash(sums, size), rtk_hash_bytes(wanted, size));
    sums[odd].number = INFINITY;
    cr_assert_not(loops->integrate(sums, rates, count, 0.01));
    rates[odd].number = -INFINITY;
    cr_assert(loops->integrate(sums, rates, count, 0.01));

    for (size_t row = 0; row < count; row++) {
        sums[row].integer = rtk_random_between(random, 0, INT64_C(1) << 61);
        rates[row].integer = rtk_random_between(random, 1, 1000);
        wanted[row].integer = sums[row].integer + 2 * rates[row].integer;
        limits[row].integer = row == odd ? wanted[row].integer
                              : row % 2  ? INT64_MAX
                                         : wanted[row].integer + 1;
    }
    cr_assert_not(loops->advance(sums, rates, limits, count));
    cr_assert(loops->advance(sums, rates, limits, count));
    cr_assert_arr_eq(sums, wanted, size);
}

Test(loops, the_plain_and_the_fastest_give_the_same_bits_at_every_length) {
    rtk_random random = rtk_random_seeded(1);
    for (size_t count = 1; count <= MOST_ROWS; count++) {
        expect_right(&rtk_plain_loops, &random, count);
        expect_right(rtk_fastest_loops(), &random, count);
    }
}
