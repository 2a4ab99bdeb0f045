#include "replay/check/session.h"

#include <inttypes.h>

/* Under other frames, a game that follows the frame rate differs for that reason alone. */
static bool has_the_same_frames(const rtk_pacing *pacing, const rtk_saved_ticks *session) {
    if (rtk_pacing_is_endless(pacing))
        return false;
    rtk_pacer pacer = rtk_pacer_start(pacing);
    rtk_time wall = 0, length;
    for (size_t i = 0; i < session->count; i++) {
        while (wall < session->items[i].wall && rtk_pacer_next(&pacer, &length))
            wall += length;
        if (wall != session->items[i].wall)
            return i > 0 && wall < session->items[i].wall; /* The log was cut short. */
    }
    return true;
}

static void fail_at_tick(const rtk_run_spec *spec, rtk_outcome *outcome, int64_t tick,
                         const char *how) {
    outcome->failed = true;
    outcome->desync_tick = tick;
    rtk_error_set_at(
        &outcome->failure, spec->subject->path, 0,
        "tick %" PRId64 " is the first that differs from the saved session: %s; if "
        "the game and the input are the same, this build or machine computes otherwise",
        tick, how);
}

bool rtk_check_session(const rtk_run_spec *spec, rtk_tape *tape, rtk_error *err) {
    const rtk_saved_ticks *session = &spec->subject->config.session;
    const rtk_listener *listener = spec->subject->listener;
    if (!session->count)
        return true;
    if (!has_the_same_frames(spec->pacing, session)) {
        rtk_note(listener,
                 "note: the session's hashes were not checked, as that takes its own --trace");
        return true;
    }
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    const rtk_saved_tick *saved = session->items, *end = saved + session->count;
    const rtk_row *row = NULL;
    while (saved < end && (row = rtk_reader_find(&reader, RTK_ROW_TICK)) &&
           (row->at.tick < saved->tick || row->hash == saved->hash))
        saved += row->at.tick == saved->tick;

    rtk_outcome *outcome = &tape->outcome;
    if (saved < end && row)
        fail_at_tick(spec, outcome, saved->tick, "its state has another hash");
    else if (saved < end && !outcome->failed && saved->wall <= outcome->end.wall)
        fail_at_tick(spec, outcome, saved->tick, "the replay never reaches it");
    else
        rtk_note(listener, "note: %zu of the session's %zu tick hashes were checked, and agree",
                 (size_t)(saved - session->items), session->count);
    return rtk_reader_close(&reader, err);
}
