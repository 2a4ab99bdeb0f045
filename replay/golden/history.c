#include "replay/golden/history.h"

#include "replay/run/play.h"
#include "replay/run/subject.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { MOST_MARKS = 50000 }; /* More than a golden has room for. */

size_t rtk_history_shared(const rtk_history *a, const rtk_history *b) {
    size_t count = 0;
    while (count < a->marks.count && count < b->marks.count &&
           a->marks.items[count].range == b->marks.items[count].range &&
           a->marks.items[count].sum % RTK_MARKS == b->marks.items[count].sum % RTK_MARKS)
        count++;
    return count;
}

size_t rtk_histories_coarsen(rtk_histories *histories) {
    size_t left = 0;
    for (size_t i = 0; i < histories->count; i++) {
        rtk_history_mark *marks = histories->items[i].marks.items;
        size_t kept = 0;
        for (size_t k = 0; k < histories->items[i].marks.count; k++) {
            rtk_history_mark mark = {marks[k].range / 2, marks[k].sum};
            if (kept && marks[kept - 1].range == mark.range)
                marks[kept - 1].sum += mark.sum;
            else
                marks[kept++] = mark;
        }
        left += histories->items[i].marks.count = kept;
    }
    return left;
}

void rtk_histories_free(rtk_histories *histories) {
    for (size_t i = 0; i < histories->count; i++)
        free(histories->items[i].marks.items);
    free(histories->items);
    *histories = (rtk_histories){0};
}

typedef struct followed {
    uint64_t path_hash, bits;
    rtk_kind kind;
    size_t name;    /* Or RTK_NOT_FOUND. */
    int64_t listed; /* The last row in which the paths changed, and it was among them. */
} followed;

typedef RTK_VECTOR(size_t) indexes;

typedef struct followed_part {
    RTK_VECTOR(followed) fields;
    rtk_map by_id;
    indexes listed, before; /* For each place in the list, its field. */
    uint64_t layout;
} followed_part;

typedef struct follower {
    rtk_history_run run;
    const rtk_field_names *names;
    rtk_field_names others;
    followed_part parts[RTK_VIEW + 1];
    int64_t row;
    bool at_end, failed;
    size_t marks;
    rtk_text scratch;
} follower;

uint64_t rtk_history_term(rtk_logged_change change) {
    return rtk_hash_pair(rtk_hash_pair(change.path_hash + change.kind, change.bits),
                         (uint64_t)change.row);
}

static void note_value(follower *f, followed *field, rtk_value value) {
    if (value.kind == field->kind && value.bits == field->bits)
        return;
    field->kind = value.kind;
    field->bits = value.bits;
    rtk_logged_change logged = {field->path_hash, value.bits, value.kind, f->row};
    if (field->name == RTK_NOT_FOUND) {
        f->failed |= f->run.logs_others && !RTK_PUSH(&f->run.log, logged);
        return;
    }
    uint64_t change = rtk_history_term(logged);
    rtk_history *history = &f->run.histories.items[field->name];
    history->hash += change;
    if (f->at_end)
        return;
    size_t count = history->marks.count;
    if (count && f->row < (history->marks.items[count - 1].range + 1) * f->run.span) {
        history->marks.items[count - 1].sum += change;
    } else if (!f->run.recorded || count <= f->run.recorded->items[field->name].marks.count) {
        f->failed |= !RTK_PUSH(&history->marks, (rtk_history_mark){f->row / f->run.span, change});
        f->marks++;
    }
}

static bool enrol(follower *f, rtk_part part, uint64_t id, const char *path) {
    followed_part *p = &f->parts[part];
    followed field = {.path_hash = rtk_hash_string(path),
                      .name = rtk_names_cover(f->names, path, part, &f->scratch)};
    return !f->scratch.failed &&
           (field.name != RTK_NOT_FOUND || rtk_names_add(&f->others, path, part, false)) &&
           rtk_map_put(&p->by_id, id, p->fields.count) && RTK_PUSH(&p->fields, field);
}

/* A field that has gone takes the value nil. */
static bool follow_layout(follower *f, rtk_part part, const rtk_fields *fields) {
    followed_part *p = &f->parts[part];
    indexes spare = p->before;
    p->before = p->listed;
    p->listed = spare;
    p->listed.count = 0;
    p->layout = fields->layout;
    for (size_t i = 0; i < fields->count; i++) {
        size_t index = rtk_map_get(&p->by_id, fields->items[i].id);
        if (index == RTK_NOT_FOUND) {
            index = p->fields.count;
            if (!enrol(f, part, fields->items[i].id, rtk_field_path(fields, i)))
                return false;
        }
        p->fields.items[index].listed = f->row;
        if (!RTK_PUSH(&p->listed, index))
            return false;
    }
    for (size_t i = 0; i < p->before.count; i++) {
        followed *field = &p->fields.items[p->before.items[i]];
        if (field->listed != f->row)
            note_value(f, field, (rtk_value){0});
    }
    return true;
}

static bool follow_part(follower *f, rtk_part part, const rtk_fields *fields, int64_t row) {
    followed_part *p = &f->parts[part];
    if (!fields || row > f->run.last[part] || (f->at_end && row != f->run.last[part]))
        return true;
    f->row = row + f->at_end;
    if ((fields->layout != p->layout || fields->count != p->listed.count) &&
        !follow_layout(f, part, fields))
        return false;
    for (size_t i = 0; i < fields->count; i++)
        note_value(f, &p->fields.items[p->listed.items[i]], fields->items[i].value);
    return !f->failed;
}

static bool follow_row(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)stepper;
    follower *f = user;
    f->at_end = row->kind == RTK_ROW_END;
    if (!follow_part(f, RTK_STATE, row->state, row->at.tick) ||
        !follow_part(f, RTK_VIEW, row->view, row->at.frame))
        return rtk_fail_memory(err);
    if (!f->run.recorded && f->marks > MOST_MARKS) {
        f->marks = rtk_histories_coarsen(&f->run.histories);
        f->run.span *= 2;
    }
    return true;
}

typedef struct batch {
    rtk_history_run *runs;
    const rtk_field_names *names;
    rtk_field_names *others;
} batch;

static void wire_run(rtk_wire *wire, rtk_history_run *run, rtk_field_names *others) {
    RTK_WIRE(wire, run->span);
    RTK_WIRE_COUNT(wire, &run->histories);
    for (size_t i = 0; i < run->histories.count; i++) {
        RTK_WIRE(wire, run->histories.items[i].hash);
        RTK_WIRE_VECTOR(wire, &run->histories.items[i].marks);
    }
    RTK_WIRE_VECTOR(wire, &run->log);
    rtk_names_wire(wire, others);
}

static void free_follower(follower *f) {
    for (size_t part = 0; part < RTK_COUNT(f->parts); part++) {
        free(f->parts[part].fields.items);
        free(f->parts[part].listed.items);
        free(f->parts[part].before.items);
        rtk_map_free(&f->parts[part].by_id);
    }
    rtk_histories_free(&f->run.histories);
    free(f->run.log.items);
    rtk_names_free(&f->others);
    rtk_text_free(&f->scratch);
}

static bool play(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    const batch *b = user;
    follower f = {.run = b->runs[index], .names = b->names};
    f.run.spec.state_every = 1;
    f.run.spec.view = f.run.last[RTK_VIEW] >= 0;
    f.run.spec.last_fields = true;
    bool ok = true;
    for (size_t i = 0; ok && i < b->names->count; i++)
        ok = RTK_PUSH(&f.run.histories, (rtk_history){0}) || rtk_fail_memory(err);
    rtk_outcome outcome = {0};
    ok = ok && rtk_play(&f.run.spec, heartbeat, follow_row, &f, &outcome, err);
    if (ok)
        wire_run(out, &f.run, &f.others);
    rtk_outcome_free(&outcome);
    free_follower(&f);
    return ok;
}

static void receive(void *user, size_t index, rtk_wire *in) {
    const batch *b = user;
    wire_run(in, &b->runs[index], b->others);
}

bool rtk_histories_play(rtk_history_run *runs, size_t count, const rtk_field_names *names, int jobs,
                        rtk_field_names *others, rtk_error *err) {
    batch b = {runs, names, others};
    return rtk_jobs_run(&(rtk_jobs){runs->spec.subject, count, jobs, &b, play, receive}, err);
}
