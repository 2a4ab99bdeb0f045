#include "replay/hunt/attempts.h"

#include "replay/os/os.h"
#include "sim/base/hash.h"

typedef struct race {
    const rtk_attempts *attempts;
    rtk_attempts_result *result;
    size_t ended, first; /* `first` is the lowest index with a problem, or SIZE_MAX. */
    double started;
} race;

static uint64_t place_of(const rtk_error *error) {
    return rtk_hash_pair(rtk_hash_string(error->file), (uint64_t)error->line);
}

/* Leaves `when` alone if the difference belongs to no one row. */
static bool find_first_difference(const rtk_tape *tape, const rtk_divergence *divergence,
                                  rtk_moment *when, rtk_error *err) {
    int64_t tick = divergence->state_differs && !divergence->at_end ? divergence->first_tick : 0;
    int64_t frame = divergence->failing_gaps ? divergence->gaps.items[0].first_frame : 0;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; (row = rtk_reader_find(&reader, RTK_ROW_FRAME));) {
        if ((tick && row->at.tick >= tick) || (frame && row->at.frame >= frame)) {
            *when = row->at;
            break;
        }
    }
    return rtk_reader_close(&reader, err);
}

static bool compare(const rtk_attempts *attempts, const rtk_tape *tape, rtk_problem *problem,
                    rtk_error *err) {
    rtk_divergence divergence = {0};
    bool ok = rtk_compare(attempts->spec.subject, attempts->reference, tape, &divergence, err);
    if (ok && divergence.verdict == RTK_APART) {
        *problem = (rtk_problem){.kind = RTK_PROBLEM_DIFFERENCE, .when = tape->outcome.end};
        ok = find_first_difference(tape, &divergence, &problem->when, err);
    }
    rtk_divergence_free(&divergence);
    return ok;
}

/* A game is diagnosed as `diff` would, with this pacing named. */
static bool diagnose(const rtk_attempts *attempts, const rtk_attempt *attempt, rtk_problem *problem,
                     rtk_error *err) {
    rtk_subject quiet = *attempts->spec.subject;
    quiet.listener = NULL;
    rtk_pacing *pair[] = {attempts->first_diff->diff.pacings[0], (rtk_pacing *)attempt->pacing};
    rtk_request request = {&quiet,
                           pair,
                           RTK_COUNT(pair),
                           attempts->spec.duration,
                           attempts->spec.whole_frames,
                           .jobs = 1,
                           .explain = true,
                           .prior = attempts->first_diff};
    rtk_diff_result result;
    bool ok = rtk_check_diff(&request, &result, err);
    if (ok && result.diff.verdict == RTK_APART) {
        const rtk_outcome *outcome = &result.diff.tapes[1].outcome;
        rtk_time at = result.diagnosis.findings.items[0].evidence.at;
        *problem =
            outcome->failed
                ? (rtk_problem){RTK_PROBLEM_FAILURE, place_of(&outcome->failure), outcome->end}
                : (rtk_problem){RTK_PROBLEM_DIFFERENCE, .when = {.frame = 1, .play = at}};
    }
    rtk_diff_result_free(&result);
    return ok;
}

static bool judge(const rtk_attempts *attempts, const rtk_attempt *attempt,
                  rtk_heartbeat *heartbeat, rtk_problem *problem, rtk_error *err) {
    rtk_run_spec spec = attempts->spec;
    spec.pacing = attempt->pacing;
    spec.whole_frames |= attempt->failures_only;
    bool compared = !attempt->failures_only &&
                    (!attempts->wanted || attempts->wanted->kind == RTK_PROBLEM_DIFFERENCE);
    spec.view = compared;
    if (compared && attempts->first_diff)
        return diagnose(attempts, attempt, problem, err);

    rtk_tape tape = {0};
    bool ok = rtk_tape_record_here(&spec, heartbeat, &tape, err);
    if (ok && tape.outcome.failed) {
        *problem =
            (rtk_problem){RTK_PROBLEM_FAILURE, place_of(&tape.outcome.failure), tape.outcome.end};
    } else if (ok && compared && !compare(attempts, &tape, problem, err)) {
        /* A made-up pacing that gives no verdict is passed over, as that is no fault of the game's.
         */
        ok = attempt->made && strcmp(err->file, attempts->spec.subject->path) == 0;
    }
    rtk_tape_free(&tape);
    return ok;
}

static bool work(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    const rtk_attempts *attempts = ((race *)user)->attempts;
    rtk_attempt attempt = {0};
    rtk_problem problem = {0};
    bool ok = attempts->make(attempts->user, index, &attempt, err) &&
              judge(attempts, &attempt, heartbeat, &problem, err);
    rtk_pacing_destroy(attempt.made);
    RTK_WIRE(out, problem);
    return ok;
}

static bool counts(const rtk_problem *problem, const rtk_problem *wanted) {
    return wanted ? problem->kind == wanted->kind && problem->place == wanted->place
                  : problem->kind != RTK_PROBLEM_NONE;
}

static bool done(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    race *r = user;
    const rtk_attempts *attempts = r->attempts;
    rtk_problem problem = {0};
    rtk_error unreadable;
    if (spool) {
        rtk_wire wire;
        rtk_wire_read_from(&wire, spool, 0);
        RTK_WIRE(&wire, problem);
        failure = rtk_wire_finish(&wire, &unreadable) ? NULL : &unreadable;
        rtk_spool_destroy(spool);
    }
    if (failure)
        problem = (rtk_problem){.kind = RTK_PROBLEM_ERROR, .place = place_of(failure)};
    if (index < r->first && counts(&problem, attempts->wanted)) {
        r->first = index;
        r->result->problem = problem;
        if (failure)
            r->result->error = *failure;
    }

    r->ended++;
    double of_time = attempts->seconds > 0 ? (rtk_stopwatch() - r->started) / attempts->seconds : 0;
    double share = RTK_MAX(of_time, (double)r->ended / (double)attempts->count);
    rtk_progress(attempts->spec.subject->listener, attempts->task, attempts->wanted ? -1 : share);
    return r->first == SIZE_MAX && of_time < 1;
}

bool rtk_attempts_run(const rtk_attempts *attempts, rtk_attempts_result *result, rtk_error *err) {
    *result = (rtk_attempts_result){0};
    race r = {
        .attempts = attempts, .result = result, .first = SIZE_MAX, .started = rtk_stopwatch()};
    rtk_batch batch = rtk_subject_batch(attempts->spec.subject);
    batch.count = attempts->count;
    batch.width = attempts->jobs;
    batch.user = &r;
    batch.work = work;
    batch.done = done;
    bool ok = rtk_batch_run(&batch, err);
    result->played = r.first == SIZE_MAX ? r.ended : r.first + 1;
    return ok;
}
