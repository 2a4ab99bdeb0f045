#include "replay/hunt/trials.h"

#include "replay/compare/compare.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

typedef struct race {
    const rtk_trials *trials;
    rtk_trials_result *result;
    size_t ended, first; /* `first` is the lowest index with a fault, or SIZE_MAX. */
    double started;
} race;

static uint64_t place_of(const rtk_error *error) {
    return rtk_hash_pair(rtk_hash_string(error->file), (uint64_t)error->line);
}

/* Leaves `when` alone if the difference belongs to no one row. */
static bool find_first_difference(const rtk_tape *tape, const rtk_comparison *comparison,
                                  rtk_moment *when, rtk_error *err) {
    int64_t tick = comparison->state_differs && !comparison->at_end ? comparison->first_tick : 0;
    int64_t frame = comparison->failing_gaps ? comparison->gaps.items[0].first_frame : 0;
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

static bool compare(const rtk_trials *trials, const rtk_tape *tape, rtk_fault *fault,
                    rtk_error *err) {
    rtk_comparison comparison = {0};
    bool ok = rtk_compare(trials->subject, trials->reference, tape, &comparison, err);
    if (ok && comparison.verdict == RTK_APART) {
        *fault = (rtk_fault){.kind = RTK_FAULT_DIFFERENCE, .when = tape->outcome.end};
        ok = find_first_difference(tape, &comparison, &fault->when, err);
    }
    rtk_comparison_free(&comparison);
    return ok;
}

static bool judge(const rtk_trials *trials, const rtk_trial *trial, rtk_pulse *pulse,
                  rtk_fault *fault, rtk_error *err) {
    rtk_plan plan = trials->plan;
    plan.pacing = trial->pacing;
    plan.whole_frames |= trial->failures_only;
    bool compared =
        !trial->failures_only && (!trials->wanted || trials->wanted->kind == RTK_FAULT_DIFFERENCE);
    plan.view = compared;

    rtk_tape tape = {0};
    bool ok = rtk_tape_record_here(trials->subject, &plan, pulse, &tape, err);
    if (ok && tape.outcome.failed) {
        *fault = (rtk_fault){RTK_FAULT_FAILURE, place_of(&tape.outcome.failure), tape.outcome.end};
    } else if (ok && compared && !compare(trials, &tape, fault, err)) {
        /* A made-up pacing may leave nothing to compare, through no fault of the game. */
        ok = trial->made && strcmp(err->file, trials->subject->path) == 0;
    }
    rtk_tape_free(&tape);
    return ok;
}

static bool work(void *user, size_t index, rtk_wire *out, rtk_pulse *pulse, rtk_error *err) {
    const rtk_trials *trials = ((race *)user)->trials;
    rtk_trial trial = {0};
    rtk_fault fault = {0};
    bool ok =
        trials->make(trials->user, index, &trial, err) && judge(trials, &trial, pulse, &fault, err);
    rtk_pacing_destroy(trial.made);
    RTK_WIRE(out, fault);
    return ok;
}

static bool counts(const rtk_fault *fault, const rtk_fault *wanted) {
    return wanted ? fault->kind == wanted->kind && fault->place == wanted->place
                  : fault->kind != RTK_FAULT_NONE;
}

static bool done(void *user, size_t index, rtk_spool *spool, const rtk_error *failure) {
    race *r = user;
    const rtk_trials *trials = r->trials;
    rtk_fault fault = {0};
    rtk_error unreadable;
    if (spool) {
        rtk_wire wire;
        rtk_wire_read_from(&wire, spool, 0);
        RTK_WIRE(&wire, fault);
        failure = rtk_wire_finish(&wire, &unreadable) ? NULL : &unreadable;
        rtk_spool_destroy(spool);
    }
    if (failure)
        fault = (rtk_fault){.kind = RTK_FAULT_ERROR, .place = place_of(failure)};
    if (index < r->first && counts(&fault, trials->wanted)) {
        r->first = index;
        r->result->fault = fault;
        if (failure)
            r->result->error = *failure;
    }

    r->ended++;
    double of_time = trials->seconds > 0 ? (rtk_stopwatch() - r->started) / trials->seconds : 0;
    double share = RTK_MAX(of_time, (double)r->ended / (double)trials->count);
    rtk_progress(trials->subject->listener, trials->task, trials->wanted ? -1 : share);
    return r->first == SIZE_MAX && of_time < 1;
}

bool rtk_trials_run(const rtk_trials *trials, rtk_trials_result *result, rtk_error *err) {
    *result = (rtk_trials_result){0};
    race r = {.trials = trials, .result = result, .first = SIZE_MAX, .started = rtk_stopwatch()};
    rtk_batch batch = rtk_subject_batch(trials->subject);
    batch.count = trials->count;
    batch.width = trials->jobs;
    batch.user = &r;
    batch.work = work;
    batch.done = done;
    bool ok = rtk_batch_run(&batch, err);
    result->played = r.first == SIZE_MAX ? r.ended : r.first + 1;
    return ok;
}
