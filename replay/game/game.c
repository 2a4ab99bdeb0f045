#include "replay/game/game.h"

#include "replay/game/hooks.h"
#include "replay/game/ladder.h"
#include "replay/game/look.h"
#include "replay/os/os.h"
#include "sim/base/names.h"

#include <stdlib.h>

static const rtk_judge judge = {rtk_find_cap, rtk_game_prepare, rtk_game_compare, rtk_game_explain};

/* Polling misses a shorter press, and one frame would vary with the rate. */
static const rtk_time PRESS_LENGTH = RTK_SECOND / 10;
enum { MOST_SOURCE_BYTES = 64 << 20 };

static const char *const single_keys[] = {"game", "tick", "random", "cwd", "interpreter", NULL};
static const char *const list_keys[] = {"command", "watch", "ignore", "args", NULL};

static bool check_options(const rtk_subject *subject, bool is_game, rtk_error *err) {
    const rtk_script *script = &subject->script;
    for (size_t i = 0; i < script->options.count; i++) {
        const rtk_option *option = &script->options.items[i];
        bool single = rtk_name_index(option->key, single_keys) >= 0;
        const char *fault = NULL;
        if (!is_game && (single || rtk_name_index(option->key, list_keys) >= 0))
            fault = "is only for games; add `game` or `command`, or remove it";
        else if (single && rtk_script_option(script, option->key) != option->value)
            fault = "takes one value, not a list";
        else if (strcmp(option->key, "random") == 0 && strcmp(option->value, "perFrame") != 0)
            fault = "can only be \"perFrame\"";
        else if (strcmp(option->key, "game") == 0 && rtk_script_option(script, "command"))
            fault = "and `command` both say what to run; keep one";
        if (fault)
            return rtk_fail_at(err, subject->path, option->line, "`%s` %s", option->key, fault);
    }
    return !is_game || !script->ticked.count ||
           rtk_fail_at(err, subject->path, 0,
                       "a game's input cannot be stamped with `tick`; use `at`, in seconds");
}

/* A key that is pressed again before its release is let go half-way. */
static rtk_time release_time(const rtk_cues *cues, size_t index) {
    const rtk_cue *press = &cues->items[index];
    for (size_t i = index + 1; i < cues->count && cues->items[i].at <= press->at + PRESS_LENGTH;
         i++) {
        const rtk_cue *later = &cues->items[i];
        if (later->input.type < RTK_POINTERDOWN &&
            strcmp(later->input.code, press->input.code) == 0)
            return (press->at + later->at) / 2;
    }
    return press->at + PRESS_LENGTH;
}

static bool hold_presses(rtk_script *script) {
    rtk_cues given = script->timed;
    script->timed = (rtk_cues){0};
    bool ok = true;
    for (size_t i = 0; ok && i < given.count; i++) {
        rtk_cue down = given.items[i], up = down;
        bool press = down.input.type == RTK_PRESS;
        if (press) {
            down.input.type = RTK_KEYDOWN;
            up.input.type = RTK_KEYUP;
            up.at = release_time(&given, i);
        }
        ok = rtk_script_add_cue(script, down) && (!press || rtk_script_add_cue(script, up));
    }
    free(given.items);
    return ok;
}

static bool add_source(rtk_game *game, const char *path, rtk_error *err) {
    if (!path || rtk_ends_with(path, ".love"))
        return true;
    rtk_text content = {0};
    bool ok = rtk_read_file(path, MOST_SOURCE_BYTES, &content, err) &&
              rtk_sources_add(&game->sources, path, &content, false, err);
    rtk_text_free(&content);
    return ok;
}

bool rtk_game_adopt(rtk_subject *subject, rtk_error *err) {
    rtk_script *script = &subject->script;
    bool side_car = rtk_script_option(script, "game") || rtk_script_option(script, "command");
    bool is_game = side_car || rtk_is_game(subject->path);
    if (!check_options(subject, is_game, err))
        return false;
    if (!is_game)
        return true;

    rtk_game *game = calloc(1, sizeof *game);
    if (!game)
        return rtk_fail_memory(err);
    subject->user = game;
    subject->judge = &judge;
    subject->open = rtk_open_game;
    script->settings.max_dt = 0; /* A game has its own clamp, or none. */
    if (!(game->ladder = rtk_ladder_create()) || !hold_presses(script))
        return rtk_fail_memory(err);
    return rtk_program_find(&game->program, subject, err) &&
           add_source(game, side_car ? subject->path : NULL, err) &&
           add_source(game, game->program.entry, err);
}

void rtk_game_release(rtk_subject *subject) {
    if (subject->judge != &judge)
        return;
    rtk_game *game = subject->user;
    rtk_program_free(&game->program);
    rtk_sources_free(&game->sources);
    rtk_ladder_destroy(game->ladder);
    free(game);
    subject->user = NULL;
    subject->judge = NULL;
}
