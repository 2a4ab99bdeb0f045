/* A timer that loses a little each time that it fires, so that the slips add up. */
#include "replay/diagnose/judge/effect.h"
#include "replay/diagnose/judge/limits.h"

typedef struct firings {
    const rtk_write *first, *latest;
    rtk_track track; /* When each came, and the value that it left. */
    double speed;    /* At which it runs between them, at most; 0 for a time stamp. */
    bool is_stamp;
} firings;

/* Most writes are those by which it runs, and it fires by going back. A stamp only fires. */
static double way_of_firing(const rtk_take *const takes[2], size_t field, bool *is_stamp) {
    double rises = 0, falls = 0;
    for (int side = 0; side < 2; side++) {
        RTK_EACH_WRITE(write, takes[side], field) {
            double step = write->after.kind == RTK_NUMBER ? rtk_write_change(write) : 0;
            double weight = rises + falls ? 1 : 1.5; /* It runs before it fires. */
            rises += weight * (step > 0);
            falls += weight * (step < 0);
        }
    }
    *is_stamp = !falls;
    return *is_stamp || rises < falls ? 1 : -1;
}

static void read_firings(firings *found, const rtk_take *take, size_t field, double way) {
    found->first = NULL;
    found->track.count = 0;
    found->speed = 0;
    RTK_EACH_WRITE(write, take, field) {
        double step = write->after.kind == RTK_NUMBER ? rtk_write_change(write) * way : 0;
        found->speed = fmax(found->speed, -step / rtk_row_length(take, write->row));
        if (step <= 0 || (found->first && write->site != found->first->site))
            continue;
        found->first = found->first ? found->first : write;
        found->latest = write;
        rtk_track_add(&found->track, take->times.items[write->row], write->after.number);
    }
}

/* Returns the last firing that both have; or 0, unless one line fires often enough in both. */
static size_t read_both(firings both[2], const rtk_take *const takes[2], size_t field) {
    double way = way_of_firing(takes, field, &both[0].is_stamp);
    read_firings(&both[0], takes[0], field, way);
    read_firings(&both[1], takes[1], field, way);
    size_t count = RTK_MIN(both[0].track.count, both[1].track.count);
    return count >= RTK_FEWEST_STEPS && both[0].first->site == both[1].first->site ? count - 1 : 0;
}

static double span_of(const firings *all, size_t last) {
    return all->track.times[last] - all->track.times[0];
}

static double gain_of(const firings *all, size_t last) {
    return all->track.values[last] - all->track.values[0];
}

rtk_parting rtk_part_in_firings(const rtk_take *const takes[2], size_t field, double frame) {
    firings both[2];
    size_t last = read_both(both, takes, field);
    if (!last)
        return (rtk_parting){.measure = RTK_RHYTHM};
    double usual = span_of(&both[0], last), span = span_of(&both[1], last);
    if (!(usual > 0 && span > 0) || !rtk_slips(usual, span, frame))
        return (rtk_parting){.measure = RTK_RHYTHM};
    return (rtk_parting){RTK_RHYTHM,          usual / span - 1,   usual / (double)last,
                         span / (double)last, RTK_VISIBLE_PIXELS, .at = both[1].track.times[last],
                         .lasting = true};
}

static bool fires_throughout(const firings *all) {
    return rtk_is_near((double)all->track.count, (double)(all->latest->row - all->first->row + 1),
                       RTK_ERROR_SHARE);
}

/* A timer that fires too seldom to spend its time has more left over after each firing. */
static bool falls_behind(const firings *all) {
    return fires_throughout(all) &&
           gain_of(all, all->track.count - 1) * rtk_write_change(all->first) < -RTK_DUST * RTK_DUST;
}

/* It is set to the time, and so gains just what passes, although it rests in between. */
static bool is_set_by_clock(const firings *all, size_t last) {
    return rtk_is_time_unit(gain_of(all, last) / span_of(all, last));
}

bool rtk_judge_timer(const rtk_take *const takes[2], size_t field, rtk_culprit *culprit) {
    firings both[2];
    size_t last = read_both(both, takes, field);
    if (!last)
        return false;
    const rtk_write *write = both[0].latest; /* The first may have come early. */
    if (both[0].is_stamp)
        return !(fires_throughout(&both[0]) && fires_throughout(&both[1])) &&
               is_set_by_clock(&both[0], last) && is_set_by_clock(&both[1], last) &&
               rtk_convict(culprit, RTK_DROPPED_REMAINDER, RTK_FORM_STAMP, write,
                           "Each wait counts from the end of a frame, and not from when the last "
                           "one was up.");
    /* A clock of whole milliseconds gives some frames one too many. */
    double frame =
        fmin(rtk_row_length(takes[0], write->row), rtk_row_length(takes[1], both[1].latest->row));
    if (!rtk_is_near(both[1].speed, both[0].speed,
                     RTK_WARNING_SHARE + rtk_seconds(RTK_MILLISECOND) / frame))
        return false;
    bool by_one_period =
        rtk_is_near(rtk_write_change(both[1].latest), rtk_write_change(write), RTK_FLOAT_SLACK);
    if (by_one_period && (falls_behind(&both[0]) || falls_behind(&both[1])))
        return rtk_convict(culprit, RTK_DROPPED_REMAINDER, RTK_FORM_ONCE, write,
                           "It fires once in a frame, however much time has piled up.");
    return both[0].track.values[0] == both[1].track.values[0] &&
           both[0].track.values[last] == both[1].track.values[last] &&
           rtk_convict(culprit, RTK_DROPPED_REMAINDER, RTK_FORM_RESTART, write,
                       "It starts again from %.4g, however far the frame overshot.",
                       write->after.number);
}
