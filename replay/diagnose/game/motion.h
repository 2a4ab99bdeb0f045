/* How one field moves through a take, and how far two takes part. */
#pragma once

#include "replay/game/take.h"

/* Its change in that row. Any change of what is no number counts as 1; rounding dust, as 0. */
double rtk_step_between(rtk_value before, rtk_value after);
double rtk_step_at(const rtk_take *take, size_t field, size_t row);
double rtk_number_when(const rtk_take *take, size_t field, double time); /* Between rows too. */

static inline double rtk_take_length(const rtk_take *take) {
    return take->times.count ? take->times.items[rtk_take_last(take)] : 0;
}

/* The values between two times, and in the rows on either side. `low` is the greater if none. */
typedef struct rtk_range {
    double low, high;
} rtk_range;
rtk_range rtk_range_of(const rtk_take *take, size_t field, double from, double to);
double rtk_outside(rtk_range range,
                   double value); /* Negative below it. 0 if either has no number. */

/* The field's first motion one way, up to where it turns or goes. */
typedef struct rtk_stroke {
    size_t first, last; /* The rows of its first and its last step; 0 if it never moves. */
    size_t end;         /* The row before it turns, or the take's last. */
    size_t steps;
    double widest; /* Step. */
} rtk_stroke;
rtk_stroke rtk_first_stroke(const rtk_take *take, size_t field);
/* The same, but past a first jump, as when a press sets a speed that then dies away. */
rtk_stroke rtk_main_stroke(const rtk_take *take, size_t field);

typedef struct rtk_parting {
    double at, reference, value;
    double gap;   /* How far apart the field's values get. */
    double share; /* The gap, as a share of the reference's motion. */
    double speed; /* As a share of the reference's. */
    bool lasting; /* It is still growing. */
    bool totals;  /* It turns too often to compare values, so these are sums of all its steps. */
} rtk_parting;

/* The widest gap between two takes from one start, both with a row for every frame. With `early`,
 * a gap that is a large share of the motion so far comes before a wider one that is not. */
rtk_parting rtk_part_of(const rtk_take *reference, const rtk_take *other, size_t field, bool early);

/* The effect of one line on a field in a row: the sum of its writes' steps. */
double rtk_line_step(const rtk_take *take, size_t field, size_t site, size_t row);
/* The write whose line has the most different effect for each second in two traced takes. */
const rtk_write *rtk_differing_write(const rtk_take *a, const rtk_take *b, size_t field);
/* The first write in `take` that `twin` does not share, among those of any field. Or NULL. */
const rtk_write *rtk_first_own_write(const rtk_take *take, const rtk_take *twin);
