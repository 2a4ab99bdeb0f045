/* Plays the reference, and chooses the moments at which each question is asked. */
#include "replay/diagnose/game/diagnose.h"

#include "replay/diagnose/game/charges.h"
#include "replay/diagnose/game/coverage.h"
#include "replay/diagnose/game/reach.h"
#include "replay/game/stepper.h"
#include "sim/base/hash.h"

#include <stdio.h>
#include <stdlib.h>

static const rtk_time BETWEEN_STEPS = RTK_SECOND / 4, BETWEEN_SECONDS = 2 * RTK_SECOND;
static const rtk_time AFTER_NEWS = RTK_SECOND / 2, AFTER_A_START = RTK_SECOND / 30;
enum {
    SETTLING_FRAMES = 2,
    TRIES_OF_A_PRESS = 2,
    REPLAYS_RARER = 3,
    MOST_METERS = 8,
    LOST_FORKS_ONE_IN = 4
};

typedef struct schedule {
    rtk_time second, pause; /* When each was last asked. */
    rtk_time steps_due;
    int64_t steps_frame;
    bool after_input; /* The last frame brought some. */
    size_t lines_at_second;
} schedule;

static const rtk_input *due_press(const rtk_trunk *trunk) {
    const rtk_input_event *due;
    for (size_t i = 0, count = rtk_trunk_due(trunk, &due); i < count; i++) {
        if (rtk_release_type(&due[i].input) != due[i].input.type)
            return &due[i].input;
    }
    return NULL;
}

/* A key is tried a few times, and again once it may mean something new. */
static bool is_fresh(rtk_study *study, const rtk_input *press) {
    uint64_t key = rtk_hash_string(press->code);
    size_t tries = rtk_trunk_can(&study->trunk, RTK_CAN_BRANCH) ? TRIES_OF_A_PRESS : 1;
    bool new_code =
        !rtk_tally(study, RTK_TRIED_PRESS, rtk_hash_pair(key, study->trunk.scribe.ran.count));
    size_t before = rtk_recall(study, RTK_TRIED_PRESS, key);
    if (before >= (new_code ? 2 * tries : tries))
        return false;
    rtk_tally(study, RTK_TRIED_PRESS, key);
    return true;
}

/* What a loop sets up in its first frames is no change. */
static void note_changes(rtk_study *study) {
    rtk_indexes *changed = &study->trunk.scribe.changed;
    for (size_t i = 0; study->trunk.frame > SETTLING_FRAMES && i < changed->count; i++) {
        if (!rtk_tally(study, RTK_HAS_CHANGED, changed->items[i]))
            rtk_study_check(study, RTK_PUSH(&study->changed, changed->items[i]));
    }
    changed->count = 0;
}

static void ask_what_is_due(rtk_study *study, schedule *last) {
    rtk_trunk *trunk = &study->trunk;
    rtk_time now = trunk->now;
    const rtk_input *press = due_press(trunk);
    bool pressed = press && is_fresh(study, press), first = trunk->frame == SETTLING_FRAMES;
    bool new_code =
        trunk->scribe.ran.count > study->lines_run && trunk->frame > last->steps_frame + 1;
    rtk_time between = study->question->named ? RTK_SECOND : BETWEEN_SECONDS;
    between *= rtk_trunk_can(trunk, RTK_CAN_BRANCH) ? 1 : REPLAYS_RARER;
    bool steps = !trunk->frame || first || new_code || last->after_input || now >= last->steps_due;
    bool second = !trunk->frame || pressed || now >= last->second + between ||
                  (steps && trunk->scribe.ran.count > last->lines_at_second &&
                   now >= last->second + AFTER_NEWS);
    bool pause = study->question->pause_key && (first || now >= last->pause + RTK_SECOND);
    const rtk_input_event *due;
    last->after_input = rtk_trunk_due(trunk, &due) > 0;
    if (!steps && !second && !pause)
        return;

    bool differs = rtk_stretches_move(&study->stretches, study->question, now);
    rtk_trunk_report(trunk);
    rtk_study_check(study, RTK_PUSH(&study->diagnosis->asked_after, trunk->frame));
    study->plain = NULL;
    if (steps) {
        study->lines_run = trunk->scribe.ran.count;
        last->steps_due = now + BETWEEN_STEPS, last->steps_frame = trunk->frame;
        if ((differs || first) && !rtk_ask_steps(study))
            last->steps_due = now + AFTER_A_START;
    }
    if (pressed && differs)
        rtk_ask_press(study, press);
    if (second && differs) {
        rtk_ask_second(study, !trunk->frame || trunk->scribe.ran.count > last->lines_at_second);
        last->second = now, last->lines_at_second = trunk->scribe.ran.count;
    }
    if (pause) {
        last->pause = now;
        rtk_ask_pause(study);
    }
}

static bool has_moved(rtk_study *study) {
    size_t others = 0;
    for (size_t i = 0; i < study->changed.count; i++)
        others += !rtk_recall(study, RTK_IS_LEFT_OUT, study->changed.items[i]);
    bool may_look = others <= MOST_METERS && study->trunk.ending == RTK_PLAYED;
    for (size_t i = 0; i < study->changed.count; i++) {
        size_t field = study->changed.items[i];
        if (!rtk_recall(study, RTK_IS_LEFT_OUT, field) && !rtk_is_meter(study, field, may_look))
            return true;
    }
    return false;
}

/* A timer that runs with the clock may still be at fault. */
static void keep_charged_fields(rtk_diagnosis *diagnosis) {
    size_t kept = 0;
    for (size_t i = 0; i < diagnosis->left_out.count; i++) {
        bool charged = false;
        for (size_t n = 0; n < diagnosis->findings.count; n++)
            charged |= strcmp(diagnosis->findings.items[n].cause.path,
                              diagnosis->left_out.items[i].path) == 0;
        if (charged)
            free(diagnosis->left_out.items[i].path);
        else
            diagnosis->left_out.items[kept++] = diagnosis->left_out.items[i];
    }
    diagnosis->left_out.count = kept;
}

static bool has_error(const rtk_diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->findings.count; i++) {
        if (diagnosis->findings.items[i].severity == RTK_ERROR)
            return true;
    }
    return false;
}

/* A branch that is lost finds nothing, which must not look like a pass. */
static void own_up_to_lost_forks(rtk_study *study) {
    rtk_trunk *trunk = &study->trunk;
    if (!trunk->lost_forks)
        return;
    rtk_error lost;
    char said[400];
    snprintf(said, sizeof said, "%zu of %zu copies of the game crashed outside its own code (%s)",
             trunk->lost_forks, trunk->forks, trunk->lost_because);
    rtk_caveat(study, "%s", said);
    if (trunk->lost_forks * LOST_FORKS_ONE_IN > trunk->forks && !has_error(study->diagnosis)) {
        rtk_fail_at(&lost, trunk->spec.subject->path, 0,
                    "there is no verdict, as %s; `record` and `verify` make no copies", said);
        rtk_trunk_fail(trunk, &lost);
    }
}

static void conclude(rtk_study *study) {
    rtk_trunk *trunk = &study->trunk;
    rtk_diagnosis *diagnosis = study->diagnosis;
    rtk_trunk_report(trunk);
    note_changes(study);
    if (trunk->ending == RTK_PLAYED)
        rtk_trunk_list(trunk);
    rtk_charges_conclude(study);
    diagnosis->moved = diagnosis->moved || diagnosis->findings.count || has_moved(study);
    diagnosis->forked = rtk_trunk_can(trunk, RTK_CAN_BRANCH);
    diagnosis->can_glance = rtk_trunk_can(trunk, RTK_CAN_LOOK);
    for (size_t field = 0; field < study->catalog.fields.count; field++)
        diagnosis->fields += rtk_value_now(study, field).kind != RTK_ABSENT;
    keep_charged_fields(diagnosis);
    rtk_measure_coverage(study);
    own_up_to_lost_forks(study);
    for (size_t i = 0; i < rtk_trunk_notes(trunk)->count; i++)
        rtk_caveat(study, "%s", rtk_trunk_notes(trunk)->items[i]);
    const rtk_game *game = trunk->spec.subject->game;
    diagnosis->coverage.autoplayed = game->autoplayed;
    for (size_t i = 0; i < game->autoplay_notes.count; i++)
        rtk_caveat(study, "%s", game->autoplay_notes.items[i]);
    if (study->question->pause_key && !study->paused)
        rtk_caveat(study, "%s paused nothing, so no pause was tried", study->question->pause_key);
}

static void play_reference(rtk_study *study) {
    rtk_trunk *trunk = &study->trunk;
    const rtk_listener *listener = trunk->spec.subject->listener;
    schedule last = {0};
    do {
        rtk_progress(listener, "experimenting", (double)trunk->now / (double)trunk->spec.duration);
        if (trunk->now < trunk->spec.duration)
            ask_what_is_due(study, &last);
        if (trunk->frame == SETTLING_FRAMES) /* In case the game quits before the end. */
            rtk_trunk_list(trunk);
        note_changes(study);
    } while (rtk_trunk_advance(trunk));
    rtk_progress(listener, NULL, 1);
}

bool rtk_diagnose_game(const rtk_game_question *question, rtk_diagnosis *diagnosis,
                       rtk_error *err) {
    rtk_study study = {.question = question,
                       .diagnosis = diagnosis,
                       .catalog = {.config = &question->reference.subject->config},
                       .meters_sought_at = -1};
    rtk_trunk *trunk = &study.trunk;
    rtk_trunk_open(trunk, &question->reference, &study.catalog, "option cover on\n");
    trunk->skip_lines = question->skip_lines;
    if (!trunk->broken && rtk_study_check(&study, rtk_stretches_create(&study.stretches, question)))
        play_reference(&study);
    if (!trunk->broken && trunk->ending <= RTK_QUIT)
        conclude(&study);
    bool ok = !trunk->broken && trunk->ending <= RTK_QUIT;
    if (!ok)
        *err = trunk->error;

    for (size_t i = 0; i < study.charges.count; i++)
        rtk_charge_free(&study.charges.items[i]);
    free(study.charges.items);
    free(study.stretches.items);
    free(study.changed.items);
    rtk_map_free(&study.memos);
    rtk_trunk_close(trunk);
    rtk_catalog_free(&study.catalog);
    return ok;
}
