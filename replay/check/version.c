#include "replay/check/version.h"

#include "replay/run/subject.h"
#include "sim/base/hash.h"

#include <stdlib.h>

typedef struct looker {
    rtk_version seen;
    rtk_version_look look;
    struct {
        RTK_VECTOR(bool) skipped; /* For each place in the list. */
        uint64_t layout;
    } parts[RTK_VIEW + 1];
} looker;

static rtk_value without_home(const rtk_version *version, rtk_value value) {
    for (size_t i = 0; value.kind == RTK_TEXT && i < RTK_COUNT(version->homes); i++) {
        size_t length = version->homes[i] ? strlen(version->homes[i]) : SIZE_MAX;
        if (length <= value.length && memcmp(value.text, version->homes[i], length) == 0)
            return rtk_text_value(value.text + length, value.length - length);
    }
    return value;
}

static bool follow_layout(looker *l, rtk_part part, const rtk_fields *fields) {
    if (fields->layout == l->parts[part].layout && fields->count == l->parts[part].skipped.count)
        return true;
    l->parts[part].layout = fields->layout;
    l->parts[part].skipped.count = 0;
    for (size_t i = 0; i < fields->count; i++) {
        const char *path = rtk_field_path(fields, i);
        bool skipped =
            l->look.skipped && rtk_names_find(l->look.skipped, path, part, false) != RTK_NOT_FOUND;
        if (!RTK_PUSH(&l->parts[part].skipped, skipped) ||
            (l->look.list && !rtk_names_add(&l->seen.paths, path, part, false)))
            return false;
    }
    return true;
}

static bool look_at(looker *l, rtk_stepper *stepper, const rtk_row *row, rtk_part part) {
    bool at_end = row->kind == RTK_ROW_END;
    int64_t number = (part == RTK_STATE ? row->at.tick : row->at.frame) + at_end;
    bool keep = l->look.keep && l->look.keep[part] == number;
    if (!keep && !l->look.list)
        return true;
    if (row->at.play < l->seen.spec.subject->from)
        return !l->look.list || RTK_PUSH(&l->seen.rows[part], 0);
    const rtk_fields *fields = stepper->fields(stepper, part);
    if (!fields || !follow_layout(l, part, fields))
        return false;
    rtk_version_row *kept = &l->seen.kept[part];
    uint64_t sum = 0;
    for (size_t i = 0; i < fields->count; i++) {
        if (l->parts[part].skipped.items[i])
            continue;
        rtk_value value = without_home(&l->seen, fields->items[i].value);
        sum += rtk_hash_pair(fields->items[i].id + value.kind, value.bits);
        if (keep)
            rtk_fields_add(&kept->fields, fields->items[i].id, rtk_field_path(fields, i), value);
    }
    if (keep) {
        kept->at = row->at;
        kept->at_end = at_end;
    }
    return !kept->fields.failed && (!l->look.list || RTK_PUSH(&l->seen.rows[part], sum));
}

static bool look_at_row(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    looker *l = user;
    l->seen.hash = rtk_hash_pair(l->seen.hash, row->hash);
    return ((row->kind == RTK_ROW_FRAME || look_at(l, stepper, row, RTK_STATE)) &&
            (row->kind == RTK_ROW_TICK || look_at(l, stepper, row, RTK_VIEW))) ||
           rtk_fail_memory(err);
}

/* The pointers to text that travel are all replaced on arrival. */
static void wire_row(rtk_wire *wire, rtk_version_row *row) {
    rtk_fields *fields = &row->fields;
    RTK_WIRE(wire, row->at);
    RTK_WIRE(wire, row->at_end);
    RTK_WIRE_VECTOR(wire, fields);
    rtk_wire_text(wire, &fields->paths);
    rtk_wire_text(wire, &fields->texts);
    fields->filled = wire->failure ? 0 : fields->count;
    if (!wire->failure)
        rtk_fields_end(fields);
}

static void wire_version(rtk_wire *wire, rtk_version *version) {
    rtk_outcome_wire(wire, &version->outcome);
    RTK_WIRE(wire, version->hash);
    for (size_t part = 0; part < RTK_COUNT(version->rows); part++) {
        RTK_WIRE_VECTOR(wire, &version->rows[part]);
        wire_row(wire, &version->kept[part]);
    }
    rtk_names_wire(wire, &version->paths);
}

typedef struct batch {
    rtk_version *versions;
    rtk_version_look look;
} batch;

static bool play(void *user, size_t index, rtk_wire *out, rtk_heartbeat *heartbeat,
                 rtk_error *err) {
    const batch *b = user;
    looker l = {.seen = b->versions[index], .look = b->look};
    bool ok = rtk_play(&l.seen.spec, heartbeat, look_at_row, &l, &l.seen.outcome, err);
    l.seen.hash = rtk_hash_pair(l.seen.hash, l.seen.outcome.end_view_hash);
    if (ok)
        wire_version(out, &l.seen);
    rtk_version_free(&l.seen);
    for (size_t part = 0; part < RTK_COUNT(l.parts); part++)
        free(l.parts[part].skipped.items);
    return ok;
}

static void receive(void *user, size_t index, rtk_wire *in) {
    wire_version(in, &((batch *)user)->versions[index]);
}

/* A crash is blamed on the file of a batch's subject, so each version has a batch of its own. */
bool rtk_versions_play(rtk_version *versions, rtk_version_look look, rtk_error *err) {
    bool ok = true;
    for (rtk_version *version = versions; ok && version < versions + 2; version++) {
        rtk_version_free(version);
        batch b = {version, look};
        ok = rtk_jobs_run(&(rtk_jobs){version->spec.subject, 1, 1, &b, play, receive}, err);
    }
    return ok;
}

void rtk_version_free(rtk_version *version) {
    rtk_outcome_free(&version->outcome);
    for (size_t part = 0; part < RTK_COUNT(version->rows); part++) {
        free(version->rows[part].items);
        rtk_fields_free(&version->kept[part].fields);
    }
    rtk_names_free(&version->paths);
    *version = (rtk_version){version->spec, .homes = {version->homes[0], version->homes[1]}};
}
