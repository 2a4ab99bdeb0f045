#include "replay/film/film.h"

#include "replay/diagnose/judge/picture.h"
#include "replay/diagnose/probe/experiment.h"
#include "replay/film/shots.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHOTS = 30, FEWER_SHOTS = 15, MOST_WITH_ALL_SHOTS = 4, LOOKS_FOR_A_MARK = 4 };

typedef struct crew {
    rtk_game_question question;
    const rtk_diagnosis *diagnosis;
    rtk_footage *footage;
    size_t films, bytes; /* In all. */
    rtk_catalog catalog;
    rtk_trunk trunk;
    rtk_cadences cadences;
} crew;

static void check(crew *c, bool ok) {
    if (!ok)
        c->catalog.failed = true;
}

static const rtk_finding *finding_of(const crew *c, const rtk_scene *scene) {
    return &c->diagnosis->findings.items[scene->finding];
}

/* A step is measured with the keys as they are, and all else with the input that is due. */
static bool takes_input(const rtk_finding *finding) {
    return !rtk_finding_is(finding, RTK_PER_FRAME_STEP) && !rtk_finding_is(finding, RTK_DT_TWICE);
}

static bool share_film(const rtk_finding *a, const rtk_finding *b) {
    return a->evidence.from == b->evidence.from && a->evidence.run == b->evidence.run &&
           a->evidence.longest == b->evidence.longest && takes_input(a) == takes_input(b);
}

/* A pause is no matter of two rates. */
static void choose_scenes(crew *c) {
    const rtk_findings *findings = &c->diagnosis->findings;
    rtk_footage *footage = c->footage;
    for (size_t i = 0; i < findings->count && footage->scenes.count < RTK_MOST_FILMED; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (!finding->evidence.run || rtk_finding_is(finding, RTK_IGNORES_PAUSE))
            continue;
        rtk_scene scene = {i, .film = footage->films.count};
        for (size_t n = 0; n < footage->scenes.count; n++) {
            const rtk_scene *other = &footage->scenes.items[n];
            scene.film = share_film(finding, finding_of(c, other)) ? other->film : scene.film;
        }
        check(c, (scene.film < footage->films.count ||
                  RTK_PUSH(&footage->films, (rtk_film){.from = finding->evidence.from})) &&
                     RTK_PUSH(&footage->scenes, scene));
    }
}

static const rtk_cadence *cadence_of(const crew *c, const rtk_evidence *evidence) {
    size_t index = RTK_MIN(evidence->run, c->question.count);
    while (index >= c->question.count && index + 1 < c->cadences.count &&
           c->cadences.items[index].longest < evidence->longest)
        index++;
    return &c->cadences.items[index];
}

static const rtk_take *play_nudged(crew *c, size_t field, rtk_value value) {
    rtk_nudge nudge = {field, value};
    rtk_experiment experiment = {.hurried = true,
                                 .legs = {{.nudges = &nudge,
                                           .nudge_count = 1,
                                           .length = RTK_MILLISECOND,
                                           .frames = 1,
                                           .detail = RTK_SEE_ALL}}};
    for (size_t look = 1; look < LOOKS_FOR_A_MARK; look++)
        experiment.legs[look] = (rtk_leg){.length = c->cadences.frame,
                                          .frames = look * look * look + 1,
                                          .detail = RTK_SEE_ALL,
                                          .look_every = RTK_LAST_FRAME_ONLY};
    return rtk_experiment_play(&experiment, &c->trunk);
}

/* The call that a nudge to the field changes first, and most. */
static size_t call_moved_by(crew *c, size_t field, const rtk_evidence *evidence) {
    rtk_value now = rtk_values_get(&c->trunk.mirror.values, field);
    double gap = evidence->unit[0] ? 1 : evidence->value - evidence->reference;
    const rtk_take *plain = play_nudged(c, field, (rtk_value){0});
    const rtk_take *nudged = play_nudged(c, field, rtk_nudged(now, isfinite(gap) ? gap : 1));
    size_t call = RTK_NOT_FOUND;
    for (size_t row = 1; call == RTK_NOT_FOUND && row < nudged->times.count; row++) {
        double widest = 1e-3;
        for (size_t i = 0; i < plain->fields.count; i++) {
            size_t drawn = plain->fields.items[i];
            const rtk_known_field *known = &c->catalog.fields.items[drawn];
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

static size_t call_at_line(const crew *c, const rtk_take *take, const rtk_cause *cause) {
    char line[sizeof cause->file + 16];
    snprintf(line, sizeof line, "%s:%d", cause->file, cause->line);
    for (size_t i = 0; i < take->fields.count; i++) {
        const rtk_known_field *known = &c->catalog.fields.items[take->fields.items[i]];
        if (known->part == RTK_CALL_WHAT && known->site != RTK_NO_SITE &&
            rtk_ends_with(line, rtk_catalog_site_name(&c->catalog, known->site)))
            return take->fields.items[i];
    }
    return RTK_NOT_FOUND;
}

static void follow_finding(crew *c, rtk_scene *scene, const rtk_take *const takes[RTK_SIDES]) {
    const rtk_finding *finding = finding_of(c, scene);
    const char *path = finding->cause.path;
    size_t field =
        *path ? rtk_catalog_variable(&c->catalog, (rtk_words){path, strlen(path)}) : RTK_NOT_FOUND;
    size_t call = field == RTK_NOT_FOUND ? call_at_line(c, takes[0], &finding->cause)
                                         : call_moved_by(c, field, &finding->evidence);
    for (size_t side = 0; side < RTK_SIDES; side++) {
        for (size_t row = 1; row < takes[side]->times.count; row++) {
            rtk_glimpse glimpse = {rtk_take_number(takes[side], field, row), {.width = NAN}};
            if (call != RTK_NOT_FOUND)
                glimpse.outline = rtk_outline_of(takes[side], call, row);
            check(c, RTK_PUSH(&scene->glimpses[side], glimpse));
        }
    }
}

static void shoot(crew *c, size_t index) {
    rtk_film *film = &c->footage->films.items[index];
    rtk_scene *scene = c->footage->scenes.items, *end = scene + c->footage->scenes.count;
    while (scene->film != index)
        scene++;
    const rtk_finding *finding = finding_of(c, scene);
    rtk_cadences_move(&c->cadences, c->trunk.now);
    const rtk_cadence *sides[] = {c->cadences.items, cadence_of(c, &finding->evidence)};
    const rtk_take *takes[RTK_SIDES];
    rtk_time span = sides[1]->span;
    for (size_t side = 0; side < RTK_SIDES; side++) {
        rtk_leg leg = {.seed = takes_input(finding),
                       .due_input = takes_input(finding),
                       .cadence = sides[side],
                       .span = span,
                       .detail = RTK_SEE_ALL,
                       .look_every = span / (c->films > MOST_WITH_ALL_SHOTS ? FEWER_SHOTS : SHOTS)};
        takes[side] = rtk_experiment_play(&(rtk_experiment){.legs = {leg}}, &c->trunk);
        memcpy(film->names[side], sides[side]->name, sizeof film->names[side]);
    }
    if (!rtk_take_last(takes[0]) || !rtk_take_last(takes[1]))
        return;
    check(c, rtk_film_develop(film, &c->catalog, takes, c->bytes / c->films));
    for (; scene < end; scene++) {
        if (scene->film == index)
            follow_finding(c, scene, takes);
    }
}

/* An adapter numbers a list's objects as it meets them, so it is asked when the study asked it. */
static void roll(crew *c) {
    rtk_trunk *trunk = &c->trunk;
    size_t left = c->films, asked = 0;
    rtk_time before = -1;
    do {
        bool is_due = asked < c->diagnosis->asked_after.count &&
                      c->diagnosis->asked_after.items[asked] == trunk->frame;
        asked += is_due;
        if (is_due)
            rtk_trunk_report(trunk);
        for (size_t i = 0; i < c->films; i++) {
            rtk_time from = c->footage->films.items[i].from;
            if (from > before && from <= trunk->now) {
                rtk_trunk_report(trunk);
                shoot(c, i);
                left--;
            }
        }
        before = trunk->now;
        trunk->mirror.changed.count = 0;
        rtk_progress(trunk->spec.subject->listener, "filming", 1 - (double)left / (double)c->films);
    } while (left && !c->catalog.failed && rtk_trunk_advance(trunk));
    rtk_progress(trunk->spec.subject->listener, NULL, 1);
}

bool rtk_film_findings(const rtk_game_question *question, const rtk_diagnosis *diagnosis,
                       size_t bytes, rtk_footage *footage, rtk_error *err) {
    crew c = {*question, diagnosis, footage, .bytes = bytes,
              .catalog = {.config = &question->reference.subject->config}};
    choose_scenes(&c);
    c.films = footage->films.count;
    check(&c, rtk_cadences_create(&c.cadences, question->pacings, question->count, false));
    if (c.films && !c.catalog.failed) {
        rtk_trunk_open(&c.trunk, &question->reference, &c.catalog, "option pixels on\n");
        roll(&c);
        rtk_trunk_close(&c.trunk);
    }
    bool ok = !c.catalog.failed;
    free(c.cadences.items);
    rtk_catalog_free(&c.catalog);
    return ok || rtk_fail_memory(err);
}

void rtk_footage_free(rtk_footage *footage) {
    for (size_t side = 0; side < RTK_SIDES; side++) {
        for (size_t i = 0; i < footage->films.count; i++) {
            rtk_film *film = &footage->films.items[i];
            for (size_t n = 0; n < film->shots[side].count; n++)
                free(film->shots[side].items[n].outlines.items);
            free(film->shots[side].items);
            rtk_text_free(&film->pixels);
        }
        for (size_t i = 0; i < footage->scenes.count; i++)
            free(footage->scenes.items[i].glimpses[side].items);
    }
    free(footage->films.items);
    free(footage->scenes.items);
    *footage = (rtk_footage){0};
}
