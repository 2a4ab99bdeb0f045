/* A line may only pass on what another got wrong. This walks back from a faulty write through the
 * variables that it reads, by how each goes with the frame's length, to the first line whose inputs
 * are right and whose result is not. */
#pragma once

#include "replay/diagnose/judge/effect.h"

/* One inspected frame each of 1, 4, 16 and 32 ms. */
enum { RTK_ORDER_FRAMES = 4 };
extern const rtk_time rtk_order_lengths[RTK_ORDER_FRAMES];

typedef struct rtk_inspection {
    const rtk_take *takes[RTK_ORDER_FRAMES];
    rtk_map function_by_line; /* Sites both. A line that it lacks stands for its own function. */
    void *user;
    /* Whether the text of that line has the variable, which is named as in rtk_local. */
    bool (*mentions)(void *user, size_t site, size_t name);
    /* The last line of that function which mentions it; or RTK_NO_SITE. */
    size_t (*last_mention)(void *user, size_t function, size_t name);
    /* Whether several lines call the function that has this argument. */
    bool (*is_helper)(void *user, const rtk_local *argument);
    /* Whether it lasts from frame to frame, and is judged as a field. */
    bool (*is_state)(void *user, size_t name);
} rtk_inspection;

typedef struct rtk_place_of_fault {
    size_t site, caller;
    bool reads_length; /* The line has the frame's length at hand already. */
} rtk_place_of_fault;

/* May change the culprit's fault, form and evidence. `share` is that of its gap. */
rtk_place_of_fault rtk_walk_back(const rtk_inspection *inspection, rtk_culprit *culprit,
                                 double share);

/* The line that set the odds of a roll: its caller, if it is only a helper. */
size_t rtk_owner_of_roll(const rtk_inspection *inspection, const rtk_roll *roll,
                         const rtk_write *outcome);
