/* Plays one run: feeds a stepper its frames and input, and hands on the rows. */
#pragma once

#include "replay/pacing/pacing.h"
#include "replay/run/subject.h"

/* What a game's run says on the listener: its adapter's warnings, and then its noise too. */
typedef enum rtk_telling { RTK_TELL_NOTHING, RTK_TELL_WARNINGS, RTK_TELL_ALL } rtk_telling;

typedef struct rtk_plan {
    const rtk_pacing *pacing;
    rtk_time duration; /* Of play time. */
    bool whole_frames; /* Don't cut frames at input events. */
    const char *echo;  /* See rtk_launch. */
    bool deaf;         /* Cut the frames as usual, but hold back the timed input. */
    rtk_telling tell;

    /* Which rows carry fields. With `watch`, only the fields that match one of those patterns. */
    bool view;                /* The start and each frame. */
    int64_t state_every;      /* The start, and each tick whose number is a multiple of this. */
    int64_t view_every;       /* The first frame that reaches each multiple of this many ticks. */
    bool last_fields;         /* Both parts, on the end row. */
    const char *const *watch; /* Ended by NULL. */

    int64_t stop_tick; /* If set, the end row follows this tick's, with no onFinish. */

    /* If `detour` is set, those frames follow frame `detour_after`, uncut, and the run stops. */
    const rtk_time *detour;
    size_t detour_count;
    int64_t detour_after;
} rtk_plan;

typedef struct rtk_outcome {
    rtk_moment end;
    uint64_t hash;     /* Covers every tick and frame row. */
    uint64_t end_hash; /* Of the state at the end; 0 after a failure. */
    bool failed;       /* An expectation did not hold, or a NaN appeared: see `failure`. */
    rtk_error failure;
    bool quit;             /* The game ended by itself. */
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
    RTK_VECTOR(int64_t)
    cue_ticks; /* For each timed cue delivered, the ticks that came before it. */
    rtk_sources sources;
} rtk_outcome;

void rtk_outcome_free(rtk_outcome *outcome);
void rtk_outcome_wire(rtk_wire *wire, rtk_outcome *outcome);

/* Refuses a plan with more frames or ticks than a run may have, before any is played. */
bool rtk_plan_check(const rtk_subject *subject, const rtk_plan *plan, rtk_error *err);

/* Sees each row while the stepper stands at it. A run that fails still ends with an end row.
 * Returning false, with `err` set, abandons the run. */
typedef bool rtk_observer(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err);

/* Call it in a worker. False if the run could not be played; a failed run is an outcome.
 * The caller frees `outcome` either way. */
bool rtk_play(const rtk_subject *subject, const rtk_plan *plan, rtk_pulse *pulse,
              rtk_observer *observer, void *user, rtk_outcome *outcome, rtk_error *err);

/* Adds where a run stood to a message: " (run 30, tick 17)". */
void rtk_error_append_moment(rtk_error *err, const char *run, const rtk_moment *at);

/* rtk_play in steps, for a caller that makes up the frames as it goes. Between them, it may add
 * cues to the subject's script. NULL if memory runs out; any other fault shows at the end. */
typedef struct rtk_player rtk_player;
rtk_player *rtk_player_start(const rtk_subject *subject, const rtk_plan *plan, rtk_pulse *pulse,
                             rtk_observer *observer, void *user, rtk_outcome *outcome,
                             rtk_error *err);
bool rtk_player_frame(rtk_player *player, rtk_time length); /* False once the run is over. */
bool rtk_player_end(rtk_player *player);                    /* Frees it. */

/* A batch with the subject's timeout, isolation and blame filled in. */
rtk_batch rtk_subject_batch(const rtk_subject *subject);

/* `asked` if not 0; else the scenario's duration; else the longest list's; else 10 s. */
rtk_time rtk_choose_duration(const rtk_subject *subject, rtk_time asked, rtk_pacing *const *pacings,
                             size_t count);
