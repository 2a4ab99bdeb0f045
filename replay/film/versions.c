#include "replay/film/versions.h"

#include "replay/game/branch.h"
#include "replay/run/tape.h"

#include <stdio.h>

typedef struct shooting {
    const rtk_version_film *plan;
    rtk_film *film;
    rtk_scene *scene;
} shooting;

/* The frames and the input that the trunk would have had. */
static const rtk_take *play_on(rtk_trunk *trunk, rtk_time until) {
    const rtk_time between_shots = RTK_SECOND / RTK_MOST_SHOTS_A_SECOND;
    const rtk_input_events *input = trunk->spec.input;
    rtk_branch branch = {.trunk = trunk};
    rtk_pacer pacer = trunk->pacer;
    size_t next = trunk->next_event;
    for (rtk_time at = trunk->now, length; at < until && rtk_pacer_next(&pacer, &length);
         at += length) {
        for (; next < input->count && input->items[next].at <= at; next++)
            rtk_branch_input(&branch, &input->items[next].input);
        bool is_shot = (at + length) / between_shots > at / between_shots;
        rtk_branch_frames(&branch, 1, length, is_shot ? RTK_SEE_ALL : RTK_SEE_NOTHING);
    }
    return rtk_branch_play(&branch);
}

static size_t find_call(const rtk_filmed_version *version, rtk_catalog *catalog,
                        const rtk_take *take, double time) {
    size_t site = rtk_catalog_site(catalog, (rtk_words){version->site, strlen(version->site)});
    size_t row = RTK_MIN(1, rtk_take_last(take)), left = version->earlier;
    while (row < rtk_take_last(take) &&
           take->times.items[row] < time - rtk_seconds(RTK_MICROSECOND))
        row++;
    for (size_t field = 0; field < catalog->fields.count; field++) {
        const rtk_known_field *known = &catalog->fields.items[field];
        if (known->part == RTK_CALL_WHAT && known->site == site &&
            rtk_take_value(take, field, row).kind != RTK_ABSENT && left-- == 0)
            return field;
    }
    return RTK_NOT_FOUND;
}

static bool film_picture(const shooting *s, const rtk_filmed_version *version, rtk_error *err) {
    rtk_run_spec spec = version->spec;
    spec.whole_frames = true;
    rtk_catalog catalog = {.config = &spec.subject->config};
    rtk_trunk trunk;
    rtk_trunk_open(&trunk, &spec, &catalog, "option pixels on\n");
    while (trunk.now < s->plan->from && rtk_trunk_advance(&trunk)) {
    }
    rtk_trunk_report(&trunk);
    s->film->from = s->film->reels.count ? s->film->from : trunk.now;
    const rtk_take *take = play_on(&trunk, RTK_MIN(s->plan->until, spec.duration));
    size_t call = version->site ? find_call(version, &catalog, take,
                                            rtk_seconds(s->plan->marked_at - trunk.now))
                                : RTK_NOT_FOUND;
    size_t field =
        call != RTK_NOT_FOUND && version->part ? call + (size_t)version->part : RTK_NOT_FOUND;
    bool ok =
        rtk_film_add_reel(s->film, version->name, RTK_NO_RUN, &catalog, take, s->plan->bytes / 2) &&
        rtk_scene_add_reel(s->scene, take, field, call) && !catalog.failed;
    rtk_trunk_close(&trunk);
    rtk_catalog_free(&catalog);
    return ok || rtk_fail_memory(err);
}

static double number_in(const rtk_reader *reader, const char *path) {
    rtk_value value = rtk_fields_find(&reader->view, path);
    value = value.kind == RTK_ABSENT ? rtk_fields_find(&reader->state, path) : value;
    return value.kind == RTK_NUMBER    ? value.number
           : value.kind == RTK_BOOLEAN ? value.bits != 0
                                       : NAN;
}

/* A reel with nothing in its shots. The last row that is not after the film's start stands for it.
 */
static bool read_field(const shooting *s, const rtk_filmed_version *version, rtk_reader *reader) {
    if (!RTK_PUSH(&s->film->reels, (rtk_reel){.run = RTK_NO_RUN}) ||
        !RTK_PUSH(&s->scene->reels, (rtk_glimpses){0}))
        return false;
    rtk_reel *reel = &s->film->reels.items[s->film->reels.count - 1];
    rtk_glimpses *glimpses = &s->scene->reels.items[s->scene->reels.count - 1];
    snprintf(reel->name, sizeof reel->name, "%s", version->name);
    bool ok = true;
    for (const rtk_row *row; ok && (row = rtk_reader_next(reader));) {
        rtk_time since = row->at.play - s->plan->from;
        if (row->kind != RTK_ROW_START && row->kind != RTK_ROW_FRAME)
            continue;
        glimpses->count = since > 0 ? glimpses->count : 0;
        ok = RTK_PUSH(glimpses, (rtk_glimpse){number_in(reader, version->path), {.width = NAN}}) &&
             (since <= 0 || RTK_PUSH(&reel->shots, (rtk_shot){.time = rtk_seconds(since)}));
    }
    return ok;
}

static bool film_field(const shooting *s, const rtk_filmed_version *version, rtk_error *err) {
    rtk_run_spec spec = version->spec;
    spec.duration = RTK_MIN(s->plan->until, spec.duration);
    spec.input_waits = spec.view = true;
    spec.state_every = 1;
    spec.watch = (const char *[]){version->path, NULL};
    rtk_tape tape = {0};
    bool ok = rtk_tape_record(&spec, &tape, err);
    if (ok) {
        rtk_reader reader;
        rtk_reader_open(&reader, &tape);
        ok = read_field(s, version, &reader) || rtk_fail_memory(err);
        ok &= rtk_reader_close(&reader, err);
    }
    rtk_tape_free(&tape);
    return ok;
}

bool rtk_film_versions(const rtk_version_film *plan, rtk_footage *footage, rtk_error *err) {
    rtk_scene scene = {plan->finding, footage->films.count, .reel = 1};
    snprintf(scene.label, sizeof scene.label, "%s", plan->label);
    if (!RTK_PUSH(&footage->films, (rtk_film){.from = plan->from}) ||
        !RTK_PUSH(&footage->scenes, scene))
        return rtk_fail_memory(err);
    shooting s = {plan, &footage->films.items[scene.film],
                  &footage->scenes.items[footage->scenes.count - 1]};
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_COUNT(plan->versions); i++)
        ok = (plan->versions[i].path ? film_field : film_picture)(&s, &plan->versions[i], err);
    return ok;
}
