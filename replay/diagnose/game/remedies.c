/* What to do about each kind of fault, in the game's own language. */
#include "replay/diagnose/game/charges.h"

enum { LUA, PYTHON, SCRIPT, OTHER, LANGUAGES };

/* Where only the first is given, it serves for all. */
static const char *const remedies[RTK_FAULTS][LANGUAGES] = {
    [RTK_PER_FRAME_STEP] =
        {"scale it by time: `x = x + speed * dt` for a step, `1 - math.exp(-rate * dt)` for a "
         "share. Or make the change in a fixed step.",
         "scale it by time: `x += speed * dt` for a step, `1 - math.exp(-rate * dt)` for a share, "
         "with `dt = clock.tick() / 1000`. Or make the change in a fixed step.",
         "scale it by time: `x += speed * dt` for a step, `1 - Math.exp(-rate * dt)` for a share. "
         "Or make the change in a fixed step.",
         "scale it by time: `x += speed * dt` for a step, `1 - exp(-rate * dt)` for a share. Or "
         "make the change in a fixed step."},
    [RTK_DT_TWICE] = {"multiply by dt once: keep the speed in units per second."},
    [RTK_APPROXIMATE_DECAY] = {"use `1 - math.exp(-rate * dt)` in place of `rate * dt`.",
                               "use `1 - math.exp(-rate * dt)` in place of `rate * dt`.",
                               "use `1 - Math.exp(-rate * dt)` in place of `rate * dt`.",
                               "use `1 - exp(-rate * dt)` in place of `rate * dt`."},
    [RTK_INTEGRATION_ERROR] = {"move by the frame's mean speed, `(v + a * dt / 2) * dt`, before v "
                               "changes. Or use a fixed step."},
    [RTK_DROPPED_REMAINDER] =
        {"keep what is left over: subtract a timer's period in a `while` loop, and round a "
         "position only to draw it.",
         "keep what is left over: subtract a timer's period in a `while` loop, and keep a position "
         "in a float or a Vector2, as a Rect holds whole numbers.",
         "keep what is left over: subtract a timer's period in a `while` loop, and round a "
         "position only to draw it.",
         "keep what is left over: subtract a timer's period in a `while` loop, and keep a position "
         "in a float."},
    [RTK_RANDOM_PER_FRAME] = {"scale the chance by time: `math.random() < rate * dt`.",
                              "scale the chance by time: `random.random() < rate * dt`.",
                              "scale the chance by time: `Math.random() < rate * dt`.",
                              "scale the chance by the frame's length, or roll in a fixed step."},
    [RTK_NOT_FINITE] = {"guard the division or the root, and clamp dt."},
    [RTK_LOST_INPUT] = {"keep a press until the step that acts on it has run, and clear it there."},
    [RTK_DOUBLED_INPUT] = {"clear a press in the step that acts on it, not at the frame's end."},
    [RTK_SCALED_IMPULSE] = {"leave dt out of what happens once: it is for what goes on."},
    [RTK_UNEVEN_SPEED] = {"make the step a speed times the frame's whole length, or use a fixed "
                          "step in a `while` loop."},
    [RTK_MISTIMED_EVENT] = {"time it by the clock or by a sum of dt, and not by the frames."},
    [RTK_LONG_FRAME] =
        {"clamp the frame, as in `dt = math.min(dt, 1 / 30)`, or split it into steps.",
         "clamp the frame, as in `dt = min(dt, 1 / 30)`, or split it into steps.",
         "clamp the frame, as in `dt = Math.min(dt, 1 / 30)`, or split it into steps.",
         "clamp the frame, as in `dt = fmin(dt, 1.0 / 30)`, or split it into steps."},
    [RTK_IGNORES_PAUSE] =
        {"keep time in a sum of dt that stops with the game, and not by the clock."},
    [RTK_CRASH] = {"play it with the command shown, and read the game's own error."},
    [RTK_HANG] = {"look for a loop that needs a frame of some length in order to end."},
};

const char *rtk_remedy_for(rtk_fault fault, const char *file) {
    static const struct {
        const char *suffix;
        int language;
    } suffixes[] = {{".lua", LUA},    {".py", PYTHON}, {".pyw", PYTHON}, {".js", SCRIPT},
                    {".mjs", SCRIPT}, {".ts", SCRIPT}, {".html", SCRIPT}};
    int language = OTHER;
    for (size_t i = 0; i < RTK_COUNT(suffixes); i++)
        language = rtk_ends_with(file, suffixes[i].suffix) ? suffixes[i].language : language;
    const char *remedy = remedies[fault][remedies[fault][language] ? language : 0];
    return remedy ? remedy : "";
}
