/* The commands, for a scenario that is linked into the caller's own program. */
#include "replay/check/run.h"
#include "replay/golden/golden.h"
#include "replay/input/input_event.h"
#include "replay/os/os.h"
#include "replay/report/diff_report.h"
#include "replay/report/golden_report.h"
#include "replay/report/run_report.h"
#include "replay/scenario/scenario.h"

#include <retick.h>
#include <stdlib.h>

struct rtk_test {
    rtk_setup *setup;
    rtk_strings pacings, inputs;
    double duration;
    bool whole_frames;
    int rollback;
    bool out_of_memory;
    rtk_text report;
    uint64_t hash;
    RTK_VECTOR(uint64_t) tick_hashes;
    char name[];
};

/* One command's working set. */
typedef struct job {
    rtk_test *test;
    const char *golden_file;
    rtk_subject subject;
    rtk_pacing_set pacing_set;
    rtk_time duration; /* As asked for, or 0. */
    rtk_verdict verdict;
    rtk_error err;
} job;

static const rtk_style plain_style;

static void load(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source) {
    (void)source;
    ((const rtk_test *)subject->user)->setup(sim);
}

static void add_note(void *report, const char *line) {
    rtk_write_plain(report, line);
    rtk_text_put(report, "\n");
}

static bool describe(job *j, const rtk_strings *inputs) {
    bool ok = rtk_subject_describe(&j->subject, &j->err);
    for (size_t i = 0; ok && i < inputs->count; i++)
        ok = rtk_config_add_input(&j->subject.config, inputs->items[i], &j->err);
    return ok;
}

static bool read_options(job *j) {
    const rtk_test *test = j->test;
    if (test->out_of_memory)
        return rtk_fail_memory(&j->err);
    if (!rtk_time_from_seconds(test->duration, &j->duration))
        return rtk_fail(&j->err, "the duration is %g; give seconds above 0", test->duration);
    if (test->rollback < 0)
        return rtk_fail(&j->err, "the rollback is %d; give a count of ticks", test->rollback);
    bool ok = true;
    for (size_t i = 0; ok && i < test->pacings.count; i++) {
        const char *name = test->pacings.items[i];
        ok = rtk_pacing_is_rate(name)
                 ? rtk_pacing_set_add_rate(&j->pacing_set, name, &j->err)
                 : rtk_pacing_set_add_log(&j->pacing_set, name, j->subject.listener, &j->err);
    }
    return ok;
}

static bool describe_with_runs(job *j) {
    return describe(j, &j->test->inputs) &&
           (j->pacing_set.pacings.count ||
            rtk_pacing_set_add_scenario_runs(&j->pacing_set, &j->subject, &j->err));
}

static rtk_request make_request(const job *j) {
    return (rtk_request){.subject = &j->subject,
                         .pacings = j->pacing_set.pacings.items,
                         .count = j->pacing_set.pacings.count,
                         .duration = j->duration,
                         .whole_frames = j->test->whole_frames,
                         .rollback = j->test->rollback,
                         .explain = true};
}

static bool keep_tick_hashes(job *j, const rtk_tape *tape) {
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    bool ok = true;
    for (const rtk_row *row; ok && (row = rtk_reader_find(&reader, RTK_ROW_TICK));)
        ok = RTK_PUSH(&j->test->tick_hashes, row->hash);
    return rtk_reader_close(&reader, &j->err) && (ok || rtk_fail_memory(&j->err));
}

static bool run(job *j) {
    rtk_pacing_set *pacing_set = &j->pacing_set;
    if (pacing_set->pacings.count > 1)
        return rtk_fail(&j->err, "rtk_test_run takes one pacing; to compare, call rtk_test_diff");
    if (!describe_with_runs(j) ||
        (!pacing_set->pacings.count && !rtk_pacing_set_add_rate(pacing_set, "60", &j->err)))
        return false;
    rtk_request request = make_request(j);
    rtk_run_spec spec = rtk_request_spec(&request);
    rtk_run_result result;
    const rtk_outcome *outcome = &result.tape.outcome;
    bool ok = rtk_check_run(&spec, request.rollback, &result, &j->err) &&
              keep_tick_hashes(j, &result.tape);
    if (ok) {
        rtk_note_outcome(&j->subject, spec.pacing, spec.duration, outcome);
        rtk_summary_write_text(&j->test->report, rtk_pacing_name(spec.pacing), outcome,
                               &plain_style);
        rtk_text_put(&j->test->report, "\n");
        j->test->hash = outcome->hash;
        j->verdict = outcome->failed ? RTK_DIFFERENT : RTK_IDENTICAL;
    }
    rtk_tape_free(&result.tape);
    return ok;
}

static bool diff(job *j) {
    static const rtk_verdict verdicts[] = {
        [RTK_SAME] = RTK_IDENTICAL, [RTK_NEAR] = RTK_CLOSE, [RTK_APART] = RTK_DIFFERENT};
    if (!describe_with_runs(j) ||
        !rtk_pacing_set_complete(&j->pacing_set, &j->subject, j->duration, &j->err))
        return false;
    rtk_request request = make_request(j);
    rtk_diff_result result;
    const rtk_diff *runs = &result.diff;
    bool ok = rtk_check_diff(&request, &result, &j->err);
    if (ok) {
        for (size_t i = 0; i < runs->count; i++)
            rtk_note_outcome(&j->subject, runs->pacings[i], runs->duration,
                             &runs->tapes[i].outcome);
        rtk_diff_write_text(&j->test->report, &result, &plain_style);
        j->verdict = verdicts[runs->verdict];
    }
    rtk_diff_result_free(&result);
    return ok;
}

static bool record(job *j) {
    rtk_strings *inputs = &j->test->inputs;
    if (!RTK_RESERVE(inputs, inputs->count + 1))
        return rtk_fail_memory(&j->err);
    inputs->items[inputs->count] = NULL;
    rtk_record_result recording = {.subject = &j->subject,
                                   .pacing_set = &j->pacing_set,
                                   .golden_path = j->golden_file,
                                   .asked_duration = j->duration,
                                   .whole_frames = j->test->whole_frames,
                                   .inputs = (const char *const *)inputs->items};
    bool ok = describe_with_runs(j) && rtk_check_record(&recording, &j->err);
    if (ok) {
        rtk_recording_write_text(&j->test->report, &recording);
        j->verdict = recording.failed ? RTK_DIFFERENT : RTK_IDENTICAL;
    }
    rtk_golden_free(&recording.golden);
    return ok;
}

/* An option that was recorded holds, unless the test sets it. */
static bool verify_against(job *j, const rtk_golden *golden) {
    const rtk_strings *inputs = j->test->inputs.count ? &j->test->inputs : &golden->inputs;
    if (!j->duration && golden->duration_origin == RTK_BY_FLAG)
        j->duration = golden->duration;
    rtk_verify_result check = {.subject = &j->subject,
                               .golden = golden,
                               .golden_path = j->golden_file,
                               .pacings = j->pacing_set.pacings.items,
                               .pacing_count = j->pacing_set.pacings.count,
                               .asked_duration = j->duration,
                               .whole_frames = j->test->whole_frames || golden->whole_frames,
                               .other_input = !rtk_golden_has_inputs(
                                   golden, (const char *const *)inputs->items, inputs->count)};
    bool ok = describe(j, inputs) && rtk_check_verify(&check, &j->err);
    if (ok) {
        rtk_verification_write_text(&j->test->report, &check, &plain_style);
        j->verdict = check.same ? RTK_IDENTICAL : RTK_DIFFERENT;
    }
    rtk_verify_result_free(&check);
    return ok;
}

static bool verify(job *j) {
    rtk_golden golden = {0};
    bool ok = rtk_golden_load(&golden, j->golden_file, &j->err) && verify_against(j, &golden);
    rtk_golden_free(&golden);
    return ok;
}

static rtk_verdict perform(rtk_test *test, bool (*command)(job *j), const char *golden_file) {
    if (!test)
        return RTK_NO_VERDICT;
    rtk_text_free(&test->report);
    test->hash = test->tick_hashes.count = 0;
    const rtk_listener listener = {.user = &test->report, .note = add_note};
    job j = {.test = test,
             .golden_file = golden_file,
             .subject = {.path = test->name,
                         .open = rtk_open_sim,
                         .load = load,
                         .user = test,
                         .fileless = true,
                         .in_process = true,
                         .listener = &listener}};
    void *locale = rtk_locale_pin();
    bool ok = read_options(&j) && command(&j);
    rtk_locale_restore(locale);
    if (!ok)
        add_note(&test->report, j.err.message);
    rtk_pacing_set_free(&j.pacing_set);
    rtk_config_free(&j.subject.config);
    return ok && !test->report.failed ? j.verdict : RTK_NO_VERDICT;
}

rtk_verdict rtk_test_run(rtk_test *test) {
    return perform(test, run, NULL);
}

rtk_verdict rtk_test_diff(rtk_test *test) {
    return perform(test, diff, NULL);
}

rtk_verdict rtk_test_record(rtk_test *test, const char *golden_file) {
    return perform(test, record, golden_file);
}

rtk_verdict rtk_test_verify(rtk_test *test, const char *golden_file) {
    return perform(test, verify, golden_file);
}

rtk_test *rtk_test_create(const char *name, rtk_setup *setup) {
    size_t size = strlen(name) + 1;
    rtk_test *test = calloc(1, sizeof *test + size);
    if (test) {
        test->setup = setup;
        memcpy(test->name, name, size);
    }
    return test;
}

void rtk_test_destroy(rtk_test *test) {
    if (!test)
        return;
    rtk_strings_free(&test->pacings);
    rtk_strings_free(&test->inputs);
    rtk_text_free(&test->report);
    free(test->tick_hashes.items);
    free(test);
}

void rtk_test_add_pacing(rtk_test *test, const char *rate_or_log) {
    if (test)
        test->out_of_memory |= !rtk_strings_take(&test->pacings, rtk_copy(rate_or_log));
}

void rtk_test_add_input(rtk_test *test, const char *event) {
    if (test)
        test->out_of_memory |= !rtk_strings_take(&test->inputs, rtk_copy(event));
}

void rtk_test_set_duration(rtk_test *test, double seconds) {
    if (test)
        test->duration = seconds;
}

void rtk_test_set_whole_frames(rtk_test *test, bool whole_frames) {
    if (test)
        test->whole_frames = whole_frames;
}

void rtk_test_set_rollback(rtk_test *test, int ticks) {
    if (test)
        test->rollback = ticks;
}

const char *rtk_test_report(const rtk_test *test) {
    return !test || test->report.failed ? "out of memory\n" : rtk_text_string(&test->report);
}

uint64_t rtk_test_hash(const rtk_test *test) {
    return test ? test->hash : 0;
}

uint64_t rtk_test_tick_hash(const rtk_test *test, int64_t tick) {
    bool played = test && tick >= 1 && tick <= (int64_t)test->tick_hashes.count;
    return played ? test->tick_hashes.items[tick - 1] : 0;
}
