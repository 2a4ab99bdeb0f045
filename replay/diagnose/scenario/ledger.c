/* Keeps a scenario's findings as its runs are explained, and tells which fields follow from them.
 */
#include "replay/diagnose/scenario/inquiry.h"

static rtk_findings *findings_of(const rtk_inquiry *inquiry) {
    return &inquiry->diagnosis->findings;
}

static void check_memory(const rtk_inquiry *inquiry, bool ok) {
    if (!ok)
        rtk_error_set(inquiry->shortage, "out of memory");
}

/* A C plugin has no lines, so its callback and field stand for one. */
static bool same_fault(const rtk_cause *a, const rtk_cause *b) {
    return a->line == b->line && strcmp(a->kind, b->kind) == 0 && strcmp(a->file, b->file) == 0 &&
           (a->line ||
            (strcmp(a->callback, b->callback) == 0 && rtk_alike_but_for_digits(a->path, b->path)));
}

static size_t enter(rtk_inquiry *inquiry, const rtk_cause *cause, rtk_evidence evidence) {
    rtk_findings *findings = findings_of(inquiry);
    size_t index = 0;
    while (index < findings->count && !same_fault(&findings->items[index].cause, cause))
        index++;
    rtk_finding fresh = {
        .cause = *cause, .severity = RTK_ERROR, .evidence = evidence, .rank = index};
    bool entered = index < findings->count || RTK_PUSH(findings, fresh);
    check_memory(inquiry, entered);
    return entered ? rtk_attribute(inquiry, index, cause->path) : RTK_NOT_FOUND;
}

size_t rtk_accuse(rtk_inquiry *inquiry, rtk_evidence evidence) {
    const rtk_conclusion *conclusion = &inquiry->conclusion;
    size_t first = conclusion->count ? enter(inquiry, conclusion->causes, evidence) : RTK_NOT_FOUND;
    for (size_t i = 1; i < conclusion->count; i++)
        enter(inquiry, &conclusion->causes[i], evidence);
    if (first != RTK_NOT_FOUND)
        check_memory(inquiry,
                     rtk_finding_add_related(&findings_of(inquiry)->items[first],
                                             conclusion->related.file, conclusion->related.line));
    return first;
}

size_t rtk_attribute(rtk_inquiry *inquiry, size_t finding, const char *path) {
    rtk_findings *findings = findings_of(inquiry);
    const rtk_finding *first = rtk_findings_first_in(findings, inquiry->run);
    if (finding == RTK_NOT_FOUND && first)
        finding = (size_t)(first - findings->items);
    if (finding != RTK_NOT_FOUND)
        check_memory(inquiry, rtk_finding_add_run(&findings->items[finding], inquiry->run) &&
                                  rtk_finding_add_symptom(&findings->items[finding], path));
    return finding;
}

static bool has_two_like(const rtk_finding *finding, const char *path) {
    int likes = rtk_alike_but_for_digits(finding->cause.path, path);
    for (size_t i = 0; likes < 2 && i < finding->symptoms.count; i++)
        likes += rtk_alike_but_for_digits(finding->symptoms.items[i], path);
    return likes == 2;
}

size_t rtk_account_for(const rtk_inquiry *inquiry, const char *path) {
    const rtk_findings *findings = findings_of(inquiry);
    for (size_t i = 0; i < findings->count; i++) {
        if (strcmp(findings->items[i].cause.path, path) == 0)
            return i;
    }
    for (size_t i = 0; i < findings->count; i++) {
        if (has_two_like(&findings->items[i], path) ||
            rtk_finding_has_symptom(&findings->items[i], path))
            return i;
    }
    return RTK_NOT_FOUND;
}

bool rtk_has_accused(const rtk_inquiry *inquiry) {
    return rtk_findings_first_in(findings_of(inquiry), inquiry->run);
}

void rtk_mark_faulty(rtk_inquiry *inquiry, rtk_suspect field, size_t finding) {
    rtk_pins *faulty = &inquiry->faulty;
    size_t likes = 0;
    for (size_t i = 0; i < faulty->count; i++) {
        if (faulty->items[i].field.id == field.id)
            return;
        likes += inquiry->faulty_with[i] == finding &&
                 rtk_alike_but_for_digits(faulty->items[i].field.path, field.path);
    }
    if (finding == RTK_NOT_FOUND || likes >= 2 || faulty->count == RTK_MOST_PINS)
        return;
    inquiry->faulty_with[faulty->count] = finding;
    faulty->items[faulty->count++] = (rtk_pin){.field = field};
}

bool rtk_depends_on(const rtk_inquiry *inquiry, const rtk_probe probes[2], size_t suspect,
                    const rtk_pins *pins) {
    bool depends = false;
    for (int side = 0; side < 2 && pins->count && !depends; side++) {
        rtk_probe pinned = probes[side];
        pinned.pins = pins;
        rtk_spy_log logs[] = {rtk_play_probe(inquiry, probes[side]),
                              rtk_play_probe(inquiry, pinned)};
        depends = !rtk_sample_equal(rtk_spy_last_value(&logs[0], suspect),
                                    rtk_spy_last_value(&logs[1], suspect));
        rtk_spy_logs_free(logs, 2);
    }
    return depends;
}

size_t rtk_find_upstream(rtk_inquiry *inquiry, const rtk_probe probes[2], size_t suspect) {
    rtk_pins all = inquiry->faulty;
    all.throughout = true;
    if (!rtk_depends_on(inquiry, probes, suspect, &all))
        return RTK_NOT_FOUND;
    for (size_t finding = 0; finding < findings_of(inquiry)->count; finding++) {
        rtk_pins own = {.throughout = true};
        for (size_t i = 0; i < all.count; i++) {
            if (inquiry->faulty_with[i] == finding)
                own.items[own.count++] = all.items[i];
        }
        if (own.count == all.count || rtk_depends_on(inquiry, probes, suspect, &own))
            return finding;
    }
    return inquiry->faulty_with[0];
}

void rtk_note_unexamined(rtk_inquiry *inquiry) {
    static const char caveat[] = "So many kinds of field differ that not all were examined: more "
                                 "faults may hide among them.";
    rtk_strings *unseen = &inquiry->diagnosis->unseen;
    check_memory(inquiry, unseen->count || rtk_strings_take(unseen, rtk_copy(caveat)));
}

static bool absorb(rtk_finding *known, const rtk_finding *unknown) {
    bool ok = rtk_finding_add_runs(known, unknown);
    for (size_t i = 0; ok && i < unknown->symptoms.count; i++)
        ok = rtk_finding_add_symptom(known, unknown->symptoms.items[i]);
    return ok;
}

bool rtk_absorb_unknowns(rtk_findings *findings) {
    bool ok = true;
    for (size_t index = findings->count; index-- > 0;) {
        const rtk_finding *unknown = &findings->items[index];
        const char *path = unknown->cause.path;
        if (!*path || !rtk_finding_is(unknown, RTK_UNKNOWN_FAULT))
            continue;
        for (size_t i = 0; i < findings->count; i++) {
            rtk_finding *known = &findings->items[i];
            if (rtk_finding_is(known, RTK_UNKNOWN_FAULT) ||
                (strcmp(known->cause.path, path) != 0 && !rtk_finding_has_symptom(known, path)))
                continue;
            ok &= absorb(known, unknown);
            rtk_findings_remove(findings, index);
            break;
        }
    }
    return ok;
}
