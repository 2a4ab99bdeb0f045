/* What is it called? The kind is a label on what a gap's writes show, and decides nothing. */
#include "replay/diagnose/judge/effect.h"
#include "replay/diagnose/judge/limits.h"

/* What one line does to a field, up to some time. */
typedef struct tally {
    double sum, frames, count; /* Of its steps; the frames so far; those of them with a write. */
    double writes;
    double kept; /* The share of the value that its last write left. */
    double run;  /* The most frames in a row with a write. */
    rtk_range speeds;
} tally;

static tally tally_of(const rtk_take *take, const rtk_write *like, double until) {
    tally t = {.speeds = {INFINITY, -INFINITY}};
    size_t row = 0, first = 0;
    RTK_EACH_LIKE(write, take, like) {
        if (take->times.items[write->row] > until)
            continue;
        double step = rtk_write_change(write), speed = step / rtk_row_length(take, write->row);
        t.sum += step;
        t.writes++;
        t.kept = write->after.number / write->before.number;
        t.count += write->row != row;
        first = first && write->row <= row + 1 ? first : write->row;
        t.run = fmax(t.run, (double)(write->row - first + 1));
        t.speeds = (rtk_range){fmin(t.speeds.low, speed), fmax(t.speeds.high, speed)};
        row = write->row;
    }
    for (row = 1; row < take->times.count && take->times.items[row] <= until; row++)
        t.frames += take->times.items[row] > 0;
    return t;
}

static bool is_whole(rtk_value value) {
    return value.kind == RTK_NUMBER &&
           floor(value.number / RTK_FINEST_ROUNDING) == value.number / RTK_FINEST_ROUNDING;
}

static bool stays_whole(const rtk_take *take, size_t field) {
    for (size_t row = 1; row < take->times.count; row++) {
        rtk_value value = rtk_take_value(take, field, row);
        if (value.kind != RTK_ABSENT && !is_whole(value))
            return false;
    }
    return true;
}

/* The one that makes a fraction whole, or else the one that writes most often. */
static const rtk_write *rounding_write(const rtk_take *take, size_t field) {
    const rtk_write *found = NULL;
    double most = 0;
    RTK_EACH_WRITE(write, take, field) {
        if (!is_whole(write->before) && is_whole(write->after) && write->row > 1)
            return write;
        double count =
            rtk_is_first_of_its_line(take, write) ? tally_of(take, write, INFINITY).count : 0;
        if (count > most)
            most = count, found = write;
    }
    return found;
}

/* The mean of the steps that move the field, less any wrap. */
static double mean_step(const rtk_take *take, const rtk_write *like) {
    double least = INFINITY, sum = 0, count = 0;
    for (int pass = 0; pass < 2; pass++) {
        RTK_EACH_LIKE(write, take, like) {
            double step = fabs(rtk_write_change(write));
            least = step ? fmin(least, step) : least;
            if (pass && step && step <= RTK_JUMP * RTK_JUMP * least)
                sum += step, count++;
        }
    }
    return count ? sum / count : 0;
}

static double frame_of(const rtk_take *take) {
    return rtk_take_last(take) ? rtk_row_length(take, rtk_take_last(take)) : NAN;
}

static int slower_side(const rtk_take *const takes[2]) {
    return frame_of(takes[1]) > frame_of(takes[0]);
}

bool rtk_judge_rounding(const rtk_take *const takes[2], size_t field, rtk_culprit *culprit) {
    const rtk_take *slow = takes[slower_side(takes)], *fast = takes[!slower_side(takes)];
    const rtk_write *write = rounding_write(slow, field);
    if (!write || !stays_whole(slow, field) || !stays_whole(fast, field))
        return false;
    /* Its steps must grow with the frame, or it is a count, which is whole with no rounding. */
    double long_step = mean_step(slow, write), short_step = mean_step(fast, write);
    bool in_proportion =
        rtk_is_near(short_step / frame_of(fast), long_step / frame_of(slow), RTK_DUST);
    return tally_of(slow, write, INFINITY).run >= RTK_FEWEST_STEPS && !in_proportion &&
           (!is_whole(write->before) || long_step > short_step * (1 + RTK_RATIO_SLACK / 2)) &&
           rtk_convict(culprit, RTK_DROPPED_REMAINDER, RTK_FORM_ROUNDING, write,
                       "Each frame's step is rounded, and the rest is lost.");
}

/* Of several lines, the one whose step varies most, since a steady push is no decay. */
static const rtk_write *decaying_write(const rtk_take *take, size_t field) {
    const rtk_write *found = NULL;
    double widest = 0;
    RTK_EACH_LINE(write, take, field) {
        tally t = tally_of(take, write, INFINITY);
        if (t.count >= RTK_FEWEST_STEPS && t.speeds.high - t.speeds.low > widest)
            widest = t.speeds.high - t.speeds.low, found = write;
    }
    return found;
}

bool rtk_judge_decay(const rtk_take *const takes[2], size_t field, const double rates[2],
                     rtk_culprit *culprit) {
    double usual = rates[0], rate = rates[1], frame = frame_of(takes[0]),
           other = frame_of(takes[1]);
    const rtk_write *write = decaying_write(takes[0], field);
    if (!write || isnan(usual) || rtk_is_near(rate, usual, RTK_DUST))
        return false;
    double kept = exp(-usual * frame);
    if (rtk_is_near(exp(-rate * other), kept, RTK_EXACT_SLACK))
        return rtk_convict(culprit, RTK_PER_FRAME_STEP, RTK_FORM_SHARE, write,
                           "It keeps %.3g%% in each frame, however long that is.", 100 * kept);
    if (!isnan(rate))
        return rtk_convict(culprit, RTK_APPROXIMATE_DECAY, RTK_FORM_SHARE, write,
                           "A frame of %.3g ms keeps %.3g%%, so one of %.3g ms should keep %.3g%%. "
                           "It keeps %.3g%%.",
                           1000 * frame, 100 * kept, 1000 * other, 100 * exp(-usual * other),
                           100 * exp(-rate * other));
    /* In a straight line, such a frame would close most of the distance, or overshoot. */
    return (1 - kept) * other / frame > 1 - RTK_RATIO_SLACK &&
           rtk_convict(culprit, RTK_APPROXIMATE_DECAY, RTK_FORM_SHARE, write,
                       "It dies away evenly in frames of %.3g ms, and at once in those of %.3g ms.",
                       1000 * frame, 1000 * other);
}

/* A write that the next one takes back in the same frame moves nothing, and nor does that one. */
static double lasting_sum(const rtk_take *take, const rtk_write *like, double until) {
    const rtk_write *last = NULL;
    double sum = 0;
    RTK_EACH_WRITE(write, take, like->field) {
        if (take->times.items[write->row] > until)
            continue;
        bool takes_back =
            last && last->row == write->row &&
            rtk_is_near(rtk_write_change(write), -rtk_write_change(last), RTK_DOUBLE_SLACK);
        if ((takes_back ? last : write)->site == like->site)
            sum += rtk_write_change(write);
        last = takes_back ? NULL : write;
    }
    return sum;
}

static double sums_apart(const rtk_take *const takes[2], const rtk_write *like, double until) {
    return fabs(lasting_sum(takes[0], like, until) - lasting_sum(takes[1], like, until));
}

/* A difference counts only if it is still there `grace` later, as a write may wait a frame. */
static const rtk_write *most_differing_write(const rtk_take *const takes[2], size_t field,
                                             double until, double grace) {
    const rtk_write *found = NULL;
    double widest = -1;
    for (int side = 0; side < 2; side++) {
        RTK_EACH_LINE(write, takes[side], field) {
            double gap =
                fmin(sums_apart(takes, write, until), sums_apart(takes, write, until + grace));
            if (gap > widest)
                widest = gap, found = write;
        }
    }
    return found;
}

static bool writes_throughout(tally t) {
    return t.count >= RTK_FEWEST_STEPS && 2 * t.count > t.frames;
}

bool rtk_judge_speed(const rtk_take *const takes[2], size_t field, rtk_parting gap,
                     rtk_culprit *culprit) {
    rtk_track tracks[2];
    rtk_track_read(&tracks[0], takes[0], field);
    rtk_track_read(&tracks[1], takes[1], field);
    double share = rtk_track_at(&tracks[1], gap.at) / rtk_track_at(&tracks[0], gap.at) - 1;
    const rtk_write *write = most_differing_write(takes, field, gap.at, 0);
    if (!write || !(fabs(share) > fabs(gap.share) / 2))
        return false;
    tally slow = tally_of(takes[slower_side(takes)], write, gap.at);
    tally fast = tally_of(takes[!slower_side(takes)], write, gap.at);
    if (slow.run < RTK_FEWEST_STEPS || slow.writes > slow.count ||
        fast.writes < slow.writes * (1 + RTK_ERROR_SHARE))
        return false;
    if (rtk_is_near(fast.kept, slow.kept, RTK_FLOAT_SLACK))
        return rtk_convict(
            culprit, RTK_PER_FRAME_STEP, RTK_FORM_SHARE, write,
            "While it runs, it keeps %.3g%% of the speed in each frame, however long that is.",
            100 * slow.kept);
    return rtk_is_near(fast.sum / fast.writes, slow.sum / slow.writes, RTK_EXACT_SLACK) &&
           rtk_convict(
               culprit, RTK_PER_FRAME_STEP, RTK_FORM_STEP, write,
               "While it runs, it changes the speed by %.4g in each frame, however long that is.",
               slow.sum / slow.writes);
}

rtk_culprit rtk_judge_gap(const rtk_take *const takes[2], size_t field, rtk_parting gap,
                          bool fades) {
    const rtk_take *reference = takes[0], *other = takes[1], *slower = takes[slower_side(takes)];
    rtk_culprit culprit = {0};
    rtk_track usual_track, track;
    rtk_track_read(&usual_track, reference, field);
    rtk_track_read(&track, other, field);
    const double rates[] = {rtk_decay_rate(&usual_track), rtk_decay_rate(&track)};
    if (rtk_judge_rounding(takes, field, &culprit) ||
        (fades && rtk_judge_decay(takes, field, rates, &culprit)))
        return culprit;
    /* Both are summed up to one instant, at which the slower has ended a frame. */
    size_t row = rtk_take_last(slower);
    while (row > 1 && (slower->times.items[row] >
                           fmin(rtk_take_length(reference), rtk_take_length(other)) + RTK_INSTANT ||
                       (gap.measure != RTK_PACE && slower->times.items[row - 1] >= gap.at)))
        row--;
    double until = row ? slower->times.items[row] + RTK_INSTANT : 0;
    const rtk_write *write =
        most_differing_write(takes, field, until, gap.measure == RTK_COURSE ? frame_of(slower) : 0);
    if (!write)
        return culprit;
    tally a = tally_of(reference, write, until), b = tally_of(other, write, until);
    double usual_step = mean_step(reference, write), step = mean_step(other, write);
    bool counts_frames = b.count >= RTK_FEWEST_STEPS &&
                         !rtk_is_near(b.frames, a.frames, RTK_ERROR_SHARE) &&
                         rtk_is_near(b.writes / a.writes, b.frames / a.frames, RTK_ERROR_SHARE);
    /* One speed for a whole frame misses by at most the change of speed times the frame. */
    double miss = (a.speeds.high - a.speeds.low) * fabs(frame_of(other) - frame_of(reference));
    if (counts_frames && rtk_is_near(step, usual_step, RTK_EXACT_SLACK))
        rtk_convict(&culprit, RTK_PER_FRAME_STEP, RTK_FORM_STEP, write,
                    "It changes by %.4g each time, and does so in step with the frames.", step);
    else if (!writes_throughout(a) && !writes_throughout(b))
        rtk_convict(&culprit, RTK_MISTIMED_EVENT, RTK_FORM_STEP, write,
                    "Up to then, it writes in %.0f of the reference's frames, and in %.0f of "
                    "these.",
                    a.count, b.count);
    else if (gap.size <= miss * (1 + 2 * RTK_RATIO_SLACK) && gap.measure != RTK_PACE)
        rtk_convict(&culprit, RTK_INTEGRATION_ERROR, RTK_FORM_STEP, write,
                    "Its speed changes during a frame, but one speed is used for all of it.");
    else
        rtk_convict(&culprit, RTK_UNEVEN_SPEED, RTK_FORM_STEP, write,
                    "Up to then, it adds %.4g in the reference's frames, and %.4g in these.", a.sum,
                    b.sum);
    culprit.proven = false; /* A right line does all of these if it is run or fed wrongly. */
    return culprit;
}
