#include "replay/diagnose/game/reach.h"

#include "replay/diagnose/game/closeup.h"
#include "replay/diagnose/game/motion.h"

enum { MOST_SYMPTOMS = 12, COLOURS_IN_A_PIXEL = 4 };

/* Long enough for a meter that is written once a second. */
static const rtk_time REACH = RTK_SECOND * 9 / 8, BETWEEN_LOOKS = REACH / 4;
static const double DUST = 1e-3;

rtk_value rtk_nudged(rtk_value value, double by) {
    if (value.kind != RTK_NUMBER)
        return value.kind == RTK_BOOLEAN ? rtk_boolean_value(!value.bits) : value;
    bool whole = value.number == floor(value.number);
    return rtk_number_value(value.number + (whole ? copysign(ceil(fabs(by)), by) : by));
}

static rtk_value after_frames(rtk_study *study, size_t field, rtk_value start, size_t frames,
                              rtk_time length) {
    rtk_branch branch = rtk_study_branch(study);
    rtk_branch_follow(&branch, field);
    rtk_branch_hurry(&branch);
    rtk_branch_nudge(&branch, field, start);
    rtk_branch_frames(&branch, frames, length, RTK_SEE_FOLLOWED);
    return rtk_take_value(rtk_branch_play(&branch), field, frames);
}

/* A wall or a clamp may undo a nudge one way, so both are tried. */
double rtk_nudge_kept(rtk_study *study, size_t field, double size, size_t frames, rtk_time length,
                      const rtk_take *plain) {
    if (!rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE))
        return 1;
    rtk_value start = rtk_value_now(study, field);
    if (start.kind != RTK_NUMBER && start.kind != RTK_BOOLEAN)
        return 0;
    rtk_value usual = plain ? rtk_take_value(plain, field, frames)
                            : after_frames(study, field, (rtk_value){0}, frames, length);
    double kept = 0;
    for (int way = 1; way >= -1 && !rtk_is_kept(kept); way -= 2) {
        rtk_value other = rtk_nudged(start, way * fmax(fabs(size), DUST));
        rtk_value after = after_frames(study, field, other, frames, length);
        if (after.kind == usual.kind)
            kept = rtk_step_between(usual, after) / rtk_step_between(start, other);
    }
    return kept;
}

static const rtk_take *play_on(rtk_study *study, size_t field, rtk_value start) {
    rtk_branch branch = rtk_study_branch(study);
    rtk_branch_hurry(&branch); /* Or a loop's own deadline would seem to move the picture. */
    rtk_branch_nudge(&branch, field, start);
    if (study->with_input)
        rtk_branch_due_input(&branch);
    rtk_branch_frames(&branch, 1, RTK_MILLISECOND, RTK_SEE_ALL);
    rtk_branch_frames(&branch, 1, study->stretches.frame, RTK_SEE_NOTHING);
    rtk_branch_frames(&branch, 1, study->stretches.frame, RTK_SEE_ALL);
    rtk_stretch_play(&branch, &study->stretches.items[0], REACH, RTK_SEE_ALL, BETWEEN_LOOKS);
    const rtk_take *take = rtk_branch_play(&branch);
    study->drew |= take->drew;
    return take;
}

static const rtk_take *plain_take(rtk_study *study) {
    return study->plain = study->plain ? study->plain : play_on(study, 0, (rtk_value){0});
}

size_t rtk_witness_of(rtk_study *study, size_t field, double size) {
    const rtk_take *plain = plain_take(study);
    const rtk_take *take = play_on(study, field, rtk_nudged(rtk_value_now(study, field), size));
    size_t witness = RTK_NOT_FOUND;
    double widest = 0;
    for (size_t i = 0; i < take->fields.count; i++) {
        size_t other = take->fields.items[i];
        double gap = fabs(rtk_take_number(take, other, 2) - rtk_take_number(plain, other, 2));
        if (other != field && !rtk_is_drawn(rtk_study_field(study, other)) && gap > widest &&
            rtk_value_now(study, other).kind == RTK_NUMBER) {
            widest = gap;
            witness = other;
        }
    }
    return witness;
}

double rtk_pixels_between(const rtk_known_field *field, rtk_value a, rtk_value b) {
    if (rtk_value_equal(a, b))
        return 0;
    if (a.kind != RTK_NUMBER || b.kind != RTK_NUMBER || field->part >= RTK_CALL_NUMBER ||
        !isfinite(a.number - b.number))
        return RTK_VISIBLE_PIXELS;
    bool colour = field->part >= RTK_CALL_RED && field->part < RTK_CALL_MORE;
    return fabs(a.number - b.number) / (colour ? COLOURS_IN_A_PIXEL : 1);
}

/* A meter's text may be laid out by its width, so only the other numbers in that call count. */
static bool shows_meter(rtk_study *study, size_t field) {
    int part = rtk_study_field(study, field)->part;
    if (part >= RTK_CALL_NUMBER)
        return rtk_is_meter(study, field, true);
    for (int number = RTK_CALL_NUMBER; number < RTK_CALL_FIELDS; number++) {
        if (rtk_is_meter(study, field - (size_t)part + (size_t)number, false))
            return true;
    }
    return false;
}

/* The numbers of a call come last, and are asked about first. */
static double gap_from(rtk_study *study, const rtk_take *a, const rtk_take *b, size_t row) {
    double widest = 0;
    for (size_t i = a->fields.count; i-- > 0;) {
        size_t field = a->fields.items[i];
        if (!rtk_is_drawn(rtk_study_field(study, field)))
            continue;
        double gap =
            rtk_pixels_between(rtk_study_field(study, field), rtk_take_value(a, field, row),
                               rtk_take_value(b, field, row));
        if (gap > widest && !shows_meter(study, field))
            widest = gap;
    }
    return widest;
}

double rtk_picture_gap(rtk_study *study, const rtk_take *a, const rtk_take *b, size_t row) {
    if (row >= a->times.count || row >= b->times.count) {
        bool one_quit = (row >= a->times.count ? a : b)->ending == RTK_QUIT;
        return one_quit && row < RTK_MAX(a->times.count, b->times.count) ? RTK_VISIBLE_PIXELS : 0;
    }
    return fmax(gap_from(study, a, b, row), gap_from(study, b, a, row));
}

typedef struct effects {
    double pixels; /* In the first row in which there is something to see; else the most. */
    bool on_meters, on_others;
} effects;

static void note_moved(rtk_study *study, rtk_charge *charge, const rtk_take *a, const rtk_take *b,
                       effects *seen) {
    for (size_t i = 0; i < a->fields.count; i++) {
        size_t field = a->fields.items[i], row = 1, rows = RTK_MIN(a->times.count, b->times.count);
        while (row < rows &&
               !rtk_step_between(rtk_take_value(a, field, row), rtk_take_value(b, field, row)))
            row++;
        if (row >= rows || field == charge->field)
            continue;
        bool drawn = rtk_is_drawn(rtk_study_field(study, field));
        bool meter = rtk_is_meter(study, field, !study->drew);
        seen->on_meters |= meter;
        seen->on_others |= !meter && !drawn && rtk_take_value(a, field, row).kind != RTK_TEXT;
        size_t known = charge->reaches.count;
        rtk_study_check(study, rtk_map_put(&charge->reaches, rtk_family(study, field), 0));
        if (!drawn && charge->reaches.count > known &&
            charge->finding.symptoms.count < MOST_SYMPTOMS)
            rtk_study_check(study, rtk_finding_add_symptom(&charge->finding,
                                                           rtk_study_field(study, field)->path));
    }
}

static void try_nudge(rtk_study *study, rtk_charge *charge, double by, effects *seen) {
    const rtk_take *plain = plain_take(study);
    const rtk_take *take =
        play_on(study, charge->field, rtk_nudged(rtk_value_now(study, charge->field), by));
    for (size_t row = 1; row < plain->times.count && seen->pixels < RTK_VISIBLE_PIXELS; row++)
        seen->pixels = fmax(seen->pixels, rtk_picture_gap(study, plain, take, row));
    note_moved(study, charge, plain, take, seen);
    note_moved(study, charge, take, plain, seen);
}

void rtk_note_reach(rtk_study *study, rtk_charge *charge, double nudge) {
    if (rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE))
        try_nudge(study, charge, nudge, &(effects){0});
}

/* Health may be drawn nowhere, and still end the game. A gap that grows will get that far. */
static rtk_sighting look_further(rtk_study *study, rtk_charge *charge, double gap, effects seen) {
    double value = rtk_value_now(study, charge->field).number;
    const double nudges[] = {
        -gap, copysign(fmin(1, gap), -value), 10 * gap, -10 * gap, -value, 1000 * fmax(1, gap)};
    for (size_t i = 0; i < RTK_COUNT(nudges); i++) {
        double before = seen.pixels;
        try_nudge(study, charge, nudges[i], &seen);
        if (seen.pixels < RTK_VISIBLE_PIXELS)
            continue;
        /* What moves in proportion is judged by where the gap will be after ten seconds. */
        bool gradual = before > 0 && fabs(nudges[i]) > 10 * gap;
        return i == 0 || (charge->lasting && !gradual)
                   ? (rtk_sighting){RTK_SEEN, i ? RTK_VISIBLE_PIXELS : seen.pixels}
                   : (rtk_sighting){RTK_TOO_SMALL, 0};
    }
    return (rtk_sighting){seen.on_meters ? RTK_ONLY_METERS
                          : seen.pixels  ? RTK_TOO_SMALL
                                         : RTK_UNSEEN,
                          0};
}

/* A meter that is drawn as a text is found when that is seen to change. This is for the others. */
static bool reads_like_meter(const rtk_study *study, size_t field) {
    double rate = study->stretches.items[0].rate, value = rtk_value_now(study, field).number;
    return fabs(value / rate - 1) < 0.25 || fabs(value * rate / 1000 - 1) < 0.25 ||
           fabs(value * rate - 1) < 0.25;
}

/* A press may set the field anew, and undo a nudge. But it may also be what lets the field count.
 */
static rtk_sighting look_after_input(rtk_study *study, rtk_charge *charge, double gap,
                                     rtk_sighting before) {
    const rtk_input_event *due;
    if (before.sight != RTK_UNSEEN || !rtk_trunk_due(&study->trunk, &due))
        return before;
    const rtk_take *plain = study->plain;
    effects seen = {0};
    study->plain = NULL, study->with_input = true;
    try_nudge(study, charge, gap, &seen);
    study->plain = plain, study->with_input = false;
    return seen.pixels >= RTK_VISIBLE_PIXELS ? (rtk_sighting){RTK_SEEN, seen.pixels} : before;
}

rtk_sighting rtk_reach(rtk_study *study, rtk_charge *charge, double gap) {
    const rtk_known_field *field = rtk_study_field(study, charge->field);
    double pixels = gap;
    if (rtk_is_drawn(field))
        pixels = rtk_pixels_between(field, rtk_number_value(0), rtk_number_value(gap));
    bool drawn = rtk_is_drawn(field),
         visible = pixels * (charge->lasting ? 10 : 1) >= RTK_VISIBLE_PIXELS;
    if (!(gap >= DUST))
        return (rtk_sighting){RTK_TOO_SMALL, 0};
    if (rtk_is_meter(study, charge->field,
                     drawn || !study->drew || reads_like_meter(study, charge->field)))
        return (rtk_sighting){RTK_ONLY_METERS, 0};
    if (drawn)
        return (rtk_sighting){visible ? RTK_SEEN : RTK_TOO_SMALL, pixels};

    effects seen = {0};
    bool nudges = rtk_trunk_can(&study->trunk, RTK_CAN_NUDGE);
    if (nudges)
        try_nudge(study, charge, gap, &seen);
    if (study->drew && nudges)
        return seen.pixels >= RTK_VISIBLE_PIXELS
                   ? (rtk_sighting){RTK_SEEN, seen.pixels}
                   : look_after_input(study, charge, gap, look_further(study, charge, gap, seen));
    if (seen.on_meters && !seen.on_others)
        return (rtk_sighting){RTK_ONLY_METERS, 0};
    return (rtk_sighting){visible             ? RTK_SEEN
                          : charge->by_itself ? RTK_UNSEEN
                                              : RTK_TOO_SMALL,
                          pixels};
}
