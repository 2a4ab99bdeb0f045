#include "cli/log_options.h"

enum { FORMAT = 0x200, STREAM, COLUMN, UNIT, KIND, FROM, TO, LOOP };

static const struct argp_option flags[] = {
    {"format", FORMAT, "NAME", 0, "Read a log as this format, rather than go by its content", 0},
    {"stream", STREAM, "NAME", 0, "Take this process, swap chain, window or run of a log", 0},
    {"column", COLUMN, "NAME", 0, "Read this column (or number, from 1) of any CSV", 0},
    {"unit", UNIT, "UNIT", 0, "Its numbers are in s, ms, us or ns", 0},
    {"kind", KIND, "KIND", 0, "Its numbers are lengths, timestamps or rates", 0},
    {"from", FROM, "TIME", 0,
     "Keep a log's frames from this time, as in 90s; or judge a game from there", 0},
    {"to", TO, "TIME", 0, "Keep the frames that start before this time", 0},
    {"loop", LOOP, NULL, 0, "Repeat a log for as long as the run lasts", 0},
    {0},
};

/* NULL for a flag that takes no value. */
static const char **value_of(rtk_log_options *options, int key) {
    const char **values[] = {&options->format, &options->stream, &options->column, &options->unit,
                             &options->kind,   &options->from,   &options->to};
    return key >= FORMAT && key < LOOP ? values[key - FORMAT] : NULL;
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    rtk_log_options *options = state->input;
    if (key < FORMAT || key > LOOP)
        return ARGP_ERR_UNKNOWN;
    if (key == LOOP)
        options->loop = true;
    else
        *value_of(options, key) = word;
    rtk_error err;
    if (!rtk_log_options_check(options, &err))
        argp_error(state, "%s", err.message);
    return 0;
}

const struct argp log_options_argp = {.options = flags, .parser = parse_option};

void write_log_flags(rtk_text *out, const rtk_log_options *options) {
    rtk_log_options given = *options;
    for (const struct argp_option *flag = flags; flag->key != LOOP; flag++) {
        const char *value = *value_of(&given, flag->key);
        if (value) {
            rtk_text_printf(out, " --%s ", flag->name);
            rtk_write_shell_word(out, value);
        }
    }
    rtk_text_put(out, given.loop ? " --loop" : "");
}
