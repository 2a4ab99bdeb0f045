#include "cli/cli.h"
#include "replay/os/os.h"
#include "replay/os/parse_json.h"
#include "sim/base/names.h"

#include <stdlib.h>

typedef struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} command;

static const command commands[] = {
    {"run", command_run, "Replay a game or a scenario once"},
    {"diff", command_diff, "Name each line that depends on the frame rate"},
    {"fix", command_fix, "Make a patch for those lines, and prove it by playing"},
    {"trace", command_trace, "Describe, draw or convert a frame-time log"},
    {"clip", command_clip, "Check and preview a sprite clip"},
    {"hunt", command_hunt, "Search for frame times that break a game"},
    {"play", command_play, "Play a game in a window, and save the session"},
    {"record", command_record, "Write the goldens of games or scenarios"},
    {"verify", command_verify, "Check games or scenarios against their goldens"},
    {"init", command_init, "Write a first scenario and its golden"},
    {NULL, NULL, NULL},
};

typedef struct choice {
    const command *command;
    int index;
} choice;

static error_t parse_option(int key, char *word, struct argp_state *state) {
    choice *chosen = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, ARGP_HELP_STD_HELP | ARGP_HELP_EXIT_ERR);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;

    rtk_guess guess = {.typed = word};
    for (const command *known = commands; known->name; known++) {
        rtk_guess_offer(&guess, known->name);
        if (strcmp(word, known->name) == 0)
            *chosen = (choice){known, state->next - 1};
    }
    if (!chosen->command && !guess.best && strchr(word, '.'))
        argp_error(state, "name a command first, as in: retick diff %s", word);
    if (!chosen->command)
        argp_error(state, "unknown command '%s'%s", word, rtk_guess_hint(guess).text);
    state->next = state->argc;
    return 0;
}

static const char about[] =
    "Replays game logic under captured or made-up frame times, and says whether it behaved the "
    "same."
    "\vExamples:\n"
    "  retick diff main.py            Play a game, and name its faulty lines\n"
    "  retick diff main.py -f 60,30   Compare only these two frame rates\n"
    "  retick fix main.py --write     Mend those lines\n"
    "  retick init                    Write a first scenario and its golden\n"
    "  retick diff --help             Show a command's options\n\n"
    "Exit status: 0 if all agrees, 1 if something differs or a check fails, 2 if the command could "
    "not do its job.";

/* argp prints the help and exits without looking whether it arrived. */
static void check_output(void) {
    rtk_error err;
    if (!print(&(rtk_text){0}, &err))
        _Exit(complain(&err));
}

int main(int argc, char **argv) {
    rtk_guard_writes();
    json_set_alloc_funcs(rtk_json_allocate, rtk_json_release);
    atexit(check_output);
    argp_program_version = "retick " RTK_VERSION;
    argp_err_exit_status = EXIT_TROUBLE;

    struct argp_option listing[RTK_COUNT(commands) + 2] = {{.doc = "Commands:", .group = 1}};
    size_t listed = 1;
    for (const command *known = commands; known->name; known++, listed++)
        listing[listed] = (struct argp_option){.name = known->name,
                                               .flags = OPTION_DOC | OPTION_NO_USAGE,
                                               .doc = known->summary,
                                               .group = 1};
    const struct argp argp = {.options = listing,
                              .parser = parse_option,
                              .args_doc = "COMMAND [ARGUMENT...]",
                              .doc = about};
    choice chosen = {0};
    char name[32] = "retick";
    argv[0] = name;
    if (argp_parse(&argp, argc, argv, ARGP_IN_ORDER, NULL, &chosen) != 0 || !chosen.command) {
        fputs("retick: out of memory\n", stderr);
        return EXIT_TROUBLE;
    }
    snprintf(name, sizeof name, "retick %s", chosen.command->name);
    argv[chosen.index] = name;
    return chosen.command->run(argc - chosen.index, argv + chosen.index);
}
