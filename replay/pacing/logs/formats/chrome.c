/* Chrome's trace events, in an array of their own or under "traceEvents". */
#include "replay/pacing/logs/formats.h"
#include "replay/pacing/logs/json_walk.h"

#include <stdlib.h>
#include <string.h>

typedef struct frame_start {
    int64_t time;
    rtk_stream *thread;
} frame_start;

typedef struct recording {
    RTK_VECTOR(frame_start) starts; /* Events come in any order. */
    bool has_events;
} recording;

/* Any JSON of objects that no other format claims. */
static bool claims_json(rtk_span head) {
    if (!head.length)
        return false;
    rtk_span inside = rtk_span_trim((rtk_span){head.text + 1, head.length - 1});
    return (*head.text == '[' && rtk_span_starts_with(inside, "{")) ||
           (*head.text == '{' &&
            (rtk_span_starts_with(inside, "\"") || rtk_span_starts_with(inside, "}")));
}

static bool has_text(const json_t *event, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(event, key));
    return value && strcmp(value, text) == 0;
}

static bool add_start(rtk_json_walk *walk, const json_t *event) {
    const json_t *ts = json_object_get(event, "ts");
    rtk_digits digits = rtk_number_text(json_number_value(ts));
    rtk_decimal number;
    frame_start start;
    if (!json_is_number(ts) || !rtk_decimal_read(digits.text, strlen(digits.text), '.', &number) ||
        !rtk_decimal_nanoseconds(number, RTK_US, &start.time))
        return rtk_log_parser_fail(walk->parser, "a BeginMainThreadFrame event has no usable 'ts'");

    char name[64];
    snprintf(name, sizeof name, "%.17g:%.17g", json_number_value(json_object_get(event, "pid")),
             json_number_value(json_object_get(event, "tid")));
    start.thread = rtk_log_parser_stream(walk->parser, rtk_span_of(name));
    return start.thread && (RTK_PUSH(&((recording *)walk->user)->starts, start) ||
                            rtk_fail_memory(walk->parser->lines.err));
}

static bool visit_event(rtk_json_walk *walk, const char *key) {
    (void)key;
    rtk_parsed parsed;
    bool ok = rtk_json_take(walk, &parsed);
    const json_t *event = parsed.root;
    ((recording *)walk->user)->has_events |= json_object_get(event, "ts") != NULL;
    bool starts_frame =
        has_text(event, "name", "BeginMainThreadFrame") && !has_text(event, "ph", "E");
    ok = ok && (!starts_frame || add_start(walk, event));
    rtk_parsed_free(&parsed);
    return ok;
}

static bool visit_top_member(rtk_json_walk *walk, const char *key) {
    bool events = strcmp(key, "traceEvents") == 0;
    ((recording *)walk->user)->has_events |= events;
    return rtk_json_each(walk, events ? visit_event : rtk_json_skip);
}

static bool visit_top(rtk_json_walk *walk, const char *key) {
    (void)key;
    return rtk_json_each(walk, rtk_json_peek(walk) == '[' ? visit_event : visit_top_member);
}

static int by_time(const void *a, const void *b) {
    return RTK_ORDER(((const frame_start *)a)->time, ((const frame_start *)b)->time);
}

static bool add_frames(rtk_log_parser *parser, recording *found) {
    if (!found->has_events)
        return rtk_log_parser_refuse(
            parser, "this JSON has no 'traceEvents' or 'Runs'; save the frame times "
                    "as an array of numbers");
    if (!found->starts.count)
        return rtk_log_parser_refuse(
            parser, "this recording has no BeginMainThreadFrame events; record with "
                    "the category disabled-by-default-devtools.timeline.frame");
    RTK_SORT(&found->starts, by_time);
    for (size_t i = 0; i < found->starts.count; i++) {
        if (!rtk_log_parser_add_stamp(parser, found->starts.items[i].thread,
                                      found->starts.items[i].time))
            return false;
    }
    return true;
}

static bool read_log(rtk_table *table) {
    recording found = {0};
    bool ok =
        rtk_json_walk_all(&(rtk_json_walk){.parser = table->parser, .user = &found}, visit_top) &&
        !table->parser->lines.failed && add_frames(table->parser, &found);
    free(found.starts.items);
    return ok;
}

const rtk_log_format rtk_format_chrome = {
    .name = "chrome", .claims_json = claims_json, .read = read_log, .idles = true};
