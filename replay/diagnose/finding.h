/* What a diagnosis gives, for a scenario or a game: one finding for each faulty line and kind. */
#pragma once

#include "replay/compare/compare.h"
#include "replay/diagnose/faults.h"

typedef enum rtk_severity { RTK_HARMLESS, RTK_WARNING, RTK_ERROR } rtk_severity;
extern const char *const rtk_severity_names[];

/* A sentence, or a part of one, that needs no freeing. */
typedef struct rtk_clause {
    char text[sizeof(rtk_cause){0}.evidence];
} rtk_clause;

RTK_PRINTF(1, 2) rtk_clause rtk_clause_of(const char *format, ...);
rtk_clause rtk_under_pacing(const rtk_pacing *pacing); /* "at 30 FPS", or "under laptop.csv" */

/* A line of the user's source. */
typedef struct rtk_line {
    char file[512]; /* From the current folder. */
    int number;
} rtk_line;

/* From the "FILE:LINE" that a game's adapter gave; empty if it is none. False if memory runs out.
 */
bool rtk_line_parse(rtk_line *line, const rtk_subject *subject, const char *site);

/* What was measured of a finding, under the pacing that shows it best. */
typedef struct rtk_evidence {
    size_t run;              /* That pacing's index, or RTK_LONG_FRAME_RUN. */
    rtk_time from, at;       /* The two parted at `from`, and had these values at `at`: */
    double reference, value; /* NaN if the finding has no pair of numbers. */
    double share;            /* Their gap, as a share of the reference's motion. */
    double pixels;           /* How far that moves the picture; 0 if it was not seen to. */
    char unit[32];           /* Empty if they are the field's own values; else as "s apart". */
    rtk_time longest;        /* In a game, that pacing's longest frame just then. */
} rtk_evidence;

#define RTK_LONG_FRAME_RUN SIZE_MAX

enum { RTK_MOST_SYMPTOMS = 100 };

typedef struct rtk_finding {
    rtk_cause cause;
    rtk_severity severity;
    char notice[200]; /* What a player would see: "x moves at half speed at 30 FPS". Or empty. */
    rtk_evidence evidence;
    RTK_VECTOR(size_t) runs;      /* The pacings under which it is an error. */
    uint64_t noticed_in;          /* Bit n: pacing n shows it at all. */
    RTK_VECTOR(rtk_line) related; /* Other lines that take part. */
    rtk_strings symptoms;         /* The paths that go wrong with it. */
    char key[64];                 /* Survives edits elsewhere in the file. */
    size_t rank;                  /* Among those that are as visible, the lower leads. */
    bool accepted;
    bool ignored; /* By a comment on its line, which accepts it too. */
} rtk_finding;

typedef RTK_VECTOR(rtk_finding) rtk_findings;

/* A function of the game's that never ran. */
typedef struct rtk_idle_function {
    char name[128];
    rtk_line line;
    size_t lines;
} rtk_idle_function;

typedef struct rtk_coverage {
    size_t autoplayed;                  /* How many of the input's events retick found itself. */
    size_t lines, ran;                  /* Both 0 if the adapter cannot tell. */
    RTK_VECTOR(rtk_idle_function) idle; /* The largest few, in that order. */
} rtk_coverage;

/* A game's field that was not compared. */
typedef struct rtk_omission {
    char *path;
    const char *reason;
} rtk_omission;

typedef struct rtk_diagnosis {
    rtk_findings findings;
    rtk_strings unseen; /* What was not looked at, and other caveats, as sentences. */
    /* The rest is only for games. */
    RTK_VECTOR(rtk_omission) left_out;
    rtk_coverage coverage;
    RTK_VECTOR(int64_t) asked_after; /* The frames at which the reference reported its fields. */
    size_t fields;                   /* At the end of the reference. */
    bool can_glance;                 /* Its adapter can play a frame and read no field. */
    bool forked; /* Branches were copies of one run, so an unstable field did not trouble them. */
    bool mostly_timed;   /* More of its motions follow the frame's length than ignore it. */
    rtk_time stopped_at; /* Where an interrupt ended the study; or 0. */
    bool moved;          /* Something changed but copies of the time or of the frame's length. */
} rtk_diagnosis;

bool rtk_finding_shows_in(const rtk_finding *finding, size_t run);
static inline bool rtk_finding_is_noticed_in(const rtk_finding *finding, size_t run) {
    return run < 64 && (finding->noticed_in >> run & 1);
}
bool rtk_finding_is(const rtk_finding *finding, rtk_fault fault);
bool rtk_finding_has_symptom(const rtk_finding *finding, const char *path);
/* These four pass over what the finding has already. False if memory runs out. */
bool rtk_finding_add_run(rtk_finding *finding, size_t run);
bool rtk_finding_add_runs(rtk_finding *finding, const rtk_finding *other);
bool rtk_finding_add_symptom(rtk_finding *finding, const char *path);
bool rtk_finding_add_related(rtk_finding *finding, const char *file, int number);
void rtk_finding_free(rtk_finding *finding);

void rtk_findings_remove(rtk_findings *findings, size_t index);
/* The first error that shows under that pacing, or NULL. */
const rtk_finding *rtk_findings_first_in(const rtk_findings *findings, size_t run);
size_t rtk_findings_count(const rtk_findings *findings, rtk_severity severity);

rtk_evidence rtk_evidence_of_gap(const rtk_gap *gap, size_t run);
rtk_evidence rtk_evidence_of_values(rtk_value reference, rtk_value value, rtk_time at, size_t run);

void rtk_cause_set_line(rtk_cause *cause, rtk_line line);
/* Fills in `source`, if its file can be read. False if memory runs out. */
bool rtk_cause_quote(rtk_cause *cause, rtk_error *err);
/* Its line is a node's in a Godot scene, and so no code of the game's. */
bool rtk_cause_is_a_node(const rtk_cause *cause);

typedef struct rtk_finding_key {
    char text[sizeof(rtk_finding){0}.key];
} rtk_finding_key;

uint64_t rtk_hash_source_line(const char *line); /* Up to its end, and without its spaces. */
/* `twins` is the number of lines above it that have the same hash. */
rtk_finding_key rtk_key_of_line(const rtk_cause *cause, uint64_t line_hash, size_t twins);

/* Quotes each finding's source, gives it its key, and sorts them: errors first, and then the most
 * visible. */
bool rtk_findings_finish(rtk_findings *findings, rtk_error *err);

void rtk_diagnosis_free(rtk_diagnosis *diagnosis);
