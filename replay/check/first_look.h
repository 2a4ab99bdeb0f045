/* After an edit, looks at a game only where that matters most: at the edited lines, and at what the
 * last check found. It gives no verdict. */
#pragma once

#include "replay/check/request.h"
#include "replay/diagnose/finding.h"

/* What is kept of a finding from one check to the next. */
typedef struct rtk_known_finding {
    rtk_cause cause;
    rtk_time from;
} rtk_known_finding;

/* The lines of a file that a save has changed, as they are numbered now. */
typedef struct rtk_edited_lines {
    rtk_line first; /* Its number is 0 if there are none. */
    int count;
} rtk_edited_lines;

typedef struct rtk_first_answer {
    rtk_line line;
    const char *old_kind;       /* Of the last check's finding there; or NULL. */
    const rtk_finding *finding; /* Or NULL. */
    bool was_reached;
} rtk_first_answer;

typedef struct rtk_first_question {
    rtk_request request;
    rtk_edited_lines edit;
    const rtk_known_finding *known;
    size_t known_count;
    void (*tell)(void *user, const rtk_first_answer *answer); /* Each, as soon as it is there. */
    void *user;
} rtk_first_question;

bool rtk_check_first_look(const rtk_first_question *question, rtk_error *err);
