/* Short ways to write game.lua. */
#pragma once

#include "tests/support/shell.h"

/* One system `s`, which also runs while paused. Whatever is left out is empty. In each piece of
 * code, `s` is the state and `v` the view. */
typedef struct game_parts {
    const char *settings, *state, *view, *setup, *tick, *frame;
} game_parts;

#define write_scenario(...) write_parts((game_parts){__VA_ARGS__})

static inline const char *or_empty(const char *text) {
    return text ? text : "";
}

static inline void write_parts(game_parts parts) {
    write_file("game.lua",
               text_of("scenario { %s }\nlocal s, v = { %s }, { %s }\n"
                       "system 's' { state = s, view = v, updateWhilePaused = true,\n"
                       "onAttach = function() %s end,\n"
                       "updateFixed = function(_, dt) %s end,\n"
                       "update = function(_, dt) %s end }\n",
                       or_empty(parts.settings), or_empty(parts.state), or_empty(parts.view),
                       or_empty(parts.setup), or_empty(parts.tick), or_empty(parts.frame)));
}

/* The JSON of a diff of game.lua, which must exit with `code`. */
static inline const char *diff_json(int code, const char *arguments) {
    return shell_exits(code, "retick diff game.lua --json --no-explain %s", arguments).out;
}

#define expect_number(text, path, value)                                                           \
    cr_expect_float_eq(number_at(text, path), value, 1e-9, "%s is not %g in: %.3000s", path,       \
                       (double)(value), text)
#define expect_string(text, path, value)                                                           \
    cr_expect_str_eq(string_at(text, path), value, "%s is not %s in: %.3000s", path, value, text)
#define count_at(text, path) json_array_size(json_at(text, path))
