#include "cli/diff_plan.h"

#include "cli/autoplay.h"
#include "replay/input/input_event.h"

static bool parse_fail_on(struct argp_state *state, const char *word) {
    if (!rtk_same_word(word, "warning") && !rtk_same_word(word, "error"))
        argp_error(state, "--fail-on takes error or warning, not '%s'", word);
    return rtk_same_word(word, "warning");
}

static const char *parse_pause_key(struct argp_state *state, const char *word) {
    rtk_error err;
    if (!rtk_check_key_code(word, &err))
        argp_error(state, "--pause: %s", err.message);
    return word;
}

bool parse_finding_option(int key, const char *word, struct argp_state *state,
                          finding_options *options) {
    switch (key) {
    case KEY_FAIL_ON:
        options->fail_on_warning = parse_fail_on(state, word);
        return true;
    case KEY_PAUSE:
        options->pause_key = parse_pause_key(state, word);
        return true;
    case KEY_BASELINE:
        options->baseline = word;
        return true;
    case KEY_SARIF:
        options->sarif = word;
        return true;
    default:
        return false;
    }
}

bool plan_diff(rtk_subject *subject, rtk_pacing_set *pacing_set, const run_options *shared,
               const char *pause_key, rtk_request *request, bool *only_recorded, rtk_error *err) {
    if (!choose_pacings(pacing_set, subject, shared, err))
        return false;
    if (!find_input(subject, shared, pacing_set, pause_key, err))
        return false;
    /* A lone recording gets steady rates beside it, since its own frames may be much like the
     * reference's. */
    *only_recorded = subject->game && shared->recording[0][0] && pacing_set->pacings.count == 1;
    rtk_time duration =
        subject->from ? ask_duration(subject, pacing_set, shared) : shared->duration;
    if (!(*only_recorded ? rtk_pacing_set_surround : rtk_pacing_set_complete)(pacing_set, subject,
                                                                              duration, err))
        return false;
    if (subject->from && !subject->lead)
        subject->lead = pacing_set->pacings.items[0];
    *request = make_request(subject, pacing_set, shared);
    request->explain = true;
    request->pause_key = pause_key;
    return true;
}
