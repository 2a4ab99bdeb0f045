/* Plays one run: feeds a stepper its frames and input, and hands on the rows. */
#pragma once

#include "replay/run/spec.h"

typedef struct rtk_outcome {
    rtk_moment end;
    uint64_t hash;          /* Covers every tick and frame row. */
    uint64_t end_hash;      /* Of the state at the end; 0 after a failure. */
    uint64_t finish_hash;   /* Of the view, if onFinish changed it or started the clock; else 0. */
    uint64_t end_view_hash; /* Of a scenario's view, after onFinish. */
    bool failed;            /* An expectation did not hold, or a NaN appeared: see `failure`. */
    rtk_error failure;
    int64_t desync_tick; /* If it failed for differing from a session or after a rollback: where. */
    rtk_unlisted_set unlisted;
    bool quit;             /* The game ended by itself. `failure` has its last words, if any. */
    bool has_data;         /* There was state or view to hash. */
    int64_t cuts;          /* Frames cut in two at an input event. */
    bool longest_cut;      /* A frame that stood out as the longest was among them. */
    int64_t unplayed;      /* Frames of a list that the run did not reach. */
    rtk_time longest;      /* The most play time in one frame. */
    double top_scale;      /* The highest effective scale. */
    int64_t rescale_frame; /* The last frame whose scale was not that of the one before. */
    bool rescaled;         /* Game time did not always equal play time. */
    int64_t resumes;       /* Times that a pause, a hit-stop or slow motion ended. */
    rtk_time resume_play;  /* Two frames for each, and the time that was lost during them. */
    bool wall_timers;      /* It set one. */
    bool pointer_moves;    /* Its input has one. */
    /* For each timed event that was delivered, the ticks that came before it. */
    RTK_VECTOR(int64_t) input_ticks;
    rtk_sources sources;
    rtk_strings notes; /* A game's adapter's. */
} rtk_outcome;

void rtk_outcome_free(rtk_outcome *outcome);
void rtk_outcome_wire(rtk_wire *wire, rtk_outcome *outcome);

/* Sees each row while the stepper stands at it. A run that fails still ends with an end row.
 * Returning false, with `err` set, abandons the run. */
typedef bool rtk_observer(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err);

/* Call it in a worker. False if the run could not be played; a failed run is an outcome.
 * The caller frees `outcome` either way. */
bool rtk_play(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_observer *observer,
              void *user, rtk_outcome *outcome, rtk_error *err);

/* Adds where a run stood to a message: " (run 30, tick 17)". */
void rtk_error_append_moment(rtk_error *err, const char *run, const rtk_moment *at);

/* rtk_play in steps, for a caller that makes up the frames as it goes. Between them, it may add
 * events to the spec's input. NULL if memory runs out; any other error shows at the end. */
typedef struct rtk_player rtk_player;
rtk_player *rtk_player_start(const rtk_run_spec *spec, rtk_heartbeat *heartbeat,
                             rtk_observer *observer, void *user, rtk_outcome *outcome,
                             rtk_error *err);
bool rtk_player_frame(rtk_player *player, rtk_time length); /* False once the run is over. */
bool rtk_player_end(rtk_player *player);                    /* Frees it. */
