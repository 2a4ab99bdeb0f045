/* A run whose frames and input come from a real game loop, and are saved as they come. */
#include "replay/os/locale.h"
#include "replay/run/cue.h"
#include "replay/run/play.h"
#include "replay/pacing/logs/frame_log.h"
#include "sim/binding.h"

#include <errno.h>
#include <retick.h>
#include <stdlib.h>

typedef struct journal {
    char *path;
    FILE *stream; /* NULL if nothing is being saved. */
} journal;

struct rtk_live {
    rtk_setup *setup;
    rtk_subject subject;
    rtk_pacing *pacing; /* Empty: it gives the run its name. */
    rtk_plan plan;
    rtk_pulse pulse;
    rtk_outcome outcome;
    rtk_player *player; /* NULL once the run is over, as is `sim`. */
    rtk_sim *sim;
    journal frames, events;
    bool failed;
    rtk_error error;
    char name[];
};

static bool fail_saving(const journal *file, rtk_error *err) {
    return rtk_fail_at(err, file->path, 0, "cannot write it: %s", strerror(errno));
}

static bool open_journal(journal *file, const char *stem, const char *suffix, rtk_error *err) {
    file->path = rtk_format("%s%s", stem, suffix);
    if (!file->path)
        return rtk_fail_memory(err);
    file->stream = fopen(file->path, "w");
    return file->stream || fail_saving(file, err);
}

static bool flush_journal(const journal *file, rtk_error *err) {
    return !file->stream || (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           fail_saving(file, err);
}

static void close_journal(rtk_live *live, journal *file) {
    if (file->stream && fclose(file->stream) != 0 && !live->failed)
        live->failed = !fail_saving(file, &live->error);
    file->stream = NULL;
}

static bool start_saving(rtk_live *live, const char *stem, rtk_error *err) {
    if (!open_journal(&live->frames, stem, ".trace", err) ||
        !open_journal(&live->events, stem, ".input", err))
        return false;
    rtk_trace_write_title(live->frames.stream);
    fputs(RTK_TRACE_DURATION_LINE "\n", live->events.stream);
    return true;
}

bool rtk_live_finish(rtk_live *live) {
    if (!live)
        return false;
    if (live->player) {
        bool played = rtk_player_end(live->player);
        if (played && live->outcome.failed) {
            live->error = live->outcome.failure;
            rtk_error_append_moment(&live->error, "live", &live->outcome.end);
        }
        live->failed = !played || live->outcome.failed;
    }
    live->player = NULL;
    live->sim = NULL;
    close_journal(live, &live->events);
    close_journal(live, &live->frames);
    return !live->failed;
}

/* Ends the run with no further call into the game. */
static bool abandon(rtk_live *live, const rtk_error *cause) {
    if (live->sim)
        rtk_sim_break(live->sim, cause);
    rtk_live_finish(live);
    live->failed = true;
    live->error = *cause;
    return false;
}

/* The player reads the clamp and the input from the subject, and set-up runs only this once. */
static void load(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source) {
    (void)source;
    rtk_live *live = subject->user;
    live->sim = sim;
    live->setup(sim);
    rtk_script *declared = rtk_sim_script(sim);
    live->subject.script.settings = declared->settings;
    live->subject.script.timed = declared->timed;
    declared->timed = (rtk_cues){0};
}

static bool ignore_row(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)user, (void)stepper, (void)row, (void)err;
    return true;
}

rtk_live *rtk_live_start(const char *name, rtk_setup *setup, const char *save_as) {
    size_t size = strlen(name) + 1;
    rtk_live *live = calloc(1, sizeof *live + size);
    if (!live)
        return NULL;
    live->setup = setup;
    live->subject = (rtk_subject){.path = memcpy(live->name, name, size),
                                  .open = rtk_open_sim,
                                  .load = load,
                                  .user = live,
                                  .fileless = true};
    live->pacing = rtk_pacing_create("live", &live->error);
    live->plan = (rtk_plan){.pacing = live->pacing, .duration = RTK_LONGEST_TIME};
    if (live->pacing && (!save_as || start_saving(live, save_as, &live->error)))
        live->player = rtk_player_start(&live->subject, &live->plan, &live->pulse, ignore_row, NULL,
                                        &live->outcome, &live->error);
    live->failed = !live->player;
    if (!live->sim || rtk_sim_status(live->sim) != RTK_RUNNING)
        rtk_live_finish(live);
    return live;
}

static bool is_sound(const rtk_input *input) {
    if (input->type > RTK_PRESS)
        return input->type <= RTK_POINTERMOVE && isfinite(input->x) && isfinite(input->y);
    return memchr(input->code, '\0', sizeof input->code) && input->code[0] &&
           !strpbrk(input->code, " \t\r\n");
}

/* The game gets the event as it is read back from its line, so a replay cannot see another. */
static bool add_input(rtk_live *live, const rtk_input *input, rtk_error *err) {
    if (!is_sound(input))
        return rtk_fail_at(err, live->name, 0,
                           "an input event needs a finite position, or a key code with no space in "
                           "it, such as \"ShiftLeft\"");
    rtk_text line = {0};
    void *locale = rtk_locale_pin();
    rtk_cue_write(&line, &(rtk_cue){.at = rtk_sim_moment(live->sim)->play, .input = *input});
    bool ok = line.failed ? rtk_fail_memory(err)
                          : rtk_script_add_input(&live->subject.script, line.items, err);
    rtk_locale_restore(locale);
    if (ok && live->events.stream)
        fprintf(live->events.stream, "%s\n", line.items);
    rtk_text_free(&line);
    return ok;
}

bool rtk_live_input(rtk_live *live, const rtk_input *input) {
    rtk_error err;
    return live && live->player && (add_input(live, input, &err) || abandon(live, &err));
}

static bool save_frame(rtk_live *live, double seconds, rtk_time *length, rtk_error *err) {
    if (!rtk_time_from_seconds(seconds, length))
        return rtk_fail_at(err, live->name, 0, "a frame cannot last %g s; give 0 or more", seconds);
    /* Input is saved under its time, so no two frames may start at the same one. */
    *length = RTK_MAX(*length, RTK_NANOSECOND);
    if (live->frames.stream)
        rtk_trace_write_frame(live->frames.stream, *length);
    return flush_journal(&live->events, err) && flush_journal(&live->frames, err);
}

bool rtk_live_frame(rtk_live *live, double seconds) {
    if (!live || !live->player)
        return false;
    rtk_time length;
    rtk_error err;
    if (!save_frame(live, seconds, &length, &err))
        return abandon(live, &err);
    return rtk_player_frame(live->player, length) || rtk_live_finish(live);
}

rtk_sim *rtk_live_sim(const rtk_live *live) {
    return live ? live->sim : NULL;
}

uint64_t rtk_live_hash(const rtk_live *live) {
    return live ? live->outcome.hash : 0;
}

const char *rtk_live_error(const rtk_live *live) {
    return !live ? "out of memory" : live->failed ? live->error.message : NULL;
}

void rtk_live_destroy(rtk_live *live) {
    if (!live)
        return;
    abandon(live, &(rtk_error){.message = "stopped"});
    rtk_outcome_free(&live->outcome);
    rtk_script_free(&live->subject.script);
    rtk_pacing_destroy(live->pacing);
    free(live->frames.path);
    free(live->events.path);
    free(live);
}
