/* raylib's cap and its dice. Its window and input are GLFW's or SDL's. */
#include "adapters/engines/native/raylib/raylib.h"

static void set_target_rate(int rate) {
    timeline_cap(rate);
}

static void wait_for(double seconds) {
    timeline_sleep((int64_t)(seconds * 1e9));
}

static void seed(unsigned given) {
    WITH_REAL(seed);
    real((unsigned)chance_seed_for(given));
}

static int random_between(int least, int most) {
    uint64_t bits;
    WITH_REAL(random_between);
    if (chance_overrules(&bits))
        return (int)(RTK_MIN(least, most) + (int64_t)(bits % (labs((long)most - least) + 1)));
    INSIDE_ADAPTER; /* Older versions call rand, which must not count as a second roll. */
    return real(least, most);
}

static bool open_raylib(void) {
    const hook hooks[] = {{"SetTargetFPS", set_target_rate},
                          {"WaitTime", wait_for},
                          {"SetRandomSeed", seed},
                          {"GetRandomValue", random_between}};
    if (!symbol("rlglInit"))
        return false;
    /* A shared raylib has a GLFW of its own, which it does not export. */
    symbols_unhide(symbol("rlglInit"));
    HOOK_ALL(hooks);
    if (!settings.play) {
        hook_at(symbol("OpenURL"), return_zero);
        hook_at(symbol("DrawFPS"), return_zero); /* It rightly differs from rate to rate. */
        raylib_picture_open();
    }
    bool is_stripped = !symbol("glfwPollEvents") && !symbol("SDL_GetKeyboardState");
    if (is_stripped)
        raylib_input_open();
    return is_stripped;
}

const engine raylib = {
    .open = open_raylib,
    .landmarks = NAMES("rlglInit"),
    .files = NAMES("*/raymath.h"),
};
