/* A run whose frames and input come from a real game loop, and are saved as they come. */
#include "replay/input/input_event.h"
#include "replay/os/os.h"
#include "replay/run/play.h"
#include "replay/run/recording.h"
#include "replay/scenario/scenario.h"
#include "sim/binding.h"

#include <retick.h>
#include <stdlib.h>

struct rtk_live {
    rtk_setup *setup;
    rtk_subject subject;
    rtk_pacing *pacing; /* Empty: it gives the run its name. */
    rtk_run_spec spec;
    rtk_heartbeat heartbeat;
    rtk_outcome outcome;
    rtk_player *player; /* NULL once the run is over, as is `sim`. */
    rtk_sim *sim;
    rtk_recording recording;
    rtk_time wall; /* The sum of the frames so far. */
    RTK_VECTOR(uint64_t) tick_hashes;
    bool failed;
    rtk_error error;
    char name[];
};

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
    rtk_error later;
    live->failed |= !rtk_recording_close(&live->recording, live->failed ? &later : &live->error);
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
    rtk_config *declared = rtk_sim_config(sim);
    if (!rtk_config_order_events(declared))
        rtk_sim_break(sim, &(rtk_error){.message = "out of memory"});
    live->subject.config.settings = declared->settings;
    live->subject.config.timed = declared->timed;
    declared->timed = (rtk_input_events){0};
}

static bool keep_tick(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)stepper;
    rtk_live *live = user;
    if (row->kind != RTK_ROW_TICK)
        return true;
    if (live->recording.events.stream)
        rtk_saved_tick_write(live->recording.events.stream,
                             &(rtk_saved_tick){row->at.tick, live->wall, row->hash});
    return RTK_PUSH(&live->tick_hashes, row->hash) || rtk_fail_memory(err);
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
    live->spec = rtk_spec_of(&live->subject, live->pacing, RTK_LONGEST_TIME);
    if (live->pacing && (!save_as || (rtk_recording_set_aside(save_as, &live->error) &&
                                      rtk_recording_open(&live->recording, save_as, &live->error))))
        live->player = rtk_player_start(&live->spec, &live->heartbeat, keep_tick, live,
                                        &live->outcome, &live->error);
    live->failed = !live->player;
    if (!live->sim || rtk_sim_status(live->sim) != RTK_RUNNING)
        rtk_live_finish(live);
    return live;
}

/* The game gets the event as it is read back from its line, so a replay cannot see another. */
static bool add_input(rtk_live *live, const rtk_input *input, rtk_error *err) {
    rtk_error cause;
    if (!rtk_input_check(input, &cause))
        return rtk_fail_at(err, live->name, 0, "%s", cause.message);
    if (input->type <= RTK_PRESS && strpbrk(input->code, " \t\r\n"))
        return rtk_fail_at(
            err, live->name, 0,
            "an input event needs a key code with no space in it, such as \"ShiftLeft\"");
    rtk_text line = {0};
    void *locale = rtk_locale_pin();
    rtk_input_event_write(
        &line, &(rtk_input_event){.at = rtk_sim_moment(live->sim)->play, .input = *input});
    bool ok = line.failed ? rtk_fail_memory(err)
                          : rtk_config_add_input(&live->subject.config, line.items, err);
    rtk_locale_restore(locale);
    if (ok)
        rtk_recording_add_line(&live->recording, line.items);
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
    live->wall += *length;
    return rtk_recording_add_frame(&live->recording, *length, err);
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

int64_t rtk_live_ticks(const rtk_live *live) {
    return live ? (int64_t)live->tick_hashes.count : 0;
}

uint64_t rtk_live_tick_hash(const rtk_live *live, int64_t tick) {
    return tick >= 1 && tick <= rtk_live_ticks(live) ? live->tick_hashes.items[tick - 1] : 0;
}

const char *rtk_live_error(const rtk_live *live) {
    return !live ? "out of memory" : live->failed ? live->error.message : NULL;
}

void rtk_live_destroy(rtk_live *live) {
    if (!live)
        return;
    abandon(live, &(rtk_error){.message = "stopped"});
    rtk_outcome_free(&live->outcome);
    rtk_config_free(&live->subject.config);
    rtk_pacing_destroy(live->pacing);
    free(live->tick_hashes.items);
    free(live);
}
