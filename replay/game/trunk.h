/* The run of a game that branches are taken from. It is played a frame at a time, and reports its
 * fields only when asked. */
#pragma once

#include "replay/game/mirror.h"
#include "replay/run/spec.h"

/* What a frame's row holds. Under RTK_SEE_NOTHING a branch's frame has no row. */
typedef enum rtk_detail {
    RTK_SEE_NOTHING,
    RTK_SEE_FOLLOWED,
    RTK_SEE_FIELDS,
    RTK_SEE_ALL /* The picture too. */
} rtk_detail;

typedef struct rtk_trunk rtk_trunk;
struct rtk_trunk {
    rtk_run_spec spec;
    rtk_mirror mirror;
    int64_t frame;
    rtk_time now;
    rtk_ending ending;
    bool skip_lines; /* Set it to spare a replay the search for lines. */
    /* Nothing more can be played, for the reason in `error`, which also tells of a crash. Every
     * call is still safe, and every take is empty, so check once at the end. */
    bool broken;
    rtk_error error;
    /* A fork that ends at no line of the game's was failed by the fork or by the adapter. */
    size_t forks, lost_forks;
    int64_t work; /* Of its branches, in frames. */
    char lost_because[sizeof(rtk_take){0}.crash];

    rtk_stepper *stepper; /* The rest is private. */
    rtk_heartbeat heartbeat;
    rtk_pacer pacer;
    rtk_time left; /* Of a frame that input has cut. */
    rtk_time told; /* Where the game's clock stands, which is ahead of `now` in a scout. */
    size_t next_event;
    rtk_detail detail;
    int hangs;
    rtk_map touchy; /* Fields whose nudge has hung the game, as that of a deadline may. */
    RTK_VECTOR(rtk_take *) takes;
    rtk_map played; /* From a branch's identity to its take. */
    rtk_trunk *scout;
};

/* Plays up to frame 0. `setup` has more lines for the adapter. `catalog` must outlive the trunk. */
void rtk_trunk_open(rtk_trunk *trunk, const rtk_run_spec *spec, rtk_catalog *catalog,
                    const char *setup);
void rtk_trunk_close(rtk_trunk *trunk);

static inline bool rtk_trunk_can(const rtk_trunk *trunk, unsigned abilities) {
    return (trunk->mirror.abilities & abilities) == abilities;
}

/* The input that the next frame will bring. Returns how many events that is. */
size_t rtk_trunk_due(const rtk_trunk *trunk, const rtk_input_event **first);
/* Plays the next frame, and drops the takes of this moment. False once the run is over. Events may
 * be added to the spec's input in between, from `now` on. */
bool rtk_trunk_advance(rtk_trunk *trunk);
void rtk_trunk_drop_takes(rtk_trunk *trunk); /* Sooner than that. */
/* Likewise up to that time, but it orders all the frames at once, so that the game waits for none.
 * If the game ends on the way, `now` is past that. Not for a scout. */
bool rtk_trunk_advance_to(rtk_trunk *trunk, rtk_time end);
void rtk_trunk_report(
    rtk_trunk *trunk);                 /* Brings the fields up to date. Call it before branches. */
void rtk_trunk_list(rtk_trunk *trunk); /* Fills in the mirror's functions and keys. */

double rtk_trunk_cap(const rtk_trunk *trunk); /* The highest that the game has named, or 0. */
const rtk_strings *rtk_trunk_notes(const rtk_trunk *trunk);

/* ---- For branch.c ---- */

void rtk_trunk_order_frame(rtk_trunk *trunk, rtk_time end, rtk_detail detail);
bool rtk_trunk_hear_row(rtk_trunk *trunk); /* False if the game ended instead. */
void rtk_trunk_fail(rtk_trunk *trunk, const rtk_error *cause); /* NULL for lack of memory. */
