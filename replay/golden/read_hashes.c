/* The second half of a golden of format 2 or 3. */
#include "replay/golden/parser.h"
#include "sim/base/names.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_SHARED_MARKS = 64 << 20 };
static const int64_t LONGEST_SPAN = INT64_C(1) << 41;

/* Marks lie on the indented lines that follow. False once the last of those has ended. */
static bool more_marks(rtk_golden_parser *p, bool first) {
    if (!first && *p->at != '\n')
        return !p->failed;
    rtk_scan_line_end(p);
    if (p->failed || !rtk_starts_with(p->at, "  "))
        return false;
    p->at += 2;
    return true;
}

static void read_marks(rtk_golden_parser *p, rtk_hashes *marks) {
    for (bool first = true; more_marks(p, first); first = false) {
        uint64_t mark = rtk_scan_digits(p, RTK_MARK_DIGITS);
        rtk_allocated(p, RTK_PUSH(marks, mark));
    }
}

static void read_rows(rtk_golden_parser *p, const char *key, uint64_t *sum, rtk_hashes *marks,
                      int64_t count) {
    rtk_scan_key(p, key);
    *sum = rtk_scan_hash(p);
    read_marks(p, marks);
    rtk_require(p, (int64_t)marks->count == count, "a mark for each range");
}

static int64_t read_skip(rtk_golden_parser *p) {
    if (*p->at != '.')
        return 0;
    char *end;
    int64_t skipped = strtoll(p->at + 1, &end, 10);
    if (!rtk_require(p, isdigit((unsigned char)p->at[1]) && *end == '.' && skipped < LONGEST_SPAN,
                     "a number of ranges"))
        return 0;
    p->at = end + 1;
    return skipped;
}

static void share_marks(rtk_golden_parser *p, rtk_history *history, const rtk_history *first,
                        size_t count) {
    p->shared_marks += count;
    if (rtk_require(p, p->shared_marks <= MOST_SHARED_MARKS, "fewer marks") &&
        rtk_allocated(p, RTK_RESERVE(&history->marks, count)) && count)
        memcpy(history->marks.items, first->marks.items, count * sizeof(rtk_history_mark));
    history->marks.count = p->failed ? 0 : count;
}

static void read_history(rtk_golden_parser *p, rtk_history *history, const rtk_history *first,
                         int64_t last_range) {
    history->hash = rtk_scan_hash(p);
    history->marks.count = 0;
    if (first && rtk_starts_with(p->at, " shared ")) {
        p->at += strlen(" shared ");
        share_marks(p, history, first, (size_t)rtk_scan_number(p, 1, (int64_t)first->marks.count));
    }
    for (bool start = true; more_marks(p, start); start = false) {
        size_t count = history->marks.count;
        rtk_history_mark mark = {.range = (count ? history->marks.items[count - 1].range + 1 : 0) +
                                          read_skip(p)};
        mark.sum = rtk_scan_digits(p, RTK_MARK_DIGITS);
        if (rtk_require(p, mark.range <= last_range, "a range within the run"))
            rtk_allocated(p, RTK_PUSH(&history->marks, mark));
    }
}

/* The first run names every field. Any other has only those that it does not share with it. */
static void read_field(rtk_golden_parser *p, rtk_golden *golden, rtk_golden_run *run, bool group) {
    const rtk_golden_run *first = golden->runs.items;
    int part = rtk_name_index(rtk_scan_word(p), rtk_part_names);
    if (!rtk_require(p, part >= 0, "state or view"))
        return;
    const char *path = rtk_scan_word(p);
    size_t index = rtk_names_find(&golden->names, path, (rtk_part)part, group);
    if (run == first &&
        rtk_require(p, index == RTK_NOT_FOUND && golden->names.count / 2 < RTK_MOST_FIELD_NAMES,
                    "fewer fields, each named once")) {
        index = golden->names.count;
        rtk_allocated(p, RTK_PUSH(&run->histories, (rtk_history){0}) &&
                             rtk_names_add(&golden->names, path, (rtk_part)part, group));
    }
    if (rtk_require(p, index != RTK_NOT_FOUND, "a field of the first run"))
        read_history(p, &run->histories.items[index],
                     run == first ? NULL : &first->histories.items[index],
                     (part == RTK_STATE ? run->tick_count : run->frame_count) / golden->field_span);
}

static void read_run(rtk_golden_parser *p, rtk_golden *golden, rtk_golden_run *run) {
    rtk_scan_key(p, run->is_log ? "log" : "rate");
    rtk_require(p, strcmp(rtk_scan_word(p), run->name) == 0, "the runs in the same order");
    if (run->is_log)
        run->log_hash = rtk_scan_hash(p);
    rtk_scan_line_end(p);
    rtk_scan_key(p, "end");
    run->end_hash = rtk_scan_hash(p);
    p->at += rtk_require(p, *p->at == ' ', "a second hash");
    run->end_view_hash = rtk_scan_hash(p);
    rtk_scan_line_end(p);

    int64_t span = golden->row_span;
    read_rows(p, "ticks", &run->row_sums[RTK_STATE], &run->ticks,
              (run->tick_count + span - 1) / span - run->shared_ticks / span);
    read_rows(p, "frames", &run->row_sums[RTK_VIEW], &run->frames, run->frame_count / span + 1);
    if (golden->version > 2 && rtk_scan(p, "lines"))
        read_marks(p, &run->drawing_lines);
    for (size_t i = 0; i < golden->names.count && !p->failed; i++) {
        const rtk_history *first = &golden->runs.items[0].histories.items[i];
        if (rtk_allocated(p, RTK_PUSH(&run->histories, (rtk_history){.hash = first->hash})))
            share_marks(p, &run->histories.items[i], first, first->marks.count);
    }
    for (bool group; (group = rtk_scan(p, "group")) || rtk_scan(p, "field");)
        read_field(p, golden, run, group);
}

static void read_inputs(rtk_golden_parser *p, rtk_golden *golden) {
    for (size_t i = 0; i < golden->inputs.count; i++)
        rtk_allocated(p, RTK_PUSH(&golden->input_hashes, 0));
    for (size_t next = 0; rtk_scan(p, "input"); rtk_scan_line_end(p)) {
        const char *input = rtk_scan_word(p);
        while (next < golden->inputs.count && strcmp(golden->inputs.items[next], input) != 0)
            next++;
        if (rtk_require(p, next < golden->inputs.count && input[0] == '@', "a file of input"))
            golden->input_hashes.items[next++] = rtk_scan_hash(p);
    }
}

void rtk_golden_read_hashes(rtk_golden_parser *p, rtk_golden *golden) {
    rtk_scan_key(p, "ranges");
    golden->row_span = rtk_scan_number(p, 1, LONGEST_SPAN);
    golden->field_span = rtk_scan_number(p, 1, LONGEST_SPAN);
    rtk_scan_line_end(p);
    read_inputs(p, golden);
    rtk_golden_read_sources(p, golden);
    for (size_t i = 0; i < golden->runs.count && !p->failed; i++)
        read_run(p, golden, &golden->runs.items[i]);
    rtk_require(p, !*p->at, "the checksum");
}
