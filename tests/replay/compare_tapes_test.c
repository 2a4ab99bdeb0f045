#include "replay/run/tape.h"

#include <criterion/criterion.h>

enum { ROWS = 3000 }; /* Several buffers' worth. */

/* Rows that the one before mostly predicts, with fields that come, go and change type. */
static rtk_row make_row(int n, rtk_moment *at, rtk_fields *fields) {
    rtk_row row = {.kind = n == ROWS ? RTK_ROW_END
                           : n % 3   ? RTK_ROW_TICK
                                     : RTK_ROW_FRAME,
                   .hash = (uint64_t)n * UINT64_C(0x9E3779B97F4A7C15),
                   .cut = n % 12 == 0};
    if (n % 3 == 1) {
        at->frame++;
        at->wall += at->length = 900 + n / 100;
        at->play += at->play_dt = 700 + n / 70;
        at->now += at->dt = 300 + n / 40;
        at->paused = n % 5 == 0;
    }
    at->tick += (row.kind == RTK_ROW_TICK) + (n % 97 == 0);
    row.at = *at;

    rtk_fields_begin(fields);
    const rtk_value values[] = {rtk_number_value(n / 7.0), rtk_text_value("a\0b", 3),
                                rtk_boolean_value(n % 2), rtk_string_value("")};
    for (int i = 0; i <= n / 50 % 4; i++) {
        if (!rtk_fields_refill(fields, (uint64_t)i + 1, values[(n + i) % 4]))
            rtk_fields_add(fields, (uint64_t)i + 1, &"wxyz"[i], values[(n + i) % 4]);
    }
    cr_assert(rtk_fields_end(fields));
    row.state = n % 4 == 1 ? fields : NULL;
    row.view = row.kind != RTK_ROW_TICK ? fields : NULL;
    return row;
}

static rtk_tape make_tape(int rows) {
    rtk_error err;
    rtk_tape tape = {.spool = rtk_spool_create(&err)};
    cr_assert_not_null(tape.spool);
    rtk_wire wire;
    rtk_wire_write_to(&wire, tape.spool);
    rtk_tape_writer writer = {.wire = &wire};
    rtk_moment at = {0};
    rtk_fields fields = {0};
    for (int n = 1; n <= rows; n++) {
        rtk_row row = make_row(n, &at, &fields);
        cr_assert(rtk_write_row(&writer, NULL, &row, &err));
    }
    cr_assert(rtk_wire_finish(&wire, &err));
    rtk_fields_free(&fields);
    return tape;
}

static bool same_fields(const rtk_fields *a, const rtk_fields *b) {
    bool same = !a == !b && (!a || a->count == b->count);
    for (size_t i = 0; same && a && i < a->count; i++) {
        rtk_value first = a->items[i].value, second = b->items[i].value;
        same = a->items[i].id == b->items[i].id && rtk_value_equal(first, second) &&
               strcmp(rtk_field_path(a, i), rtk_field_path(b, i)) == 0 &&
               first.length == second.length &&
               (!first.length || memcmp(first.text, second.text, first.length) == 0);
    }
    return same;
}

static bool same_row(const rtk_row *a, const rtk_row *b) {
    return a->kind == b->kind && a->hash == b->hash && a->cut == b->cut &&
           memcmp(&a->at, &b->at, offsetof(rtk_moment, paused)) == 0 &&
           a->at.paused == b->at.paused && same_fields(a->state, b->state) &&
           same_fields(a->view, b->view);
}

Test(tapes, every_row_reads_back_as_it_was_written) {
    rtk_tape tape = make_tape(ROWS);
    rtk_reader reader;
    rtk_reader_open(&reader, &tape);
    rtk_moment at = {0};
    rtk_fields fields = {0};
    int n = 1;
    for (const rtk_row *read; (read = rtk_reader_next(&reader)); n++) {
        rtk_row written = make_row(n, &at, &fields);
        if (!same_row(read, &written))
            break;
    }
    cr_expect_eq(n, ROWS + 1, "row %d differs", n);
    rtk_error err;
    cr_expect(rtk_reader_close(&reader, &err));
    rtk_fields_free(&fields);
    rtk_tape_free(&tape);
}

Test(tapes, one_that_is_cut_short_is_an_error) {
    rtk_tape tape = make_tape(10);
    rtk_reader reader;
    rtk_reader_open(&reader, &tape);
    cr_expect_null(rtk_reader_find(&reader, RTK_ROW_END));
    rtk_error err;
    cr_expect(!rtk_reader_close(&reader, &err));
    rtk_tape_free(&tape);
}
