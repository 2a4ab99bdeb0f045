#include "replay/game/stepper.h"

#include "replay/game/game_output.h"
#include "replay/input/input_event.h"
#include "replay/os/os.h"
#include "replay/run/timetable.h"

#include <inttypes.h>
#include <stdlib.h>

/* Loading an engine on a busy machine takes longer than any frame should. */
static const double START_TIMEOUTS = 6, FAREWELL_SECONDS = 0.2;
enum { MOST_TICKS_IN_A_FRAME = 100000 };
static const char KEEP[] = "keep ";

typedef struct game_stepper {
    rtk_stepper stepper;
    const rtk_run_spec *spec;
    rtk_process *process;
    rtk_stopped *stopped; /* In this run, and not masked yet. */
    rtk_masks masks;
    rtk_text orders; /* They name fields as retick knows them, with masks. */
    rtk_game_output output;
    rtk_transcript transcript;
    rtk_fields fields;
    const char *more_setup;
    bool stale, stuck, hung;
    rtk_moment at, last_frame;
    double deadline;
    /* For an adapter that takes its orders ahead of its answers. */
    rtk_timetable table;
    rtk_pacer pacer;
    int64_t ahead, ordered;
} game_stepper;

/* A line break in a user's text must not become a second order. */
static void send_line(game_stepper *self, const char *verb, const char *text) {
    rtk_text_printf(&self->orders, "%s %.*s\n", verb, (int)strcspn(text, "\r\n"), text);
}

bool rtk_uses_gamepad(const rtk_input_events *events) {
    for (size_t i = 0; i < events->count; i++) {
        if (rtk_is_pad_input(&events->items[i].input))
            return true;
    }
    return false;
}

static void send_setup(game_stepper *self) {
    static const char *const verbs[][2] = {{"watch", "watch"},
                                           {"ignore", "ignore"},
                                           {"tick", "option tick"},
                                           {"random", "option random"}};
    const rtk_config *config = &self->spec->subject->config;
    rtk_text *outbox = &self->orders;
    rtk_text_printf(outbox, "seed %" PRId64 "\n", self->spec->seed);
    if (rtk_uses_gamepad(self->spec->input))
        send_line(self, "option gamepad", "on");
    for (size_t verb = 0; verb < RTK_COUNT(verbs); verb++) {
        for (size_t i = 0; i < config->options.count; i++) {
            if (strcmp(config->options.items[i].key, verbs[verb][0]) == 0)
                send_line(self, verbs[verb][1], config->options.items[i].value);
        }
    }
    if (self->spec->traced)
        send_line(self, "option trace", self->spec->traced);
    if (self->transcript.terms.picture)
        send_line(self, "option picture", "on");
    rtk_adapter_cache_write_orders(self->spec->subject->game->cache, outbox);
    rtk_text_printf(outbox, "%sstart\n", self->more_setup ? self->more_setup : "");
}

/* A failure in a frame is a result, as the pacing may have caused it. One before the first frame
 * means that the game cannot be run. */
static rtk_step fail_run(game_stepper *self, const char *what, bool games_doing, rtk_error *err) {
    char when[64] = "before its first frame";
    if (self->at.frame)
        snprintf(when, sizeof when, "in frame %" PRId64 "%s", self->at.frame,
                 self->hung && self->ahead ? " or a later one" : "");
    rtk_error_set_at(err, self->spec->subject->path, 0, "run %s, %s: %s",
                     rtk_pacing_name(self->spec->pacing), when, what);
    rtk_game_output_explain(&self->output, &self->spec->subject->game->program, err);
    self->stuck = true;
    return games_doing && self->at.frame ? RTK_STEP_FAILED : RTK_STEP_BROKEN;
}

/* A stack trace just before a clean exit is a crash that the game caught. In a study, it may be
 * that of a branch. */
static rtk_step quit(game_stepper *self, rtk_error *err) {
    *err = (rtk_error){0};
    rtk_game_output_last_words(&self->output, &self->spec->subject->game->program, err);
    if (self->more_setup || !rtk_has_stack_trace(err->message))
        return RTK_STEP_QUIT;
    return fail_run(
        self,
        "the game crashed, caught that itself, and quit; mend it, or stop sooner with --duration",
        true, err);
}

static rtk_step ended(game_stepper *self, rtk_error *err) {
    int status = rtk_process_status(self->process);
    char what[200];
    if (status == 0 && self->at.frame)
        return quit(self, err);
    if (status == 0)
        snprintf(what, sizeof what, "the game ended%s",
                 self->transcript.greeted ? "" : " without saying 'hello 1 NAME' on $RETICK_OUT");
    else if (status == RTK_NOT_STARTED && !self->at.frame)
        snprintf(what, sizeof what, "the game could not be started");
    else if (status > 0)
        snprintf(what, sizeof what, "the game crashed with exit status %d", status);
    else
        snprintf(what, sizeof what, "the game crashed (%s)", rtk_signal_text(-status));
    return fail_run(self, what, true, err);
}

static rtk_step no_line(game_stepper *self, rtk_wait wait, rtk_error *err) {
    char what[200];
    if (wait == RTK_WAIT_ENDED)
        return ended(self, err);
    self->hung = wait == RTK_WAIT_OVERDUE;
    if (self->hung)
        snprintf(what, sizeof what,
                 "the game hung: no %s within %g s (raise `timeout` if it is only slow)",
                 self->transcript.greeted ? "row" : "'hello 1 NAME' on $RETICK_OUT",
                 self->spec->subject->timeout * (self->at.frame ? 1 : START_TIMEOUTS));
    else if (wait == RTK_WAIT_OVERLONG)
        snprintf(what, sizeof what, "it broke the protocol with a line of over %d MB",
                 RTK_LONGEST_LINE >> 20);
    else if (wait == RTK_WAIT_NOT_UNDONE)
        snprintf(what, sizeof what,
                 "what a branch writes to files cannot be undone; free memory, or space in TMPDIR");
    else
        snprintf(what, sizeof what, "out of memory");
    return fail_run(self, what, wait == RTK_WAIT_OVERDUE, err);
}

static void allow(game_stepper *self, double timeouts) {
    double timeout = self->spec->subject->timeout;
    self->deadline = timeout > 0 ? rtk_process_clock(self->process) + timeouts * timeout : INFINITY;
}

static rtk_step give_row(game_stepper *self, rtk_row_kind kind, rtk_row *row, rtk_error *err) {
    if (kind != RTK_ROW_TICK)
        self->last_frame = self->at;
    else if (++self->at.tick - self->last_frame.tick > MOST_TICKS_IN_A_FRAME)
        return fail_run(self, "the game hung: its ticks never end", true, err);
    *row = (rtk_row){.kind = kind, .at = self->at};
    self->stale = true;
    return RTK_STEP_ROW;
}

static void send_orders(game_stepper *self) {
    rtk_text *outbox = rtk_process_outbox(self->process);
    rtk_words orders = {rtk_text_string(&self->orders), self->orders.count};
    while (orders.length && self->transcript.censor.real_paths.count) {
        rtk_words rest = rtk_words_split(&orders, '\n'), verb = rtk_words_split(&rest, ' ');
        rtk_words path =
            rtk_censor_real_path(&self->transcript.censor, rtk_words_split(&rest, '\t'));
        rtk_text_printf(outbox, "%.*s%s%.*s%s%.*s\n", (int)verb.length, verb.at,
                        path.length ? " " : "", (int)path.length, path.at, rest.length ? "\t" : "",
                        (int)rest.length, rest.at);
    }
    rtk_text_add(outbox, orders.at, orders.length);
    outbox->failed |= self->orders.failed;
    rtk_text_truncate(&self->orders, 0);
}

static rtk_step next(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    game_stepper *self = (game_stepper *)stepper;
    allow(self, self->at.frame ? 1 : START_TIMEOUTS);
    for (;;) {
        const char *line;
        size_t length;
        if (self->orders.count || self->orders.failed)
            send_orders(self);
        rtk_wait wait = rtk_process_read(self->process, self->deadline, &line, &length);
        if (wait != RTK_WAIT_LINE)
            return no_line(self, wait, err);
        /* What is kept goes back to the adapter alone, and so is not masked. */
        if (length > strlen(KEEP) && memcmp(line, KEEP, strlen(KEEP)) == 0) {
            rtk_adapter_cache_add(self->spec->subject->game->cache, line + strlen(KEEP),
                                  length - strlen(KEEP));
            continue;
        }
        rtk_heard heard = rtk_transcript_read(&self->transcript, line, length, err);
        if (heard == RTK_HEARD_NONSENSE) {
            rtk_error cause = *err;
            return fail_run(self, cause.message, false, err);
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
    if (!((game_stepper *)stepper)->ahead)
        rtk_input_write_order(rtk_game_orders(stepper), event);
}

static void order_frame(game_stepper *self, rtk_time start, rtk_time end) {
    if (self->spec->look_every)
        send_line(self, "look", rtk_spec_looks_at(self->spec, start, end) ? "fields" : "none");
    rtk_game_order_frame(&self->stepper, end);
}

/* In batches, as the adapter pays for each. A game has no clamp of retick's, so its clock is the
 * play time. */
static void order_ahead(game_stepper *self) {
    if (self->ordered >= self->at.frame + self->ahead / 2)
        return;
    for (rtk_piece piece; self->ordered < self->at.frame + self->ahead;) {
        if (!rtk_timetable_next(&self->table, &piece)) {
            if (rtk_timetable_follow(&self->table, &self->pacer))
                continue;
            return;
        }
        for (size_t i = piece.first_event; i < piece.end_event && !self->spec->deaf; i++)
            rtk_input_write_order(rtk_game_orders(&self->stepper),
                                  &self->spec->input->items[i].input);
        order_frame(self, self->table.play - piece.play, self->table.play);
        self->ordered++;
    }
}

static rtk_step start(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    game_stepper *self = (game_stepper *)stepper;
    rtk_step step = next(stepper, row, err);
    if (self->more_setup) /* Experiments and players make up their frames as they go. */
        return step;
    self->ahead = self->transcript.ahead;
    self->table = (rtk_timetable){.spec = self->spec};
    self->pacer = rtk_spec_pacer(self->spec);
    return step;
}

static void begin_frame(rtk_stepper *stepper, rtk_time length, rtk_time play) {
    game_stepper *self = (game_stepper *)stepper;
    rtk_moment *at = &self->at;
    at->frame++;
    at->wall += at->length = length;
    at->now = at->play += at->dt = at->play_dt = play;
    self->output.now = at->wall;
    if (self->ahead)
        order_ahead(self);
    else
        order_frame(self, at->wall - length, at->wall);
}

static rtk_step finish(rtk_stepper *stepper, rtk_row *row, rtk_error *err) {
    (void)err;
    game_stepper *self = (game_stepper *)stepper;
    *row = (rtk_row){.kind = RTK_ROW_END, .at = self->last_frame};
    row->at.tick = self->at.tick;
    return RTK_STEP_ROW;
}

static const rtk_fields *fields(rtk_stepper *stepper, rtk_part part) {
    (void)part;
    game_stepper *self = (game_stepper *)stepper;
    if (self->stale && !rtk_transcript_fields(&self->transcript, &self->fields))
        return NULL;
    self->stale = false;
    return &self->fields;
}

/* What it has printed may still lie in its buffers, which it empties as it exits. */
static void bid_farewell(game_stepper *self) {
    const char *line;
    size_t length;
    double deadline = rtk_process_clock(self->process) + FAREWELL_SECONDS;
    rtk_process_hang_up(self->process);
    while (rtk_process_read(self->process, deadline, &line, &length) == RTK_WAIT_LINE) {
    }
    rtk_game_output_flush(&self->output);
}

/* A game that is played from a prepared folder takes that for its own. */
static const char *as_the_game_knows_it(const rtk_program *program, const char *name) {
    static const char played[] = "/" RTK_ADAPTERS_OWN "/game/";
    bool is_prepared =
        program->preparation && rtk_starts_with(name, rtk_process_folder(program->preparation));
    const char *at = is_prepared ? strstr(name, played) : NULL;
    return at ? at + strlen(played) : name;
}

static void pass_on_stops(const game_stepper *self) {
    for (rtk_stop kind = 0; kind < RTK_STOP_KINDS; kind++) {
        const char *names[RTK_MOST_STOPS];
        for (size_t i = 0, count = rtk_stopped_list(self->stopped, kind, names); i < count; i++) {
            rtk_text room = {0};
            const char *known = as_the_game_knows_it(&self->spec->subject->game->program, names[i]);
            rtk_words name = {known, strlen(known)};
            name = rtk_mask_words(&self->masks, name, RTK_MESSAGE, &room);
            rtk_stopped_add(self->spec->subject->game->stopped, kind, room.failed ? "?" : name.at);
            rtk_text_free(&room);
        }
    }
}

static void close_stepper(rtk_stepper *stepper) {
    game_stepper *self = (game_stepper *)stepper;
    if (self->output.echo && !self->stuck)
        bid_farewell(self);
    for (size_t i = 0; self->spec->tell && i < self->transcript.notes.count; i++)
        rtk_note(self->spec->subject->listener, "%s: note: %s", self->spec->subject->path,
                 self->transcript.notes.items[i]);
    rtk_process_destroy(self->process);
    pass_on_stops(self);
    rtk_stopped_destroy(self->stopped);
    rtk_transcript_free(&self->transcript);
    rtk_game_output_free(&self->output);
    rtk_masks_free(&self->masks);
    rtk_text_free(&self->orders);
    rtk_fields_free(&self->fields);
    free(self);
}

static bool launch(game_stepper *self, rtk_heartbeat *heartbeat, rtk_error *err) {
    const rtk_subject *subject = self->spec->subject;
    const rtk_game_terms *terms = &self->transcript.terms;
    if (!(self->stopped = rtk_stopped_create(err)))
        return false;
    rtk_wall_plan wall = {subject->openings, subject->game->program.in_window, self->stopped};
    rtk_command command = {.changes = &terms->environment,
                           .wall = &wall,
                           .heartbeat = heartbeat,
                           .printed = rtk_game_output_hear,
                           .user = &self->output};
    if (!rtk_masks_for_run(&self->masks, &subject->game->program, terms,
                           rtk_process_folder(self->process)))
        return rtk_fail_memory(err);
    return rtk_program_start(&subject->game->program, &subject->config, self->process, command,
                             err);
}

rtk_stepper *rtk_open_game(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err) {
    const rtk_subject *subject = spec->subject;
    game_stepper *self = malloc(sizeof *self);
    if (!self) {
        rtk_error_set(err, "out of memory");
        return NULL;
    }
    *self = (game_stepper){
        .stepper = {.start = start,
                    .input = input,
                    .begin_frame = begin_frame,
                    .next = next,
                    .finish = finish,
                    .fields = fields,
                    .close = close_stepper,
                    .notes = &self->transcript.notes},
        .spec = spec,
        .process = rtk_process_create(err),
        .output = {.listener = subject->listener, .echo = spec->echo, .masks = &self->masks},
        .transcript = {.config = &subject->config, .censor.masks = &self->masks}};
    if (subject->terms)
        self->transcript.terms = *subject->terms;
    if (self->process && launch(self, heartbeat, err))
        return &self->stepper;
    self->stuck = true;
    close_stepper(&self->stepper);
    return NULL;
}

const rtk_transcript *rtk_game_transcript(const rtk_stepper *stepper) {
    return &((const game_stepper *)stepper)->transcript;
}

void rtk_game_set_handler(rtk_stepper *stepper, rtk_line_handler *handler, const char *more_setup) {
    game_stepper *self = (game_stepper *)stepper;
    self->transcript.handler = handler;
    self->more_setup = more_setup;
}

void rtk_game_order_frame(rtk_stepper *stepper, rtk_time end) {
    rtk_text_printf(rtk_game_orders(stepper), "frame %" PRId64 "\n",
                    (end + RTK_NANOSECOND - 1) / RTK_NANOSECOND);
}

void rtk_game_count_frame(rtk_stepper *stepper, int64_t frame) {
    ((game_stepper *)stepper)->at.frame = frame;
}

void rtk_game_begin_branch(rtk_stepper *stepper) {
    rtk_process_begin_branch(((game_stepper *)stepper)->process);
}

void rtk_game_end_branch(rtk_stepper *stepper) {
    rtk_process_end_branch(((game_stepper *)stepper)->process);
}

bool rtk_game_hung(const rtk_stepper *stepper) {
    return ((const game_stepper *)stepper)->hung;
}

rtk_text *rtk_game_orders(rtk_stepper *stepper) {
    return &((game_stepper *)stepper)->orders;
}
