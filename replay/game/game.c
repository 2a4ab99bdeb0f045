#include "replay/game/game.h"

#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "sim/base/names.h"

#include <stdlib.h>

/* How long a press holds its key: long enough for a game that polls, and the same at every rate. */
static const rtk_time PRESS_LENGTH = RTK_SECOND / 10;
enum { MOST_SOURCE_BYTES = 64 << 20 };

static const char *const single_keys[] = {"game", "tick", "random", "cwd", "interpreter", NULL};
static const char *const list_keys[] = {"command", "watch", "ignore", "args", NULL};

static bool check_options(const rtk_subject *subject, bool is_game, rtk_error *err) {
    const rtk_config *config = &subject->config;
    for (size_t i = 0; i < config->options.count; i++) {
        const rtk_option *option = &config->options.items[i];
        bool single = rtk_name_index(option->key, single_keys) >= 0;
        const char *problem = NULL;
        if (!is_game && (single || rtk_name_index(option->key, list_keys) >= 0))
            problem = "is only for games; add `game` or `command`, or remove it";
        else if (single && rtk_config_option(config, option->key) != option->value)
            problem = "takes one value, not a list";
        else if (strcmp(option->key, "random") == 0 && strcmp(option->value, "perFrame") != 0)
            problem = "can only be \"perFrame\"";
        else if (strcmp(option->key, "game") == 0 && rtk_config_option(config, "command"))
            problem = "and `command` both say what to run; keep one";
        if (problem)
            return rtk_fail_at(err, subject->path, option->line, "`%s` %s", option->key, problem);
    }
    return !is_game || !config->ticked.count ||
           rtk_fail_at(err, subject->path, 0,
                       "a game's input cannot be stamped with `tick`; use `at`, in seconds");
}

/* A key that is pressed again before its release is let go half-way. */
static rtk_time release_time(const rtk_input_events *events, size_t index) {
    const rtk_input_event *press = &events->items[index];
    for (size_t i = index + 1; i < events->count && events->items[i].at <= press->at + PRESS_LENGTH;
         i++) {
        const rtk_input_event *later = &events->items[i];
        if (later->input.type < RTK_POINTERDOWN &&
            strcmp(later->input.code, press->input.code) == 0)
            return (press->at + later->at) / 2;
    }
    return press->at + PRESS_LENGTH;
}

static bool hold_presses(rtk_config *config) {
    rtk_input_events given = config->timed;
    config->timed = (rtk_input_events){0};
    bool ok = true;
    for (size_t i = 0; ok && i < given.count; i++) {
        rtk_input_event down = given.items[i], up = down;
        bool press = down.input.type == RTK_PRESS;
        if (press) {
            down.input.type = RTK_KEYDOWN;
            up.input.type = RTK_KEYUP;
            up.at = release_time(&given, i);
        }
        ok = rtk_config_append_event(config, down) &&
             (!press || rtk_config_append_event(config, up));
    }
    free(given.items);
    return ok && rtk_config_order_events(config);
}

static bool add_source(rtk_game *game, const char *path, rtk_error *err) {
    if (!path)
        return true;
    rtk_text content = {0};
    bool ok = rtk_read_file(path, MOST_SOURCE_BYTES, &content, err) &&
              rtk_sources_add(&game->sources, path, &content, false, err);
    rtk_text_free(&content);
    return ok;
}

bool rtk_game_adopt(rtk_subject *subject, rtk_error *err) {
    rtk_config *config = &subject->config;
    bool side_car = rtk_config_option(config, "game") || rtk_config_option(config, "command");
    bool is_game = side_car || rtk_is_game(subject->path);
    if (!check_options(subject, is_game, err))
        return false;
    if (!is_game)
        return true;

    rtk_game *game = calloc(1, sizeof *game);
    if (!game)
        return rtk_fail_memory(err);
    subject->game = game;
    subject->open = rtk_open_game;
    config->settings.max_dt = 0; /* retick does not clamp a game's frames. */
    if (!hold_presses(config) || !(game->cache = rtk_adapter_cache_create()))
        return rtk_fail_memory(err);
    return (game->stopped = rtk_stopped_create(err)) &&
           rtk_program_find(&game->program, subject, err) &&
           add_source(game, side_car ? subject->path : NULL, err) &&
           add_source(game, game->program.packed ? NULL : game->program.entry, err);
}

const char *rtk_subject_file(const rtk_subject *subject) {
    return subject->game && rtk_query_in(subject->path) ? subject->game->program.entry
                                                        : subject->path;
}

void rtk_game_release(rtk_subject *subject) {
    rtk_game *game = subject->game;
    if (!game)
        return;
    rtk_program_free(&game->program);
    rtk_sources_free(&game->sources);
    rtk_strings_free(&game->autoplay_notes);
    rtk_stopped_destroy(game->stopped);
    rtk_adapter_cache_destroy(game->cache);
    free(game);
    subject->game = NULL;
}
