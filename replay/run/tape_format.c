/* How rows lie on a tape. A tape never outlives a command, so this is no file format. */
#include "replay/run/tape.h"

/* A row is these flags and its hash. It spells out only what the row before does not predict. */
enum {
    KIND_MASK = 3,
    CUT = 1 << 2,
    PAUSED = 1 << 3,
    NEW_FRAME = 1 << 4,
    NEW_LENGTHS = 1 << 5,
    NEW_MOMENT = 1 << 6,
    HAS_STATE = 1 << 7, /* Shifted by the part, as is the next. */
    NEW_PATHS = 1 << 9,
    HAS_TEXT = 0x80 /* In a value's kind. */
};

static void predict(rtk_moment *at, unsigned flags) {
    if (flags & NEW_FRAME) {
        at->frame++;
        at->wall += at->length;
        at->play += at->play_dt;
        at->now += at->dt;
    }
    at->tick += (flags & KIND_MASK) == RTK_ROW_TICK;
    at->paused = flags & PAUSED;
}

static void wire_lengths(rtk_wire *wire, rtk_moment *at) {
    RTK_WIRE(wire, at->length);
    RTK_WIRE(wire, at->play_dt);
    RTK_WIRE(wire, at->dt);
}

static void write_counted(rtk_wire *wire, const char *bytes, size_t length) {
    RTK_WIRE(wire, length);
    rtk_wire_bytes(wire, (void *)bytes, length);
}

/* Most frames hold the same fields as the last, all of them plain values. Those go in blocks. */
enum { BLOCK = 256 };

static void wire_plain_values(rtk_wire *wire, rtk_field *fields, size_t count) {
    for (size_t size; (size = RTK_MIN(count, BLOCK)) > 0; fields += size, count -= size) {
        uint8_t kinds[BLOCK];
        uint64_t bits[BLOCK];
        for (size_t i = 0; wire->writing && i < size; i++) {
            kinds[i] = (uint8_t)fields[i].value.kind;
            bits[i] = fields[i].value.bits;
        }
        rtk_wire_bytes(wire, kinds, size);
        rtk_wire_bytes(wire, bits, size * sizeof *bits);
        for (size_t i = 0; !wire->writing && i < size; i++)
            fields[i].value = (rtk_value){.kind = (rtk_kind)kinds[i], .bits = bits[i]};
    }
}

static void write_fields(rtk_wire *wire, const rtk_fields *fields, bool with_paths) {
    size_t count = fields->count;
    bool plain = !with_paths && fields->texts.count == 0;
    RTK_WIRE(wire, plain);
    if (plain)
        wire_plain_values(wire, fields->items, count);
    if (with_paths)
        RTK_WIRE(wire, count);
    for (size_t i = 0; !plain && i < count; i++) {
        rtk_field *field = &fields->items[i];
        if (with_paths) {
            RTK_WIRE(wire, field->id);
            write_counted(wire, rtk_field_path(fields, i), strlen(rtk_field_path(fields, i)));
        }
        uint8_t kind = (uint8_t)(field->value.kind | (field->value.text ? HAS_TEXT : 0));
        RTK_WIRE(wire, kind);
        RTK_WIRE(wire, field->value.bits);
        if (field->value.text)
            write_counted(wire, field->value.text, field->value.length);
    }
}

bool rtk_write_row(void *writer, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    (void)stepper;
    rtk_tape_writer *out = writer;
    rtk_moment at = row->at, *known = &out->at;
    uint16_t flags = (uint16_t)(row->kind | (row->cut ? CUT : 0) | (at.paused ? PAUSED : 0) |
                                (at.frame != known->frame ? NEW_FRAME : 0));
    if (at.length != known->length || at.play_dt != known->play_dt || at.dt != known->dt)
        flags |= NEW_LENGTHS;
    known->length = at.length, known->play_dt = at.play_dt, known->dt = at.dt;
    predict(known, flags);
    if (at.frame != known->frame || at.tick != known->tick || at.wall != known->wall ||
        at.play != known->play || at.now != known->now)
        flags |= NEW_MOMENT;
    *known = at;
    const rtk_fields *parts[] = {row->state, row->view};
    for (int part = RTK_STATE; part <= RTK_VIEW; part++) {
        if (parts[part]) {
            flags |= (HAS_STATE | (parts[part]->layout != out->layouts[part] ? NEW_PATHS : 0))
                     << part;
            out->layouts[part] = parts[part]->layout;
        }
    }

    uint64_t hash = row->hash;
    RTK_WIRE(out->wire, flags);
    RTK_WIRE(out->wire, hash);
    if (flags & NEW_LENGTHS)
        wire_lengths(out->wire, &at);
    if (flags & NEW_MOMENT)
        RTK_WIRE(out->wire, at);
    for (int part = RTK_STATE; part <= RTK_VIEW; part++) {
        if (parts[part])
            write_fields(out->wire, parts[part], flags & NEW_PATHS << part);
    }
    return !out->wire->failure || rtk_wire_finish(out->wire, err);
}

static const rtk_fields *read_fields(rtk_reader *reader, rtk_fields *fields, bool with_paths) {
    rtk_wire *wire = &reader->wire;
    size_t count = fields->count;
    bool plain = false;
    RTK_WIRE(wire, plain);
    if (plain) {
        wire_plain_values(wire, fields->items, count);
        return fields;
    }
    if (with_paths)
        RTK_WIRE(wire, count);
    rtk_fields_begin(fields);
    for (size_t i = 0; i < count && !wire->failure; i++) {
        uint64_t id = with_paths ? 0 : fields->items[i].id;
        if (with_paths) {
            RTK_WIRE(wire, id);
            rtk_wire_text(wire, &reader->path);
        }
        uint8_t kind = 0;
        rtk_value value = {0};
        RTK_WIRE(wire, kind);
        RTK_WIRE(wire, value.bits);
        value.kind = (rtk_kind)(kind & ~HAS_TEXT);
        if (kind & HAS_TEXT) {
            rtk_wire_text(wire, &reader->text);
            value.text = rtk_text_string(&reader->text);
            value.length = (uint32_t)reader->text.count;
        }
        if (!rtk_fields_refill(fields, id, value))
            rtk_fields_add(fields, id, rtk_text_string(&reader->path), value);
    }
    if (!rtk_fields_end(fields))
        rtk_wire_fail_memory(wire);
    return fields;
}

void rtk_reader_open(rtk_reader *reader, const rtk_tape *tape) {
    memset(reader, 0, offsetof(rtk_reader, wire));
    rtk_wire_read_from(&reader->wire, tape->spool, 0);
}

const rtk_row *rtk_reader_next(rtk_reader *reader) {
    if (reader->over)
        return NULL;
    rtk_wire *wire = &reader->wire;
    rtk_row *row = &reader->row;
    uint16_t flags = 0;
    RTK_WIRE(wire, flags);
    RTK_WIRE(wire, row->hash);
    row->kind = (rtk_row_kind)(flags & KIND_MASK);
    row->cut = flags & CUT;
    if (flags & NEW_LENGTHS)
        wire_lengths(wire, &row->at);
    predict(&row->at, flags);
    if (flags & NEW_MOMENT)
        RTK_WIRE(wire, row->at);
    row->state = flags & HAS_STATE ? read_fields(reader, &reader->state, flags & NEW_PATHS) : NULL;
    row->view = flags & HAS_STATE << RTK_VIEW
                    ? read_fields(reader, &reader->view, flags & NEW_PATHS << RTK_VIEW)
                    : NULL;
    reader->over = row->kind == RTK_ROW_END || wire->failure;
    return wire->failure ? NULL : row;
}

const rtk_row *rtk_reader_find(rtk_reader *reader, rtk_row_kind kind) {
    const rtk_row *row;
    do
        row = rtk_reader_next(reader);
    while (row && row->kind != kind);
    return row;
}

bool rtk_reader_close(rtk_reader *reader, rtk_error *err) {
    rtk_fields_free(&reader->state);
    rtk_fields_free(&reader->view);
    rtk_text_free(&reader->path);
    rtk_text_free(&reader->text);
    return rtk_wire_finish(&reader->wire, err);
}
