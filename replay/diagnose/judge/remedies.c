/* What to do about each kind of fault. It follows from how the line was measured to be written. */
#include "replay/diagnose/judge/effect.h"
#include "sim/base/names.h"

#include <stdio.h>

typedef struct word {
    const char *plain, *own;
} word;

/* The remedies are written for C. Another language has its own words for some phrases. */
typedef struct language {
    const char *suffixes;
    word words[12]; /* Ended by an empty one. */
} language;

enum { LUA, PYTHON, JAVASCRIPT, GODOT, OTHER };
static const language languages[] = {
    [LUA] = {".lua",
             {{"x +=", "x = x +"},
              {"exp(", "math.exp("},
              {"pow(0.9, 60 * dt)", "0.9 ^ (60 * dt)"},
              {"fmin(", "math.min("},
              {"roll <", "math.random() <"}}},
    [PYTHON] = {".py .pyw",
                {{"exp(", "math.exp("},
                 {"pow(0.9, 60 * dt)", "0.9 ** (60 * dt)"},
                 {"fmin(", "min("},
                 {"roll <", "random.random() <"},
                 {"to draw.",
                  "to draw. A Rect holds whole numbers, so use a float or a Vector2 beside it."}}},
    [JAVASCRIPT] = {".js .mjs .jsx .ts .tsx .html .htm",
                    {{"exp(", "Math.exp("},
                     {"pow(0.9, 60 * dt)", "0.9 ** (60 * dt)"},
                     {"fmin(", "Math.min("},
                     {"roll <", "Math.random() <"}}},
    [GODOT] = {".gd .tscn .tres",
               {{"dt", "delta"},
                {"fmin(", "minf("},
                {"roll <", "randf() <"},
                {"to draw.", "to draw. A variable that is typed `int` holds whole numbers."},
                {"in a fixed step", "in `_physics_process`"},
                {"a fixed step in a `while` loop", "`_physics_process`"},
                {"a fixed step", "`_physics_process`"},
                {"do not set it back.", "do not set it back. Or use a `Timer` that repeats."},
                {"passes a period.", "passes a period. Or use a `Timer`."},
                {"clear it there.", "clear it there. Or ask `Input` in that callback."},
                {"split it into steps", "move in `_physics_process`"}}},
    [OTHER] = {.suffixes = ""}};

static const language *language_of(const char *file) {
    const char *suffix = strrchr(file, '.');
    const language *found = languages;
    for (; *found->suffixes; found++) {
        const char *at = suffix ? strstr(found->suffixes, suffix) : NULL;
        if (at && strchr(" ", at[strlen(suffix)]))
            break;
    }
    return found;
}

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long sentences */
/* These hold whatever the kind. */
static const char *const by_form[] = {
    [RTK_FORM_ROUNDING] = "keep the fraction in the position, and round only to draw.",
    [RTK_FORM_RESTART] = "keep what is left over: take the period off the timer in a `while` loop, "
                         "and do not set it back.",
    [RTK_FORM_STAMP] = "move the deadline on by one period, from when it was due and not from now.",
    [RTK_FORM_ONCE] = "fire in a `while` loop, not an `if`, so that a long frame fires twice.",
    [RTK_FORM_FLOOR] = "let a short frame be short: clamp its length from above only.",
    [RTK_FORM_CAP] = "raise the cap to 1/30 s or more, or split a long frame into steps.",
    [RTK_FORM_FLAT] = "scale the flat amount by the frame's length too, where the rest is.",
    [RTK_FORM_EXTRA_DT] = "leave dt out here: this is a speed, and is scaled where it is used.",
    [RTK_FORM_GUARD] = "test values in units per second, and whether a mark was passed since the "
                       "last frame, not where one frame ends.",
    [RTK_FORM_INPUT] = "work it out from values in units per second, which no frame's length or "
                       "count of ticks changes."};

static const char *const by_fault[RTK_FAULTS] = {
    [RTK_PER_FRAME_STEP] = "scale it by time, as in `x += speed * dt` with the speed for each "
                           "second. Or make the change in a fixed step.",
    [RTK_APPROXIMATE_DECAY] = "use `1 - exp(-rate * dt)` in place of `rate * dt`.",
    [RTK_RANDOM_PER_FRAME] = "scale the chance by time: `roll < rate * dt`.",
    [RTK_LONG_FRAME] = "clamp the frame, as in `dt = fmin(dt, 1.0 / 30)`, or split it into steps.",
    [RTK_DT_TWICE] = "multiply by dt once: keep the speed in units per second.",
    [RTK_INTEGRATION_ERROR] = "move by the frame's mean speed, `(v + a * dt / 2) * dt`, before v "
                              "changes. Or use a fixed step.",
    [RTK_NOT_FINITE] = "guard the division or the root, and clamp dt.",
    [RTK_LOST_INPUT] = "keep a press until the step that acts on it has run, and clear it there.",
    [RTK_DOUBLED_INPUT] = "clear a press in the step that acts on it, not at the frame's end.",
    [RTK_SCALED_IMPULSE] = "leave dt out of what happens once, such as a jump or a move of the "
                           "mouse: it is for what goes on.",
    [RTK_UNEVEN_SPEED] = "let neither its step nor the condition that guards it depend on how long "
                         "one frame is. Or use a fixed step in a `while` loop.",
    [RTK_MISTIMED_EVENT] = "decide it by the clock or in a fixed step, and not by what one frame "
                           "happens to hold.",
    [RTK_IGNORES_PAUSE] =
        "keep time in a sum of dt that stops with the game, and not by the clock.",
    [RTK_CRASH] = "play it with the command shown, and read the game's own error.",
    [RTK_HANG] = "look for a loop that needs a frame of some length in order to end."};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static void translate(rtk_cause *cause, const char *rest, const language *in) {
    cause->remedy[0] = '\0';
    for (size_t used = 0; *rest && used < sizeof cause->remedy;) {
        const word *w = in->words;
        while (w->plain && !rtk_starts_with(rest, w->plain))
            w++;
        used += (size_t)snprintf(cause->remedy + used, sizeof cause->remedy - used, "%.*s",
                                 w->plain ? (int)strlen(w->own) : 1, w->plain ? w->own : rest);
        rest += w->plain ? strlen(w->plain) : 1;
    }
}

/* The adapter gives a rigid body these fields, for what waits to act on it. */
static bool is_godots_force(const rtk_cause *cause) {
    return rtk_pattern_matches("*.force.*", cause->path) ||
           rtk_pattern_matches("*.torque*", cause->path);
}

static const char *remedy_for(const rtk_cause *cause, rtk_fault fault, rtk_form form,
                              bool reads_length) {
    bool in_godot = language_of(cause->file) == &languages[GODOT];
    bool per_frame = fault == RTK_PER_FRAME_STEP;
    if (in_godot && rtk_cause_is_a_node(cause))
        return "Godot changes this node once in each frame. If that matters, set the process "
               "callback of what moves it to Physics.";
    if (in_godot && per_frame && is_godots_force(cause))
        return "apply the force in `_physics_process`: each frame between two ticks adds it once "
               "more.";
    if (by_form[form])
        return by_form[form];
    if (per_frame && form == RTK_FORM_SHARE)
        return "raise the share that it keeps to a power: where it keeps 0.9 in a frame at 60 FPS, "
               "keep `pow(0.9, 60 * dt)`.";
    if (per_frame && reads_length)
        return "a part of its step is not scaled by the frame's length: bring that part inside the "
               "product.";
    if (per_frame && form == RTK_FORM_COUNT)
        return "count time, and not frames: add `60 * dt` in place of 1, or act each time that a "
               "sum of dt passes a period.";
    return by_fault[fault] ? by_fault[fault] : "";
}

void rtk_write_remedy(rtk_cause *cause, rtk_fault fault, rtk_form form, bool reads_length) {
    translate(cause, remedy_for(cause, fault, form, reads_length), language_of(cause->file));
}
