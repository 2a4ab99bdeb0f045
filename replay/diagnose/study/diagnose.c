/* Shares a study out among lanes, each a worker with a run of its own, and joins what they find.
 * The number of lanes depends only on the duration, so --jobs changes nothing. */
#include "replay/diagnose/study/diagnose.h"

#include "replay/diagnose/study/cases.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_LANES = 16 };
static const rtk_time PLAY_OF_A_LANE = 5 * RTK_SECOND;
static const double QUIET_SECONDS = 1; /* A check that is over by then tells its findings once. */

typedef struct lanes {
    const rtk_game_question *question;
    size_t count;
    rtk_board *boards;
    rtk_lane_result results[MOST_LANES];
    size_t failed;   /* The first lane that gave no result, or `count`. */
    rtk_error error; /* Of that lane. */
    double started;
    int told[MOST_LANES];
    rtk_map places_told;
} lanes;

static void wire_strings(rtk_wire *wire, rtk_strings *strings) {
    RTK_WIRE_COUNT(wire, strings);
    for (size_t i = 0; i < strings->count; i++)
        rtk_wire_string(wire, &strings->items[i]);
}

/* Each struct goes whole, and then its vectors, whose pointers the reader thereby replaces. */
static void wire_case(rtk_wire *wire, rtk_case *one) {
    rtk_finding *finding = &one->finding;
    RTK_WIRE(wire, *one);
    RTK_WIRE_VECTOR(wire, &one->reach);
    RTK_WIRE_VECTOR(wire, &finding->runs);
    RTK_WIRE_VECTOR(wire, &finding->related);
    wire_strings(wire, &finding->symptoms);
}

static void wire_result(rtk_wire *wire, rtk_lane_result *result) {
    rtk_diagnosis *diagnosis = &result->diagnosis;
    RTK_WIRE(wire, *result);
    RTK_WIRE_COUNT(wire, &result->cases);
    for (size_t i = 0; i < result->cases.count; i++)
        wire_case(wire, &result->cases.items[i]);
    wire_strings(wire, &diagnosis->unseen);
    RTK_WIRE_COUNT(wire, &diagnosis->left_out);
    for (size_t i = 0; i < diagnosis->left_out.count; i++) {
        rtk_wire_string(wire, &diagnosis->left_out.items[i].path);
        RTK_WIRE(wire, diagnosis->left_out.items[i].reason); /* A constant, which a fork shares. */
    }
    RTK_WIRE_VECTOR(wire, &diagnosis->coverage.idle);
    RTK_WIRE_VECTOR(wire, &diagnosis->asked_after);
}

static void free_result(rtk_lane_result *result) {
    rtk_cases_free(&result->cases);
    rtk_diagnosis_free(&result->diagnosis);
}

static bool study_lane(void *user, size_t lane, rtk_wire *out, rtk_heartbeat *heartbeat,
                       rtk_error *err) {
    (void)heartbeat;
    const lanes *all = user;
    const rtk_game_question *question = all->question;
    rtk_lane_result result = {0};
    rtk_study study = {question,
                       &result,
                       &all->boards[lane],
                       lane,
                       all->count,
                       .catalog = {.config = &question->reference.subject->config},
                       .meters_sought_at = -1};
    rtk_trunk *trunk = &study.trunk;
    rtk_trunk_open(trunk, &question->reference, &study.catalog, "option cover on\n");
    trunk->skip_lines = question->skip_lines;
    if (!trunk->broken &&
        rtk_study_check(&study, rtk_cadences_create(&study.cadences, question->pacings,
                                                    question->count, question->named)))
        (question->look_count ? rtk_study_first_looks : rtk_study_moments)(&study);
    bool ok = !trunk->broken && trunk->ending <= RTK_QUIT;
    if (!ok)
        *err = trunk->error;
    result.forks = trunk->forks, result.lost_forks = trunk->lost_forks;
    memcpy(result.lost_because, trunk->lost_because, sizeof result.lost_because);
    wire_result(out, &result);

    free_result(&result);
    free(study.cadences.items);
    free(study.changed.items);
    rtk_map_free(&study.traits);
    rtk_map_free(&study.tries);
    rtk_trunk_close(trunk);
    rtk_catalog_free(&study.catalog);
    return ok;
}

static bool take_result(void *user, size_t lane, rtk_spool *spool, const rtk_error *failure) {
    lanes *all = user;
    rtk_error unreadable;
    if (spool) {
        rtk_wire wire;
        rtk_wire_read_from(&wire, spool, 0);
        wire_result(&wire, &all->results[lane]);
        failure = rtk_wire_finish(&wire, &unreadable) ? NULL : &unreadable;
        rtk_spool_destroy(spool);
    }
    if (failure && lane < all->failed)
        all->failed = lane, all->error = *failure;
    return !failure;
}

static void tell_news(void *user, const rtk_heartbeat *heartbeat) {
    (void)heartbeat;
    lanes *all = user;
    const rtk_listener *listener = all->question->reference.subject->listener;
    int percent = 0;
    for (size_t lane = 0; lane < all->count; lane++) {
        rtk_board *board = &all->boards[lane];
        percent += board->percent;
        for (; all->told[lane] < board->count && rtk_stopwatch() > all->started + QUIET_SECONDS;
             all->told[lane]++) {
            const char *place = board->lines[all->told[lane]].place;
            size_t known = all->places_told.count;
            if (rtk_map_put(&all->places_told, rtk_hash_string(place), 0) &&
                all->places_told.count > known)
                rtk_note(listener, "found at %s: %s", place, board->lines[all->told[lane]].notice);
        }
    }
    rtk_progress(listener, "experimenting", percent / 100.0 / (double)all->count);
}

/* Each path once, and none that has a finding: a timer that runs with the clock may be at fault. */
static bool join_left_out(rtk_diagnosis *diagnosis, lanes *all) {
    rtk_map known = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < diagnosis->findings.count; i++)
        ok = rtk_map_put(&known, rtk_hash_string(diagnosis->findings.items[i].cause.path), 0);
    for (size_t lane = 0; lane < all->count; lane++) {
        for (size_t i = 0; ok && i < all->results[lane].diagnosis.left_out.count; i++) {
            rtk_omission *omission = &all->results[lane].diagnosis.left_out.items[i];
            size_t count = known.count;
            ok = rtk_map_put(&known, rtk_hash_string(omission->path), 0);
            if (ok && known.count > count && (ok = RTK_PUSH(&diagnosis->left_out, *omission)))
                omission->path = NULL;
        }
    }
    rtk_map_free(&known);
    return ok;
}

/* Each lane has played the whole reference, so the first speaks for all of that. */
static bool join_lanes(rtk_diagnosis *diagnosis, lanes *all, rtk_lane_result *sum) {
    rtk_diagnosis *first = &all->results[0].diagnosis;
    *diagnosis = *first;
    *first = (rtk_diagnosis){.left_out = first->left_out};
    memset(&diagnosis->left_out, 0, sizeof diagnosis->left_out);
    bool ok = true;
    for (size_t lane = 0; lane < all->count; lane++) {
        rtk_lane_result *result = &all->results[lane];
        for (size_t i = 0; i < result->cases.count; i++)
            ok &= rtk_cases_take(&sum->cases, &result->cases.items[i]);
        result->cases.count = 0;
        ok = ok && rtk_strings_merge(&diagnosis->unseen, &result->diagnosis.unseen);
        diagnosis->stopped_at = RTK_MAX(diagnosis->stopped_at, result->diagnosis.stopped_at);
        sum->asked += result->asked, sum->answered += result->answered;
        sum->forks += result->forks, sum->lost_forks += result->lost_forks;
        sum->cut += result->cut, sum->paused |= result->paused;
        sum->timed_families = RTK_MAX(sum->timed_families, result->timed_families);
        if (!sum->lost_because[0])
            memcpy(sum->lost_because, result->lost_because, sizeof sum->lost_because);
    }
    ok = ok && rtk_cases_conclude(&sum->cases, &diagnosis->findings) &&
         join_left_out(diagnosis, all);
    diagnosis->moved |= diagnosis->findings.count > 0;
    diagnosis->mostly_timed =
        2 * sum->timed_families >= rtk_findings_count(&diagnosis->findings, RTK_ERROR);
    return ok;
}

static bool add_caveats(rtk_diagnosis *diagnosis, const rtk_game_question *question,
                        const rtk_lane_result *sum) {
    const rtk_game *game = question->reference.subject->game;
    rtk_strings *unseen = &diagnosis->unseen;
    diagnosis->coverage.autoplayed = game->autoplayed;
    return rtk_strings_merge(unseen, &game->autoplay_notes) &&
           (!sum->lost_forks ||
            rtk_strings_take(
                unseen,
                rtk_format("%zu of %zu copies of the game crashed outside its own code (%s)",
                           sum->lost_forks, sum->forks, sum->lost_because))) &&
           (!sum->cut ||
            rtk_strings_take(
                unseen, rtk_format("the bound on a check's work left %zu differences unexamined; "
                                   "mend what was found, or `ignore` what is busy, and check again",
                                   sum->cut))) &&
           (!question->pause_key || sum->paused ||
            rtk_strings_take(unseen, rtk_format("%s paused nothing, so no pause was tried",
                                                question->pause_key)));
}

/* A branch that crashed, hung or played nothing has measured nothing, which is no agreement. */
static bool require_answers(const rtk_diagnosis *diagnosis, const rtk_subject *subject,
                            const rtk_lane_result *sum, rtk_error *err) {
    static const char remedy[] = "`record` and `verify` make no copies";
    if (rtk_findings_count(&diagnosis->findings, RTK_ERROR) || diagnosis->stopped_at)
        return true;
    if (sum->lost_forks * RTK_LOST_FORKS_ONE_IN > sum->forks)
        return rtk_fail_at(err, subject->path, 0,
                           "there is no verdict, as %zu of %zu copies of the game crashed outside "
                           "its own code (%s); %s",
                           sum->lost_forks, sum->forks, sum->lost_because, remedy);
    return 2 * sum->answered >= sum->asked ||
           rtk_fail_at(err, subject->path, 0,
                       "there is no verdict, as %zu of %zu copies of the game did not play on as "
                       "the game itself did, though they had the same frames: they crashed, hung "
                       "or stood still; %s",
                       sum->asked - sum->answered, sum->asked, remedy);
}

bool rtk_diagnose_game(const rtk_game_question *question, rtk_diagnosis *diagnosis,
                       rtk_error *err) {
    const rtk_subject *subject = question->reference.subject;
    rtk_time judged = RTK_MAX(question->reference.duration - subject->from, 0);
    size_t count = (size_t)((judged + PLAY_OF_A_LANE - 1) / PLAY_OF_A_LANE);
    lanes all = {question, question->in_one_lane ? 1 : RTK_MAX(1, RTK_MIN(count, MOST_LANES)),
                 .started = rtk_stopwatch()};
    all.failed = all.count;
    all.boards = rtk_shared_create(all.count * sizeof *all.boards);
    rtk_batch batch = {.count = all.count,
                       .width = question->jobs,
                       .file = subject->path,
                       .user = &all,
                       .work = study_lane,
                       .done = take_result,
                       .waiting = tell_news};
    bool ok = all.boards ? rtk_batch_run(&batch, err) : rtk_fail_memory(err);
    rtk_progress(subject->listener, NULL, 1);
    if (ok && all.failed < all.count)
        *err = all.error, ok = false;
    rtk_lane_result sum = {0};
    ok = ok &&
         ((join_lanes(diagnosis, &all, &sum) && add_caveats(diagnosis, question, &sum)) ||
          rtk_fail_memory(err)) &&
         require_answers(diagnosis, subject, &sum, err);
    free_result(&sum);
    for (size_t lane = 0; lane < all.count; lane++)
        free_result(&all.results[lane]);
    rtk_map_free(&all.places_told);
    rtk_shared_destroy(all.boards, all.count * sizeof *all.boards);
    return ok;
}
