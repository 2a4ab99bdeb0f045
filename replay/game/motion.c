#include "replay/game/motion.h"

#include <stdio.h>
#include <stdlib.h>

enum { CANDIDATES = 8, MOST_MOVES = 1 << 16, FEWEST_MOVES = 4 };
static const rtk_time SOON = RTK_SECOND / 4;

/* A field's first value, and each change of it. */
typedef struct move {
    rtk_time at, length;
    int64_t frame;
    rtk_value value; /* Without its text. */
} move;

typedef RTK_VECTOR(move) moves;

static bool follow(const rtk_tape *tape, const rtk_gap *gaps, size_t count, moves *lists,
                   rtk_error *err) {
    size_t places[CANDIDATES] = {0};
    uint64_t layout = UINT64_MAX;
    bool ok = true;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; ok && (row = rtk_reader_next(&reader));) {
        const rtk_fields *view = row->view;
        for (size_t n = 0; view && ok && n < count; n++) {
            if (layout != view->layout) {
                for (places[n] = 0; places[n] < view->count; places[n]++) {
                    if (view->items[places[n]].id == gaps[n].id)
                        break;
                }
            }
            rtk_value value =
                places[n] < view->count ? view->items[places[n]].value : (rtk_value){0};
            moves *list = &lists[n];
            value.text = NULL;
            if (value.kind != RTK_ABSENT && list->count < MOST_MOVES &&
                !(list->count && rtk_value_equal(list->items[list->count - 1].value, value)))
                ok = RTK_PUSH(list, (move){row->at.now, row->at.dt, row->at.frame, value});
        }
        layout = view ? view->layout : layout;
    }
    return rtk_reader_close(&reader, err) && (ok || rtk_fail_memory(err));
}

typedef struct finding {
    const char *kind; /* NULL if nothing fits. */
    const char *evidence, *remedy;
    double speed; /* As a share of the reference's. */
} finding;

static const char PER_FRAME_REMEDY[] =
    "scale the change by the frame's length, or make it in a fixed step. If slowing down is meant, "
    "check the game with `record` and `verify`.";

/* The same values after the same numbers of frames, and so at other times. */
static finding find_replay(const moves *a, const moves *b, rtk_time until) {
    size_t shared = 0;
    while (shared < RTK_MIN(a->count, b->count) &&
           rtk_value_equal(a->items[shared].value, b->items[shared].value))
        shared++;
    if (shared < FEWEST_MOVES)
        return (finding){0};
    const move *a0 = &a->items[shared / 2], *a1 = &a->items[shared - 1];
    const move *b0 = &b->items[shared / 2], *b1 = &b->items[shared - 1];
    if (a1->frame - a0->frame != b1->frame - b0->frame || RTK_MAX(a1->at, b1->at) < until ||
        a1->at == a0->at || b1->at == b0->at)
        return (finding){0};
    return (finding){"per-frame-step",
                     "It takes the same values in the same order under both pacings, so it moves "
                     "per frame, whatever the frame's length.",
                     PER_FRAME_REMEDY, (double)(a1->at - a0->at) / (double)(b1->at - b0->at)};
}

typedef struct stride {
    double distance, seconds; /* In the frames in which it moved. */
    int64_t steps;
    bool whole, steady; /* By whole numbers; in one frame after another. */
} stride;

static stride measure(const moves *list, rtk_time until) {
    stride s = {.whole = true};
    int64_t adjacent = 0;
    for (size_t i = 1; i < list->count && list->items[i].at <= until; i++) {
        const move *from = &list->items[i - 1], *to = &list->items[i];
        if (from->value.kind != RTK_NUMBER || to->value.kind != RTK_NUMBER)
            return (stride){0};
        s.distance += fabs(to->value.number - from->value.number);
        s.seconds += rtk_seconds(to->length);
        s.whole &= to->value.number == floor(to->value.number);
        adjacent += to->frame == from->frame + 1;
        s.steps++;
    }
    s.steady = s.steps >= FEWEST_MOVES && adjacent + 1 >= s.steps * 9 / 10 && s.seconds > 0 &&
               isfinite(s.distance);
    return s;
}

static bool near(double a, double b) {
    return fabs(a - b) <= 0.08 * b;
}

static finding find_pace(const moves *a, const moves *b, rtk_time until) {
    stride first = measure(a, until), second = measure(b, until);
    if (!first.steady || !second.steady || !near(second.seconds, first.seconds))
        return (finding){0};
    double speed = (second.distance / second.seconds) / (first.distance / first.seconds);
    double rates[] = {(double)first.steps / first.seconds, (double)second.steps / second.seconds};
    double ratio = rates[1] / rates[0];
    bool telling = fabs(log(ratio)) > 0.25;
    if (telling && near(speed, ratio))
        return (finding){"per-frame-step", "It moves as far in each frame under both pacings.",
                         PER_FRAME_REMEDY, speed};
    if (telling && near(speed, 1 / ratio))
        return (finding){"dt-twice", "Its speed is in proportion to the frame's length.",
                         "multiply by the frame's length once only.", speed};
    /* Some one speed gives both, if each frame's step is rounded by less than 1. */
    if (first.whole && second.whole &&
        fabs(first.distance / first.seconds - second.distance / second.seconds) <
            fmax(rates[0], rates[1]))
        return (finding){"dropped-remainder",
                         "It moves by whole numbers, and the two speeds are less than one a frame "
                         "apart.",
                         "keep the position in a float, and round it only to draw.", speed};
    return (finding){0};
}

static void write_speed(char *out, size_t size, double speed) {
    if (fabs(speed - 0.5) < 0.01)
        snprintf(out, size, "moves at half speed");
    else if (fabs(speed - 2) < 0.04)
        snprintf(out, size, "moves twice as fast");
    else if (speed > 1.5)
        snprintf(out, size, "moves %.3g times as fast", speed);
    else if (fabs(speed - 1) >= 0.02)
        snprintf(out, size, "moves at %.0f%% speed", 100 * speed);
}

static void lead_with(rtk_comparison *comparison, const rtk_gap *gap, finding found) {
    rtk_cause *cause = &comparison->cause;
    snprintf(cause->path, sizeof cause->path, "%s", gap->path);
    snprintf(cause->kind, sizeof cause->kind, "%s", found.kind ? found.kind : "unknown");
    if (!found.kind)
        return;
    snprintf(cause->evidence, sizeof cause->evidence, "%s", found.evidence);
    snprintf(cause->remedy, sizeof cause->remedy, "%s", found.remedy);
    write_speed(comparison->notice, sizeof comparison->notice, found.speed);
}

bool rtk_read_motion(const rtk_tape *reference, const rtk_tape *other, rtk_comparison *comparison,
                     rtk_error *err) {
    const rtk_gap *gaps = comparison->gaps.items;
    size_t count = 1;
    while (count < RTK_MIN(comparison->failing_gaps, CANDIDATES) &&
           gaps[count].first_at <= gaps[0].first_at + SOON)
        count++;
    moves first[CANDIDATES] = {0}, second[CANDIDATES] = {0};
    bool ok = follow(reference, gaps, count, first, err) && follow(other, gaps, count, second, err);

    finding found = {0};
    size_t lead = 0;
    for (size_t n = 0; ok && n < count && !found.kind; n++) {
        found = find_replay(&first[n], &second[n], gaps[n].first_at);
        if (!found.kind)
            found = find_pace(&first[n], &second[n], gaps[n].first_at + 4 * SOON);
        lead = found.kind ? n : 0;
    }
    lead_with(comparison, &gaps[lead], found);
    if (!found.kind && first[0].count >= FEWEST_MOVES && second[0].count == 1)
        snprintf(comparison->notice, sizeof comparison->notice, "never moves");
    for (size_t n = 0; n < count; n++) {
        free(first[n].items);
        free(second[n].items);
    }
    return ok;
}
