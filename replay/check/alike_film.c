/* Chooses what a page shows of two versions. */
#include "replay/check/alike.h"
#include "replay/film/versions.h"

#include <stdio.h>

enum { FILM_BYTES = 3000000 }; /* As base64, that is under 5 MB. */
static const rtk_time BEFORE = RTK_SECOND / 2, AFTER = RTK_SECOND;

static const rtk_difference *first_of_a_thing(const rtk_differences *differences) {
    for (size_t i = 0; i < differences->count; i++) {
        const rtk_difference_side *sides = differences->items[i].sides;
        if (sides[RTK_OLD].maker[0] || sides[RTK_NEW].maker[0])
            return &differences->items[i];
    }
    return NULL;
}

static void focus_on(rtk_filmed_version *version, const rtk_difference *difference, int side,
                     bool by_fields) {
    const rtk_difference_side *own = &difference->sides[side];
    if (by_fields) {
        version->path = own->maker[0] ? own->maker : difference->sides[!side].maker;
    } else if (own->maker[0]) {
        version->site = own->maker;
        version->earlier = own->earlier;
        version->part = difference->part;
    }
}

/* Two versions that are alike are shown in the middle of their play. */
bool rtk_alike_illustrate(rtk_alike_result *result, rtk_error *err) {
    const rtk_difference *shown = first_of_a_thing(&result->differences);
    const rtk_run_spec *old = &result->specs[RTK_OLD];
    if (result->by_fields && !shown)
        return true;
    rtk_time at = shown           ? shown->at
                  : result->alike ? (old->subject->from + old->duration) / 2
                                  : result->differences.items[0].at;
    char label[sizeof shown->sides->what + 64] = "";
    rtk_version_film plan = {{{*old, .name = "old"}, {result->specs[RTK_NEW], .name = "new"}},
                             RTK_MAX(at - BEFORE, 0),
                             at + AFTER,
                             at,
                             label,
                             .bytes = FILM_BYTES};
    for (int side = RTK_OLD; shown && side <= RTK_NEW; side++)
        focus_on(&plan.versions[side], shown, side, result->by_fields);
    if (shown && result->by_fields)
        snprintf(label, sizeof label, "%.200s", plan.versions[RTK_NEW].path);
    else if (shown && shown->part)
        snprintf(label, sizeof label, "%s: %s", shown->sides[RTK_NEW].what, shown->measure);
    return rtk_film_versions(&plan, &result->footage, err);
}
