#include "replay/film/film.h"

#include "replay/diagnose/probe/experiment.h"

#include <stdio.h>
#include <stdlib.h>

/* A film always has the reference and the pacings that its findings were measured under. These
 * bound the other pacings, since each shot takes time to draw and room on the page. */
enum { MOST_REELS = 12, MOST_SHOTS = 1200 };
/* A reel's share of the bytes. In the first film it counts twice. */
enum { NEEDED_WEIGHT = 3, OTHER_WEIGHT = 2 };

static const rtk_time BEFORE_HITCH = RTK_SECOND / 4;

/* The reels that a film is to have: cadences, by index. The needed ones come first. */
typedef struct plan {
    const rtk_finding *finding; /* The first. */
    size_t cadences[MOST_REELS], count, needed;
} plan;

typedef struct crew {
    const rtk_game_question *question;
    const rtk_diagnosis *diagnosis;
    rtk_footage *footage;
    plan plans[RTK_MOST_FILMED];
    rtk_focus focuses[RTK_MOST_FILMED]; /* One for each scene. */
    size_t shots;                       /* Planned. */
    size_t bytes, weight;               /* Left, for the reels that are still to come. */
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

static bool is_of_pause(const rtk_finding *finding) {
    return rtk_finding_is(finding, RTK_IGNORES_PAUSE);
}

static bool share_film(const rtk_finding *a, const rtk_finding *b) {
    return a->evidence.from == b->evidence.from && takes_input(a) == takes_input(b) &&
           is_of_pause(a) == is_of_pause(b);
}

/* ---- Planning ---- */

static size_t weight_of(const crew *c, const plan *film, size_t reel) {
    return (size_t)(reel < film->needed ? NEEDED_WEIGHT : OTHER_WEIGHT) *
           (film == c->plans ? 2 : 1);
}

/* Returns the reel's place in the plan, which may have it already. */
static size_t plan_reel(crew *c, plan *film, size_t cadence) {
    size_t reel = 0;
    while (reel < film->count && film->cadences[reel] != cadence)
        reel++;
    if (reel == film->count) {
        film->cadences[film->count++] = cadence;
        c->shots += (size_t)fmin(c->cadences.items[cadence].rate, RTK_MOST_SHOTS_A_SECOND);
    }
    return reel;
}

static size_t cadence_of(const crew *c, const rtk_evidence *evidence) {
    size_t index = RTK_MIN(evidence->run, c->question->count);
    while (index >= c->question->count && index + 1 < c->cadences.count &&
           c->cadences.items[index].longest < evidence->longest)
        index++;
    return index;
}

static void plan_scene(crew *c, size_t index) {
    const rtk_finding *finding = &c->diagnosis->findings.items[index];
    rtk_footage *footage = c->footage;
    rtk_scene scene = {.finding = index};
    while (scene.film < footage->films.count && !share_film(finding, c->plans[scene.film].finding))
        scene.film++;
    plan *film = &c->plans[scene.film];
    if (!film->finding) {
        film->finding = finding;
        plan_reel(c, film, 0);
        check(c, RTK_PUSH(&footage->films, (rtk_film){.from = finding->evidence.from}));
    }
    /* A pause's two reels differ in its length, and have the same frames. */
    if (is_of_pause(finding))
        film->count = 2;
    scene.reel = is_of_pause(finding) ? 1 : plan_reel(c, film, cadence_of(c, &finding->evidence));
    film->needed = film->count;
    check(c, RTK_PUSH(&footage->scenes, scene));
}

static void plan_other_runs(crew *c, bool only_where_shown) {
    for (size_t i = 0; i < c->footage->scenes.count; i++) {
        const rtk_scene *scene = &c->footage->scenes.items[i];
        const rtk_finding *finding = finding_of(c, scene);
        plan *film = &c->plans[scene->film];
        for (size_t run = 1; run < c->question->count && !is_of_pause(finding); run++) {
            if (film->count < MOST_REELS && c->shots < MOST_SHOTS &&
                (!only_where_shown || rtk_finding_shows_in(finding, run)))
                plan_reel(c, film, run);
        }
    }
}

static void plan_films(crew *c) {
    const rtk_findings *findings = &c->diagnosis->findings;
    rtk_cadences_move(&c->cadences, 0);
    for (size_t i = 0; i < findings->count && c->footage->scenes.count < RTK_MOST_FILMED; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (!c->catalog.failed &&
            (is_of_pause(finding) ? c->question->pause_key != NULL : finding->evidence.run != 0))
            plan_scene(c, i);
    }
    plan_other_runs(c, true);
    plan_other_runs(c, false);
    for (const plan *film = c->plans; film < c->plans + c->footage->films.count; film++) {
        for (size_t reel = 0; reel < film->count; reel++)
            c->weight += weight_of(c, film, reel);
    }
}

/* ---- Shooting ---- */

static rtk_time start_of_longest_frame(const rtk_pacing *pacing, rtk_time duration) {
    rtk_pacer pacer = rtk_pacer_start(pacing);
    rtk_time longest = 0, start = 0, length;
    for (rtk_time at = 0; at < duration && rtk_pacer_next(&pacer, &length); at += length) {
        start = length > longest + RTK_MICROSECOND ? at : start;
        longest = RTK_MAX(longest, length);
    }
    return start;
}

/* A pacing that is just like the reference at this moment is shown around its longest frame. */
static rtk_cadence telling_cadence(crew *c, size_t index) {
    rtk_cadence cadence = c->cadences.items[index];
    if (!index || index >= c->question->count || cadence.differs)
        return cadence;
    rtk_pacing *const pair[] = {c->question->pacings[0], c->question->pacings[index]};
    rtk_cadences moved = {0};
    check(c, rtk_cadences_create(&moved, pair, RTK_COUNT(pair), true));
    rtk_time hitch = start_of_longest_frame(pair[1], c->question->reference.duration);
    if (moved.count && rtk_cadences_move(&moved, hitch - BEFORE_HITCH)) {
        cadence = moved.items[1];
        cadence.run = index;
    }
    free(moved.items);
    return cadence;
}

typedef struct recording {
    const rtk_take *take;
    char name[sizeof(rtk_reel){0}.name];
    size_t run;
} recording;

static rtk_leg filmed_leg(const rtk_cadence *cadence, rtk_time span) {
    return (rtk_leg){.cadence = cadence,
                     .span = span,
                     .detail = RTK_SEE_ALL,
                     .look_every = RTK_SECOND / RTK_MOST_SHOTS_A_SECOND};
}

static recording record_after_pause(crew *c, rtk_time pause) {
    enum { HELD_FRAMES = 3 };
    rtk_input down = {.type = RTK_KEYDOWN}, up;
    snprintf(down.code, sizeof down.code, "%s", c->question->pause_key);
    up = down, up.type = RTK_KEYUP;
    rtk_time frame = c->cadences.frame;
    rtk_leg resumed = filmed_leg(c->cadences.items, RTK_SECOND);
    resumed.starts_clock = true;
    resumed.input = &up;
    rtk_experiment experiment = {
        .legs = {{.input = &down, .length = frame, .frames = HELD_FRAMES},
                 {.input = &up, .length = frame, .span = pause},
                 {.seed = 1, .input = &down, .length = frame, .frames = HELD_FRAMES},
                 resumed}};
    recording made = {rtk_experiment_play(&experiment, &c->trunk), .run = RTK_NO_RUN};
    snprintf(made.name, sizeof made.name, "after a pause of %g s", rtk_seconds(pause));
    return made;
}

static recording record(crew *c, const plan *film, size_t reel) {
    if (is_of_pause(film->finding))
        return record_after_pause(c, reel ? 3 * RTK_SECOND : RTK_SECOND / 10);
    /* The reference must last as long as any reel that stands beside it. */
    rtk_cadence cadence = telling_cadence(c, film->cadences[reel]);
    rtk_time span = cadence.span;
    for (size_t other = 1; !reel && other < film->count; other++)
        span = RTK_MAX(span, telling_cadence(c, film->cadences[other]).span);
    rtk_leg leg = filmed_leg(&cadence, span);
    leg.seed = leg.due_input = takes_input(film->finding);
    recording made = {rtk_experiment_play(&(rtk_experiment){.legs = {leg}}, &c->trunk),
                      .run = cadence.run == RTK_LONG_FRAME_RUN ? RTK_NO_RUN : cadence.run};
    snprintf(made.name, sizeof made.name, "%s", cadence.name);
    return made;
}

/* What a reel leaves of its share goes to those that follow. */
static void keep_reel(crew *c, size_t index, size_t reel, const recording *made) {
    rtk_film *film = &c->footage->films.items[index];
    size_t weight = weight_of(c, &c->plans[index], reel), share = c->bytes / c->weight * weight;
    check(c, rtk_film_add_reel(film, made->name, made->run, &c->catalog, made->take, share));
    if (c->catalog.failed)
        return;
    size_t packed = film->reels.items[reel].pixels.count;
    c->bytes -= packed ? packed : share;
    c->weight -= weight;
    for (size_t i = 0; i < c->footage->scenes.count; i++) {
        rtk_scene *scene = &c->footage->scenes.items[i];
        if (scene->film == index)
            check(c,
                  rtk_scene_add_reel(scene, made->take, c->focuses[i].field, c->focuses[i].call));
    }
}

static void focus_scenes(crew *c, size_t index, const recording *needed) {
    for (size_t i = 0; i < c->footage->scenes.count; i++) {
        rtk_scene *scene = &c->footage->scenes.items[i];
        if (scene->film != index)
            continue;
        const rtk_take *const takes[] = {needed[0].take, needed[scene->reel].take};
        c->focuses[i] = rtk_focus_on(finding_of(c, scene), takes, &c->trunk, c->cadences.frame);
        if (c->focuses[i].field != RTK_NOT_FOUND)
            snprintf(scene->label, sizeof scene->label, "%s",
                     c->catalog.fields.items[c->focuses[i].field].path);
    }
}

static void shoot(crew *c, size_t index) {
    const plan *film = &c->plans[index];
    rtk_cadences_move(&c->cadences, c->trunk.now);
    recording made[MOST_REELS];
    made[0] = record(c, film, 0);
    if (!rtk_take_last(made[0].take))
        return;
    for (size_t reel = 1; reel < film->needed; reel++)
        made[reel] = record(c, film, reel);
    focus_scenes(c, index, made);
    for (size_t reel = 0; reel < film->count && !c->catalog.failed; reel++) {
        if (reel >= film->needed) {
            rtk_trunk_drop_takes(&c->trunk); /* Their images are large. */
            made[reel] = record(c, film, reel);
        }
        keep_reel(c, index, reel, &made[reel]);
    }
}

/* An adapter numbers a list's objects as it meets them, so it is asked when the study asked it. */
static void roll(crew *c) {
    rtk_trunk *trunk = &c->trunk;
    size_t films = c->footage->films.count, left = films, asked = 0;
    rtk_time before = -1;
    do {
        bool is_due = asked < c->diagnosis->asked_after.count &&
                      c->diagnosis->asked_after.items[asked] == trunk->frame;
        asked += is_due;
        if (is_due)
            rtk_trunk_report(trunk);
        for (size_t i = 0; i < films; i++) {
            rtk_time from = c->footage->films.items[i].from;
            if (from > before && from <= trunk->now) {
                rtk_trunk_report(trunk);
                shoot(c, i);
                left--;
            }
        }
        before = trunk->now;
        trunk->mirror.changed.count = 0;
        rtk_progress(trunk->spec.subject->listener, "filming", 1 - (double)left / (double)films);
    } while (left && !c->catalog.failed && rtk_trunk_advance(trunk));
    rtk_progress(trunk->spec.subject->listener, NULL, 1);
}

bool rtk_film_findings(const rtk_game_question *question, const rtk_diagnosis *diagnosis,
                       size_t bytes, rtk_footage *footage, rtk_error *err) {
    crew c = {question, diagnosis, footage, .bytes = bytes,
              .catalog = {.config = &question->reference.subject->config}};
    check(&c, rtk_cadences_create(&c.cadences, question->pacings, question->count, false));
    if (!c.catalog.failed)
        plan_films(&c);
    if (footage->films.count && !c.catalog.failed) {
        rtk_trunk_open(&c.trunk, &question->reference, &c.catalog, "option pixels on\n");
        roll(&c);
        rtk_trunk_close(&c.trunk);
    }
    bool ok = !c.catalog.failed;
    free(c.cadences.items);
    rtk_catalog_free(&c.catalog);
    return ok || rtk_fail_memory(err);
}
