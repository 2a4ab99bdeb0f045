#include "replay/check/autoplay.h"

#include "replay/autoplay/autoplay.h"
#include "replay/check/pacings.h"
#include "replay/game/stepper.h"

bool rtk_check_autoplay(rtk_subject *subject, rtk_time duration, const char *spared_key,
                        rtk_error *err) {
    rtk_pacing_set reference = {0};
    rtk_autoplay found = {0};
    double cap;
    bool ok = rtk_pacing_set_add_reference(&reference, subject, duration, &cap, err);
    if (ok) {
        rtk_run_spec spec = rtk_spec_of(subject, reference.pacings.items[0], duration);
        ok = rtk_spec_check(&spec, err) && rtk_autoplay_find(&spec, spared_key, &found, err);
    }
    if (ok) {
        rtk_autoplay old = {subject->config.timed, subject->game->autoplay_notes};
        subject->game->autoplayed = found.input.count - old.input.count;
        subject->game->autoplay_notes = found.notes;
        subject->config.timed = found.input;
        found = old;
    }
    rtk_autoplay_free(&found);
    rtk_pacing_set_free(&reference);
    return ok;
}
