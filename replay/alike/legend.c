#include "replay/alike/legend.h"

#include "replay/alike/limits.h"
#include "replay/golden/field_names.h"
#include "sim/base/hash.h"

#include <stdlib.h>

typedef struct pairing {
    const rtk_mark_tape *const *tapes;
    double rate;
    rtk_legend *legends;
    rtk_map by_path[RTK_VERSIONS], families[RTK_VERSIONS];
    rtk_text family;
} pairing;

static uint64_t family_of(pairing *p, const rtk_maker *field) {
    rtk_write_family(&p->family, field->name);
    return rtk_hash_string(rtk_text_string(&p->family));
}

static bool index_fields(pairing *p, int side) {
    bool ok = true;
    for (size_t i = 0; ok && i < p->tapes[side]->makers.count; i++) {
        const rtk_maker *field = &p->tapes[side]->makers.items[i];
        ok = rtk_map_put(&p->by_path[side], rtk_hash_string(field->name), i) &&
             rtk_map_put(&p->families[side], family_of(p, field), i);
    }
    return ok;
}

static const rtk_maker *namesake_in(const pairing *p, int side, const rtk_maker *field) {
    size_t index = rtk_map_get(&p->by_path[side], rtk_hash_string(field->name));
    return index == RTK_NOT_FOUND ? NULL : &p->tapes[side]->makers.items[index];
}

/* A further member of a known family, such as bullets[10], is a change in play and no new field. */
static bool has_family_in(pairing *p, int side, const rtk_maker *field) {
    return rtk_map_get(&p->families[side], family_of(p, field)) != RTK_NOT_FOUND;
}

/* A constant shows only in what it moves, unless it is view. */
static bool shows(const rtk_maker *field) {
    return field && (field->changes || field->is_view);
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= RTK_ERROR_SHARE * fmax(fabs(a), fabs(b));
}

/* Its values add up to the way that another field went. */
static bool is_speed(const pairing *p, const rtk_maker *field) {
    const rtk_mark_tape *old = p->tapes[RTK_OLD];
    for (size_t i = 0; i < old->makers.count; i++) {
        const rtk_maker *other = &old->makers.items[i];
        if (other != field && other->travel > 0 &&
            (is_near(other->travel, field->area) || is_near(other->travel, field->area / p->rate) ||
             is_near(other->travel, field->area / p->rate * 1000)))
            return true;
    }
    return false;
}

/* Only a speed may change its unit between frames, seconds and milliseconds. In a position or a
 * timer, such a factor cannot be told from a missing dt. */
static double scale_between(const pairing *p, const rtk_maker *old, const rtk_maker *now) {
    const double units[] = {1, p->rate, p->rate / 1000};
    for (size_t from = 0; now->area > 0 && !old->is_view && from < RTK_COUNT(units); from++) {
        for (size_t to = 0; to < RTK_COUNT(units); to++) {
            double scale = units[to] / units[from];
            if (from != to && !is_near(scale, 1) && is_near(old->area, now->area * scale) &&
                is_speed(p, old))
                return scale;
        }
    }
    return 1;
}

/* A unit counts as a pixel, but a share or a count of lives is seen more finely. */
static double slack_of(const pairing *p, const rtk_maker *field) {
    double range = field->most - field->least;
    const rtk_tolerance *given =
        rtk_config_tolerance(&p->tapes[RTK_NEW]->subject->config, field->name);
    if (given)
        return given->percent ? given->amount / 100 * range : given->amount;
    return fmax(RTK_DUST, fmin(RTK_VISIBLE_PIXELS, RTK_WARNING_SHARE * range));
}

/* Either may be NULL. */
static bool add_pair(pairing *p, const rtk_maker *old, const rtk_maker *now) {
    const rtk_maker *fields[] = {old, now}, *first = old ? old : now;
    rtk_legend_entry entry = {rtk_hash_string(first->name), 1, slack_of(p, first)};
    for (int side = RTK_OLD; side <= RTK_NEW && isfinite(entry.slack); side++) {
        rtk_legend *legend = &p->legends[side];
        entry.scale = side == RTK_NEW && old && now ? scale_between(p, old, now) : 1;
        /* A perturbed play may have the field, though this one has not. */
        const char *path = (fields[side] ? fields[side] : first)->name;
        if (!rtk_map_put(&legend->by_path, rtk_hash_string(path), legend->entries.count) ||
            !RTK_PUSH(&legend->entries, entry))
            return false;
    }
    return true;
}

static double unlikeness(const pairing *p, const rtk_maker *old, const rtk_maker *now) {
    double scale = scale_between(p, old, now), frames = (double)p->tapes[RTK_OLD]->frames;
    return fabs(old->least - now->least * scale) + fabs(old->most - now->most * scale) +
           fabs(old->travel - now->travel * scale) + fabs(old->area - now->area * scale) / frames;
}

/* The new field that is most like it. Whether they are alike is for the judge to say. */
static const rtk_maker *find_renamed(pairing *p, const rtk_maker *old) {
    const rtk_maker *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; least > 0 && i < p->tapes[RTK_NEW]->makers.count; i++) {
        const rtk_maker *now = &p->tapes[RTK_NEW]->makers.items[i];
        if (now->changes != old->changes || rtk_legend_find(&p->legends[RTK_NEW], now->name) ||
            has_family_in(p, RTK_OLD, now))
            continue;
        double distance = unlikeness(p, old, now);
        best = distance < least ? now : best;
        least = fmin(least, distance);
    }
    return best;
}

bool rtk_legends_make(const rtk_mark_tape *const tapes[RTK_VERSIONS], double rate,
                      rtk_legend legends[RTK_VERSIONS]) {
    pairing p = {tapes, rate, .legends = legends};
    bool ok = index_fields(&p, RTK_OLD) && index_fields(&p, RTK_NEW);
    for (size_t i = 0; ok && i < tapes[RTK_OLD]->makers.count; i++) {
        const rtk_maker *old = &tapes[RTK_OLD]->makers.items[i],
                        *now = namesake_in(&p, RTK_NEW, old);
        if (shows(old) || shows(now))
            ok = add_pair(&p, old,
                          now || has_family_in(&p, RTK_NEW, old) ? now : find_renamed(&p, old));
    }
    for (size_t i = 0; ok && i < tapes[RTK_NEW]->makers.count; i++) {
        const rtk_maker *now = &tapes[RTK_NEW]->makers.items[i];
        if (shows(now) && !namesake_in(&p, RTK_OLD, now) && has_family_in(&p, RTK_OLD, now))
            ok = add_pair(&p, NULL, now);
    }
    ok &= !p.family.failed;
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        rtk_map_free(&p.by_path[side]);
        rtk_map_free(&p.families[side]);
    }
    rtk_text_free(&p.family);
    return ok;
}

const rtk_legend_entry *rtk_legend_find(const rtk_legend *legend, const char *path) {
    size_t index = rtk_map_get(&legend->by_path, rtk_hash_string(path));
    return index < legend->entries.count ? &legend->entries.items[index] : NULL;
}

void rtk_legend_free(rtk_legend *legend) {
    free(legend->entries.items);
    rtk_map_free(&legend->by_path);
}
