/* CapFrameX's JSON: Runs[i].CaptureData.MsBetweenPresents. Each run is a stream. */
#include "replay/pacing/logs/formats.h"
#include "replay/pacing/logs/json_walk.h"

typedef struct capture {
    int runs;
    rtk_stream *run;
} capture;

static bool claims_json(rtk_span head) {
    return rtk_span_starts_with(head, "{") && rtk_span_find(head, "\"Runs\"") &&
           !rtk_span_find(head, "\"traceEvents\"");
}

static bool visit_length(rtk_json_walk *walk, const char *key) {
    (void)key;
    const rtk_reading reading = {.kind = RTK_LENGTHS, .unit = RTK_MS};
    rtk_decimal length;
    return rtk_json_take_number(walk, &length) &&
           rtk_log_parser_add(walk->parser, ((capture *)walk->user)->run, length, reading);
}

static bool visit_data(rtk_json_walk *walk, const char *key) {
    return rtk_json_each(walk,
                         rtk_same_word(key, "MsBetweenPresents") ? visit_length : rtk_json_skip);
}

static bool visit_run_member(rtk_json_walk *walk, const char *key) {
    return rtk_json_each(walk, rtk_same_word(key, "CaptureData") ? visit_data : rtk_json_skip);
}

static bool visit_run(rtk_json_walk *walk, const char *key) {
    (void)key;
    capture *state = walk->user;
    char name[16];
    snprintf(name, sizeof name, "%d", ++state->runs);
    state->run = rtk_log_parser_stream(walk->parser, rtk_span_of(name));
    return state->run && rtk_json_each(walk, visit_run_member);
}

static bool visit_top_member(rtk_json_walk *walk, const char *key) {
    return rtk_json_each(walk, rtk_same_word(key, "Runs") ? visit_run : rtk_json_skip);
}

static bool visit_top(rtk_json_walk *walk, const char *key) {
    (void)key;
    return rtk_json_each(walk, visit_top_member);
}

static bool read_log(rtk_table *table) {
    capture state = {0};
    return rtk_json_walk_all(&(rtk_json_walk){.parser = table->parser, .user = &state}, visit_top);
}

const rtk_log_format rtk_format_capframex = {
    .name = "capframex", .claims_json = claims_json, .read = read_log};
