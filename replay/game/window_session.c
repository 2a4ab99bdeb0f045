#include "replay/game/window_session.h"

#include "replay/game/stepper.h"
#include "replay/input/input_event.h"
#include "replay/os/os.h"
#include "replay/run/recording.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct person_input {
    rtk_line_handler handler;
    rtk_strings heard; /* Events for the coming frame, each with its time in front. */
    rtk_time now, end; /* `end` is 0 until the adapter has given one. */
    bool out_of_memory;
} person_input;

static void ignore_field(rtk_line_handler *self, rtk_words path, rtk_value value) {
    (void)self, (void)path, (void)value;
}

static rtk_heard hear(rtk_line_handler *handler, rtk_words verb, rtk_words rest) {
    person_input *self = (person_input *)handler;
    if (rtk_words_are(verb, "heard")) {
        self->out_of_memory |= !rtk_strings_take(
            &self->heard, rtk_format("%s %.*s", rtk_number_text(rtk_seconds(self->now)).text,
                                     (int)rest.length, rest.at));
        return RTK_HEARD_MORE;
    }
    char number[32], *stop;
    snprintf(number, sizeof number, "%.*s", (int)RTK_MIN(rest.length, sizeof number), rest.at);
    rtk_time end;
    if (!rtk_words_are(verb, "until") ||
        !rtk_time_from_seconds(strtod(number, &stop) / 1e9, &end) || *stop)
        return RTK_HEARD_NONSENSE;
    /* Input is saved under its time, so no two frames may start at the same one. */
    end += RTK_MICROSECOND - 1;
    self->end = RTK_MAX(end - end % RTK_MICROSECOND, self->now + RTK_MICROSECOND);
    return RTK_HEARD_MORE;
}

static bool open_recording(const rtk_window_session *session, rtk_recording *recording,
                           rtk_error *err) {
    char seed[40];
    snprintf(seed, sizeof seed, RTK_SEED_WORD "%" PRId64, session->seed);
    if (!rtk_recording_open(recording, session->name, err))
        return false;
    rtk_recording_add_line(recording, RTK_ONLY_INPUT_LINE);
    rtk_recording_add_line(recording, seed);
    return true;
}

static bool order_frame(rtk_window_session *session, person_input *person, rtk_stepper *game,
                        rtk_recording *recording, rtk_error *err) {
    if (person->out_of_memory)
        return rtk_fail_memory(err);
    if (!person->end)
        return rtk_fail_at(
            err, session->subject->path, 0,
            "this engine's adapter cannot open a window; give the game --input instead");
    if (!session->frames && !open_recording(session, recording, err))
        return false;
    for (size_t i = 0; i < person->heard.count; i++) {
        rtk_input_event event;
        if (!rtk_input_event_parse(person->heard.items[i], &event, err))
            return false;
        rtk_recording_add_line(recording, person->heard.items[i]);
        game->input(game, &event.input);
    }
    rtk_time length = person->end - person->now;
    if (!rtk_recording_add_frame(recording, length, err))
        return false;
    game->begin_frame(game, length, length);
    session->frames++;
    session->events += (int64_t)person->heard.count;
    session->length = person->end;
    rtk_strings_free(&person->heard);
    *person = (person_input){.handler = person->handler, .now = session->length};
    return true;
}

static bool play_frames(rtk_window_session *session, person_input *person, rtk_stepper *game,
                        rtk_recording *recording, rtk_error *err) {
    rtk_row row;
    rtk_step step = game->start(game, &row, err);
    rtk_text_put(rtk_game_orders(game), "look none\n");
    rtk_catch_interrupt();
    while (step == RTK_STEP_ROW && !rtk_was_interrupted()) {
        if (row.kind != RTK_ROW_TICK && !order_frame(session, person, game, recording, err))
            return false;
        step = game->next(game, &row, err);
    }
    session->crashed = step == RTK_STEP_FAILED;
    if (session->crashed)
        session->crash = *err;
    return step != RTK_STEP_BROKEN;
}

bool rtk_window_session_play(rtk_window_session *session, rtk_error *err) {
    rtk_subject *subject = session->subject;
    subject->game->program.in_window = true;
    subject->timeout = 0;
    rtk_pacing *pacing = rtk_pacing_create("play", err);
    rtk_run_spec spec = {.subject = subject,
                         .pacing = pacing,
                         .input = &(rtk_input_events){0},
                         .seed = session->seed,
                         .echo = "",
                         .tell = true};
    rtk_stepper *game = pacing ? rtk_open_game(&spec, NULL, err) : NULL;
    person_input person = {.handler = {ignore_field, hear}};
    rtk_recording recording = {.only_new = true};
    bool ok = game != NULL;
    if (ok) {
        rtk_game_set_handler(game, &person.handler, "option play on\n");
        ok = play_frames(session, &person, game, &recording, err);
        game->close(game);
    }
    rtk_error later;
    ok = rtk_recording_close(&recording, ok ? err : &later) && ok;
    rtk_strings_free(&person.heard);
    rtk_pacing_destroy(pacing);
    return ok;
}
