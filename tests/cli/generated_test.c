/* Seeded scenarios, put together from pieces of game code. Each piece has a right and a wrong form.
 */
#include "sim/base/vector.h"
#include "tests/support/scenario.h"

#include <stdlib.h>

SCRATCH_SUITE(generated);

enum { SCENARIOS = 2, PIECES_EACH = 5 };

/* `o` is the piece's own table, in view or state. K is from 1 to 2, and T a period in seconds. */
static const struct piece {
    bool in_tick;
    const char *right, *wrong;
} pieces[] = {
    {false, "o.x = o.x + 90 * K * dt", "o.x = o.x + 1.5 * K"},
    {false, "o.x = o.x + 90 * K * dt", "o.x = o.x + 5400 * K * dt * dt"},
    {false, "o.x = (o.x + 200 * K * dt) % 97",
     "o.x = o.x + 200 * K * dt if o.x > 97 then o.x = 0 end"},
    {false, "o.x = 50 + (o.x - 50) * math.exp(-4 * K * dt)",
     "o.x = 50 + (o.x - 50) * (1 - 4 * K * dt)"},
    {false, "o.x, o.y = o.x + (o.y + 50 * K * dt) * dt, o.y + 100 * K * dt",
     "o.x, o.y = o.x + o.y * dt, o.y + 100 * K * dt"},
    {false, "o.x = o.x + 70 * K * dt o.y = math.floor(o.x)", "o.y = o.y + math.floor(70 * K * dt)"},
    {false, "o.x = o.x + dt while o.x >= T do o.x, o.y = o.x - T, o.y + 1 end",
     "o.x = o.x + dt if o.x >= T then o.x, o.y = 0, o.y + 1 end"},
    {false, "o.x = math.sin(5 * K * Time.now)", "o.x = math.sin(K * Time.frame / 12)"},
    {false, "o.on = Time.now % (2 * T) < T", "o.on = Time.frame % 20 < 10"},
    {false, "if Input.down('A') then o.x = o.x + K * dt end",
     "if Input.down('A') then o.x = o.x + K end"},
    {false, "if Input.pressed('A') then o.x = 9 end o.x = math.max(0, o.x - 20 * K * dt)",
     "if Input.pressed('A') then o.x = 540 * dt end o.x = math.max(0, o.x - 20 * K * dt)"},
    {true, "o.y = o.y + 9 * K * dt o.x = o.x + o.y * dt", "o.x = o.x + K * Time.dt"},
    {true, "o.x = o.x + math.random(100)", "o.x = o.x + math.random(100) + Time.frame"},
    {true, "if Input.pressed('A') then o.x = Time.fixedNow end", "o.x = Time.now"},
};

static unsigned short dice[3];

static double between(double low, double high) {
    return low + (high - low) * erand48(dice);
}

static size_t any_piece(void) {
    return (size_t)nrand48(dice) % RTK_COUNT(pieces);
}

/* The first piece is `chosen`, in its wrong form if `faulty`. */
static void generate(size_t chosen, bool faulty) {
    const char *code[2] = {"", ""}, *tables[2] = {"", ""};
    for (int i = 0; i < PIECES_EACH; i++) {
        const struct piece *piece = &pieces[i ? any_piece() : chosen];
        double factor = between(1, 2), period = between(0.1, 0.3);
        bool side = piece->in_tick;
        tables[side] = text_of("%s p%d = { x = 0, y = 0, on = true },", tables[side], i);
        code[side] = text_of("%s\ndo local o, K, T = %s.p%d, %.2f, %.2f %s end", code[side],
                             side ? "s" : "v", i, factor, period,
                             faulty && !i ? piece->wrong : piece->right);
    }
    double down = between(0.1, 0.6), up = between(0.8, 1.2);
    write_scenario(.settings = text_of("duration = 1.5, input = { { at = %.3f, keydown = 'A' }, "
                                       "{ at = %.3f, keyup = 'A' } }",
                                       down, up),
                   .view = tables[0], .frame = code[0], .state = tables[1], .tick = code[1]);
}

static const char *any_pacings(void) {
    double steady = between(10, 500), uneven = between(25, 90), hitch = between(20, 300);
    return text_of("-f 60,30,20,144,%.2f,%.1f+jitter=8ms+seed=%d,60+hitch=%.0fms@0.7s", steady,
                   uneven, (int)between(1, 99), hitch);
}

Test(generated, right_code_is_never_different) {
    dice[0] = 1;
    for (size_t i = 0; i < SCENARIOS * RTK_COUNT(pieces); i++) {
        generate(i % RTK_COUNT(pieces), false);
        result diff = shell("retick diff game.lua --no-explain %s", any_pacings());
        cr_expect_eq(diff.code, 0, "%s%s%s", read_file("game.lua"), diff.out, diff.err);
    }
}

Test(generated, one_planted_fault_always_is) {
    dice[0] = 2;
    for (size_t i = 0; i < SCENARIOS * RTK_COUNT(pieces); i++) {
        generate(i % RTK_COUNT(pieces), true);
        result diff = shell("retick diff game.lua --no-explain");
        cr_expect_eq(diff.code, 1, "%s%s%s", read_file("game.lua"), diff.out, diff.err);
    }
}
