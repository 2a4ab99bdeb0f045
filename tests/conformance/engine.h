/* What the suite needs of each engine: a few small games, which do alike in all. */
#pragma once

/* Code that runs once, and code that runs in each frame. Either may be NULL. */
typedef struct small_game {
    const char *set_up, *each_frame;
} small_game;

typedef struct engine {
    const char *file, *game;          /* What is written, and what retick is given. */
    const char *build;                /* A command that makes the one from the other, or NULL. */
    const char *owner;                /* What the name of each field starts with, or NULL. */
    const char *start, *middle, *end; /* The file's text, around a small game's two parts. */

    /* Sets `text` to the milliseconds that each of `clock_count` clocks has run, with commas. */
    small_game clock;
    int clock_count;
    /* Sets `woke` to false, waits for 110 ms, and sets it to true as it goes on. */
    small_game sleeps;
    /* `held` is whether `key` is down, and `button` the pointer; events add up to `seen`. */
    small_game input;
    const char *key, *seen;
    /* Adds up `typed`, the wheel's `notches` up, the mouse's `travel` to the right, and `clicks` of
     * the right button. `right` is whether that is down. */
    small_game devices;
    /* Counts the `pads`, and the times that one has been `added`. Of the first, `fire` is whether B
     * is down, `up` the same of the cross, and `stick` and `trigger` the right ones' y and depth.
     */
    small_game gamepad;
    /* Draws `roll` and `own` once, from two generators, seeded from the clock where they can be. */
    small_game chance;
    /* Has score = 3, and a player with x = 1.5, name = "Zoë" and alive = true. */
    small_game names;
    /* Calls `step` for each 10 ms. */
    small_game ticks;
    /* `x` starts at 10, and can hold a fraction. In each frame, a line with "+ 2" or "+= 2" moves
     * it, and one with "8, 6" fills a red rectangle of that size, at `x` and 20 from the top. */
    small_game flies;
    /* Quits in frame 3. */
    small_game quits;
    /* Raises `error` at `place`. The message must not have `own_code`. */
    small_game crashes;
    const char *error, *place, *own_code;
} engine;

/* What needs trying only once for each language, on one of its engines. These are whole files,
 * with the same statements on the same lines in every language. */
typedef struct runtime {
    const engine *engine;
    const char *moves, *shares, *rolls;
    const char *moves_caller, *shares_caller; /* The line that calls their `update`, if one does. */
    /* By `mode`, a frame uses 0.2 s of the processor, spins for ever, or blocks for ever. */
    const char *stalls;
} runtime;

extern const engine browser_engine, godot_engine, love_engine, native_engine, pygame_engine,
    pyglet_engine;
extern const runtime gdscript_runtime, javascript_runtime, lua_runtime, native_runtime,
    python_runtime;
