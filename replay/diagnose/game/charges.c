#include "replay/diagnose/game/charges.h"

#include "replay/diagnose/game/reach.h"

#include <stdio.h>
#include <stdlib.h>

rtk_charge rtk_charge_for(rtk_fault fault, size_t field, const rtk_write *write) {
    return (rtk_charge){.fault = fault,
                        .field = field,
                        .site = write ? write->site : RTK_NO_SITE,
                        .caller = write ? write->caller : RTK_NO_SITE,
                        .only_warns = write && write->solved && fault == RTK_PER_FRAME_STEP};
}

static const char *name_of(const rtk_study *study, size_t field) {
    if (field == RTK_NOT_FOUND)
        return "the game";
    return rtk_study_field(study, field)->path;
}

void rtk_charge_weigh(rtk_study *study, rtk_charge *charge, const rtk_stretch *stretch,
                      rtk_evidence evidence, const char *notice, ...) {
    rtk_finding *finding = &charge->finding;
    bool large = evidence.share >= RTK_ERROR_SHARE * (1 - 1e-6);
    rtk_severity severity = large && stretch->convicts            ? RTK_ERROR
                            : evidence.share >= RTK_WARNING_SHARE ? RTK_WARNING
                                                                  : RTK_HARMLESS;
    if (large && stretch->run != RTK_LONG_FRAME_RUN && (stretch->convicts || !stretch->hitch))
        rtk_study_check(study, rtk_finding_add_run(finding, stretch->run));
    if (severity <= finding->severity)
        return;
    finding->severity = severity;
    finding->evidence = evidence;
    finding->evidence.run = stretch->run;
    finding->evidence.longest = stretch->longest;
    finding->evidence.from += study->trunk.now;
    finding->evidence.at += study->trunk.now;
    char what[100];
    va_list arguments;
    va_start(arguments, notice);
    vsnprintf(what, sizeof what, notice, arguments);
    va_end(arguments);
    snprintf(finding->notice, sizeof finding->notice, "%s %s %s", name_of(study, charge->field),
             what, stretch->name);
}

void rtk_charge_weigh_speed(rtk_study *study, rtk_charge *charge, const rtk_stretch *stretch,
                            rtk_parting parting) {
    rtk_evidence evidence = {.at = (rtk_time)(parting.at * RTK_SECOND + 0.5),
                             .reference = parting.reference,
                             .value = parting.value,
                             .share = parting.share};
    if (parting.totals)
        snprintf(evidence.unit, sizeof evidence.unit, "in all its steps");
    char words[64];
    if (!isfinite(parting.speed))
        snprintf(words, sizeof words, "moves only");
    else if (parting.speed == 0)
        snprintf(words, sizeof words, "never moves");
    else if (fabs(parting.speed - 0.5) < 0.01)
        snprintf(words, sizeof words, "moves at half speed");
    else if (fabs(parting.speed - 2) < 0.04)
        snprintf(words, sizeof words, "moves twice as fast");
    else if (parting.speed > 1.5)
        snprintf(words, sizeof words, "moves %.3g times as fast", parting.speed);
    else
        snprintf(words, sizeof words, "moves at %.0f%% speed", 100 * parting.speed);
    rtk_severity before = charge->finding.severity;
    rtk_charge_weigh(study, charge, stretch, evidence, "%s", words);
    if (charge->finding.severity > before)
        charge->lasting = parting.lasting, charge->gap = parting.gap;
}

void rtk_charge_explain(rtk_charge *charge, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(charge->finding.cause.evidence, sizeof charge->finding.cause.evidence, format,
              arguments);
    va_end(arguments);
}

void rtk_charge_free(rtk_charge *charge) {
    rtk_finding_free(&charge->finding);
    rtk_map_free(&charge->reaches);
}

static void soften(rtk_charge *charge, const char *why) {
    char *evidence = charge->finding.cause.evidence;
    snprintf(evidence + strlen(evidence), sizeof charge->finding.cause.evidence - strlen(evidence),
             " %s", why);
    charge->only_warns = true;
}

/* An engine counts frames for its own ends, in a file that has none of the game's functions. */
static bool is_engines_line(const rtk_study *study, size_t site) {
    const rtk_scribe *scribe = &study->trunk.scribe;
    const char *name = rtk_catalog_site_name(&study->catalog, site), *colon = strrchr(name, ':');
    for (size_t i = 0; colon && i < scribe->functions.count; i++) {
        const char *own = rtk_catalog_site_name(&study->catalog, scribe->functions.items[i].site);
        if (strncmp(own, name, (size_t)(colon - name) + 1) == 0)
            return false;
    }
    return colon && scribe->functions.count;
}

void rtk_charge_try(rtk_study *study, rtk_charge *charge, double gap) {
    rtk_sighting seen = {.sight = RTK_TOO_SMALL};
    if (charge->finding.severity != RTK_HARMLESS)
        seen = rtk_reach(study, charge, gap);
    charge->finding.evidence.pixels = seen.pixels;
    if (seen.sight == RTK_ONLY_METERS)
        rtk_leave_out(study, charge->field, "a frame-rate meter, or a part of one");
    charge->unseen = seen.sight == RTK_UNSEEN;
    if (charge->unseen)
        soften(charge, study->drew ? "It was not seen to change what is drawn."
                                   : "The gap is under 2, and nothing is drawn to judge it by.");
    if (seen.sight == RTK_ONLY_METERS || seen.sight == RTK_TOO_SMALL)
        charge->finding.severity = RTK_HARMLESS;
    rtk_charge_file(study, charge);
}

/* With no line to tell them apart, each family has a finding of its own. */
static bool is_same(const rtk_study *study, const rtk_charge *a, const rtk_charge *b) {
    return a->fault == b->fault && a->site == b->site &&
           (a->site != RTK_NO_SITE || a->field == b->field ||
            (a->field != RTK_NOT_FOUND && b->field != RTK_NOT_FOUND &&
             rtk_family(study, a->field) == rtk_family(study, b->field)));
}

static void absorb(rtk_study *study, rtk_charge *charge, const rtk_charge *symptom) {
    rtk_finding *finding = &charge->finding;
    bool ok = symptom->field == charge->field || symptom->field == RTK_NOT_FOUND ||
              rtk_is_drawn(rtk_study_field(study, symptom->field)) ||
              rtk_finding_add_symptom(finding, name_of(study, symptom->field));
    for (size_t i = 0; ok && i < symptom->finding.runs.count; i++)
        ok = rtk_finding_add_run(finding, symptom->finding.runs.items[i]);
    rtk_study_check(study, ok);
}

void rtk_charge_file(rtk_study *study, rtk_charge *charge) {
    if (charge->only_warns)
        charge->finding.severity = RTK_MIN(charge->finding.severity, RTK_WARNING);
    if (charge->finding.severity != RTK_ERROR)
        charge->finding.runs.count = 0;
    for (size_t i = 0; i < study->charges.count && charge->finding.severity; i++) {
        rtk_charge *known = &study->charges.items[i], other = *charge;
        if (!is_same(study, known, charge))
            continue;
        if (charge->finding.severity > known->finding.severity) {
            other = *known;
            *known = *charge;
        }
        absorb(study, known, &other);
        rtk_charge_free(&other);
        return;
    }
    if (!charge->finding.severity || !rtk_study_check(study, RTK_PUSH(&study->charges, *charge)))
        rtk_charge_free(charge);
}

rtk_charge *rtk_charge_at(const rtk_study *study, size_t site, rtk_fault fault) {
    for (size_t i = 0; site != RTK_NO_SITE && i < study->charges.count; i++) {
        if (study->charges.items[i].site == site && study->charges.items[i].fault == fault)
            return &study->charges.items[i];
    }
    return NULL;
}

bool rtk_charge_is_settled(const rtk_study *study, const rtk_charge *charge) {
    for (size_t i = 0; charge && i < study->stretches.count; i++) {
        const rtk_stretch *stretch = &study->stretches.items[i];
        if (stretch->hitch && stretch->convicts &&
            !rtk_finding_shows_in(&charge->finding, stretch->run))
            return false;
    }
    return charge && charge->finding.severity == RTK_ERROR;
}

static bool reaches(const rtk_study *study, const rtk_charge *charge, size_t field) {
    return field != RTK_NOT_FOUND &&
           rtk_map_get(&charge->reaches, rtk_family(study, field)) != RTK_NOT_FOUND;
}

bool rtk_is_charged(const rtk_study *study, size_t field) {
    for (size_t i = 0; i < study->charges.count; i++) {
        const rtk_charge *charge = &study->charges.items[i];
        if (charge->finding.severity == RTK_ERROR && charge->field != RTK_NOT_FOUND &&
            rtk_family(study, charge->field) == rtk_family(study, field))
            return true;
    }
    return false;
}

bool rtk_is_symptom(const rtk_study *study, size_t field) {
    for (size_t i = 0; i < study->charges.count; i++) {
        const rtk_charge *charge = &study->charges.items[i];
        if (charge->finding.severity == RTK_ERROR && reaches(study, charge, field))
            return true;
    }
    return false;
}

static bool accounts_for(const rtk_study *study, const rtk_charge *root, const rtk_charge *other) {
    if (root == other || !root->finding.severity)
        return false;
    /* A count of frames starts again as a timer does. */
    if (other->by_itself)
        return root->fault == RTK_PER_FRAME_STEP && other->fault == RTK_DROPPED_REMAINDER &&
               root->field == other->field;
    /* What was only traced to a line must not push out what was measured there. */
    if (root->site == other->site && root->at_source == other->at_source &&
        (root->site != RTK_NO_SITE || root->field == other->field))
        return root->finding.severity >= other->finding.severity;
    return reaches(study, root, other->field) &&
           (root->by_itself || !reaches(study, other, root->field));
}

/* What a root reaches is its symptom. A small fault with a large symptom is a large fault. */
static void fold_symptom(rtk_study *study, rtk_charge *charge) {
    for (size_t i = 0; i < study->charges.count && charge->finding.severity; i++) {
        rtk_charge *root = &study->charges.items[i];
        if (!accounts_for(study, root, charge))
            continue;
        if (charge->finding.severity > root->finding.severity && !root->only_warns) {
            root->finding.severity = charge->finding.severity;
            root->finding.evidence = charge->finding.evidence;
            memcpy(root->finding.notice, charge->finding.notice, sizeof root->finding.notice);
        } else if (charge->finding.severity > root->finding.severity) {
            continue;
        }
        absorb(study, root, charge);
        charge->finding.severity = RTK_HARMLESS;
    }
}

static void write_cause(rtk_study *study, rtk_charge *charge) {
    rtk_cause *cause = &charge->finding.cause;
    if (study->question->skip_lines)
        charge->site = charge->caller = RTK_NO_SITE;
    rtk_line line = rtk_line_of(study, charge->site), caller = rtk_line_of(study, charge->caller);
    snprintf(cause->kind, sizeof cause->kind, "%s", rtk_faults[charge->fault].name);
    if (charge->field != RTK_NOT_FOUND && !rtk_is_drawn(rtk_study_field(study, charge->field)))
        snprintf(cause->path, sizeof cause->path, "%s", name_of(study, charge->field));
    snprintf(cause->file, sizeof cause->file, "%s", line.file);
    cause->line = line.number;
    snprintf(cause->remedy, sizeof cause->remedy, "%s", rtk_remedy_for(charge->fault, line.file));
    if (caller.number && charge->caller != charge->site)
        rtk_study_check(study,
                        rtk_finding_add_related(&charge->finding, caller.file, caller.number));
}

void rtk_charges_conclude(rtk_study *study) {
    for (size_t i = 0; i < study->charges.count; i++)
        fold_symptom(study, &study->charges.items[i]);
    for (size_t i = 0; i < study->charges.count; i++) {
        rtk_charge *charge = &study->charges.items[i];
        if (!charge->finding.severity || (charge->unseen && is_engines_line(study, charge->site)))
            continue;
        write_cause(study, charge);
        if (rtk_study_check(study, RTK_PUSH(&study->diagnosis->findings, charge->finding)))
            charge->finding = (rtk_finding){0};
    }
}
