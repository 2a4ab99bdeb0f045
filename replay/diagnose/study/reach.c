#include "replay/diagnose/study/reach.h"

#include "replay/diagnose/judge/picture.h"
#include "sim/base/hash.h"

/* Long enough for a meter that is written once a second. */
static const rtk_time HOLD = RTK_SECOND * 9 / 8, BETWEEN_LOOKS = HOLD / 4;

typedef struct nudging {
    rtk_study *study;
    rtk_followed followed;
    size_t lead;
    const rtk_take *plain;
} nudging;

static const rtk_take *play_short_frame(const nudging *n, const rtk_nudge *nudges, size_t count) {
    return RTK_PLAY(n->study, &n->followed, .hurried = !n->lead,
                    .legs = {{.seed = n->lead > 0,
                              .due_input = n->lead > 0,
                              .cadence = rtk_reference(n->study),
                              .frames = n->lead},
                             {.nudges = {nudges, .count = count},
                              .length = RTK_MILLISECOND,
                              .frames = 1,
                              .detail = RTK_SEE_FOLLOWED}});
}

/* It goes back the way that the field came, where no wall or clamp can undo it, and differs from
 * those beside it, so that a copy of one is told from the original. A size can only shrink. */
static rtk_value nudge_for(const rtk_study *study, const rtk_kept *one, rtk_value start,
                           size_t index) {
    double size = fmax(fabs(one->step), RTK_DUST) * (1 + (double)index / RTK_MOST_FOLLOWED);
    return rtk_nudged(start, rtk_is_size(study, one->field) ? -ceil(start.number / 2)
                                                            : -copysign(size, one->step));
}

/* Nudges those that are still open, or only the first. Among others, a share means something only
 * if it is none or all. Returns how many were open. */
static size_t nudge_open_fields(const nudging *n, rtk_kept *fields, size_t count, bool alone) {
    rtk_nudge nudges[RTK_MOST_FOLLOWED];
    size_t open = 0, places[RTK_MOST_FOLLOWED];
    for (size_t i = 0; i < count && !(alone && open); i++) {
        if (!isnan(fields[i].share))
            continue;
        rtk_value start = rtk_take_value(n->plain, fields[i].field, n->lead);
        nudges[open] = (rtk_nudge){fields[i].field, nudge_for(n->study, &fields[i], start, i)};
        places[open++] = i;
    }
    const rtk_take *take = open ? play_short_frame(n, nudges, open) : NULL;
    const rtk_take *usual = n->lead && open ? play_short_frame(n, NULL, 0) : n->plain;
    for (size_t i = 0; i < open; i++) {
        size_t field = nudges[i].field;
        rtk_value start = rtk_take_value(n->plain, field, n->lead);
        rtk_value before = rtk_take_value(usual, field, 1), after = rtk_take_value(take, field, 1);
        double share = after.kind == before.kind ? rtk_step_between(before, after) /
                                                       rtk_step_between(start, nudges[i].value)
                                                 : 0;
        /* Whole numbers may all have got the same nudge, so a copy of one would seem to keep it. */
        bool is_whole = start.number == floor(start.number);
        if (open == 1 || share == 0 || (rtk_is_near(share, 1, RTK_FLOAT_SLACK) && !is_whole))
            fields[places[i]].share = isnan(share) ? 0 : share;
    }
    return open;
}

/* Most suspects only copy another, and one branch can show that of them all. */
void rtk_measure_kept(rtk_study *study, rtk_kept *fields, size_t count, const rtk_take *plain,
                      size_t row) {
    nudging n = {study, .lead = row, .plain = plain};
    for (size_t i = 0; i < count; i++) {
        rtk_value start = rtk_take_value(plain, fields[i].field, row);
        bool is_empty = rtk_is_size(study, fields[i].field) && start.number == 0;
        rtk_followed_add(&n.followed, fields[i].field);
        fields[i].share = !rtk_study_can(study, RTK_CAN_NUDGE) || is_empty        ? 1
                          : start.kind == RTK_NUMBER || start.kind == RTK_BOOLEAN ? NAN
                                                                                  : 0;
    }
    size_t before = SIZE_MAX;
    for (size_t open; (open = nudge_open_fields(&n, fields, count, false)); before = open) {
        if (open + 1 >= before)
            nudge_open_fields(&n, fields, count, true);
    }
}

/* A plate behind a text: it holds the text's corner, and is wider in one take, as the text is. */
static bool is_plate_of_meter(rtk_study *study, size_t call, const rtk_take *a, const rtk_take *b,
                              size_t row) {
    double box[4];
    for (size_t i = 0; i < RTK_COUNT(box); i++)
        box[i] = rtk_take_number(a, call + RTK_CALL_LEFT + i, row);
    if (box[2] == rtk_take_number(b, call + RTK_CALL_WIDTH, row))
        return false;
    RTK_EACH_FIELD(number, a) {
        int part = rtk_study_field(study, number)->part;
        if (part < RTK_CALL_NUMBER ||
            rtk_value_equal(rtk_take_value(a, number, row), rtk_take_value(b, number, row)))
            continue;
        double x = rtk_take_number(a, number - (size_t)part + RTK_CALL_LEFT, row) - box[0];
        double y = rtk_take_number(a, number - (size_t)part + RTK_CALL_TOP, row) - box[1];
        if (x >= 0 && x <= box[2] && y >= 0 && y <= box[3] && rtk_is_meter(study, number, true))
            return true;
    }
    return false;
}

/* A text may be laid out by its width, so a meter excuses all of its call but other numbers. */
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

typedef struct difference {
    double pixels; /* The furthest that anything moved. */
    bool swapped;  /* Something changed that has no distance. */
} difference;

/* The numbers in texts are dear to tell from meters, so they are asked about only if need be. */
static difference difference_in_row(rtk_study *study, const rtk_take *a, const rtk_take *b,
                                    size_t row) {
    difference found = {0};
    const rtk_take *const takes[] = {a, b, a, b};
    for (size_t pass = 0; pass < RTK_COUNT(takes); pass++) {
        RTK_EACH_FIELD(field, takes[pass]) {
            const rtk_known_field *known = rtk_study_field(study, field);
            bool in_text = known->part >= RTK_CALL_NUMBER;
            if (!rtk_is_drawn(known) || in_text != (pass > 1))
                continue;
            rtk_value first = rtk_take_value(a, field, row), second = rtk_take_value(b, field, row);
            double pixels = rtk_pixels_between(known, first, second);
            bool has_distance = rtk_has_distance(known, first, second);
            bool is_news = has_distance ? pixels > found.pixels
                                        : pixels > 0 && !found.swapped &&
                                              !(in_text && found.pixels >= RTK_VISIBLE_PIXELS);
            if (!is_news || shows_meter(study, field) ||
                ((known->part == RTK_CALL_LEFT || known->part == RTK_CALL_WIDTH) &&
                 is_plate_of_meter(study, field - (size_t)known->part, a, b, row)))
                continue;
            found.pixels = has_distance ? pixels : found.pixels;
            found.swapped |= !has_distance;
        }
    }
    return found;
}

double rtk_picture_gap(rtk_study *study, const rtk_take *a, const rtk_take *b, size_t row) {
    if (row >= a->times.count || row >= b->times.count) {
        bool one_quit = (row >= a->times.count ? a : b)->ending == RTK_QUIT;
        return one_quit && row < RTK_MAX(a->times.count, b->times.count) ? RTK_VISIBLE_PIXELS : 0;
    }
    difference found = difference_in_row(study, a, b, row);
    return fmax(found.pixels, found.swapped ? RTK_VISIBLE_PIXELS : 0);
}

bool rtk_pictures_differ(rtk_study *study, const rtk_take *a, const rtk_take *b) {
    for (size_t row = 1; row < a->times.count; row++) {
        if (rtk_picture_gap(study, a, b, row) >= RTK_VISIBLE_PIXELS)
            return true;
    }
    return false;
}

/* A case's field is held still, to see what that moves. */
typedef struct holding {
    rtk_study *study;
    rtk_case *one;
    rtk_parting gap;
    bool with_input;
    bool is_drawn; /* If not, it is worth the frames to ask whether what moved is a meter. */
    bool on_meters, on_others;
    rtk_nudge meter; /* A variable among those meters, and its value; or none. */
} holding;

/* Plays on for a second. It is hurried, or a loop's own deadline would seem to move the picture. */
static const rtk_take *play_on(const holding *h, const rtk_nudge *nudges, size_t count) {
    rtk_leg first = {.nudges = {nudges, count, .held = true},
                     .cadence = rtk_reference(h->study),
                     .detail = RTK_SEE_ALL};
    rtk_leg rest = first;
    first.seed = 1;
    first.due_input = h->with_input;
    first.frames = RTK_FEWEST_STEPS;
    first.look_every = RTK_LAST_FRAME_ONLY;
    rest.span = HOLD;
    rest.look_every = BETWEEN_LOOKS;
    return RTK_PLAY(h->study, .hurried = true, .legs = {first, rest});
}

/* A meter that is drawn as a text is found when that is seen to change. This is for the others. */
static bool reads_like_meter(const rtk_study *study, double value) {
    double rate = rtk_reference(study)->rate;
    return rtk_is_near(value, rate, RTK_RATIO_SLACK) ||
           rtk_is_near(value, 1000 / rate, RTK_RATIO_SLACK) ||
           rtk_is_near(value, 1 / rate, RTK_RATIO_SLACK);
}

/* The length of "ball." in "ball.x"; or 0 for what is no component of a vector. */
static size_t vector_length(const char *path) {
    size_t length = strlen(path);
    return length > 2 && path[length - 2] == '.' && strchr("xyz", path[length - 1]) ? length - 1
                                                                                    : 0;
}

/* A line that writes a whole vector has one case, which speaks for each component. */
static void reach_other_components(rtk_study *study, rtk_case *one, size_t field) {
    const char *path = rtk_study_field(study, field)->path;
    size_t length = vector_length(path);
    if (!length || !vector_length(rtk_study_field(study, one->field)->path) ||
        rtk_line_names_field(study, one->site, one->field))
        return;
    for (const char *axis = "xyz"; *axis; axis++) {
        rtk_clause name = rtk_clause_of("%.*s%c", (int)length, path, *axis);
        size_t other =
            rtk_map_get(&study->catalog.field_by_id, rtk_hash_bytes(name.text, strlen(name.text)));
        if (other != RTK_NOT_FOUND)
            rtk_case_add_reach(study, one, other);
    }
}

static void note_moved(holding *h, const rtk_take *a, const rtk_take *b) {
    rtk_study *study = h->study;
    rtk_case *one = h->one;
    RTK_EACH_FIELD(field, a) {
        size_t row = rtk_row_of_parting(a, b, field);
        if (!row || field == one->field)
            continue;
        rtk_value value = rtk_take_value(a, field, row);
        bool drawn = rtk_is_drawn(rtk_study_field(study, field));
        bool may_be_meter = one->form == RTK_FORM_COUNT && reads_like_meter(study, value.number);
        bool meter = rtk_is_meter(study, field, !h->is_drawn || may_be_meter);
        h->meter = meter && !drawn ? (rtk_nudge){field, value} : h->meter;
        h->on_meters |= meter;
        h->on_others |= !meter && !drawn && value.kind != RTK_TEXT;
        if (!rtk_case_reaches(one, rtk_family(study, field)))
            reach_other_components(study, one, field);
        rtk_case_add_reach(study, one, field);
    }
}

/* The hold moves the picture further than the gap does. The first look that shows anything gives
 * the scale, since later ones show what came of it too. Negative if nothing moved. */
static double pixels_of_gap(const holding *h, const rtk_take *plain, const rtk_take *held) {
    rtk_parting gap = h->gap;
    size_t field = h->one->field;
    double most = -1;
    for (size_t row = 1; row < plain->times.count; row++) {
        if (row >= held->times.count)
            return held->ending == RTK_QUIT && row > 1 ? RTK_VISIBLE_PIXELS : most;
        difference found = difference_in_row(h->study, plain, held, row);
        if (found.swapped && found.pixels < RTK_VISIBLE_PIXELS)
            return RTK_VISIBLE_PIXELS;
        double apart = fabs(rtk_take_number(plain, field, row) - rtk_take_number(held, field, row));
        bool by_size = gap.measure == RTK_COURSE || gap.measure == RTK_HEIGHT;
        double scale = by_size && apart > 0 ? gap.size / apart : fabs(gap.share);
        if (found.pixels > 0)
            most = fmax(most, found.pixels * fmin(1, scale));
        if (gap.measure == RTK_RHYTHM && found.pixels >= RTK_VISIBLE_PIXELS)
            return fmax(most, RTK_VISIBLE_PIXELS);
        if (by_size && found.pixels >= RTK_VISIBLE_PIXELS)
            break;
    }
    return most;
}

/* It moves one way between most of the looks, and by more than a tremor. */
static bool keeps_going(const rtk_take *take, size_t field) {
    size_t rises = 0, falls = 0;
    for (size_t row = 2; row < take->times.count; row++) {
        rises += rtk_step_at(take, field, row) > RTK_TREMOR / 4;
        falls += rtk_step_at(take, field, row) < -RTK_TREMOR / 4;
    }
    return 2 * RTK_MAX(rises, falls) >= rtk_take_last(take);
}

/* A gap that grows is tried at a far value too, since a field that is drawn nowhere may act once
 * it passes a limit. */
static bool shows_in_the_end(holding *h, const rtk_take *plain) {
    size_t field = h->one->field;
    rtk_value now = rtk_value_now(h->study, field);
    if (now.kind != RTK_NUMBER || rtk_is_size(h->study, field))
        return false;
    double way = copysign(1, rtk_take_number(plain, field, 1) - now.number);
    const double changes[] = {way * RTK_FAR_GAPS * fmax(1, h->gap.size), -now.number};
    for (size_t i = 0; i < RTK_COUNT(changes); i++) {
        const rtk_take *take = play_on(h, &(rtk_nudge){field, rtk_nudged(now, changes[i])}, 1);
        note_moved(h, plain, take);
        bool differs_off_screen = take->ending == plain->ending && take->calls != plain->calls;
        if (differs_off_screen || rtk_pictures_differ(h->study, plain, take))
            return true;
    }
    return false;
}

static bool grows_visible(rtk_parting gap, double pixels) {
    return pixels * (gap.lasting ? RTK_LASTING_SECONDS : 1) >= RTK_VISIBLE_PIXELS;
}

/* With nothing drawn, each unit of a field is taken for a pixel, and a whole one for a count. */
static rtk_visibility judge_by_size(const holding *h) {
    if (h->on_meters && !h->on_others)
        return RTK_ONLY_METERS;
    h->one->finding.evidence.pixels = h->gap.size;
    bool counts = h->gap.size == floor(h->gap.size) || h->gap.measure == RTK_RHYTHM;
    return counts || grows_visible(h->gap, h->gap.size) ? RTK_SEEN : RTK_UNSEEN;
}

rtk_visibility rtk_hold_field(rtk_study *study, rtk_case *one, rtk_value value, rtk_parting gap,
                              bool with_input) {
    if (!(gap.size >= RTK_DUST))
        return RTK_TOO_SMALL;
    holding h = {study, one, gap, .with_input = with_input};
    const rtk_take *plain = rtk_study_can(study, RTK_CAN_NUDGE) ? play_on(&h, NULL, 0) : NULL;
    bool may_be_meter =
        !study->drew || reads_like_meter(study, rtk_value_now(study, one->field).number);
    if (rtk_is_meter(study, one->field, may_be_meter))
        return RTK_ONLY_METERS;
    if (!plain)
        return judge_by_size(&h);
    h.gap.lasting &= keeps_going(plain, one->field);

    const rtk_take *held = play_on(&h, &(rtk_nudge){one->field, value}, 1);
    one->stays_put =
        !rtk_step_between(value, rtk_take_value(held, one->field, rtk_take_last(held)));
    double pixels = study->drew ? pixels_of_gap(&h, plain, held) : 0;
    /* A speed into a floor or a wall moves nothing, so it is tried some steps the other way. */
    if (pixels < 0 && one->proven && one->fault == RTK_PER_FRAME_STEP &&
        one->form == RTK_FORM_STEP && value.kind == RTK_NUMBER) {
        double now = rtk_value_now(study, one->field).number;
        rtk_nudge back = {one->field, rtk_number_value(now - RTK_JUMP * (value.number - now))};
        const rtk_take *turned = play_on(&h, &back, 1);
        if ((pixels = pixels_of_gap(&h, plain, turned)) >= 0)
            held = turned, value = back.value;
    }
    h.is_drawn = study->drew && pixels >= 0;
    note_moved(&h, plain, held);
    note_moved(&h, held, plain);
    if (!study->drew)
        return judge_by_size(&h);
    /* A meter may be drawn in any way, so only what changes with the meter held too counts. */
    const rtk_nudge both[] = {h.meter, {one->field, value}};
    if (pixels >= 0 && h.meter.value.kind == RTK_NUMBER)
        pixels = pixels_of_gap(&h, play_on(&h, both, 1), play_on(&h, both, 2));
    if (pixels < 0 && !h.gap.lasting && gap.size < RTK_LASTING_SECONDS * RTK_TREMOR)
        return RTK_TOO_SMALL;
    if (pixels < 0 && gap.measure == RTK_RHYTHM && held->calls != plain->calls) /* Off screen. */
        pixels = RTK_VISIBLE_PIXELS;
    if (pixels < 0 && h.gap.lasting && !h.on_meters && shows_in_the_end(&h, plain))
        pixels = RTK_VISIBLE_PIXELS;
    one->finding.evidence.pixels = fmax(0, pixels);
    if (pixels < 0)
        return h.on_meters ? RTK_ONLY_METERS : RTK_UNSEEN;
    return grows_visible(h.gap, pixels) ? RTK_SEEN : RTK_TOO_SMALL;
}

/* A file that has none of the game's functions is an engine's, whose own counts are no fault. */
static bool is_engines_line(const rtk_study *study, size_t site) {
    const rtk_mirror *mirror = &study->trunk.mirror;
    const char *name = rtk_catalog_site_name(&study->catalog, site), *colon = strrchr(name, ':');
    for (size_t i = 0; colon && i < mirror->functions.count; i++) {
        const char *own = rtk_catalog_site_name(&study->catalog, mirror->functions.items[i].site);
        if (strncmp(own, name, (size_t)(colon - name) + 1) == 0)
            return false;
    }
    return colon && mirror->functions.count;
}

void rtk_judge_sighting(rtk_study *study, rtk_case *one, rtk_visibility sight) {
    if (sight == RTK_ONLY_METERS)
        rtk_leave_out(study, one->field, "a frame-rate meter, or a part of one");
    if (sight == RTK_UNSEEN && one->proven && !is_engines_line(study, one->site)) {
        one->only_warns = true;
        rtk_case_explain(one, "%s",
                         study->drew
                             ? "Holding it still for a second changed nothing that is drawn."
                             : "The gap is under 2, and nothing is drawn to judge it by.");
    } else if (sight != RTK_SEEN) {
        one->finding.severity = RTK_HARMLESS;
    }
}
