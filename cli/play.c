#include "cli/options.h"
#include "replay/game/window_session.h"
#include "replay/os/os.h"
#include "replay/report/run_report.h"
#include "replay/run/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum { KEY_SEED = 0x100 };

typedef struct arguments {
    run_options shared;
    const char *path, *name;
    int64_t seed;
} arguments;

static error_t parse_option(int key, char *word, struct argp_state *state) {
    arguments *args = state->input;
    if (key == ARGP_KEY_END && (!args->name || !*rtk_path_name(args->name)))
        argp_error(state, "name the recording, as in: -o session");
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &args->shared;
    else if (key == 'o')
        args->name = word;
    else if (key == KEY_SEED)
        args->seed = parse_count(state, "--seed", word, 0, INT64_MAX);
    else
        return parse_scenario(key, word, state, &args->path);
    return 0;
}

static const struct argp argp = {
    .options =
        (const struct argp_option[]){
            {"output", 'o', "NAME", 0, "Save NAME.trace and NAME.input", 0},
            {"seed", KEY_SEED, "N", 0, "The game's seed (default: a new one each time)", 0},
            {0}},
    .parser = parse_option,
    .args_doc = "GAME -o NAME",
    .doc = "Opens a game in a window, and saves your input, the seed and the frame "
           "times as you play. Quit the game, close its window or press Ctrl-C to stop.\v"
           "Examples:\n"
           "  retick play main.py -o session\n"
           "  retick diff main.py --recording session\n\n"
           "Exit status: 0 if the game ended well, 1 if it crashed, 2 if the command could not do "
           "its job. What was played is kept.",
    .children = (const struct argp_child[]){{&start_options_argp, 0, NULL, 0}, {0}}};

/* A recording is never overwritten, since it cannot be made again. */
static bool check_free(const char *name, const char *suffix, rtk_error *err) {
    char *path = rtk_format("%s%s", name, suffix);
    bool ok = path ? !rtk_file_exists(path) ||
                         rtk_fail_at(err, path, 0,
                                     "this would be lost; give -o another name, or delete it first")
                   : rtk_fail_memory(err);
    free(path);
    return ok;
}

static bool announce(const arguments *args, const rtk_window_session *session, rtk_error *err) {
    rtk_text out = {0};
    rtk_stopped_write_text(&out, session->subject);
    rtk_text_printf(&out,
                    "saved %s" RTK_RECORDED_FRAMES " and %s" RTK_RECORDED_INPUT ": %.1f s, %" PRId64
                    " frames, %" PRId64 " events\nTo check it:   retick diff ",
                    args->name, args->name, rtk_seconds(session->length), session->frames,
                    session->events);
    rtk_write_shell_path(&out, args->path);
    rtk_text_put(&out, " --recording ");
    rtk_write_shell_word(&out, args->name);
    write_shared_flags(&out, &args->shared);
    rtk_text_put(&out, "\n");
    bool ok = print(&out, err);
    rtk_text_free(&out);
    return ok;
}

static int play(const arguments *args, rtk_subject *subject) {
    rtk_error err, later;
    if (!subject->game) {
        rtk_error_set_at(&err, args->path, 0, "a scenario has no window; name a game");
        return complain(&err);
    }
    rtk_window_session session = {.subject = subject, .name = args->name, .seed = args->seed};
    bool ok = check_free(args->name, RTK_RECORDED_FRAMES, &err) &&
              check_free(args->name, RTK_RECORDED_INPUT, &err) &&
              rtk_window_session_play(&session, &err);
    if (session.crashed)
        complain(&session.crash);
    if (session.frames)
        ok = announce(args, &session, ok ? &err : &later) && ok;
    return !ok ? complain(&err) : session.crashed ? EXIT_DIFFERENT : EXIT_SAME;
}

int command_play(int argc, char **argv) {
    arguments args = {.seed = (int64_t)time(NULL) % 1000000};
    parse_arguments(&argp, argc, argv, &args);
    rtk_subject subject;
    rtk_error err;
    int code = open_subject(&subject, args.path, &args.shared, &err) ? play(&args, &subject)
                                                                     : complain(&err);
    rtk_subject_free(&subject);
    return code;
}
