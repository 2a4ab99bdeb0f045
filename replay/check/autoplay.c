#include "replay/check/autoplay.h"

#include "replay/autoplay/autoplay.h"
#include "replay/game/stepper.h"

bool rtk_check_autoplay(rtk_subject *subject, rtk_time duration, const char *spared_key,
                        rtk_error *err) {
    rtk_game *game = subject->game;
    rtk_run_spec spec = rtk_spec_of(subject, NULL, duration);
    rtk_autoplay found = {0};
    bool ok = rtk_autoplay_find(&spec, spared_key, &found, err);
    if (ok) {
        rtk_autoplay old = {subject->config.timed, .notes = game->autoplay_notes};
        game->autoplayed = found.input.count - old.input.count;
        game->autoplay_notes = found.notes;
        game->cap = found.cap;
        game->knows_cap = true;
        subject->config.timed = found.input;
        found = old;
    }
    rtk_autoplay_free(&found);
    return ok;
}
