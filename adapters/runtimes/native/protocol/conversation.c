/* Starts the adapter before the game's own code, and says what happens between two frames. */
#include "adapters/runtimes/native/fields/fields.h"
#include "adapters/runtimes/native/protocol/engine.h"
#include "adapters/runtimes/native/protocol/signals.h"

#include <locale.h>
#include <unistd.h>

static enum { LOOK_NONE, LOOK_FOLLOWED, LOOK_FIELDS } look = LOOK_FIELDS;
static rtk_strings followed;
static bool is_tracing, is_tree_fresh;
static locale_t plain_locale;

static void refresh_tree(bool report) {
    if (report || !is_tree_fresh)
        walk(report);
    is_tree_fresh = true;
}

static void end_row(void) {
    rtk_text_put(&outbox, "done\n");
    link_flush();
}

static void send_followed(void) {
    for (size_t i = 0; i < followed.count; i++) {
        place at = place_of(followed.items[i]);
        rtk_text_put(&outbox, i ? "\t" : "followed ");
        place_say(&at);
    }
    rtk_text_put(&outbox, followed.count ? "\n" : "");
}

static void send_abilities(void) {
    static int offered = -1;
    if (settings.study && offered != copy_is_possible())
        rtk_text_printf(&outbox, "can look picture nudge trace dice cover%s\n",
                        (offered = copy_is_possible()) ? " branch" : "");
}

static void send_row(void) {
    is_tree_fresh = false;
    if (look != LOOK_NONE) {
        refresh_tree(look == LOOK_FIELDS);
        send_followed();
    }
    picture_send();
    pixels_send();
    chance_send();
    cover_send();
    threads_send();
    send_abilities();
    end_row();
}

static void branch(char *patience) {
    int status;
    if (copy_fork(strtod(patience, NULL), &status) == 0)
        return;
    rtk_text_put(&outbox, "\n");
    send_abilities();
    rtk_text_printf(&outbox, "back %d\n", status);
    link_flush();
    while (strcmp(link_read(&patience), "resume") != 0) {
    }
}

static void nudge(char *order) {
    const char *path = strsep(&order, "\t");
    refresh_tree(false);
    place at = place_of(path);
    if (order)
        place_write(&at, strcmp(order, "true") == 0 ? 1 : strtod(order, NULL));
    is_tree_fresh = at.number != NULL;
    if (!is_tracing)
        copy_expect_hang();
}

static void set_look(const char *what) {
    look = strcmp(what, "none") == 0       ? LOOK_NONE
           : strcmp(what, "followed") == 0 ? LOOK_FOLLOWED
                                           : LOOK_FIELDS;
    is_recording = chance_names_sites = strcmp(what, "all") == 0;
}

static void obey(const char *verb, char *rest) {
    if (strcmp(verb, "branch") == 0) {
        branch(rest);
    } else if (strcmp(verb, "leave") == 0) {
        _exit(0);
    } else if (strcmp(verb, "look") == 0) {
        set_look(rest);
    } else if (strcmp(verb, "report") == 0) {
        refresh_tree(true);
        end_row();
    } else if (strcmp(verb, "list") == 0) {
        cover_list();
        keys_list();
        end_row();
    } else if (strcmp(verb, "follow") == 0) {
        MUST(rtk_strings_take(&followed, rtk_copy(rest)));
    } else if (strcmp(verb, "trace") == 0) {
        is_tracing = strcmp(rest, "on") == 0;
    } else if (strcmp(verb, "nudge") == 0) {
        nudge(rest);
    } else if (strcmp(verb, "reseed") == 0) {
        chance_reseed(rest);
    } else if (strcmp(verb, "hurry") == 0) {
        timeline_hurry();
    } else if (strcmp(verb, "cover") == 0) {
        cover_set(strcmp(rest, "on") == 0);
    } else {
        input_take(verb, rest);
    }
}

/* Sends a row, takes orders, and returns when the next frame ends. */
static int64_t next_frame(void) {
    INSIDE_ADAPTER;
    locale_t games_locale = uselocale(plain_locale);
    copy_set_alarm(false);
    trace_stop();
    send_row();
    char *verb, *rest;
    while (strcmp(verb = link_read(&rest), "frame") != 0)
        obey(verb, rest);
    int64_t end = strtoll(rest, NULL, 10);
    chance_start_frame(end);
    input_start_frame(end);
    if (is_tracing || settings.traced.count) {
        refresh_tree(false);
        trace_start(is_tracing ? &followed : &settings.traced, !is_tracing);
    }
    copy_set_alarm(true);
    uselocale(games_locale);
    return end;
}

static void end_tick(void) {
    if (timeline_is_probing())
        return;
    INSIDE_ADAPTER;
    trace_stop();
    walk(true);
    rtk_text_put(&outbox, "tick\n");
    trace_start(&settings.traced, true);
}

/* The programs that the game starts must not load the adapter. */
static void forget_preload(void) {
    const char *preload = getenv("LD_PRELOAD"), *others = preload ? strchr(preload, ':') : NULL;
    if (others && others[1])
        setenv("LD_PRELOAD", others + 1, 1);
    else
        unsetenv("LD_PRELOAD");
}

static void open_engines(const engine *const *engines) {
    bool has_input = false;
    for (const engine *const *each = engines; *each; each++) {
        keys_named_by((*each)->key_prefixes);
        if ((*each)->describe_type)
            types_amended_by((*each)->describe_type);
        has_input |= (*each)->open();
    }
    if (!has_input)
        note("retick found no engine that it knows in the game, so it gets no input, and only its "
             "waits end a frame; if it has one, link that without stripping it");
}

void conversation_start(const engine *const *engines) {
    INSIDE_ADAPTER;
    forget_preload();
    plain_locale = MUST(newlocale(LC_ALL_MASK, "C", NULL));
    link_open("native");
    modules_open();
    sources_open();
    for (const engine *const *each = engines; *each; each++) {
        sources_leave_out((*each)->landmarks);
        libraries_add((*each)->files);
    }
    index_open();
    signals_open();
    chance_open();
    timeline_open(next_frame, settings.play ? player_wait : NULL);
    open_engines(engines);
    if (settings.cover)
        cover_set(true);
    if (settings.tick && !settings.study)
        tick_watch(settings.tick, end_tick);
    is_recording = settings.picture;
    heap_open();
    is_game_thread = true;
}
