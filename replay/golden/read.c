/* The lines of a golden that all formats have, and all of format 1. */
#include "replay/golden/parser.h"
#include "sim/base/names.h"

#include <stdlib.h>

enum { HASHES_PER_LINE = 8 };
static const int64_t MOST_ROWS = INT64_C(1) << 40;

static void read_hashes(rtk_golden_parser *p, rtk_hashes *hashes, int64_t count) {
    for (int64_t i = 1; i <= count && !p->failed; i++) {
        uint64_t value = rtk_scan_hash(p);
        rtk_allocated(p, RTK_PUSH(hashes, value));
        if (i % HASHES_PER_LINE == 0 || i == count)
            rtk_scan_line_end(p);
    }
}

static void keep_entry(rtk_golden_parser *p, rtk_snapshot *fields, const rtk_entry *entry) {
    bool follows = !fields->count || rtk_entry_order(&fields->items[fields->count - 1], entry) < 0;
    if (rtk_require(p, follows && fields->count < RTK_MOST_ENTRIES, "fewer fields, in order"))
        rtk_allocated(p, rtk_snapshot_add(fields, entry->path, entry->value, entry->group));
}

/* Merges the lines, which are changes, with the checkpoint before. */
static void read_entries(rtk_golden_parser *p, rtk_snapshot *fields, rtk_snapshot before) {
    size_t next = 0;
    while (!p->failed && rtk_starts_with(p->at, "  ")) {
        p->at += 2;
        rtk_entry entry = {.path = rtk_scan_copy(p)};
        entry.group = rtk_scan(p, "~");
        if (!entry.group)
            rtk_scan_key(p, "=");
        size_t length = strcspn(p->at, "\n");
        entry.value = rtk_format("%.*s", (int)length, p->at);
        p->at += length;
        if (rtk_allocated(p, entry.path && entry.value)) {
            for (int order; next < before.count; next++) {
                if ((order = rtk_entry_order(&before.items[next], &entry)) > 0)
                    break;
                if (order < 0)
                    keep_entry(p, fields, &before.items[next]);
            }
            if (strcmp(entry.value, "nil") != 0)
                keep_entry(p, fields, &entry);
        }
        free(entry.path);
        free(entry.value);
        rtk_scan_line_end(p);
    }
    for (; next < before.count; next++)
        keep_entry(p, fields, &before.items[next]);
}

static void read_checkpoints(rtk_golden_parser *p, const char *part, rtk_checkpoints *list) {
    while (rtk_scan(p, part)) {
        rtk_checkpoint before =
            list->count ? list->items[list->count - 1] : (rtk_checkpoint){.at = -1};
        int64_t at = rtk_scan(p, "end") ? RTK_AT_END : rtk_scan_number(p, 0, RTK_AT_END - 1);
        rtk_require(p, at > before.at && list->count < RTK_MOST_CHECKPOINTS + 2,
                    "fewer checkpoints, in order");
        rtk_scan_line_end(p);
        if (rtk_allocated(p, RTK_PUSH(list, (rtk_checkpoint){.at = at})))
            read_entries(p, &list->items[list->count - 1].fields, before.fields);
    }
}

static bool read_flag(rtk_golden_parser *p, const char *key) {
    bool present = rtk_scan(p, key);
    if (present)
        rtk_scan_line_end(p);
    return present;
}

static char *read_option(rtk_golden_parser *p, const char *key) {
    if (!rtk_scan(p, key))
        return NULL;
    char *value = rtk_scan_copy(p);
    rtk_scan_line_end(p);
    return value;
}

static void read_ticks(rtk_golden_parser *p, rtk_golden_run *run, int64_t most_shared) {
    rtk_scan_key(p, "ticks");
    run->tick_count = rtk_scan_number(p, 0, MOST_ROWS);
    rtk_scan_key(p, "shared");
    run->shared_ticks = rtk_scan_number(p, 0, RTK_MIN(run->tick_count, most_shared));
    rtk_scan_line_end(p);
}

static void read_frames(rtk_golden_parser *p, rtk_golden_run *run) {
    rtk_scan_key(p, "frames");
    run->frame_count = rtk_scan_number(p, 0, MOST_ROWS);
    rtk_scan_line_end(p);
}

static void read_run(rtk_golden_parser *p, rtk_golden_run *run, bool format_1,
                     int64_t most_shared) {
    run->is_log = rtk_scan(p, "log");
    if (!run->is_log)
        rtk_scan_key(p, "rate");
    run->name = rtk_scan_copy(p);
    if (run->is_log && format_1)
        run->log_hash = rtk_scan_hash(p);
    rtk_scan_line_end(p);
    for (size_t i = 0; i < RTK_LOG_OPTIONS; i++)
        run->log_options[i] = read_option(p, rtk_log_option_names[i]);
    run->loop = read_flag(p, "loop");

    rtk_scan_key(p, "end");
    run->play = rtk_scan_number(p, 0, INT64_MAX / 2);
    run->now = rtk_scan_number(p, 0, INT64_MAX / 2);
    run->events = (size_t)rtk_scan_number(p, 0, INT32_MAX);
    if (format_1)
        run->end_hash = rtk_scan_hash(p);
    rtk_scan_line_end(p);
    if (!format_1) {
        read_ticks(p, run, most_shared);
        read_frames(p, run);
    }
    for (size_t part = 0; part < RTK_COUNT(run->checkpoints); part++)
        read_checkpoints(p, rtk_part_names[part], &run->checkpoints[part]);
    if (format_1) {
        read_ticks(p, run, most_shared);
        read_hashes(p, &run->ticks, run->tick_count - run->shared_ticks);
        read_frames(p, run);
        read_hashes(p, &run->frames, run->frame_count + 1);
    }
}

static void read_head(rtk_golden_parser *p, rtk_golden *golden) {
    golden->scenario = read_option(p, "scenario");
    rtk_require(p, golden->scenario != NULL, "scenario");
    rtk_scan_key(p, "duration");
    golden->duration = rtk_scan_number(p, 1, RTK_LONGEST_TIME);
    int origin = rtk_name_index(rtk_scan_word(p), rtk_origin_names);
    if (rtk_require(p, origin >= 0, "default, scenario or flag"))
        golden->duration_origin = (rtk_origin)origin;
    rtk_scan_line_end(p);
    rtk_scan_key(p, "every");
    golden->every = rtk_scan_number(p, 1, INT64_C(1) << 50);
    rtk_scan_line_end(p);
    golden->declared_runs = read_option(p, "runs");
    golden->whole_frames = read_flag(p, "whole-frames");
    for (char *input; (input = read_option(p, "input"));)
        rtk_allocated(p, rtk_strings_take(&golden->inputs, input));
    golden->cwd = read_option(p, "cwd");
    for (char *argument; (argument = read_option(p, "arg"));)
        rtk_allocated(p, rtk_strings_take(&golden->arguments, argument));
    for (char *name; golden->version > 2 && (name = read_option(p, "holds"));) {
        rtk_require(p, *name && !strchr(name, '='), "the name of an environment variable");
        rtk_allocated(p, rtk_strings_take(&golden->held, name));
    }
    for (char *pattern; golden->version > 2 && (pattern = read_option(p, "unsteady"));)
        rtk_allocated(p, rtk_strings_take(&golden->unsteady, pattern));
}

void rtk_golden_read_sources(rtk_golden_parser *p, rtk_golden *golden) {
    for (bool clip; (clip = rtk_scan(p, "clip")) || rtk_scan(p, "source"); rtk_scan_line_end(p)) {
        rtk_source source = {.path = rtk_scan_copy(p), .clip = clip};
        source.hash = rtk_scan_hash(p);
        if (p->failed || !rtk_allocated(p, RTK_PUSH(&golden->sources, source)))
            free(source.path);
    }
}

void rtk_golden_read_body(rtk_golden_parser *p, rtk_golden *golden) {
    bool format_1 = golden->version == 1;
    golden->row_span = 1;
    p->at += strcspn(p->at, "\n");
    rtk_scan_line_end(p);
    read_head(p, golden);
    if (format_1)
        rtk_golden_read_sources(p, golden);
    do {
        size_t index = golden->runs.count;
        if (rtk_require(p, index < RTK_MOST_GOLDEN_RUNS, "fewer runs") &&
            rtk_allocated(p, RTK_PUSH(&golden->runs, (rtk_golden_run){0})))
            read_run(p, &golden->runs.items[index], format_1, golden->runs.items[0].tick_count);
    } while (!p->failed && (format_1 ? *p->at != '\0' : !read_flag(p, "hashes")));
    if (!format_1 && !p->failed)
        rtk_golden_read_hashes(p, golden);
}
