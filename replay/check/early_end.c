#include "replay/check/early_end.h"

#include "replay/game/game_output.h"
#include "replay/game/stepper.h"
#include "replay/text/style.h"

/* The longest experiment plays a second, from a moment at which the game has got going. */
static const rtk_time SHORTEST_PLAY = 3 * RTK_SECOND / 2;

static bool only_lets_go(const rtk_input *input) {
    return input->type == RTK_KEYUP || input->type == RTK_POINTERUP || input->type == RTK_MOUSEUP ||
           input->type == RTK_PADUP || !rtk_input_cuts(input);
}

/* It ended within two frames of the user's last event. Autoplay's events come after the user's, and
 * are never meant to quit. */
static bool was_told_to_quit(const rtk_run_spec *spec, const rtk_outcome *outcome) {
    size_t delivered = outcome->input_ticks.count;
    size_t given = spec->input->count - spec->subject->game->autoplayed;
    if (!delivered || delivered > given)
        return false;
    for (size_t i = delivered; i < given; i++) {
        if (!only_lets_go(&spec->input->items[i].input))
            return false;
    }
    return spec->input->items[delivered - 1].at + 2 * outcome->longest >= outcome->end.play;
}

bool rtk_require_played(const rtk_run_spec *spec, const rtk_outcome *outcome, rtk_error *err) {
    rtk_time played = outcome->end.play;
    if (!outcome->quit || played >= spec->duration / 2)
        return true;
    const char *last_words = outcome->failure.message;
    bool complained = rtk_tells_of_error(last_words);
    if (!complained && (played >= SHORTEST_PLAY || was_told_to_quit(spec, outcome)))
        return true;
    return rtk_fail_at(err, spec->subject->path, 0,
                       "the game quit after %s of %s, %s; mend what ended it, or give it --input "
                       "that keeps it going, or if that is all there is to play, add --duration "
                       "%.3g%s",
                       rtk_time_text(played).text, rtk_time_text(spec->duration).text,
                       complained ? "and told of an error" : "too soon to be checked",
                       rtk_seconds(RTK_MAX(played, RTK_MILLISECOND)), last_words);
}
