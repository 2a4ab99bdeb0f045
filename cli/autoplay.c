#include "cli/autoplay.h"

#include "replay/check/autoplay.h"
#include "replay/game/game.h"
#include "replay/input/input_event.h"
#include "sim/input_forms.h"

enum { KEY_AUTOPLAY = 0x1100, KEY_NO_AUTOPLAY, KEY_SAVE_INPUT };

static error_t parse_option(int key, char *word, struct argp_state *state) {
    run_options *options = state->input;
    if (key == KEY_AUTOPLAY)
        options->autoplay = true;
    else if (key == KEY_NO_AUTOPLAY)
        options->no_autoplay = true;
    else if (key == KEY_SAVE_INPUT)
        options->save_input = word;
    else
        return ARGP_ERR_UNKNOWN;
    if (options->autoplay && options->no_autoplay)
        argp_error(state, "give --autoplay or --no-autoplay, not both");
    return 0;
}

static const struct argp_option option_list[] = {
    {"autoplay", KEY_AUTOPLAY, NULL, 0, "Play on from where the given input ends", 0},
    {"no-autoplay", KEY_NO_AUTOPLAY, NULL, 0, "Give a game with no input none of retick's own", 0},
    {"save-input", KEY_SAVE_INPUT, "FILE", 0, "Keep the input that was played, for --input @FILE",
     0},
    {0}};

const struct argp autoplay_argp = {.options = option_list, .parser = parse_option};

static bool save_input(const rtk_input_events *input, const char *path, rtk_error *err) {
    rtk_text text = {0};
    rtk_text_put(&text, "# Input for retick: play it with --input @FILE\n");
    for (size_t i = 0; i < input->count; i++) {
        rtk_input_event_write(&text, &input->items[i]);
        rtk_text_put(&text, "\n");
    }
    bool ok = rtk_output_save(path, RTK_OUTPUT_INPUT, &text, err);
    rtk_text_free(&text);
    return ok;
}

/* What is held at that time is let go. */
static bool end_input_at(rtk_input_events *input, rtk_time end) {
    size_t kept = 0;
    while (kept < input->count && input->items[kept].at <= end)
        kept++;
    input->count = kept;
    bool ok = true;
    for (size_t i = 0; ok && i < kept; i++) {
        rtk_input_event release = {.at = end, .input = input->items[i].input};
        release.input.type = rtk_release_type(&release.input);
        bool is_held = release.input.type != input->items[i].input.type;
        for (size_t later = i + 1; is_held && later < kept; later++)
            is_held = rtk_release_type(&input->items[later].input) != release.input.type ||
                      strcmp(input->items[later].input.code, release.input.code) != 0;
        ok = !is_held || RTK_PUSH(input, release);
    }
    return ok;
}

/* A scenario is played as it is written, even one that only names a game. */
bool find_input(rtk_subject *subject, const run_options *options, const rtk_pacing_set *pacing_set,
                const char *pause_key, rtk_error *err) {
    if (options->autoplay && !subject->game)
        return rtk_fail_at(err, subject->path, 0,
                           "--autoplay is for games; give a scenario its events in `input`");
    if (options->autoplay && subject->from && !end_input_at(&subject->config.timed, subject->from))
        return rtk_fail_memory(err);
    /* Up to --from, every run takes the session's frames: under others, its input may lead
     * elsewhere. */
    for (size_t i = 0; subject->from && !subject->lead && i < pacing_set->pacings.count; i++) {
        if (rtk_pacing_frames(pacing_set->pacings.items[i]))
            subject->lead = pacing_set->pacings.items[i];
    }
    bool unplayed =
        rtk_is_game(subject->path) && !options->inputs.count && !subject->config.timed.count;
    rtk_time duration = rtk_choose_duration(subject, ask_duration(subject, pacing_set, options),
                                            pacing_set->pacings.items, pacing_set->pacings.count);
    rtk_autoplay_options how = {pause_key, .may_overrun = pacings_are_endless(pacing_set)};
    if ((options->autoplay || (unplayed && !options->no_autoplay)) &&
        !rtk_check_autoplay(subject, duration, how, err))
        return false;
    return !options->save_input || save_input(&subject->config.timed, options->save_input, err);
}
