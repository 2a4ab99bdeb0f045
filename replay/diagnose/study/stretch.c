/* Does a second come out the same? It is played under the reference and other pacings, and whatever
 * differs, in the variables or in the picture, is a suspect. */
#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/study/gaps.h"

#include <stdlib.h>

enum { TRIES_OF_A_FAMILY = 2, TRIES_OF_A_LEAP = 2 };
/* The usual rates have a frame that ends at each sixth of a second, or else at each quarter. A
 * named pacing may have neither, so then the reference is looked at more often. */
static const rtk_time SIXTH = RTK_SECOND / 6, QUARTER = RTK_SECOND / 4, TWELFTH = RTK_SECOND / 12;
static const rtk_time BESIDE_NAMED = RTK_SECOND / 30;
static const rtk_time SHORT_PLAY = 10 * RTK_SECOND;

/* The worst field of each family. */
typedef struct suspect_list {
    rtk_suspect_fields fields;
    rtk_map by_family;
} suspect_list;

typedef struct stretch {
    rtk_study *study;
    const rtk_take *reference;
    suspect_list variables, drawn, leaps;
    rtk_leftovers left;
} stretch;

static const rtk_take *play(rtk_study *study, const rtk_cadence *cadence, rtk_time span,
                            rtk_time look_every) {
    return RTK_PLAY(study, .legs = {{.seed = 1,
                                     .due_input = true,
                                     .cadence = cadence,
                                     .span = span,
                                     .detail = cadence->hitch && cadence != rtk_reference(study)
                                                   ? RTK_SEE_FIELDS
                                                   : RTK_SEE_ALL,
                                     .look_every = look_every}});
}

/* A pacing that can convict comes first, and then the wider gap. */
static double weight_of(const rtk_suspect_field *suspect) {
    return suspect->share + suspect->cadence->convicts;
}

static void add_suspect(rtk_study *study, suspect_list *list, rtk_suspect_field added) {
    uint64_t family = rtk_study_field(study, added.field)->family;
    size_t known = rtk_map_get(&list->by_family, family);
    if (known == RTK_NOT_FOUND)
        rtk_study_check(study, rtk_map_put(&list->by_family, family, list->fields.count) &&
                                   RTK_PUSH(&list->fields, added));
    if (known >= list->fields.count)
        return;
    rtk_suspect_field *worst = &list->fields.items[known];
    added.cadences = worst->cadences |= added.cadences;
    if (weight_of(&added) > weight_of(worst))
        *worst = added;
}

static void compare_field(stretch *s, const rtk_cadence *cadence, const rtk_take *take,
                          size_t field) {
    rtk_study *study = s->study;
    const rtk_known_field *known = rtk_study_field(study, field);
    bool drawn = rtk_is_drawn(known);
    if (drawn ? cadence->hitch : !rtk_exists(study, field))
        return;
    rtk_track reference, other;
    rtk_track_field(&reference, &study->catalog, s->reference, field);
    rtk_track_field(&other, &study->catalog, take, field);
    rtk_parting gap = rtk_part_roughly(&reference, &other, cadence->hitch);
    double pixels = rtk_pixels_between(known, rtk_number_value(0), rtk_number_value(gap.size));
    if (gap.share < RTK_SUSPECT_SHARE ||
        (drawn && !other.discrete && pixels < RTK_VISIBLE_PIXELS) ||
        rtk_is_meter(study, field, false))
        return;
    double speed = other.discrete ? NAN : 0;
    if (!other.discrete && other.count > 1 && rtk_track_step(&other, 1))
        speed = rtk_track_step(&other, 1) / (rtk_track_at(&reference, other.times[1]) -
                                             rtk_track_at(&reference, other.times[0]));
    add_suspect(study,
                drawn            ? &s->drawn
                : cadence->hitch ? &s->leaps
                                 : &s->variables,
                (rtk_suspect_field){field, cadence, gap.share, speed,
                                    UINT64_C(1) << (cadence - study->cadences.items) % 64});
}

static void compare_takes(stretch *s, const rtk_cadence *cadence, const rtk_take *take) {
    for (size_t i = 0; i < take->fields.count; i++)
        compare_field(s, cadence, take, take->fields.items[i]);
    RTK_EACH_FIELD(field, s->reference) {
        if (!rtk_take_changed(take, field))
            compare_field(s, cadence, take, field);
    }
}

static int by_weight(const void *a, const void *b) {
    const rtk_suspect_field *first = a, *second = b;
    int order = RTK_ORDER(weight_of(second), weight_of(first));
    return order ? order : RTK_ORDER(first->field, second->field);
}

/* A restatement of the frame is excused only while it stays within a factor of two, since a
 * speed that is one frame's gravity at rest is a real speed in a jump. */
static bool only_restates(const stretch *s, size_t field) {
    rtk_track track;
    rtk_track_read(&track, s->reference, field);
    rtk_range range = rtk_track_range(&track, rtk_seconds(TWELFTH), INFINITY);
    return rtk_has_trait(s->study, field, RTK_RESTATES) &&
           (!rtk_study_can(s->study, RTK_CAN_NUDGE) ||
            range.high - range.low <= fmin(fabs(range.low), fabs(range.high)));
}

/* Keeps those that are worth more frames. Returns whether any has not been cleared often enough. */
static bool sift_variables(stretch *s, bool fresh) {
    rtk_study *study = s->study;
    rtk_suspect_fields *all = &s->variables.fields;
    RTK_SORT(all, by_weight);
    size_t kept = 0;
    bool has_news = false;
    for (size_t i = 0; i < all->count; i++) {
        size_t field = all->items[i].field;
        const rtk_case *known = rtk_case_about(study, field);
        if (only_restates(s, field))
            continue;
        s->left.variables_differ = true;
        bool is_symptom = rtk_case_reaching(study, field) != NULL;
        s->left.tainted |= known || is_symptom;
        if (known)
            rtk_followed_add(&s->left.faulty, field);
        if (known && known->finding.severity == RTK_ERROR)
            continue;
        has_news |= rtk_may_try(study, RTK_TRY_GAP, rtk_family(study, field),
                                is_symptom ? 1 : TRIES_OF_A_FAMILY) ||
                    (fresh && !known && !is_symptom);
        all->items[kept++] = all->items[i];
    }
    all->count = kept;
    return has_news;
}

static void examine_leaps(stretch *s) {
    rtk_study *study = s->study;
    rtk_suspect_fields *all = &s->leaps.fields;
    RTK_SORT(all, by_weight);
    rtk_followed followed = {0};
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        rtk_suspect_field one = all->items[i];
        if (!rtk_has_trait(study, one.field, RTK_RESTATES) &&
            !rtk_case_reaching(study, one.field) && !rtk_is_size(study, one.field) &&
            !rtk_has_trait(study, one.field, RTK_KEEPS_TIME) &&
            rtk_value_now(study, one.field).kind == RTK_NUMBER &&
            (one.cadence->convicts ||
             rtk_may_try(study, RTK_TRY_LEAP, rtk_family(study, one.field), TRIES_OF_A_LEAP)) &&
            rtk_followed_add(&followed, one.field))
            all->items[kept++] = one;
    }
    for (size_t i = 0; i < kept && rtk_may_examine(study, 1); i++)
        rtk_examine_leap((rtk_sample_plan){study, all->items[i].cadence, all->items[i].field,
                                           .followed = &followed});
}

/* To save frames, the default pacings take turns. Each stretch has the first, and the second or one
 * of the later ones; a long frame comes in every third. A short play's first stretch has all. */
static bool has_turn(const rtk_study *study, size_t index) {
    const rtk_cadences *all = &study->cadences;
    const rtk_cadence *cadence = &all->items[index];
    if (all->named || !cadence->differs || (cadence->hitch && cadence->run != RTK_LONG_FRAME_RUN))
        return all->named && cadence->differs;
    size_t turn = study->stretches * study->lanes + study->lane,
           steady = study->question->count - 1;
    const rtk_run_spec *spec = &study->trunk.spec;
    if (index == 1 || (!turn && spec->duration - spec->subject->from < SHORT_PLAY))
        return true;
    if (cadence->run == RTK_LONG_FRAME_RUN)
        return turn % 3 == index - study->question->count;
    return index == (turn > 2 && turn < steady ? turn : 2);
}

/* What is made in the first frame is in the picture from the start, but cannot be followed yet. */
static bool has_newborn(const rtk_study *study, const rtk_take *take) {
    RTK_EACH_FIELD(field, take) {
        if (!rtk_is_drawn(rtk_study_field(study, field)) && !rtk_exists(study, field) &&
            rtk_take_value(take, field, 1).kind == RTK_NUMBER && rtk_step_at(take, field, 2) != 0)
            return true;
    }
    return false;
}

/* A picture that changes shows that the game was played, though no variable did. */
static void note_play(rtk_study *study, const rtk_take *reference) {
    rtk_lane_result *result = study->result;
    size_t last = rtk_take_last(reference);
    result->asked++;
    result->answered += last > 1 && (reference->ending <= RTK_QUIT ||
                                     rtk_take_length(reference) > RTK_ANSWERING_SECONDS);
    for (size_t row = 1; row <= last; row += RTK_MAX(last - 1, 1)) {
        uint64_t picture = rtk_digest_picture(&study->catalog, reference, row);
        result->diagnosis.moved |= study->picture && picture != study->picture;
        study->picture = picture;
    }
}

void rtk_ask_stretch(rtk_study *study, bool fresh) {
    const rtk_cadences *all = &study->cadences;
    rtk_time span = RTK_SECOND;
    for (size_t i = 1; i < all->count; i++)
        span = RTK_MAX(span, has_turn(study, i) && all->named ? all->items[i].span : 0);
    stretch s = {
        study, play(study, all->items, span + 2 * all->frame, all->named ? BESIDE_NAMED : TWELFTH),
        .left = {0}};
    s.left.first_look = s.reference;
    note_play(study, s.reference);
    for (size_t i = 1; i < all->count && rtk_take_last(s.reference); i++) {
        const rtk_cadence *cadence = &all->items[i];
        if (!has_turn(study, i))
            continue;
        bool by_quarters =
            SIXTH % cadence->longest && QUARTER % cadence->longest == 0 && !all->named;
        const rtk_take *take = play(study, cadence, cadence->span, by_quarters ? QUARTER : SIXTH);
        rtk_examine_breakdown(study, cadence, take, s.reference);
        compare_takes(&s, cadence, take);
    }
    study->stretches++;
    const rtk_input_event *due;
    s.left.has_newborn = has_newborn(study, s.reference);
    study->picture_waits = !study->trunk.frame && s.left.has_newborn && s.drawn.fields.count;
    /* What a press has just made may be at fault, and a later moment will tell. */
    s.left.tainted = s.left.has_newborn && rtk_trunk_due(&study->trunk, &due);
    bool has_news = sift_variables(&s, fresh);
    for (size_t i = 0; i < s.drawn.fields.count; i++)
        s.left.tainted |= rtk_case_reaching(study, s.drawn.fields.items[i].field) != NULL;
    if (has_news && rtk_may_examine(study, s.variables.fields.count))
        rtk_examine_variables(study, &s.variables.fields, &s.left);
    else
        s.left.tainted |= s.variables.fields.count > 0;
    RTK_SORT(&s.drawn.fields, by_weight);
    rtk_examine_drawing(study, &s.drawn.fields, &s.left);
    examine_leaps(&s);
    suspect_list *const lists[] = {&s.variables, &s.drawn, &s.leaps};
    for (size_t i = 0; i < RTK_COUNT(lists); i++) {
        free(lists[i]->fields.items);
        rtk_map_free(&lists[i]->by_family);
    }
}
