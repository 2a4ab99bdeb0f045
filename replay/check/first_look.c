#include "replay/check/first_look.h"

#include "replay/check/diff_steps.h"
#include "replay/diagnose/study/diagnose.h"
#include "replay/os/os.h"
#include "replay/text/source_roles.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_SOURCE_BYTES = 64 << 20 };

/* A range of lines, and the moment at which to examine them. */
typedef struct target {
    rtk_edited_lines lines;
    const rtk_cause *old; /* Or NULL. */
    rtk_first_look look;
    bool is_edited;
} target;

typedef RTK_VECTOR(target) targets;

/* The number of the nearest line that reads as the finding's did; or 0. */
static int find_again(const rtk_cause *cause) {
    rtk_text source = {0};
    rtk_error ignored;
    rtk_read_text_file(cause->file, MOST_SOURCE_BYTES, &source, &ignored);
    uint64_t wanted = rtk_hash_source_line(cause->source);
    int number = 1, nearest = 0;
    for (const char *line = rtk_text_string(&source); *line; line = rtk_next_line(line), number++) {
        if (rtk_hash_source_line(line) == wanted &&
            (!nearest || abs(number - cause->line) < abs(nearest - cause->line)))
            nearest = number;
    }
    rtk_text_free(&source);
    return nearest;
}

static bool covers(const rtk_edited_lines *lines, const char *file, int number) {
    return number >= lines->first.number && number < lines->first.number + lines->count &&
           rtk_same_file(file, lines->first.file);
}

static target aim_at(const rtk_known_finding *known, const rtk_edited_lines *edit) {
    const rtk_cause *cause = &known->cause;
    target t = {{{.number = find_again(cause)}, 1}, cause, .look = {.at = known->from}};
    snprintf(t.lines.first.file, sizeof t.lines.first.file, "%s", cause->file);
    t.look.only_steps = strcmp(cause->kind, rtk_faults[RTK_PER_FRAME_STEP].name) == 0 ||
                        strcmp(cause->kind, rtk_faults[RTK_DT_TWICE].name) == 0;
    t.is_edited =
        !t.lines.first.number && edit->count && rtk_same_file(cause->file, edit->first.file);
    if (t.is_edited) {
        t.lines.first.number = edit->first.number;
        t.lines.count = edit->count;
    }
    return t;
}

static int by_turn(const void *a, const void *b) {
    const target *first = a, *second = b;
    return first->is_edited != second->is_edited ? second->is_edited - first->is_edited
           : first->look.at != second->look.at   ? RTK_ORDER(first->look.at, second->look.at)
                                                 : RTK_ORDER(first->old, second->old);
}

/* Edited lines that had no finding are looked at when they first run. */
static bool list_targets(targets *list, const rtk_first_question *q) {
    bool ok = true, is_edit_covered = !q->edit.first.number;
    for (size_t i = 0; ok && i < q->known_count; i++) {
        target t = aim_at(&q->known[i], &q->edit);
        is_edit_covered |= t.is_edited;
        ok = !t.lines.first.number || RTK_PUSH(list, t);
    }
    rtk_first_look when_run = {q->request.subject->from, q->edit.first, q->edit.count, true};
    ok = ok && (is_edit_covered || RTK_PUSH(list, (target){q->edit, NULL, when_run, true}));
    RTK_SORT(list, by_turn);
    return ok;
}

static void answer(const rtk_first_question *q, const target *t, const rtk_findings *findings,
                   bool was_reached) {
    rtk_first_answer found = {t->lines.first, t->old ? t->old->kind : NULL, NULL, was_reached};
    for (size_t i = 0; !found.finding && i < findings->count; i++) {
        const rtk_cause *cause = &findings->items[i].cause;
        if (covers(&t->lines, cause->file, cause->line)) {
            found.finding = &findings->items[i];
            found.line.number = cause->line;
        }
    }
    q->tell(q->user, &found);
}

/* In one play of the game. */
static bool look_at(const rtk_first_question *q, const target *first, size_t count,
                    rtk_error *err) {
    RTK_VECTOR(rtk_first_look) looks = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = RTK_PUSH(&looks, first[i].look) || rtk_fail_memory(err);
    rtk_subject quiet = *q->request.subject;
    quiet.listener = NULL;
    rtk_game_question question = {rtk_request_spec(&q->request),
                                  q->request.pacings,
                                  q->request.count,
                                  .named = !q->request.default_pacings,
                                  .in_one_lane = true,
                                  .looks = looks.items,
                                  .look_count = looks.count};
    question.reference.subject = &quiet;
    rtk_diagnosis diagnosis = {0};
    ok = ok && (!count || rtk_diagnose_game(&question, &diagnosis, err)) &&
         rtk_findings_finish(&diagnosis.findings, err) &&
         rtk_accept_ignored(&diagnosis.findings, err);
    for (size_t i = 0; ok && i < count; i++)
        answer(q, &first[i], &diagnosis.findings, i < diagnosis.asked_after.count);
    rtk_diagnosis_free(&diagnosis);
    free(looks.items);
    return ok;
}

bool rtk_check_first_look(const rtk_first_question *question, rtk_error *err) {
    targets list = {0};
    bool ok = list_targets(&list, question) || rtk_fail_memory(err);
    size_t edited = 0;
    while (edited < list.count && list.items[edited].is_edited)
        edited++;
    ok = ok && (!list.count || (look_at(question, list.items, edited, err) &&
                                look_at(question, list.items + edited, list.count - edited, err)));
    free(list.items);
    return ok;
}
