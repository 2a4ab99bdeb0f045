#include "cli/cli.h"
#include "replay/os/os.h"
#include "replay/pacing/pacing.h"
#include "sim/base/names.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* True if some option starts with the typed name, as argp takes any unique prefix. */
static bool offer_options(const struct argp *argp, rtk_guess *guess) {
    bool known = false;
    for (const struct argp_option *o = argp->options; o && (o->name || o->key || o->doc); o++) {
        if (o->name) {
            rtk_guess_offer(guess, o->name);
            known |= rtk_starts_with(o->name, guess->typed);
        }
    }
    for (const struct argp_child *child = argp->children; child && child->argp; child++)
        known |= offer_options(child->argp, guess);
    return known;
}

static void refuse_near_misses(const struct argp *argp, int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (!rtk_starts_with(argv[i], "--") || strcmp(argv[i - 1], "--arg") == 0)
            continue;
        char typed[64];
        snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argv[i] + 2, "="), argv[i] + 2);
        rtk_guess guess = {.typed = typed};
        if (!offer_options(argp, &guess) && guess.best) {
            fprintf(stderr, "%s: unknown option '--%s'; did you mean '--%s'?\n", argv[0], typed,
                    guess.best);
            exit(EXIT_TROUBLE);
        }
    }
}

void parse_arguments(const struct argp *argp, int argc, char **argv, void *input) {
    refuse_near_misses(argp, argc, argv);
    error_t failure = argp_parse(argp, argc, argv, ARGP_IN_ORDER, NULL, input);
    if (failure) {
        fprintf(stderr, "%s: %s\n", argv[0], strerror(failure));
        exit(EXIT_TROUBLE);
    }
}

error_t parse_operand(int key, const char *word, struct argp_state *state, const char *noun,
                      const char *example, const char **path) {
    if (key == ARGP_KEY_NO_ARGS)
        argp_error(state, "name a %s, as in: %s %s", noun, state->name, example);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    if (*path)
        argp_error(state, "it takes one %s, but got '%s' too", noun, word);
    *path = word;
    return 0;
}

int64_t parse_count(struct argp_state *state, const char *flag, const char *text, int64_t least,
                    int64_t most) {
    char *end;
    errno = 0;
    int64_t count = strtoll(text, &end, 10);
    if (end == text || *end || errno || count < least || count > most)
        argp_error(state, "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", flag,
                   least, most, text);
    return count;
}

rtk_time parse_span(struct argp_state *state, const char *flag, const char *text) {
    static const char *const units[] = {"", "ms", "s", "m", "min", "h", NULL};
    static const double milliseconds[] = {1e3, 1, 1e3, 6e4, 6e4, 3.6e6};
    char *end;
    double amount = strtod(text, &end);
    int unit = rtk_name_index(end, units);
    rtk_time span = 0;
    if (end == text || unit < 0 ||
        !rtk_time_from_seconds(amount * milliseconds[unit] / 1000, &span) || span == 0)
        argp_error(state,
                   "%s takes a time above 0, such as 3, 250ms, 90s, 2m or 1h, up to 10,000 hours, "
                   "not '%s'",
                   flag, text);
    return span;
}

static bool is_file_for_rate(const char *word) {
    return strcmp(word, "-") == 0 || (!rtk_pacing_is_rate(word) && rtk_is_plain_file(word));
}

void check_pacing_flag(struct argp_state *state, const char *word, bool is_log) {
    char item[1024];
    for (const char *rest = word; rest; rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        snprintf(item, sizeof item, "%.*s", (int)strcspn(rest, ","), rest);
        if (is_log && !rtk_pacing_is_rate(item))
            return;
        if (!is_log && (is_file_for_rate(item) || rtk_ends_with(item, ".csv")))
            argp_error(state,
                       "--fps takes rates, such as 60,30; a log such as '%s' goes after --trace",
                       item);
    }
    if (is_log && !rtk_file_exists(word))
        argp_error(state, "--trace takes a log, and there is no file '%s'; a rate goes after --fps",
                   word);
}
