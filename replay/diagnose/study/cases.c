#include "replay/diagnose/study/cases.h"

#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_SYMPTOMS = 12 };

rtk_case rtk_case_for(rtk_study *study, size_t field, const rtk_culprit *culprit) {
    const rtk_write *write = culprit->write;
    /* A physics engine's own correction, and a cap that only loses time, are at most warnings. */
    rtk_case one = {culprit->fault,
                    culprit->form,
                    field,
                    write ? write->site : RTK_NO_SITE,
                    write ? write->caller : RTK_NO_SITE,
                    field == RTK_NOT_FOUND ? 0 : rtk_family(study, field),
                    culprit->proven,
                    .only_warns = (write && write->solved) || culprit->form == RTK_FORM_CAP};
    rtk_case_explain(&one, "%s", culprit->evidence);
    return one;
}

void rtk_case_free(rtk_case *one) {
    rtk_finding_free(&one->finding);
    free(one->reach.items);
}

void rtk_cases_free(rtk_cases *cases) {
    for (size_t i = 0; i < cases->count; i++)
        rtk_case_free(&cases->items[i]);
    free(cases->items);
}

void rtk_case_explain(rtk_case *one, const char *format, ...) {
    char *evidence = one->finding.cause.evidence;
    size_t used = strlen(evidence), room = sizeof one->finding.cause.evidence;
    if (used && used + 1 < room)
        evidence[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(evidence + used, room - used, format, arguments);
    va_end(arguments);
}

static const char *name_of(const rtk_study *study, size_t field) {
    return field == RTK_NOT_FOUND ? "the game" : rtk_study_field(study, field)->path;
}

void rtk_case_weigh(rtk_study *study, rtk_case *one, const rtk_cadence *cadence,
                    rtk_evidence evidence, const char *notice) {
    rtk_finding *finding = &one->finding;
    bool large = evidence.share >= RTK_ERROR_SHARE * (1 - RTK_FLOAT_SLACK);
    rtk_severity severity = large && cadence->convicts            ? RTK_ERROR
                            : evidence.share >= RTK_WARNING_SHARE ? RTK_WARNING
                                                                  : RTK_HARMLESS;
    if (severity && cadence->run < 64)
        finding->noticed_in |= UINT64_C(1) << cadence->run;
    if (large && cadence->run != RTK_LONG_FRAME_RUN && (cadence->convicts || !cadence->hitch))
        rtk_study_check(study, rtk_finding_add_run(finding, cadence->run));
    if (severity <= finding->severity)
        return;
    finding->severity = severity;
    finding->evidence = evidence;
    finding->evidence.run = cadence->run;
    finding->evidence.longest = cadence->longest;
    finding->evidence.from = study->trunk.now;
    finding->evidence.at += study->trunk.now;
    snprintf(finding->notice, sizeof finding->notice, "%s %s %s", name_of(study, one->field),
             notice, cadence->name);
}

static rtk_clause word_speed(const char *moves, double ratio) {
    if (!isfinite(ratio) || ratio == 0)
        return rtk_clause_of(ratio == 0 ? "never %s" : "%s only", moves);
    if (rtk_is_near(ratio, 0.5, RTK_WARNING_SHARE))
        return rtk_clause_of("%s at half speed", moves);
    if (rtk_is_near(ratio, 2, RTK_WARNING_SHARE))
        return rtk_clause_of("%s twice as fast", moves);
    return ratio > 1.5 ? rtk_clause_of("%s %.2g times as fast", moves, ratio)
                       : rtk_clause_of("%s at %.0f%% speed", moves, 100 * ratio);
}

static rtk_clause word_gap(const rtk_study *study, const rtk_case *one, rtk_parting gap) {
    double percent = 100 * fabs(gap.share);
    bool fires = one->fault == RTK_DROPPED_REMAINDER && one->proven;
    const char *moves = one->form == RTK_FORM_COUNT ? "changes" : "moves";
    if (gap.measure == RTK_RHYTHM)
        return rtk_clause_of("%s %.0f%% %s often", fires ? "fires" : "changes", percent,
                             gap.share < 0 ? "less" : "more");
    if (gap.overshoots)
        return rtk_clause_of("overshoots %.3g, to %.3g,", gap.reference, gap.value);
    if (gap.measure == RTK_DECAY)
        return rtk_clause_of("settles %.0f%% %s", percent,
                             gap.share < 0 ? "more slowly" : "faster");
    if (gap.measure == RTK_HEIGHT)
        return rtk_clause_of("turns back after %.3g, not %.3g,", gap.value, gap.reference);
    if (gap.measure == RTK_PACE)
        return word_speed(rtk_is_size(study, one->field) ? "grows" : moves,
                          gap.value / gap.reference);
    return isnan(gap.value) ? rtk_clause_of("changes at another time")
                            : rtk_clause_of("is %.4g, not %.4g,", gap.value, gap.reference);
}

/* The pixels stay, since they are measured apart. */
void rtk_case_weigh_parting(rtk_study *study, rtk_case *one, const rtk_cadence *cadence,
                            rtk_parting gap) {
    static const char *const units[RTK_MEASURES] = {"s between firings", "s to halve", "far",
                                                    "a second", ""};
    rtk_evidence evidence = {.at = (rtk_time)(gap.at * RTK_SECOND + 0.5),
                             .reference = gap.reference,
                             .value = gap.value,
                             .share = fabs(gap.share),
                             .pixels = one->finding.evidence.pixels};
    snprintf(evidence.unit, sizeof evidence.unit, "%s", gap.overshoots ? "" : units[gap.measure]);
    rtk_case_weigh(study, one, cadence, evidence, word_gap(study, one, gap).text);
}

const rtk_cadence *rtk_case_cadence(const rtk_study *study, const rtk_case *one) {
    size_t run = one->finding.evidence.run;
    return run < study->cadences.count ? &study->cadences.items[run] : NULL;
}

bool rtk_case_reaches(const rtk_case *one, uint64_t family) {
    for (size_t i = 0; i < one->reach.count; i++) {
        if (one->reach.items[i] == family)
            return true;
    }
    return false;
}

void rtk_case_add_reach(rtk_study *study, rtk_case *one, size_t field) {
    uint64_t family = rtk_family(study, field);
    if (field == one->field || rtk_case_reaches(one, family))
        return;
    rtk_study_check(study, RTK_PUSH(&one->reach, family));
    if (!rtk_is_drawn(rtk_study_field(study, field)) && one->finding.symptoms.count < MOST_SYMPTOMS)
        rtk_study_check(study, rtk_finding_add_symptom(&one->finding, name_of(study, field)));
}

/* Cases with no line are told apart by family. Lines that one clamp bends alike are one case, since
 * the adapter may be unable to show the clamp itself. */
static bool is_same(const rtk_case *a, const rtk_case *b) {
    const rtk_cause *first = &a->finding.cause, *second = &b->finding.cause;
    if ((a->form == RTK_FORM_CAP || a->form == RTK_FORM_FLOOR) && a->form == b->form &&
        strcmp(first->evidence, second->evidence) == 0)
        return true;
    return a->fault == b->fault && first->line == second->line &&
           strcmp(first->file, second->file) == 0 && (first->line || a->family == b->family);
}

static bool absorb(rtk_case *one, const rtk_case *symptom) {
    rtk_finding *finding = &one->finding;
    bool ok = rtk_finding_add_symptom(finding, symptom->finding.cause.path);
    finding->noticed_in |= symptom->finding.noticed_in;
    ok = ok && (finding->severity != RTK_ERROR || rtk_finding_add_runs(finding, &symptom->finding));
    for (size_t i = 0; ok && i <= symptom->reach.count; i++) {
        uint64_t family = i ? symptom->reach.items[i - 1] : symptom->family;
        ok = rtk_case_reaches(one, family) || RTK_PUSH(&one->reach, family);
    }
    return ok;
}

/* The worse one leads, then the proven, and then the earlier, whichever lane it comes from. */
bool rtk_cases_take(rtk_cases *cases, rtk_case *one) {
    for (size_t i = 0; i < cases->count; i++) {
        rtk_case *known = &cases->items[i], other = *one;
        if (!is_same(known, one))
            continue;
        int order = RTK_ORDER(one->finding.severity, known->finding.severity);
        order = order ? order : RTK_ORDER(one->proven, known->proven);
        if (order > 0 || (!order && one->finding.evidence.from < known->finding.evidence.from)) {
            other = *known;
            *known = *one;
        }
        known->proven |= other.proven;
        bool ok = absorb(known, &other);
        rtk_case_free(&other);
        return ok;
    }
    if (RTK_PUSH(cases, *one))
        return true;
    rtk_case_free(one);
    return false;
}

static void write_cause(rtk_study *study, rtk_case *one) {
    rtk_cause *cause = &one->finding.cause;
    bool with_lines = !study->question->skip_lines;
    rtk_line caller = rtk_line_of(study, with_lines ? one->caller : RTK_NO_SITE);
    snprintf(cause->kind, sizeof cause->kind, "%s", rtk_faults[one->fault].name);
    if (one->field != RTK_NOT_FOUND && !rtk_is_drawn(rtk_study_field(study, one->field)))
        snprintf(cause->path, sizeof cause->path, "%s", name_of(study, one->field));
    rtk_cause_set_line(cause, rtk_line_of(study, with_lines ? one->site : RTK_NO_SITE));
    rtk_write_remedy(cause, one->fault, one->form, one->reads_length);
    rtk_study_check(study, rtk_finding_add_related(&one->finding, caller.file, caller.number));
}

static void announce(rtk_board *board, const rtk_finding *finding) {
    int next = board->count;
    if (next == RTK_BOARD_LINES || finding->severity != RTK_ERROR || !finding->cause.line)
        return;
    snprintf(board->lines[next].place, sizeof board->lines[next].place, "%s line %d",
             finding->cause.file, finding->cause.line);
    memcpy(board->lines[next].notice, finding->notice, sizeof finding->notice);
    board->count++;
}

static bool is_the_engines_doing(rtk_study *study, const rtk_case *one) {
    rtk_cause cause = {0};
    rtk_cause_set_line(&cause, rtk_line_of(study, one->site));
    return rtk_cause_is_a_node(&cause);
}

void rtk_case_file(rtk_study *study, rtk_case *one) {
    rtk_finding *finding = &one->finding;
    if (finding->severity && is_the_engines_doing(study, one))
        one->only_warns = one->may_be_symptom = true, one->proven = false;
    if (one->only_warns)
        finding->severity = RTK_MIN(finding->severity, RTK_WARNING);
    if (finding->severity != RTK_ERROR)
        finding->runs.count = 0;
    if (!finding->severity || rtk_was_interrupted()) {
        rtk_case_free(one);
        return;
    }
    write_cause(study, one);
    if (one->proven && !rtk_line_is_settled(study, one->site)) /* Any other may yet be a symptom. */
        announce(study->board, finding);
    rtk_study_check(study, rtk_cases_take(&study->result->cases, one));
}

rtk_case *rtk_case_at(const rtk_study *study, size_t site) {
    const rtk_cases *cases = &study->result->cases;
    rtk_case *worst = NULL;
    for (size_t i = 0; site != RTK_NO_SITE && i < cases->count; i++) {
        rtk_case *one = &cases->items[i];
        if (one->site == site && (!worst || 2 * one->finding.severity + one->proven >
                                                2 * worst->finding.severity + worst->proven))
            worst = one;
    }
    return worst;
}

bool rtk_line_is_settled(const rtk_study *study, size_t site) {
    const rtk_case *one = rtk_case_at(study, site);
    for (size_t i = 0; one && i < study->cadences.count; i++) {
        const rtk_cadence *cadence = &study->cadences.items[i];
        if (cadence->hitch && cadence->convicts &&
            !rtk_finding_shows_in(&one->finding, cadence->run))
            return false;
    }
    return one && one->proven && one->finding.severity == RTK_ERROR;
}

rtk_case *rtk_case_about(const rtk_study *study, size_t field) {
    const rtk_cases *cases = &study->result->cases;
    uint64_t family = rtk_family(study, field);
    for (size_t i = 0; i < cases->count; i++) {
        rtk_case *one = &cases->items[i];
        if (one->family == family &&
            (one->fault != RTK_LONG_FRAME || one->finding.severity == RTK_ERROR))
            return one;
    }
    return NULL;
}

rtk_case *rtk_case_reaching(const rtk_study *study, size_t field) {
    const rtk_cases *cases = &study->result->cases;
    uint64_t family = rtk_family(study, field);
    for (size_t i = 0; i < cases->count; i++) {
        rtk_case *one = &cases->items[i];
        bool is_large = one->finding.severity == RTK_ERROR || one->form == RTK_FORM_CAP;
        if (is_large && (one->family == family || rtk_case_reaches(one, family)))
            return one;
    }
    return NULL;
}

/* Its blame was walked back from the other's line. */
static bool leads_to(const rtk_case *one, const rtk_case *other) {
    const rtk_cause *cause = &other->finding.cause;
    for (size_t i = 0; i < one->finding.related.count; i++) {
        const rtk_line *line = &one->finding.related.items[i];
        if (line->number == cause->line && strcmp(line->file, cause->file) == 0)
            return true;
    }
    return false;
}

static bool accounts_for(const rtk_case *root, const rtk_case *other) {
    const rtk_cause *a = &root->finding.cause, *b = &other->finding.cause;
    if (root == other || root->finding.severity < other->finding.severity)
        return false;
    if (!root->proven && leads_to(other, root))
        return false;
    /* Resetting a count of frames looks like a timer's dropped remainder, and is the same fault. */
    if (other->proven)
        return root->fault == RTK_PER_FRAME_STEP && other->fault == RTK_DROPPED_REMAINDER &&
               (other->form != RTK_FORM_ROUNDING || a->line == b->line) &&
               root->family == other->family;
    if (root->family == other->family ||
        (a->line && a->line == b->line && !strcmp(a->file, b->file)))
        return true;
    if (other->may_be_symptom && root->proven && root->finding.severity == RTK_ERROR)
        return true;
    return rtk_case_reaches(root, other->family) &&
           (root->proven || !rtk_case_reaches(other, root->family));
}

bool rtk_cases_conclude(rtk_cases *cases, rtk_findings *findings) {
    bool ok = true;
    for (size_t n = cases->count; n-- > 0;) {
        rtk_case *one = &cases->items[n];
        for (size_t i = 0; ok && i < cases->count && one->finding.severity; i++) {
            if (accounts_for(&cases->items[i], one)) {
                ok = absorb(&cases->items[i], one);
                one->finding.severity = RTK_HARMLESS;
            }
        }
    }
    for (size_t i = 0; ok && i < cases->count; i++) {
        rtk_finding *finding = &cases->items[i].finding;
        if (finding->severity && (ok = RTK_PUSH(findings, *finding)))
            *finding = (rtk_finding){0};
    }
    return ok;
}
