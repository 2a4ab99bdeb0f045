/* What a language binding needs beside <retick/sim.h>: a way to show its own data to the hash, to
 * name its source lines, and to turn the kernel's errors into its own. */
#pragma once

#include "sim/host.h"
#include "sim/walk.h"

/* Any callback may be NULL. None may jump out through the kernel. */
typedef struct rtk_binding {
    void *user;
    /* Shows one part of all its systems: enter the system's name, then "state" or "view". Called
     * only if a script has run since the last time; the view is always walked after the state. */
    void (*walk)(void *user, rtk_walk *walk, rtk_part part);
    void (*started)(void *user); /* Set-up is over. */
    /* Looks for data that changes outside the hash. Follows a walk of both parts; `last` is set
     * once, when the run has finished. */
    void (*audit)(void *user, bool last);
    void (*locate)(void *user, const char **file,
                   int *line); /* The line that is running, if any. */
    bool (*peek)(void *user, const char *path, rtk_value *value); /* False if it is not its path. */
    void (*trace_lines)(void *user, bool on); /* While on, call rtk_sim_line_ran. */
    void (*interrupt)(void *user, bool last); /* See rtk_sim_interrupt. */
    rtk_release *release;                     /* After every other `release`. */
} rtk_binding;

void rtk_sim_bind(rtk_sim *sim, const rtk_binding *binding); /* One for each sim. Copied. */
const rtk_host *rtk_sim_host(const rtk_sim *sim);

/* Ends the run as RTK_BROKEN, unless it has ended already. The kernel's own errors start with the
 * place that `locate` gives. */
void rtk_sim_break(rtk_sim *sim, const rtk_error *err);
/* If the run is broken, moves the error to `err` and lets it go on, so that a script may catch it.
 */
bool rtk_sim_take_error(rtk_sim *sim, rtk_error *err);

/* Replaces the callbacks of the attached system with that name: a script may define them late. */
void rtk_sim_amend_system(rtk_sim *sim, const rtk_system *system);

/* Hashes both parts again, so that `walk` sees them as they are now. */
void rtk_sim_rewalk(rtk_sim *sim);
/* Says that a line, or its part up to a call or a return, has just run. */
void rtk_sim_line_ran(rtk_sim *sim, const char *file, int line);

rtk_id rtk_sim_new_id(rtk_sim *sim);       /* For a tween that will be started a little later. */
extern const char *const rtk_ease_names[]; /* Ended by NULL. */
/* "tweens" and so on: name i is the flag 1 << i. Ended by NULL. */
extern const char *const rtk_unscaled_names[];

/* "Transform" and so on: name i is the flag 1 << i. Ended by NULL. */
extern const char *const rtk_component_names[];

typedef struct rtk_property_info {
    const char *name; /* "scaleX" */
    unsigned component;
    rtk_kind kind; /* RTK_NUMBER, RTK_BOOLEAN or RTK_TEXT. */
    double initial;
} rtk_property_info;

/* Indexed by rtk_property. Setting a new entity's properties in this order is always right. */
enum { RTK_PROPERTIES = RTK_EMITTER_COUNT + 1 };
extern const rtk_property_info rtk_properties[];

rtk_part rtk_entity_part(rtk_entity entity); /* Ids rise in the order of rtk_query. */
/* The entity as a key or a value in `part`. */
rtk_value rtk_entity_value(rtk_sim *sim, rtk_entity entity, rtk_part part);
