/* Keeps a scenario's findings as its runs are explained: each line once, with its symptoms. */
#pragma once

#include "replay/diagnose/scenario/inquiry.h"

/* A finding is an index, or RTK_NOT_FOUND. If memory runs out, these set the shortage. */

/* Enters the inquiry's conclusion, as showing in its run. */
size_t rtk_accuse(rtk_inquiry *inquiry, rtk_evidence evidence);
/* Enters `path` as a symptom of that finding; with none, of the first that shows in the run. */
size_t rtk_attribute(rtk_inquiry *inquiry, size_t finding, const char *path);
/* The finding that has this path already, or two like it, as enemies[7].x is like enemies[1].x. */
size_t rtk_account_for(const rtk_inquiry *inquiry, const char *path);
bool rtk_has_accused(const rtk_inquiry *inquiry); /* Something shows in its run. */

/* Notes a field that goes wrong with that finding in this run, for later experiments to pin. */
void rtk_mark_faulty(rtk_inquiry *inquiry, rtk_suspect field, size_t finding);
/* Whether the pins leave the suspect otherwise at the end of one of the probes. */
bool rtk_depends_on(const rtk_inquiry *inquiry, const rtk_probe probes[2], size_t suspect,
                    const rtk_pins *pins);
/* The first finding on whose fields it so depends. */
size_t rtk_find_upstream(rtk_inquiry *inquiry, const rtk_probe probes[2], size_t suspect);

void rtk_note_unexamined(rtk_inquiry *inquiry);
/* What led nowhere in one run may have been explained in another. */
bool rtk_absorb_unknowns(rtk_findings *findings); /* False if memory runs out. */
