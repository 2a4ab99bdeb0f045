/* Plays Lua source in this process, as dir/game.lua. What it prints goes to the diary. */
#pragma once

#include "sim/lua/load.h"
#include "tests/sim/rig.h"

#define LUA_SUITE(name) TestSuite(name, .fini = close_rig)

static struct { const char *path, *source; } modules[4];

static inline bool read_test_module(void *unused, const char *folder, const char *path,
                                    rtk_text *content, rtk_text *shown, rtk_error *err) {
    (void)unused, (void)folder, (void)err;
    for (size_t i = 0; modules[i].path; i++) {
        if (strcmp(modules[i].path, path) == 0) {
            rtk_text_put(content, modules[i].source);
            rtk_text_printf(shown, "dir/%s", path);
        }
    }
    return true;
}

static inline void print_to_diary(void *unused, const char *line, size_t length) {
    (void)unused;
    rtk_text_add(&diary, line, length);
    rtk_text_put(&diary, ";");
}

static inline void load_as(const char *path, const char *source, bool declarations_only) {
    close_rig();
    begun = false;
    sim = rtk_sim_create(&(rtk_host){.read_module = read_test_module,
                                     .print = print_to_diary,
                                     .declarations_only = declarations_only});
    rtk_lua_load(sim, path, source, strlen(source));
}

static inline void load(const char *source) {
    load_as("dir/game.lua", source, false);
}

static inline const char *outcome(void) {
    return rtk_sim_status(sim) == RTK_RUNNING ? "" : rtk_sim_error(sim)->message;
}

/* A whole run at 60 FPS. Returns its error, or "". */
static inline const char *play(const char *source, int frame_count) {
    load(source);
    ticks(frame_count);
    rtk_sim_finish(sim);
    return outcome();
}

static inline void expect_outcome_at(const char *got, const char *wanted, const char *file,
                                     int line) {
    cr_expect(*wanted ? strstr(got, wanted) != NULL : !*got, "%s:%d: wanted '%s', got '%s'", file,
              line, wanted, got);
}

/* The error must contain `wanted`; if that is "", there must be none. */
#define expect_outcome(got, wanted) expect_outcome_at(got, wanted, __FILE__, __LINE__)
#define expect_error(source, wanted) expect_outcome(play(source, 10), wanted)
#define expect_clean(source) expect_error(source, "")
#define expect_printed(source, text)                                                               \
    do {                                                                                           \
        expect_clean(source);                                                                      \
        expect_diary(text);                                                                        \
    } while (0)

/* A system that runs `body` in each tick, and one that runs it in each frame. */
#define EACH_TICK(body) " system 'ticks' { updateFixed = function(self, dt) " body " end } "
#define EACH_FRAME(body) " system 'frames' { update = function(self, dt) " body " end } "

/* The field as a person would write it. It lasts until the next call. */
static inline const char *shown(rtk_part part, const char *path) {
    static char buffer[512];
    rtk_text text = {0};
    begin();
    rtk_value_write(&text, field(part, path));
    snprintf(buffer, sizeof buffer, "%s", rtk_text_string(&text));
    rtk_text_free(&text);
    return buffer;
}

#define expect_field(part, path, text)                                                             \
    cr_expect_str_eq(shown(part, path), text, "%s is %s", path, shown(part, path))
