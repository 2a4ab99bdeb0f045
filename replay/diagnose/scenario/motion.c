/* Puts a view field before the judges that a game's variables face. */
#include "replay/diagnose/judge/limits.h"
#include "replay/diagnose/probe/replay.h"
#include "replay/diagnose/scenario/inquiry.h"

/* A scenario's clock is exact, so its short frames can be short enough that curves are straight. */
static const rtk_time USUAL = RTK_SECOND / 60, TINY = RTK_SECOND / 6000;
enum { FRAMES_LATER = 12, FRAMES_EARLIER = 240, ROUNDING_FRAMES = 8 };

typedef struct motion_test {
    const rtk_view_experiment *experiment;
    size_t field;
    rtk_replays replays;
} motion_test;

double rtk_nudge_for(double value) {
    return RTK_DUST * fmax(1, fabs(value));
}

static const rtk_place *place_of(const motion_test *test, const rtk_write *write) {
    return &test->replays.places.items[write->site - 1];
}

static bool conclude(const motion_test *test, const rtk_culprit *culprit) {
    rtk_inquiry *inquiry = test->experiment->inquiry;
    rtk_conclude(inquiry, culprit->fault, inquiry->suspects.items[test->field].path,
                 place_of(test, culprit->write), "%s", culprit->evidence);
    rtk_write_remedy(inquiry->conclusion.causes, culprit->fault, culprit->form, false);
    return true;
}

/* The rates are unrelated, so that no ordinary speed is whole at all of them. */
static bool blame_rounding(motion_test *test) {
    const rtk_leg legs[] = {{.length = RTK_SECOND / 157, .frames = ROUNDING_FRAMES},
                            {.length = RTK_SECOND / 61, .frames = ROUNDING_FRAMES},
                            {.length = RTK_SECOND / 21, .frames = ROUNDING_FRAMES}};
    const rtk_take *takes[RTK_COUNT(legs)];
    rtk_replays_play(&test->replays, legs, RTK_COUNT(legs), takes);
    rtk_culprit culprit;
    return (rtk_judge_rounding(takes + 1, test->field, &culprit) ||
            rtk_judge_rounding((const rtk_take *[]){takes[1], takes[0]}, test->field, &culprit)) &&
           conclude(test, &culprit);
}

/* The share of a nudge that is left after one frame of each length. */
static void measure_kept(motion_test *test, const rtk_take *const plain[2], double kept[2]) {
    double start = rtk_take_number(plain[0], test->field, 0), size = rtk_nudge_for(start);
    rtk_nudge nudge = {test->field, rtk_number_value(start + size)};
    rtk_leg legs[2];
    const rtk_take *takes[2];
    kept[0] = kept[1] = NAN;
    if (!isfinite(start) || !rtk_take_last(plain[1]))
        return;
    for (int i = 0; i < 2; i++)
        legs[i] = (rtk_leg){.nudges = {&nudge, .count = 1},
                            .frames = 1,
                            .length = (rtk_time)(rtk_row_length(plain[i], 1) * RTK_SECOND + 0.5)};
    rtk_replays_play(&test->replays, legs, 2, takes);
    for (int i = 0; i < 2; i++)
        kept[i] = (rtk_take_number(takes[i], test->field, 1) -
                   rtk_take_number(plain[i], test->field, 1)) /
                  size;
}

static bool blame_steps(motion_test *test) {
    const rtk_leg legs[RTK_LENGTHS] = {{.length = TINY, .frames = RTK_SERIES_FRAMES},
                                       {.length = 2 * TINY, .frames = RTK_SERIES_FRAMES},
                                       {.length = 4 * TINY, .frames = RTK_SERIES_FRAMES}};
    rtk_series series;
    rtk_replays_play(&test->replays, legs, RTK_LENGTHS, series.takes);
    rtk_culprit culprits[RTK_MOST_CULPRITS];
    size_t count = rtk_judge_steps(&series, test->field, false, culprits);
    if (!count)
        return false;
    double kept[2];
    measure_kept(test, series.takes, kept);
    culprits[0].form = rtk_fades(kept[0]) ? RTK_FORM_SHARE : culprits[0].form;
    conclude(test, &culprits[0]);
    for (size_t i = 1; i < count; i++) {
        if (culprits[i].fault == culprits[0].fault)
            rtk_conclude_also(test->experiment->inquiry, place_of(test, culprits[i].write),
                              culprits[i].evidence);
    }
    return true;
}

static void play_real_frames(motion_test *test, size_t frames, const rtk_take *takes[2]) {
    const rtk_leg legs[] = {{.length = USUAL, .frames = frames},
                            {.length = 2 * USUAL, .frames = frames / 2}};
    rtk_replays_play(&test->replays, legs, RTK_COUNT(legs), takes);
}

static bool blame_timer(motion_test *test) {
    const rtk_take *takes[2];
    rtk_culprit culprit;
    play_real_frames(test, RTK_TRACK_POINTS, takes);
    return rtk_judge_timer(takes, test->field, &culprit) && conclude(test, &culprit);
}

static bool blame_curve(motion_test *test) {
    const rtk_view_experiment *experiment = test->experiment;
    const rtk_take *takes[2];
    double kept[2];
    play_real_frames(test, RTK_SECOND / USUAL, takes);
    measure_kept(test, takes, kept);
    const double rates[] = {-log(kept[0]) / rtk_seconds(USUAL),
                            -log(kept[1]) / rtk_seconds(2 * USUAL)};
    bool fades = rtk_fades(kept[0]) && !experiment->swings;
    rtk_culprit culprit;
    if (fades && rtk_judge_decay(takes, test->field, rates, &culprit))
        return conclude(test, &culprit);
    double miss = 0;
    for (size_t row = 1; row < takes[1]->times.count; row++)
        miss = fmax(miss, fabs(rtk_take_number(takes[1], test->field, row) -
                               rtk_take_number(takes[0], test->field, 2 * row)));
    rtk_parting gap = {RTK_COURSE, .size = experiment->gap->first_gap, .at = 1};
    culprit = rtk_judge_gap(takes, test->field, gap, false);
    if (fades && culprit.write)
        rtk_convict(
            &culprit, RTK_UNKNOWN_FAULT, RTK_FORM_STEP, culprit.write,
            "Its decay is exact. If it chases something that moves, each frame sees that at "
            "one instant only, and it needs a tolerance.");
    return culprit.write && rtk_is_kept(kept[0]) && miss > RTK_DUST * RTK_DUST &&
           (fades || culprit.fault == RTK_INTEGRATION_ERROR) && conclude(test, &culprit);
}

/* A motion that has only just begun may not show its shape yet, so it is tried again later. */
bool rtk_blame_motion(const rtk_view_experiment *experiment) {
    static const struct {
        bool (*blame)(motion_test *test);
        int64_t frames_on;
    } questions[] = {{blame_rounding, 0},
                     {blame_steps, 0},
                     {blame_steps, FRAMES_LATER},
                     {blame_timer, -FRAMES_EARLIER},
                     {blame_curve, 0},
                     {blame_curve, FRAMES_LATER}};
    const rtk_inquiry *inquiry = experiment->inquiry;
    motion_test test = {
        experiment,
        experiment->suspect,
        {rtk_probe_after(inquiry, false, 0), inquiry->diff->jobs, .shortage = inquiry->shortage}};
    bool found = false;
    for (size_t i = 0; i < RTK_COUNT(questions) && !found; i++) {
        test.replays.from.after = RTK_MAX(0, experiment->start + questions[i].frames_on);
        if (questions[i].frames_on <= 0 ||
            test.replays.from.after < inquiry->diff->tapes[0].outcome.end.frame)
            found = questions[i].blame(&test);
    }
    rtk_replays_free(&test.replays);
    return found;
}
