#include "replay/check/against.h"

#include "replay/check/judgeable.h"
#include "replay/check/picture_changes.h"
#include "replay/check/rules.h"
#include "replay/game/stepper.h"

#include <stdlib.h>

static bool find_families(rtk_field_names *families, const rtk_field_names *paths,
                          rtk_text *family) {
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        rtk_write_family(family, paths->items[i].path);
        ok = rtk_names_add(families, rtk_text_string(family), RTK_STATE, true);
    }
    return ok;
}

/* Finds the fields whose whole family only one version has. A further member of a shared family,
 * such as bullets[10], is a change in behaviour. */
static bool find_strangers(rtk_field_names *named, rtk_field_names *skipped,
                           const rtk_field_names *paths, const rtk_field_names *others) {
    rtk_field_names families = {0}, strangers = {0};
    rtk_text family = {0};
    bool ok = find_families(&families, others, &family);
    for (size_t i = 0; ok && i < paths->count; i++) {
        const rtk_field_name *field = &paths->items[i];
        rtk_write_family(&family, field->path);
        if (rtk_names_find(&families, rtk_text_string(&family), RTK_STATE, true) == RTK_NOT_FOUND)
            ok = rtk_names_add(&strangers, field->path, field->part, false) &&
                 rtk_names_add(skipped, field->path, field->part, false);
    }
    ok = ok && !family.failed && rtk_names_group(named, &strangers);
    rtk_names_free(&families);
    rtk_names_free(&strangers);
    rtk_text_free(&family);
    return ok;
}

/* Or -1. One version's end is not held against a row that the other plays on from. */
static int64_t first_differing_row(const rtk_version *versions, rtk_part part) {
    size_t old_count = versions[RTK_OLD].rows[part].count,
           new_count = versions[RTK_NEW].rows[part].count;
    size_t count = RTK_MIN(old_count, new_count) - (old_count != new_count);
    for (size_t row = 0; row < count; row++) {
        if (versions[RTK_OLD].rows[part].items[row] != versions[RTK_NEW].rows[part].items[row])
            return (int64_t)row;
    }
    return -1;
}

static bool find_rows(const rtk_version *versions, int64_t *rows) {
    rows[RTK_STATE] = first_differing_row(versions, RTK_STATE);
    rows[RTK_VIEW] = first_differing_row(versions, RTK_VIEW);
    return rows[RTK_STATE] >= 0 || rows[RTK_VIEW] >= 0;
}

static bool name_partings(rtk_against_result *r, const int64_t *rows,
                          const rtk_field_names *skipped, rtk_error *err) {
    if (!rtk_versions_play(r->versions, (rtk_version_look){.keep = rows, .skipped = skipped}, err))
        return false;
    for (size_t part = 0; part < RTK_COUNT(r->partings); part++) {
        const rtk_version_row *now = &r->versions[RTK_NEW].kept[part];
        r->partings[part].at = now->at;
        r->partings[part].at_end = now->at_end;
        if (!rtk_changes_find(&r->partings[part].changes, &r->versions[RTK_OLD].kept[part].fields,
                              &now->fields, err))
            return false;
    }
    const rtk_version_parting *state = &r->partings[RTK_STATE], *view = &r->partings[RTK_VIEW];
    bool view_first = view->changes.count && !view->at_end && view->at.tick < rows[RTK_STATE];
    r->first_part = view_first || !state->changes.count ? RTK_VIEW : RTK_STATE;
    return true;
}

static bool find_partings(rtk_against_result *r, const int64_t *rows, rtk_error *err) {
    const rtk_field_names *old = &r->versions[RTK_OLD].paths, *now = &r->versions[RTK_NEW].paths;
    rtk_field_names skipped = {0};
    int64_t shared_rows[RTK_VIEW + 1];
    bool ok = r->ends_apart || /* The shorter run may lack fields for that reason. */
              (find_strangers(&r->added, &skipped, now, old) &&
               find_strangers(&r->removed, &skipped, old, now)) ||
              rtk_fail_memory(err);
    if (ok && skipped.count) {
        ok = rtk_versions_play(r->versions, (rtk_version_look){.list = true, .skipped = &skipped},
                               err);
        r->only_shape = ok && !find_rows(r->versions, shared_rows);
    }
    bool skip = skipped.count && !r->only_shape;
    ok = ok && name_partings(r, skip ? shared_rows : rows, skip ? &skipped : NULL, err);
    rtk_names_free(&skipped);
    return ok;
}

static bool check_outcomes(rtk_against_result *r, rtk_error *err) {
    const rtk_outcome *old = &r->versions[RTK_OLD].outcome, *now = &r->versions[RTK_NEW].outcome;
    if (!rtk_survived(r->versions[RTK_OLD].spec.subject, old, err))
        return false;
    if (!old->has_data && !now->has_data && !old->failed && !now->failed)
        return rtk_fail_at(err, r->versions[RTK_NEW].spec.subject->path, 0,
                           "nothing to compare: neither version has a state or view field");
    const rtk_subject *subject = r->versions[RTK_NEW].spec.subject;
    if (subject->from && old->end.play <= subject->from && now->end.play <= subject->from &&
        !now->failed)
        return rtk_fail_at(
            err, subject->path, 0,
            "the run is over by then, so there is nothing to compare; give an earlier --from");
    r->ends_apart = old->end.tick != now->end.tick || old->end.frame != now->end.frame;
    r->same = !r->ends_apart && !old->failed && !now->failed;
    if (r->same && !rtk_require_played(&r->versions[RTK_NEW].spec, now, err))
        return false;
    return (rtk_strings_merge(&r->unseen, &now->notes) &&
            rtk_strings_merge(&r->unseen, &old->notes)) ||
           rtk_fail_memory(err);
}

/* Scenarios are compared by their hashes, which cover more than the fields and cost less. Games are
 * compared by fields, since their hashes would differ by their folders' paths. */
static bool compare(rtk_against_result *r, bool of_game, rtk_error *err) {
    if (!rtk_versions_play(r->versions, (rtk_version_look){.list = of_game}, err) ||
        !check_outcomes(r, err))
        return false;
    if (!of_game) {
        r->same &= r->versions[RTK_OLD].hash == r->versions[RTK_NEW].hash;
        if (r->same)
            return true;
        if (!rtk_versions_play(r->versions, (rtk_version_look){.list = true}, err))
            return false;
    }
    int64_t rows[RTK_VIEW + 1];
    if (!find_rows(r->versions, rows))
        return true;
    r->same = false;
    return find_partings(r, rows, err);
}

static bool has_variables(const rtk_version *versions) {
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        for (size_t i = 0; i < versions[side].paths.count; i++) {
            if (!rtk_is_picture_path(versions[side].paths.items[i].path))
                return true;
        }
    }
    return false;
}

static bool leave_out_unsteady_drawing(rtk_against_result *r, int jobs, rtk_error *err) {
    rtk_surveys surveys = {0};
    bool ok = true;
    for (int side = RTK_OLD; ok && side <= RTK_NEW; side++)
        ok = rtk_find_unsteady_drawing(&r->unsteady, &surveys, &r->versions[side].spec, 1,
                                       &r->terms, jobs, err);
    rtk_surveys_free(&surveys);
    return ok && (rtk_note_unsteady_drawing(&r->unseen, &r->unsteady) || rtk_fail_memory(err));
}

/* A variable says more than the picture, so that is reported only if the variables agree. */
static bool compare_games(rtk_against_result *r, int jobs, rtk_error *err) {
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        r->games[side] = *r->versions[side].spec.subject;
        r->games[side].terms = &r->terms;
        r->versions[side].spec.subject = &r->games[side];
    }
    r->terms = rtk_golden_terms(&r->unsteady);
    int64_t rows[RTK_VIEW + 1];
    if (!rtk_versions_play(r->versions, (rtk_version_look){.list = true}, err) ||
        !check_outcomes(r, err))
        return false;
    if (r->same && !find_rows(r->versions, rows))
        return true;
    if (has_variables(r->versions) || !r->same) {
        r->terms = (rtk_game_terms){0};
        if (!compare(r, true, err))
            return false;
        if (!r->same)
            return true;
        r->terms = rtk_golden_terms(&r->unsteady);
    }
    return leave_out_unsteady_drawing(r, jobs, err) && compare(r, true, err);
}

bool rtk_check_against(const rtk_request *request, const rtk_subject *old,
                       const char *const folders[2], rtk_against_result *r, rtk_error *err) {
    rtk_run_spec spec = rtk_request_spec(request);
    *r = (rtk_against_result){
        .versions = {{.spec = rtk_spec_of(old, spec.pacing, spec.duration)}, {.spec = spec}}};
    r->versions[RTK_OLD].spec.whole_frames = spec.whole_frames;
    bool of_game = request->subject->game != NULL;
    if (of_game != (old->game != NULL))
        return rtk_fail_at(err, old->path, 0,
                           "only one of the two versions is a game in its own "
                           "process, so they have no field in common");
    for (int side = RTK_OLD; of_game && side <= RTK_NEW; side++) {
        r->versions[side].homes[0] = r->versions[side].spec.subject->game->program.game;
        r->versions[side].homes[1] = folders[side];
    }
    if (!rtk_prepare(&spec, RTK_TO_RUN, request->jobs, err) ||
        !(of_game ? compare_games(r, request->jobs, err) : compare(r, false, err)))
        return false;
    if (!r->partings[r->first_part].changes.count || r->terms.picture)
        return true;
    /* A game that differs from itself would differ from any version. */
    bool repeats = r->versions[RTK_NEW].outcome.failed ||
                   rtk_prepare(&spec, RTK_TO_RECORD, request->jobs, err);
    return repeats && (!request->explain || r->only_shape || rtk_against_explain(r, err));
}

void rtk_against_result_free(rtk_against_result *r) {
    for (size_t i = 0; i < RTK_COUNT(r->versions); i++)
        rtk_version_free(&r->versions[i]);
    for (size_t part = 0; part < RTK_COUNT(r->partings); part++)
        rtk_changes_free(&r->partings[part].changes);
    rtk_names_free(&r->added);
    rtk_names_free(&r->removed);
    rtk_strings_free(&r->unseen);
    rtk_strings_free(&r->unsteady);
}
