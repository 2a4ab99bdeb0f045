/* Holds a game against a golden of an earlier release, whose hashes cover other fields than
 * today's: release 1.0 left some out, and an adapter may have learnt to see more. */
#include "replay/golden/match.h"

#include "replay/golden/field_changes.h"
#include "sim/base/hash.h"

#include <stdlib.h>

typedef struct comparison {
    const rtk_golden *golden;
    rtk_run_match *check;
    rtk_field_names *unheld;
    rtk_map families; /* Of the fields that the golden holds. */
    rtk_text scratch;
    bool failed; /* Memory ran out. */

    /* For format 1. */
    rtk_map seen[RTK_VIEW + 1];
    bool has_newcomer[RTK_VIEW + 1]; /* Since the last row whose hash agreed. */
    bool hashes_decide[RTK_VIEW + 1];
    size_t values_compared;
    struct {
        rtk_edits edits;
        rtk_part part;
        int64_t at; /* As rtk_checkpoint's. */
        rtk_moment moment;
    } last; /* The last checkpoint that was compared. None is after one that differs. */
} comparison;

static uint64_t family_of(comparison *c, const char *path) {
    rtk_write_family(&c->scratch, path);
    return rtk_hash_string(rtk_text_string(&c->scratch));
}

static void hold(comparison *c, const char *path) {
    c->failed |= !rtk_map_put(&c->families, family_of(c, path), 0);
}

/* A new field is put down to the adapter only if its whole family is new. The older adapter would
 * have seen a further member of a known family, so that is a change in the game. */
static bool excuse_addition(comparison *c, const char *path, rtk_part part, bool group) {
    if (rtk_map_get(&c->families, family_of(c, path)) != RTK_NOT_FOUND)
        return false;
    c->failed |= !rtk_names_add(c->unheld, path, part, group);
    return true;
}

/* For where their hashes part only because they cover other fields. */
static void forget_frames(rtk_run_match *check) {
    check->frames = (rtk_parting){.compared = check->frames.compared};
    check->frame_first = false;
}

/* ---- Format 2, which has each field's history ---- */

static bool match_histories(comparison *c, const rtk_run_spec *spec, rtk_error *err) {
    rtk_run_match *check = c->check;
    for (size_t i = 0; i < c->golden->names.count; i++)
        hold(c, c->golden->names.items[i].path);
    rtk_field_changes changes = {0};
    bool ok = rtk_field_changes_find(&changes, c->golden, check, spec, 1, 1, err);
    bool only_grew = ok && changes.added.count;
    for (size_t i = 0; only_grew && i < changes.added.count; i++) {
        const rtk_field_name *name = &changes.added.items[i];
        only_grew = excuse_addition(c, name->path, name->part, name->group);
    }
    if (only_grew && !changes.changed.count && !changes.removed.count) {
        check->same = true;
        check->basis = RTK_BY_FIELDS;
    }
    rtk_field_changes_free(&changes);
    return ok;
}

/* ---- Format 1, which has only values at checkpoints ---- */

static void hold_checkpoints(comparison *c, const rtk_checkpoints *list) {
    for (const rtk_checkpoint *point = list->items; point < list->items + list->count; point++) {
        for (size_t i = 0; i < point->fields.count; i++)
            hold(c, point->fields.items[i].path);
    }
}

/* A field that only one side hashes parts the hashes as soon as it appears. So if they part where
 * none does, both sides hash the same fields, and the game has changed. */
static void follow_hashes(comparison *c, const rtk_row *row, rtk_part part,
                          const rtk_fields *fields) {
    size_t known = c->seen[part].count;
    for (size_t i = 0; i < fields->count; i++)
        c->failed |= !rtk_map_put(&c->seen[part], fields->items[i].id, 0);
    c->has_newcomer[part] |= c->seen[part].count > known;

    bool is_state = part == RTK_STATE;
    if (row->kind == RTK_ROW_END || (is_state && row->kind == RTK_ROW_START)) /* No mark. */
        return;
    const rtk_parting *parting = is_state ? &c->check->ticks : &c->check->frames;
    if (parting->differing && parting->first == (is_state ? row->at.tick : row->at.frame))
        c->hashes_decide[part] = !c->has_newcomer[part];
    c->has_newcomer[part] = false;
}

static bool excuse_edit(comparison *c, const rtk_edit *edit, rtk_part part) {
    if (edit->group) /* The group `*` differs as soon as there are more fields. */
        return strcmp(edit->path, "*") == 0 &&
               strtoull(edit->after, NULL, 10) > strtoull(edit->before, NULL, 10);
    if (strcmp(edit->before, "nil") == 0)
        return excuse_addition(c, edit->path, part, false);
    return strstr(edit->after, "${") != NULL; /* The golden has the secret, and not its mask. */
}

static void compare_checkpoint(comparison *c, const rtk_row *row, rtk_part part,
                               const rtk_fields *fields) {
    const rtk_run_match *check = c->check;
    int64_t at = part == RTK_STATE ? row->at.tick : row->at.frame;
    if (row->kind == RTK_ROW_END) {
        if (check->ticks_only && !check->end_differs)
            return;
        at = RTK_AT_END;
    }
    const rtk_snapshot *recorded = rtk_golden_fields_at(c->golden, check->recorded, part, at);
    rtk_edits *edits = &c->last.edits;
    if (!recorded || edits->count)
        return;
    c->failed |= !rtk_snapshot_check(recorded, fields, true, edits);
    size_t kept = 0;
    for (size_t i = 0; i < edits->count; i++) {
        if (excuse_edit(c, &edits->items[i], part))
            rtk_edit_free(&edits->items[i]);
        else
            edits->items[kept++] = edits->items[i];
    }
    edits->count = kept;
    c->values_compared += recorded->count;
    c->last.part = part;
    c->last.at = at;
    c->last.moment = row->at;
}

static bool read_rows(comparison *c, const rtk_tape *tape, rtk_error *err) {
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; !c->failed && (row = rtk_reader_next(&reader));) {
        const rtk_fields *parts[] = {row->state, c->check->ticks_only ? NULL : row->view};
        for (rtk_part part = RTK_STATE; part <= RTK_VIEW; part++) {
            if (parts[part]) {
                follow_hashes(c, row, part, parts[part]);
                compare_checkpoint(c, row, part, parts[part]);
            }
        }
    }
    return rtk_reader_close(&reader, err);
}

static void give_verdict(comparison *c) {
    rtk_run_match *check = c->check;
    check->basis = RTK_BY_CHECKPOINTS;
    check->same = !c->last.edits.count;
    if (check->same)
        return;
    /* The hashes say only that the difference starts no sooner than they part. */
    check->ticks.latest = RTK_MAX(check->ticks.latest, c->last.moment.tick);
    check->frames.latest = RTK_MAX(check->frames.latest, c->last.moment.frame);
    check->fields = c->last.edits;
    check->fields_part = c->last.part;
    check->fields_at = c->last.at;
    c->last.edits = (rtk_edits){0};
    c->failed |= !rtk_edits_withhold(&check->fields);
}

static bool match_checkpoints(comparison *c, const rtk_run_spec *played, rtk_error *err) {
    for (size_t i = 0; i < c->golden->runs.count; i++) {
        hold_checkpoints(c, &c->golden->runs.items[i].checkpoints[RTK_STATE]);
        hold_checkpoints(c, &c->golden->runs.items[i].checkpoints[RTK_VIEW]);
    }
    rtk_run_spec spec = *played;
    spec.view = spec.last_fields = true;
    spec.state_every = 1;
    rtk_tape tape = {0};
    bool ok = rtk_tape_record(&spec, &tape, err) && read_rows(c, &tape, err);
    if (c->hashes_decide[RTK_STATE] && !c->hashes_decide[RTK_VIEW])
        forget_frames(c->check);
    else if (ok && !tape.outcome.failed && !c->hashes_decide[RTK_VIEW] && c->values_compared)
        give_verdict(c);
    rtk_tape_free(&tape);
    return ok;
}

bool rtk_match_older(const rtk_golden *golden, rtk_run_match *check, const rtk_run_spec *spec,
                     rtk_field_names *unheld, rtk_error *err) {
    bool rows_differ = check->ticks.differing || check->frames.differing;
    if (!rows_differ || check->tape.outcome.failed || check->ends_apart || check->log_changed)
        return true;
    comparison c = {.golden = golden, .check = check, .unheld = unheld};
    bool ok =
        golden->version == 1 ? match_checkpoints(&c, spec, err) : match_histories(&c, spec, err);
    ok = ok && ((!c.failed && !c.scratch.failed) || rtk_fail_memory(err));
    if (check->same) {
        check->ticks = (rtk_parting){.compared = check->ticks.compared};
        check->end_differs = false;
        forget_frames(check);
    }
    rtk_edits_free(&c.last.edits);
    rtk_map_free(&c.seen[RTK_STATE]);
    rtk_map_free(&c.seen[RTK_VIEW]);
    rtk_map_free(&c.families);
    rtk_text_free(&c.scratch);
    return ok;
}
