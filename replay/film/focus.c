/* What a film follows for a finding: a field to plot, and a drawing call to mark. */
#include "replay/film/film.h"

#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/probe/experiment.h"

#include <stdio.h>

enum { LOOKS_FOR_A_MARK = 4 };

static const rtk_take *play_nudged(rtk_trunk *trunk, rtk_time frame, size_t field,
                                   rtk_value value) {
    rtk_nudge nudge = {field, value};
    rtk_experiment experiment = {.hurried = true,
                                 .legs = {{.nudges = {&nudge, .count = 1},
                                           .length = RTK_MILLISECOND,
                                           .frames = 1,
                                           .detail = RTK_SEE_ALL}}};
    for (size_t look = 1; look < LOOKS_FOR_A_MARK; look++)
        experiment.legs[look] = (rtk_leg){.length = frame,
                                          .frames = look * look * look + 1,
                                          .detail = RTK_SEE_ALL,
                                          .look_every = RTK_LAST_FRAME_ONLY};
    return rtk_experiment_play(&experiment, trunk);
}

/* The call that a nudge to the field changes first, and most. */
static size_t call_moved_by(rtk_trunk *trunk, rtk_time frame, size_t field,
                            const rtk_evidence *evidence) {
    rtk_value now = rtk_values_get(&trunk->mirror.values, field);
    double gap = evidence->unit[0] ? 1 : evidence->value - evidence->reference;
    const rtk_take *plain = play_nudged(trunk, frame, field, (rtk_value){0});
    const rtk_take *nudged =
        play_nudged(trunk, frame, field, rtk_nudged(now, isfinite(gap) ? gap : 1));
    size_t call = RTK_NOT_FOUND;
    for (size_t row = 1; call == RTK_NOT_FOUND && row < nudged->times.count; row++) {
        double widest = 1e-3;
        for (size_t i = 0; i < plain->fields.count; i++) {
            size_t drawn = plain->fields.items[i];
            const rtk_known_field *known = &trunk->mirror.catalog->fields.items[drawn];
            double pixels = rtk_pixels_between(known, rtk_take_value(plain, drawn, row),
                                               rtk_take_value(nudged, drawn, row));
            if (rtk_is_drawn(known) && pixels >= widest) {
                widest = pixels;
                call = drawn - (size_t)known->part;
            }
        }
    }
    return call;
}

/* The widest gap between the takes in one number, at equal times; or -1 if it is never one. */
static double widest_gap(const rtk_take *const takes[2], size_t field) {
    double widest = -1;
    for (size_t row = 1, own = 1; row < takes[1]->times.count; row++) {
        while (own < rtk_take_last(takes[0]) &&
               takes[0]->times.items[own + 1] <= takes[1]->times.items[row] + 1e-6)
            own++;
        widest = fmax(widest, fabs(rtk_take_number(takes[0], field, own) -
                                   rtk_take_number(takes[1], field, row)));
    }
    return widest;
}

/* Of all the numbers that the line draws with, the one that parts most. */
static rtk_focus focus_on_line(const rtk_catalog *catalog, const rtk_take *const takes[2],
                               const rtk_cause *cause) {
    char line[sizeof cause->file + 16];
    snprintf(line, sizeof line, "%s:%d", cause->file, cause->line);
    rtk_focus focus = {RTK_NOT_FOUND, RTK_NOT_FOUND};
    double widest = -1;
    for (size_t i = 0; i < takes[0]->fields.count; i++) {
        size_t field = takes[0]->fields.items[i];
        const rtk_known_field *known = &catalog->fields.items[field];
        if (known->part < RTK_CALL_LEFT || known->site == RTK_NO_SITE ||
            !rtk_ends_with(line, rtk_catalog_site_name(catalog, known->site)))
            continue;
        double gap = widest_gap(takes, field);
        if (gap > widest) {
            widest = gap;
            focus = (rtk_focus){field, field - (size_t)known->part};
        }
    }
    return focus;
}

rtk_focus rtk_focus_on(const rtk_finding *finding, const rtk_take *const takes[2], rtk_trunk *trunk,
                       rtk_time frame) {
    rtk_catalog *catalog = trunk->mirror.catalog;
    const char *path = finding->cause.path;
    size_t field =
        *path ? rtk_catalog_variable(catalog, (rtk_words){path, strlen(path)}) : RTK_NOT_FOUND;
    return field == RTK_NOT_FOUND
               ? focus_on_line(catalog, takes, &finding->cause)
               : (rtk_focus){field, call_moved_by(trunk, frame, field, &finding->evidence)};
}
