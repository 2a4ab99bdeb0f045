/* What happens between two frames: a row goes out, and orders come in. */
#include "adapters/engines/godot/library/places.h"
#include "adapters/runtimes/native/process/process.h"
#include "sim/base/names.h"

#include <stdio.h>
#include <unistd.h>

typedef enum look { LOOK_NONE, LOOK_FOLLOWED, LOOK_FIELDS, LOOK_ALL } look;

variant main_loop;
static look looking = LOOK_FIELDS;
static rtk_text input; /* For the coming frame. */

void conversation_end(int status) {
    link_flush();
    fflush(stdout);
    _exit(status);
}

static void end_row(void) {
    rtk_text_put(&outbox, "done\n");
    link_flush();
}

static void send_fields(void) {
    walk_and_send();
    followed_send_as_fields();
}

void send_tick(void) {
    send_fields();
    rtk_text_put(&outbox, "tick\n");
}

static void offer_experiments(void) {
    static const char *offered;
    bool can_fork = !has_real_threads() && !copy_has_lost_display() && !getenv("RETICK_NO_FORK");
    const char *branch = can_fork ? " branch" : "";
    if (settings.study && offered != branch)
        rtk_text_printf(&outbox, "can look picture nudge trace inspect dice cover%s\n", branch);
    offered = branch;
}

static void send_row(void) {
    if (looking == LOOK_FOLLOWED)
        followed_send();
    else if (looking != LOOK_NONE && !settings.play)
        send_fields();
    if (looking == LOOK_ALL || settings.picture)
        CALL(&main_loop, "send_picture");
    if (settings.play)
        CALL(&main_loop, "hear_player", int_variant(clock_now()));
    dice_send();
    offer_experiments();
    errors_end_frame();
    end_row();
}

static void branch(char *seconds) {
    int status;
    display_settle();
    if (!copy_fork(strtod(seconds, NULL), &status)) {
        display_reconnect();
        return;
    }
    rtk_text_printf(&outbox, "\nback %d\n", status);
    link_flush();
    for (char *rest; strcmp(link_read(&rest), "resume") != 0;) {
    }
}

static void obey(const char *verb, char *rest) {
    static const char *const looks[] = {"none", "followed", "fields", "all", NULL};
    bool on = strcmp(rest, "on") == 0;
    if (strcmp(verb, "branch") == 0) {
        branch(rest);
    } else if (strcmp(verb, "leave") == 0) {
        _exit(0);
    } else if (strcmp(verb, "look") == 0) {
        looking = (look)rtk_name_index(rest, looks);
        probes_do.names_rolls = looking == LOOK_ALL;
    } else if (strcmp(verb, "report") == 0) {
        send_fields();
        end_row();
    } else if (strcmp(verb, "list") == 0) {
        probes_list();
        CALL(&main_loop, "list_keys");
        end_row();
    } else if (strcmp(verb, "follow") == 0) {
        follow(rest);
    } else if (strcmp(verb, "nudge") == 0) {
        const char *path = strsep(&rest, "\t");
        nudge(path, rest ? rest : "");
    } else if (strcmp(verb, "reseed") == 0) {
        dice_reseed(rest);
    } else if (strcmp(verb, "trace") == 0) {
        probes_do.traces = on;
    } else if (strcmp(verb, "inspect") == 0) {
        probes_do.inspects = on;
    } else if (strcmp(verb, "cover") == 0) {
        probes_cover(on);
    } else if (strcmp(verb, "hurry") != 0) {
        rtk_text_printf(&input, "%s %s\n", verb, rest);
    }
}

/* As in a window, input comes when the frame's time has passed, and before Godot plays it. */
static void start_frame(int64_t end) {
    copy_set_alarm(true);
    clock_start_frame(end);
    dice_start_frame(end);
    probes_start_frame();
    fibers_run();
    if (input.count)
        CALL(&main_loop, "deliver", text_variant(input.items));
    rtk_text_truncate(&input, 0);
}

static void exchange(void) {
    probes_end_frame();
    copy_set_alarm(false);
    send_row();
    char *verb, *rest;
    while (strcmp(verb = link_read(&rest), "frame") != 0)
        obey(verb, rest);
    start_frame(strtoll(rest, NULL, 10));
}

static void end_frame(void) {
    CALL(&main_loop, "end_frame");
    exchange();
}

void conversation_start(void) {
    on_frame_end = end_frame;
    exchange();
}
