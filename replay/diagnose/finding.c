#include "replay/diagnose/finding.h"

#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/text/source_roles.h"
#include "sim/base/hash.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_SOURCE_BYTES = 256 << 20 };

const char *const rtk_severity_names[] = {"harmless", "warning", "error"};

rtk_clause rtk_clause_of(const char *format, ...) {
    rtk_clause clause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(clause.text, sizeof clause.text, format, arguments);
    va_end(arguments);
    return clause;
}

rtk_clause rtk_under_pacing(const rtk_pacing *pacing) {
    const char *name = rtk_pacing_name(pacing);
    return rtk_clause_of(name[strspn(name, "0123456789./")] ? "under %.89s" : "at %s FPS", name);
}

/* An adapter gives files from the folder of the game's main file. */
bool rtk_line_parse(rtk_line *line, const rtk_subject *subject, const char *site) {
    const char *colon = strrchr(site, ':'), *entry = subject->game->program.entry;
    long number = colon ? strtol(colon + 1, NULL, 10) : -1;
    *line = (rtk_line){0};
    if (number < 0 || number > INT32_MAX)
        return true;
    char *path = rtk_path_straight_beside(entry ? entry : subject->path,
                                          rtk_clause_of("%.*s", (int)(colon - site), site).text);
    if (!path)
        return false;
    snprintf(line->file, sizeof line->file, "%s", path);
    line->number = (int)number;
    free(path);
    return true;
}

bool rtk_finding_shows_in(const rtk_finding *finding, size_t run) {
    for (size_t i = 0; i < finding->runs.count; i++) {
        if (finding->runs.items[i] == run)
            return true;
    }
    return false;
}

bool rtk_finding_is(const rtk_finding *finding, rtk_fault fault) {
    return strcmp(finding->cause.kind, rtk_faults[fault].name) == 0;
}

bool rtk_finding_has_symptom(const rtk_finding *finding, const char *path) {
    for (size_t i = 0; i < finding->symptoms.count; i++) {
        if (strcmp(finding->symptoms.items[i], path) == 0)
            return true;
    }
    return false;
}

bool rtk_finding_add_run(rtk_finding *finding, size_t run) {
    return rtk_finding_shows_in(finding, run) || RTK_PUSH(&finding->runs, run);
}

bool rtk_finding_add_runs(rtk_finding *finding, const rtk_finding *other) {
    bool ok = true;
    for (size_t i = 0; ok && i < other->runs.count; i++)
        ok = rtk_finding_add_run(finding, other->runs.items[i]);
    return ok;
}

bool rtk_finding_add_symptom(rtk_finding *finding, const char *path) {
    return !*path || strcmp(path, finding->cause.path) == 0 ||
           finding->symptoms.count >= RTK_MOST_SYMPTOMS || rtk_finding_has_symptom(finding, path) ||
           rtk_strings_take(&finding->symptoms, rtk_copy(path));
}

bool rtk_finding_add_related(rtk_finding *finding, const char *file, int number) {
    bool known = number == finding->cause.line && strcmp(file, finding->cause.file) == 0;
    for (size_t i = 0; i < finding->related.count; i++) {
        const rtk_line *line = &finding->related.items[i];
        known |= line->number == number && strcmp(line->file, file) == 0;
    }
    rtk_line line = {.number = number};
    snprintf(line.file, sizeof line.file, "%s", file);
    return known || number == 0 || RTK_PUSH(&finding->related, line);
}

void rtk_finding_free(rtk_finding *finding) {
    free(finding->runs.items);
    free(finding->related.items);
    rtk_strings_free(&finding->symptoms);
}

void rtk_findings_remove(rtk_findings *findings, size_t index) {
    rtk_finding *gone = &findings->items[index];
    rtk_finding_free(gone);
    memmove(gone, gone + 1, (--findings->count - index) * sizeof *gone);
}

const rtk_finding *rtk_findings_first_in(const rtk_findings *findings, size_t run) {
    for (size_t i = 0; i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (finding->severity == RTK_ERROR && rtk_finding_shows_in(finding, run))
            return finding;
    }
    return NULL;
}

size_t rtk_findings_count(const rtk_findings *findings, rtk_severity severity) {
    size_t count = 0;
    for (size_t i = 0; i < findings->count; i++)
        count += findings->items[i].severity == severity;
    return count;
}

rtk_evidence rtk_evidence_of_values(rtk_value reference, rtk_value value, rtk_time at, size_t run) {
    bool numbers = reference.kind == RTK_NUMBER && value.kind == RTK_NUMBER;
    return (rtk_evidence){.run = run,
                          .from = at,
                          .at = at,
                          .reference = numbers ? reference.number : NAN,
                          .value = numbers ? value.number : NAN};
}

rtk_evidence rtk_evidence_of_gap(const rtk_gap *gap, size_t run) {
    rtk_evidence evidence = rtk_evidence_of_values(rtk_sample_value(&gap->reference),
                                                   rtk_sample_value(&gap->value), gap->at, run);
    double apart = fabs(evidence.value - evidence.reference);
    evidence.from = gap->first_at;
    evidence.share = isfinite(apart) && gap->range > 0 ? apart / gap->range : 0;
    return evidence;
}

uint64_t rtk_hash_source_line(const char *line) {
    uint64_t hash = 0;
    for (; *line && *line != '\r' && *line != '\n'; line++)
        hash = isspace((unsigned char)*line) ? hash : rtk_hash_pair(hash, (unsigned char)*line);
    return hash;
}

/* Returns a hash of the line's text, and of how many lines above it read the same. */
static uint64_t quote_line(rtk_cause *cause, const char *source) {
    const char *line = rtk_find_line(source, cause->line);
    uint64_t hash = rtk_hash_source_line(line), twins = 0;
    for (const char *above = source; above < line; above = rtk_next_line(above))
        twins += rtk_hash_source_line(above) == hash;
    line += strspn(line, " \t");
    snprintf(cause->source, sizeof cause->source, "%.*s", (int)strcspn(line, "\r\n"), line);
    return rtk_hash_pair(hash, twins);
}

/* Returns a hash of the line or, if that cannot be read, of the path; then `failure` says why. */
static uint64_t quote(rtk_cause *cause, rtk_error *failure) {
    rtk_text source = {0};
    uint64_t place = rtk_hash_string(cause->path);
    if (cause->line > 0 && rtk_read_text_file(cause->file, MOST_SOURCE_BYTES, &source, failure))
        place = quote_line(cause, rtk_text_string(&source));
    rtk_text_free(&source);
    return place;
}

void rtk_cause_set_line(rtk_cause *cause, rtk_line line) {
    memcpy(cause->file, line.file, sizeof cause->file);
    cause->line = line.number;
}

bool rtk_cause_quote(rtk_cause *cause, rtk_error *err) {
    rtk_error unread = {0};
    quote(cause, &unread);
    return !rtk_is_shortage(&unread) || rtk_fail_memory(err);
}

bool rtk_cause_is_a_node(const rtk_cause *cause) {
    rtk_cause quoted = *cause;
    return rtk_ends_with(cause->file, ".tscn") && rtk_cause_quote(&quoted, &(rtk_error){0}) &&
           rtk_starts_with(quoted.source, "[node ");
}

static rtk_finding_key key_of_place(const rtk_cause *cause, uint64_t place) {
    rtk_finding_key key = {0};
    uint64_t hash = rtk_hash_pair(place, rtk_hash_string(rtk_path_name(cause->file)));
    snprintf(key.text, sizeof key.text, "%s-%08" PRIx64, cause->kind, hash >> 32);
    return key;
}

rtk_finding_key rtk_key_of_line(const rtk_cause *cause, uint64_t line_hash, size_t twins) {
    return key_of_place(cause, rtk_hash_pair(line_hash, twins));
}

static int by_urgency(const void *a, const void *b) {
    const rtk_finding *first = a, *second = b;
    int order = RTK_ORDER(second->severity, first->severity);
    order = order ? order : RTK_ORDER(second->evidence.pixels, first->evidence.pixels);
    order = order ? order : RTK_ORDER(first->rank, second->rank);
    order = order ? order : strcmp(first->cause.file, second->cause.file);
    order = order ? order : RTK_ORDER(first->cause.line, second->cause.line);
    return order ? order : strcmp(first->key, second->key);
}

/* A shortage is a failure, since the key would then be of the path and not of the line. */
bool rtk_findings_finish(rtk_findings *findings, rtk_error *err) {
    for (size_t i = 0; i < findings->count; i++) {
        rtk_finding *finding = &findings->items[i];
        rtk_cause *cause = &finding->cause;
        err->message[0] = '\0';
        memcpy(finding->key, key_of_place(cause, quote(cause, err)).text, sizeof finding->key);
        if (rtk_is_shortage(err))
            return false;
    }
    RTK_SORT(findings, by_urgency);
    return true;
}

void rtk_diagnosis_free(rtk_diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->findings.count; i++)
        rtk_finding_free(&diagnosis->findings.items[i]);
    free(diagnosis->findings.items);
    for (size_t i = 0; i < diagnosis->left_out.count; i++)
        free(diagnosis->left_out.items[i].path);
    free(diagnosis->left_out.items);
    rtk_strings_free(&diagnosis->unseen);
    free(diagnosis->coverage.idle.items);
    free(diagnosis->asked_after.items);
    *diagnosis = (rtk_diagnosis){0};
}
