#include "replay/game/live.h"

#include "replay/game/game_output.h"
#include "replay/os/os.h"
#include "replay/run/play.h"

#include <inttypes.h>
#include <stdlib.h>

/* Loading a browser on a busy machine takes longer than any frame should. */
static const double START_TIMEOUTS = 6, FAREWELL_SECONDS = 0.2;
enum { MOST_TICKS_IN_A_FRAME = 100000 };

typedef struct live {
    rtk_stepper stepper;
    const rtk_subject *subject;
    const rtk_game *game;
    const char *run_name;
    bool tell_notes;
    rtk_process *process;
    rtk_chatter chatter;
    rtk_transcript transcript;
    rtk_fields fields;
    bool stale, stuck;
    rtk_moment at, last_frame;
    double deadline;
} live;

/* A line break in a user's text must not become a second order. */
static void send_line(live *self, const char *verb, const char *text) {
    rtk_text_printf(rtk_process_outbox(self->process), "%s %.*s\n", verb,
                    (int)strcspn(text, "\r\n"), text);
}

static void send_setup(live *self) {
    static const char *const verbs[][2] = {{"watch", "watch"},
                                           {"ignore", "ignore"},
                                           {"tick", "option tick"},
                                           {"random", "option random"}};
    const rtk_script *script = &self->subject->script;
    rtk_text *outbox = rtk_process_outbox(self->process);
    rtk_text_printf(outbox, "seed %" PRId64 "\n", script->settings.seed);
    for (size_t verb = 0; verb < RTK_COUNT(verbs); verb++) {
        for (size_t i = 0; i < script->options.count; i++) {
            if (strcmp(script->options.items[i].key, verbs[verb][0]) == 0)
                send_line(self, verbs[verb][1], script->options.items[i].value);
        }
    }
    if (self->game->trace)
        send_line(self, "option trace", self->game->trace);
    rtk_text_put(outbox, "start\n");
}

/* A game that falls over in a frame may owe that to the pacing; one that never starts cannot. */
static rtk_step fault(live *self, const char *what, bool games_fault, rtk_error *err) {
    char when[64] = "before its first frame";
    if (self->at.frame)
        snprintf(when, sizeof when, "in frame %" PRId64, self->at.frame);
    rtk_error_set_at(err, self->subject->path, 0, "run %s, %s: %s", self->run_name, when, what);
    rtk_chatter_append_tail(&self->chatter, err);
    self->stuck = true;
    return games_fault && self->at.frame ? RTK_STEP_FAILED : RTK_STEP_BROKEN;
}

static rtk_step ended(live *self, rtk_error *err) {
    int status = rtk_process_status(self->process);
    char what[200];
    if (status == 0 && self->at.frame)
        return RTK_STEP_QUIT;
    if (status == 0)
        snprintf(what, sizeof what, "the game ended%s",
                 self->transcript.greeted ? "" : " without saying 'hello 1 NAME' on $RETICK_OUT");
    else if (status == RTK_NOT_STARTED && !self->at.frame)
        snprintf(what, sizeof what, "the game could not be started");
    else if (status > 0)
        snprintf(what, sizeof what, "the game crashed with exit status %d", status);
    else
        snprintf(what, sizeof what, "the game crashed (%s)", rtk_signal_text(-status));
    return fault(self, what, true, err);
}

static rtk_step no_line(live *self, rtk_wait wait, rtk_error *err) {
    char what[200];
    if (wait == RTK_WAIT_ENDED)
        return ended(self, err);
    if (wait == RTK_WAIT_OVERDUE)
        snprintf(what, sizeof what,
                 "the game hung: no %s within %g s (raise `timeout` if it is only slow)",
                 self->transcript.greeted ? "row" : "'hello 1 NAME' on $RETICK_OUT",
                 self->subject->timeout * (self->at.frame ? 1 : START_TIMEOUTS));
    else if (wait == RTK_WAIT_OVERLONG)
        snprintf(what, sizeof what, "it broke the protocol with a line of over %d MB",
                 RTK_LONGEST_LINE >> 20);
    else
        snprintf(what, sizeof what, "out of memory");
    return fault(self, what, wait == RTK_WAIT_OVERDUE, err);
}

static void allow(live *self, double timeouts) {
    double timeout = self->subject->timeout;
    self->deadline = timeout > 0 ? rtk_stopwatch() + timeouts * timeout : INFINITY;
}

static rtk_step give_row(live *self, rtk_row_kind kind, rtk_row *row, rtk_error *err) {
    if (kind != RTK_ROW_TICK)
        self->last_frame = self->at;
    else if (++self->at.tick - self->last_frame.tick > MOST_TICKS_IN_A_FRAME)
        return fault(self, "the game hung: its ticks never end", true, err);
    *row = (rtk_row){.kind = kind, .at = self->at};
    self->stale = true;
    return RTK_STEP_ROW;
}

static rtk_step next(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    live *self = (live *)stepper;
    allow(self, self->at.frame ? 1 : START_TIMEOUTS);
    for (;;) {
        const char *line;
        size_t length;
        rtk_wait wait = rtk_process_read(self->process, self->deadline, &line, &length);
        if (wait != RTK_WAIT_LINE)
            return no_line(self, wait, err);
        rtk_heard heard = rtk_transcript_read(&self->transcript, line, length, err);
        if (heard == RTK_HEARD_NONSENSE) {
            rtk_error cause = *err;
            return fault(self, cause.message, false, err);
        }
        if (heard == RTK_HEARD_HELLO)
            send_setup(self);
        else if (heard == RTK_HEARD_DONE)
            return give_row(self, self->at.frame ? RTK_ROW_FRAME : RTK_ROW_START, row, err);
        else if (heard == RTK_HEARD_TICK && self->at.frame)
            return give_row(self, RTK_ROW_TICK, row, err);
    }
}

static void input(rtk_stepper *stepper, const rtk_input *event) {
    live *self = (live *)stepper;
    char place[80];
    snprintf(place, sizeof place, "%s %s", rtk_number_text(event->x).text,
             rtk_number_text(event->y).text);
    send_line(self, rtk_input_names[event->type],
              event->type >= RTK_POINTERDOWN ? place : event->code);
}

static void begin_frame(rtk_stepper *stepper, rtk_time length, rtk_time play) {
    live *self = (live *)stepper;
    rtk_moment *at = &self->at;
    at->frame++;
    at->wall += at->length = length;
    at->now = at->play += at->dt = at->play_dt = play;
    rtk_text_printf(rtk_process_outbox(self->process), "frame %" PRId64 "\n",
                    (at->wall + RTK_NANOSECOND - 1) / RTK_NANOSECOND);
}

static rtk_step finish(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    (void)err;
    live *self = (live *)stepper;
    *row = (rtk_row){.kind = RTK_ROW_END, .at = self->last_frame};
    row->at.tick = self->at.tick;
    return RTK_STEP_ROW;
}

static const rtk_fields *fields(rtk_stepper *stepper, rtk_part part) {
    (void)part;
    live *self = (live *)stepper;
    if (self->stale && !rtk_transcript_fields(&self->transcript, &self->fields))
        return NULL;
    self->stale = false;
    return &self->fields;
}

/* What it has printed may still lie in its buffers, which it empties as it exits. */
static void bid_farewell(live *self) {
    const char *line;
    size_t length;
    double deadline = rtk_stopwatch() + FAREWELL_SECONDS;
    rtk_process_hang_up(self->process);
    while (rtk_process_read(self->process, deadline, &line, &length) == RTK_WAIT_LINE) {
    }
    rtk_chatter_flush(&self->chatter);
}

static void close_live(rtk_stepper *stepper) {
    live *self = (live *)stepper;
    if (self->chatter.echo && !self->stuck)
        bid_farewell(self);
    for (size_t i = 0; self->tell_notes && i < self->transcript.notes.count; i++)
        rtk_note(self->subject->listener, "%s: note: %s", self->subject->path,
                 self->transcript.notes.items[i]);
    rtk_process_destroy(self->process);
    rtk_transcript_free(&self->transcript);
    rtk_fields_free(&self->fields);
    free(self);
}

rtk_stepper *rtk_open_live(const rtk_launch *launch, rtk_error *err) {
    const rtk_subject *subject = launch->subject;
    live *self = malloc(sizeof *self);
    if (!self) {
        rtk_error_set(err, "out of memory");
        return NULL;
    }
    *self = (live){.stepper = {.start = next,
                               .input = input,
                               .begin_frame = begin_frame,
                               .next = next,
                               .finish = finish,
                               .fields = fields,
                               .close = close_live},
                   .subject = subject,
                   .game = subject->user,
                   .run_name = rtk_pacing_name(launch->plan->pacing),
                   .tell_notes = launch->plan->tell != RTK_TELL_NOTHING,
                   .process = rtk_process_create(err),
                   .chatter = {.listener = subject->listener, .echo = launch->echo},
                   .transcript = {.script = &subject->script}};
    rtk_command command = {
        .pulse = launch->pulse, .printed = rtk_chatter_hear, .user = &self->chatter};
    if (self->process &&
        rtk_program_start(&self->game->program, &subject->script, self->process, command, err))
        return &self->stepper;
    self->stuck = true;
    close_live(&self->stepper);
    return NULL;
}

const rtk_transcript *rtk_live_transcript(const rtk_stepper *stepper) {
    return &((const live *)stepper)->transcript;
}
