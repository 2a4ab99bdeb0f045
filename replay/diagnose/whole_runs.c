#include "replay/diagnose/whole_runs.h"

#include "replay/compare/tracks.h"
#include "replay/diagnose/last_writer.h"
#include "sim/base/hash.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_TRACED = 3 };

/* A path without its indexes, since experiments and whole runs number a list otherwise. */
static uint64_t shape_of(const char *path) {
    uint64_t hash = 0;
    for (; *path; path += 1 + (strchr("[#", *path) ? strspn(path + 1, "0123456789") : 0))
        hash = rtk_hash_pair(hash, (unsigned char)*path);
    return hash;
}

/* From the shape of each path and symptom to its finding; only of the errors under `run`, unless
 * that is 0. The earlier finding counts first, and its own path before another's symptom. */
static bool index_shapes(rtk_map *shapes, const rtk_findings *findings, size_t run) {
    bool ok = true;
    for (int own_paths = 0; own_paths < 2; own_paths++) {
        for (size_t index = findings->count; ok && index-- > 0;) {
            const rtk_finding *finding = &findings->items[index];
            if (run && (finding->severity != RTK_ERROR || !rtk_finding_shows_in(finding, run)))
                continue;
            for (size_t i = 0; ok && !own_paths && i < finding->symptoms.count; i++)
                ok = rtk_map_put(shapes, shape_of(finding->symptoms.items[i]), index);
            ok = ok && (!own_paths || rtk_map_put(shapes, shape_of(finding->cause.path), index));
        }
    }
    return ok;
}

static const rtk_tolerance *exceeded_by(const rtk_diff *diff, const rtk_gap *gap) {
    return gap->passes ? NULL : rtk_config_tolerance(&diff->subject->config, gap->path);
}

/* No whole run has a pause, so only an infinite tolerance excuses a fault in one. */
static bool is_ruled_by_tolerance(const rtk_diff *diff, const rtk_finding *finding) {
    const char *path = finding->cause.path;
    const rtk_tolerance *limit = *path ? rtk_config_tolerance(&diff->subject->config, path) : NULL;
    return limit && !rtk_finding_is(finding, RTK_CRASH) && !rtk_finding_is(finding, RTK_HANG) &&
           (isinf(limit->amount) || !rtk_finding_is(finding, RTK_IGNORES_PAUSE));
}

static bool is_exceeded(const rtk_diff *diff, size_t run, uint64_t shape) {
    const rtk_gaps *gaps = &diff->divergences[run].gaps;
    for (size_t i = 0; i < gaps->count; i++) {
        if (exceeded_by(diff, &gaps->items[i]) && shape_of(gaps->items[i].path) == shape)
            return true;
    }
    return false;
}

static bool apply_tolerances(const rtk_diff *diff, rtk_findings *findings) {
    for (size_t index = findings->count; index-- > 0;) {
        rtk_finding *finding = &findings->items[index];
        if (!is_ruled_by_tolerance(diff, finding))
            continue;
        finding->runs.count = 0;
        finding->severity = RTK_ERROR;
        for (size_t run = 1; run < diff->count; run++) {
            if (is_exceeded(diff, run, shape_of(finding->cause.path)) &&
                !rtk_finding_add_run(finding, run))
                return false;
        }
        if (!finding->runs.count)
            rtk_findings_remove(findings, index);
    }
    return true;
}

static bool convict(rtk_finding *finding, size_t run) {
    finding->severity = RTK_ERROR;
    return rtk_finding_add_run(finding, run);
}

static bool add_error(rtk_findings *findings, rtk_fault fault, const char *path,
                      rtk_evidence evidence, rtk_clause notice, const char *remedy) {
    rtk_finding finding = {.evidence = evidence};
    snprintf(finding.cause.kind, sizeof finding.cause.kind, "%s", rtk_faults[fault].name);
    snprintf(finding.cause.path, sizeof finding.cause.path, "%s", path);
    snprintf(finding.cause.remedy, sizeof finding.cause.remedy, "%s", remedy);
    snprintf(finding.notice, sizeof finding.notice, "%s", notice.text);
    return RTK_PUSH(findings, finding) &&
           convict(&findings->items[findings->count - 1], evidence.run);
}

static bool add_over_tolerance(const rtk_diff *diff, size_t run, const rtk_gap *gap,
                               const rtk_tolerance *limit, rtk_findings *findings) {
    for (rtk_finding *known = findings->items; known < findings->items + findings->count; known++) {
        if (rtk_finding_is(known, RTK_OVER_TOLERANCE) &&
            rtk_config_tolerance(&diff->subject->config, known->cause.path) == limit)
            return convict(known, run) && rtk_finding_add_symptom(known, gap->path);
    }
    return add_error(findings, RTK_OVER_TOLERANCE, gap->path, rtk_evidence_of_gap(gap, run),
                     rtk_clause_of("%.80s strays further than its tolerance of %g%s %s", gap->path,
                                   limit->amount, limit->percent ? "%" : "",
                                   rtk_under_pacing(diff->pacings[run]).text),
                     "move it in a fixed step; or, if the gap does no harm, widen the tolerance.");
}

static bool judge_tolerances(const rtk_diff *diff, size_t run, const rtk_map *shapes,
                             rtk_findings *findings) {
    const rtk_gaps *gaps = &diff->divergences[run].gaps;
    bool ok = true;
    for (const rtk_gap *gap = gaps->items; ok && gap < gaps->items + gaps->count; gap++) {
        const rtk_tolerance *limit = exceeded_by(diff, gap);
        size_t known = limit ? rtk_map_get(shapes, shape_of(gap->path)) : RTK_NOT_FOUND;
        if (known != RTK_NOT_FOUND)
            ok = convict(&findings->items[known], run);
        else if (limit)
            ok = add_over_tolerance(diff, run, gap, limit, findings);
    }
    return ok;
}

static bool judge_ticks(const rtk_diff *diff, size_t run, const rtk_map *shapes,
                        rtk_findings *findings) {
    const rtk_divergence *divergence = &diff->divergences[run];
    const rtk_changes *changes = &divergence->changes;
    for (size_t i = 0; i < changes->count; i++) {
        size_t known = rtk_map_get(shapes, shape_of(changes->items[i].path));
        if (known != RTK_NOT_FOUND)
            return convict(&findings->items[known], run);
    }
    if (!changes->count)
        return true;
    const rtk_change *first = changes->items;
    bool ok = add_error(
        findings, RTK_TICKS_DIFFER, first->path,
        rtk_evidence_of_values(first->reference, first->value, divergence->first_tick_at, run),
        rtk_clause_of("%.80s differs from tick %" PRId64 " %s", first->path, divergence->first_tick,
                      rtk_under_pacing(diff->pacings[run]).text),
        "in the fixed step, use nothing that follows the frames: not their length, the clock, or "
        "dice that each frame also rolls.");
    for (size_t i = 1; ok && i < changes->count; i++)
        ok = rtk_finding_add_symptom(&findings->items[findings->count - 1], changes->items[i].path);
    return ok;
}

static bool judge_ending(const rtk_diff *diff, size_t run, rtk_findings *findings) {
    const rtk_outcome *outcome = &diff->tapes[run].outcome;
    if (!outcome->failed)
        return true;
    const char *message = outcome->failure.message, *frame = strstr(message, ", in frame ");
    int length = (int)strcspn(frame ? frame : "", "\n");
    const char *hung = strstr(message, ": the game hung");
    rtk_fault fault = hung && hung < frame + length ? RTK_HANG : RTK_CRASH;
    rtk_finding *known = NULL;
    for (rtk_finding *other = findings->items; other < findings->items + findings->count; other++) {
        if (rtk_finding_is(other, fault) && (!known || rtk_finding_shows_in(other, run)))
            known = other;
    }
    if (known)
        return convict(known, run);
    return add_error(findings, fault, "",
                     rtk_evidence_of_values((rtk_value){0}, (rtk_value){0}, outcome->end.now, run),
                     rtk_clause_of("%s%.*s", rtk_under_pacing(diff->pacings[run]).text, length,
                                   frame ? frame : ""),
                     "");
}

static bool add_findings(const rtk_diff *diff, size_t run, rtk_findings *findings) {
    rtk_map shapes = {0};
    bool ok = index_shapes(&shapes, findings, 0) && judge_ticks(diff, run, &shapes, findings) &&
              judge_tolerances(diff, run, &shapes, findings) && judge_ending(diff, run, findings);
    rtk_map_free(&shapes);
    return ok;
}

static bool give_verdict(rtk_diff *diff, size_t run, const rtk_findings *findings) {
    rtk_divergence *divergence = &diff->divergences[run];
    rtk_map shapes = {0};
    bool ok = index_shapes(&shapes, findings, run);
    for (size_t i = 0; i < divergence->gaps.count; i++) {
        rtk_gap *gap = &divergence->gaps.items[i];
        if (!gap->passes && !exceeded_by(diff, gap))
            gap->passes = rtk_map_get(&shapes, shape_of(gap->path)) == RTK_NOT_FOUND;
        divergence->failing_gaps += !gap->passes;
    }
    rtk_gaps_sort(&divergence->gaps);
    rtk_map_free(&shapes);
    if (rtk_findings_first_in(findings, run))
        divergence->verdict = RTK_APART;
    diff->verdict = RTK_MAX(diff->verdict, divergence->verdict);
    return ok;
}

static bool is_before_time(const rtk_row *row, const void *moment) {
    return row->kind == RTK_ROW_TICK || row->at.now < *(const rtk_time *)moment;
}

bool rtk_judge_whole_runs(rtk_diff *diff, bool skip_lines, rtk_diagnosis *diagnosis,
                          rtk_error *err) {
    rtk_findings *findings = &diagnosis->findings;
    bool ok = apply_tolerances(diff, findings);
    size_t by_experiment = findings->count;
    for (size_t run = 1; ok && run < diff->count; run++) {
        rtk_gaps_sort(&diff->divergences[run].gaps);
        ok = add_findings(diff, run, findings);
    }
    diff->verdict = rtk_findings_count(findings, RTK_ERROR) ? RTK_APART : RTK_SAME;
    for (size_t run = 1; ok && run < diff->count; run++)
        ok = give_verdict(diff, run, findings);
    if (!ok)
        return rtk_fail_memory(err);
    size_t last = skip_lines ? 0 : RTK_MIN(findings->count, by_experiment + MOST_TRACED);
    for (size_t i = by_experiment; ok && i < last; i++) {
        rtk_finding *finding = &findings->items[i];
        ok = !finding->cause.path[0] ||
             rtk_trace_writes(rtk_diff_spec(diff, finding->evidence.run), is_before_time,
                              &finding->evidence.from, &finding->cause, err);
    }
    return ok;
}
