#include "replay/hunt/trials.h"

#include "replay/os/os.h"
#include "sim/base/hash.h"

typedef struct race {
    const rtk_trials *trials;
    rtk_trials_result *result;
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

static bool compare(const rtk_trials *trials, const rtk_tape *tape, rtk_problem *problem,
                    rtk_error *err) {
    rtk_divergence divergence = {0};
    bool ok = rtk_compare(trials->spec.subject, trials->reference, tape, &divergence, err);
    if (ok && divergence.verdict == RTK_APART) {
        *problem = (rtk_problem){.kind = RTK_PROBLEM_DIFFERENCE, .when = tape->outcome.end};
        ok = find_first_difference(tape, &divergence, &problem->when, err);
    }
    rtk_divergence_free(&divergence);
    return ok;
}

/* A game is diagnosed as `diff` would, with this pacing named. */
static bool diagnose(const rtk_trials *trials, const rtk_trial *trial, rtk_problem *problem,
                     rtk_error *err) {
    rtk_subject quiet = *trials->spec.subject;
    quiet.listener = NULL;
    rtk_pacing *pair[] = {trials->first_diff->diff.pacings[0], (rtk_pacing *)trial->pacing};
    rtk_request request = {&quiet,
                           pair,
                           RTK_COUNT(pair),
                           trials->spec.duration,
                           trials->spec.whole_frames,
                           .jobs = 1,
                           .explain = true,
                           .prior = trials->first_diff};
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

static bool judge(const rtk_trials *trials, const rtk_trial *trial, rtk_heartbeat *heartbeat,
                  rtk_problem *problem, rtk_error *err) {
    rtk_run_spec spec = trials->spec;
    spec.pacing = trial->pacing;
    spec.whole_frames |= trial->failures_only;
    bool compared = !trial->failures_only &&
                    (!trials->wanted || trials->wanted->kind == RTK_PROBLEM_DIFFERENCE);
    spec.view = compared;
    if (compared && trials->first_diff)
        return diagnose(trials, trial, problem, err);

    rtk_tape tape = {0};
    bool ok = rtk_tape_record_here(&spec, heartbeat, &tape, err);
    if (ok && tape.outcome.failed) {
        *problem =
            (rtk_problem){RTK_PROBLEM_FAILURE, place_of(&tape.outcome.failure), tape.outcome.end};
    } else if (ok && compared && !compare(trials, &tape, problem, err)) {
        /* A made-up pacing that gives no verdict is passed over, as that is no fault of the game's.
         */
        ok = trial->made && strcmp(err->file, trials->spec.subject->path) == 0;
    }
    rtk_tape_free(&tape);
    return ok;
}

static bool work(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    const rtk_trials *trials = ((race *)user)->trials;
    rtk_trial trial = {0};
    rtk_problem problem = {0};
    bool ok = trials->make(trials->user, index, &trial, err) &&
              judge(trials, &trial, heartbeat, &problem, err);
    rtk_pacing_destroy(trial.made);
    RTK_WIRE(out, problem);
    return ok;
}

static bool counts(const rtk_problem *problem, const rtk_problem *wanted) {
    return wanted ? problem->kind == wanted->kind && problem->place == wanted->place
                  : problem->kind != RTK_PROBLEM_NONE;
}

static bool done(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    race *r = user;
    const rtk_trials *trials = r->trials;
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
    if (index < r->first && counts(&problem, trials->wanted)) {
        r->first = index;
        r->result->problem = problem;
        if (failure)
            r->result->error = *failure;
    }

    r->ended++;
    double of_time = trials->seconds > 0 ? (rtk_stopwatch() - r->started) / trials->seconds : 0;
    double share = RTK_MAX(of_time, (double)r->ended / (double)trials->count);
    rtk_progress(trials->spec.subject->listener, trials->task, trials->wanted ? -1 : share);
    return r->first == SIZE_MAX && of_time < 1;
}

bool rtk_trials_run(const rtk_trials *trials, rtk_trials_result *result, rtk_error *err) {
    *result = (rtk_trials_result){0};
    race r = {.trials = trials, .result = result, .first = SIZE_MAX, .started = rtk_stopwatch()};
    rtk_batch batch = rtk_subject_batch(trials->spec.subject);
    batch.count = trials->count;
    batch.width = trials->jobs;
    batch.user = &r;
    batch.work = work;
    batch.done = done;
    bool ok = rtk_batch_run(&batch, err);
    result->played = r.first == SIZE_MAX ? r.ended : r.first + 1;
    return ok;
}
