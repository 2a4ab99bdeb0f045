/* The thing under test, and the one interface that every kind of it runs behind. */
#pragma once

#include "replay/os/wall/wall.h"
#include "replay/os/workers.h"
#include "replay/text/listener.h"
#include "sim/host.h"

typedef enum rtk_row_kind {
    RTK_ROW_START, /* After set-up: frame 0. It has a frame hash. */
    RTK_ROW_TICK,
    RTK_ROW_FRAME,
    RTK_ROW_END /* After the last frame and onFinish. It has a tick hash. */
} rtk_row_kind;

typedef struct rtk_row {
    rtk_row_kind kind;
    rtk_moment at;
    uint64_t hash;
    bool cut;                       /* The frame was ended early, at an input event. */
    const rtk_fields *state, *view; /* NULL unless the spec asked for them at this row. */
} rtk_row;

/* A file that a run read. */
typedef struct rtk_source {
    char *path;    /* As it can be opened from the current folder. */
    uint64_t hash; /* Of its content, less any BOM and carriage returns. */
    bool clip;
} rtk_source;

typedef RTK_VECTOR(rtk_source) rtk_sources;

bool rtk_sources_add(rtk_sources *sources, const char *path, const rtk_text *content, bool clip,
                     rtk_error *err);
void rtk_sources_free(rtk_sources *sources);

typedef enum rtk_step {
    RTK_STEP_ROW,    /* `row` has its kind, moment and hash. */
    RTK_STEP_QUIT,   /* It ended by itself, with its last words in `err`. Call `finish` too. */
    RTK_STEP_FAILED, /* The game is wrong; `err` says how. */
    RTK_STEP_BROKEN  /* It could not be run; `err` says why. */
} rtk_step;

/* One run, from nothing. Calls come in this order: start; for each frame, input, begin_frame, and
 * next until it gives the frame's row; finish. An error in a void call shows at the next step. */
typedef struct rtk_stepper rtk_stepper;
struct rtk_stepper {
    rtk_step (*start)(rtk_stepper *self, rtk_row *row, rtk_error *err);
    void (*input)(rtk_stepper *self, const rtk_input *input);
    void (*begin_frame)(rtk_stepper *self, rtk_time length, rtk_time play);
    rtk_step (*next)(rtk_stepper *self, rtk_row *row, rtk_error *err);
    rtk_step (*finish)(rtk_stepper *self, rtk_row *row, rtk_error *err);
    /* Valid until the next step, and works after a failure. NULL if memory runs out. */
    const rtk_fields *(*fields)(rtk_stepper *self, rtk_part part);
    void (*close)(rtk_stepper *self);
    rtk_sim *sim;             /* NULL for a game in its own process. */
    bool has_data;            /* Some hash so far covered a field. */
    uint64_t finish_hash;     /* As rtk_outcome's. */
    const rtk_strings *notes; /* A game's adapter's, so far; or NULL. */
    rtk_sources sources;      /* Whoever closes the stepper takes or frees these first. */
};

typedef struct rtk_subject rtk_subject;
struct rtk_run_spec;

/* Sets up a fresh sim. An error goes into the sim's status. `source` is the subject's file. */
typedef void rtk_loader(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source);

struct rtk_subject {
    const char *path; /* As the user typed it. Other paths are relative to its folder. */
    /* `spec` and `heartbeat` outlive the stepper. */
    rtk_stepper *(*open)(const struct rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err);
    rtk_loader *load;      /* For rtk_open_sim. */
    void *user;            /* For `open` or `load`. */
    bool fileless;         /* `path` is only a name: the scenario is linked into this program. */
    bool in_process;       /* Runs get no worker processes. */
    double timeout;        /* Seconds that one row may take. */
    struct rtk_game *game; /* How to start it, if it is a game in its own process. */
    rtk_openings openings; /* In the wall round that. */
    const struct rtk_game_terms *terms; /* How a golden has the game played; or NULL. */
    rtk_time from;                      /* A diff of a game judges only what follows. Until then, */
    const struct rtk_pacing *lead;      /* every run has these frames, unless this is NULL. */
    const rtk_listener *listener;
    rtk_config config; /* What it declared, with the command line's additions. */
};

/* A batch with the subject's timeout, isolation and blame filled in. */
rtk_batch rtk_subject_batch(const rtk_subject *subject);

/* ---- A batch whose jobs must all succeed, each handing a result back over a wire ---- */

typedef struct rtk_jobs {
    const rtk_subject *subject;
    size_t count;
    int width; /* How many at a time; 0 for every core. */
    void *user;
    bool (*work)(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat, rtk_error *err);
    void (*receive)(void *user, size_t index, rtk_wire *in); /* In the parent. */
} rtk_jobs;

/* If several jobs fail, `err` is the first one's, whatever the timing. */
bool rtk_jobs_run(const rtk_jobs *jobs, rtk_error *err);
