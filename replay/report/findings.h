/* The parts that the reports of a diff share, in whatever format. */
#pragma once

#include "replay/check/diff.h"
#include "replay/compare/changes.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

/* A paragraph for each that is not accepted, after a blank line; or a line, if there are many. */
void rtk_write_findings(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);
void rtk_write_finding(rtk_text *out, const rtk_diff_result *result, const rtk_finding *finding,
                       const rtk_style *style);
/* What goes wrong, what was measured and the fix, on a line each, to stand beside the source. */
void rtk_write_finding_message(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding);

/* Lines break between words, but not inside `code`. Later ones are indented as far as `lead`. */
void rtk_write_paragraph(rtk_text *out, const char *lead, const char *text);

static inline const char *rtk_finding_file(const rtk_diff *diff, const rtk_finding *finding) {
    return finding->cause.file[0] ? finding->cause.file : diff->subject->path;
}

/* The first few as an indented table of path and both values, and how many more there are. */
void rtk_write_changes(rtk_text *out, const rtk_changes *changes, const char *reference_name,
                       const char *other_name);

/* What a verdict covers, what it left out and what it never saw, as whole lines. */
void rtk_write_scope(rtk_text *out, const rtk_diff_result *result);

/* ---- One line on what goes wrong, with no place and no line break ---- */

void rtk_write_run_headline(rtk_text *out, const rtk_diff_result *result, size_t run);
/* A run agrees only if no finding shows under it, however faintly, and a game's faulty fields stay
 * near the reference's. */
bool rtk_run_is_noticed(const rtk_diff_result *result, size_t run);
void rtk_write_finding_headline(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding);
void rtk_write_failure(rtk_text *out, const rtk_outcome *outcome);
/* "4.2 (2.1% of its range)". `amount` is `gap` as it is to be printed. */
void rtk_write_gap_size(rtk_text *out, const char *amount, double gap, double range);

/* The failing gap that tells of the finding; NULL if it has a notice, or its run's ending or state
 * tells of it. */
const rtk_gap *rtk_gap_of_finding(const rtk_diff *diff, const rtk_finding *finding);
/* That of the field, if it fails; else the worst that does; else NULL. */
const rtk_gap *rtk_leading_gap(const rtk_divergence *divergence, const char *path);

/* ---- What to do next ---- */

/* The line that would accept the gaps. Only view can be tolerated, so there is none while anything
 * else is wrong. */
void rtk_advise_tolerance(rtk_text *out, const rtk_diff *diff);
/* The command that shows that finding again, if there is one: bare, and as a line of a report. */
void rtk_write_repeat_command(rtk_text *out, const rtk_diff_result *result,
                              const rtk_finding *finding, const rtk_style *style);
void rtk_advise_repeat(rtk_text *out, const rtk_diff_result *result, const rtk_finding *finding,
                       const rtk_style *style);
/* The command that looks for a patch, for a subject of a kind that can have one. */
void rtk_write_fix_command(rtk_text *out, const rtk_diff *diff, const rtk_style *style);
void rtk_advise_fix(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);
/* The command that lists a scenario's first faulty field row by row. Some finding must fail. */
void rtk_advise_command(rtk_text *out, const rtk_diff_result *result, const rtk_style *style);

/* ---- For programs ---- */

/* Both add members to the object that is open. */
void rtk_cause_write_json(rtk_json *json, const rtk_cause *cause);
/* `coverage`, which is null for a scenario, and `unseen`. */
void rtk_scope_write_json(rtk_json *json, const rtk_diff_result *result);

void rtk_changes_write_json(rtk_json *json, const rtk_changes *changes);     /* As "fields". */
void rtk_findings_write_json(rtk_json *json, const rtk_diff_result *result); /* As "findings". */
