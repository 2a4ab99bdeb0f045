#include "replay/diagnose/format1/noise.h"
#include "tests/support/shell.h"

/* `t` is the time at the end of frame `n`, in whole milliseconds as most engines count it. */
#define FIELD(name, formula)                                                                       \
    static double name(double n, double t, double dt) {                                            \
        (void)n, (void)t, (void)dt;                                                                \
        return formula;                                                                            \
    }

FIELD(length_ms, dt)
FIELD(last_time, 946728000 + (t - dt) / 1000)
FIELD(count, n)
FIELD(wrap_at_four, fmod(n, 4))
FIELD(wrap_each_second, fmod(n, 40))
FIELD(remainder_s, fmod(t / 1000, 1 / 60.0))
FIELD(pile_s, t / 3000)
FIELD(blend, fmod(t * 0.06, 1))
FIELD(fade, 1 - n / 200)
FIELD(rate, n ? 1000 / dt : 0)

static const char *reason(const char *path, double (*field)(double, double, double)) {
    rtk_noise_guess guess = rtk_noise_guess_for(path);
    rtk_rhythm rhythm = {0};
    for (int n = 0; n <= 120; n++) {
        rtk_time length = 25 * RTK_MILLISECOND;
        if (n)
            rtk_rhythm_add(&rhythm,
                           &(rtk_moment){.frame = n, .wall = n * length, .length = length});
        rtk_noise_guess_update(&guess, &rhythm, rtk_number_value(field(n, n * 25, n ? 25 : 0)));
    }
    const char *found = rtk_noise_reason(&guess);
    return found ? found : "signal";
}

Test(noise, clocks_and_lengths_need_no_name) {
    cr_expect_str_eq(reason("main.q", length_ms), "the frame's length");
    cr_expect_str_eq(reason("main.q", last_time), "the clock");
}

Test(noise, the_rest_need_both_name_and_behaviour) {
    cr_expect_str_eq(reason("game.frameCount", count), "a frame counter");
    cr_expect_str_eq(reason("frames", wrap_each_second), "a frame counter");
    cr_expect_str_eq(reason("ACCUMULATOR", remainder_s), "a time accumulator");
    cr_expect_str_eq(reason("alpha", blend), "a blend between ticks");
    cr_expect_str_eq(reason("hud.fps", rate), "an FPS readout");

    cr_expect_str_eq(reason("frames.x", count), "signal");
    cr_expect_str_eq(reason("account", count), "signal");
    cr_expect_str_eq(reason("sprite.frame", wrap_at_four), "signal");
    cr_expect_str_eq(reason("flag", remainder_s), "signal");
    cr_expect_str_eq(reason("delta_x", remainder_s), "signal");
    cr_expect_str_eq(reason("lag", pile_s), "signal");
    cr_expect_str_eq(reason("alpha", fade), "signal");
}
