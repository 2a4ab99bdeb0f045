#include "replay/pacing/logs/json_walk.h"

#include <string.h>

enum { DEEPEST = 100, LARGEST_VALUE = 64 << 20, LOOKAHEAD = 1 << 16, LONGEST_TOKEN = 12 };

char rtk_json_peek(rtk_json_walk *walk) {
    rtk_lines *lines = &walk->parser->lines;
    for (rtk_span rest; (rest = rtk_lines_peek(lines, LOOKAHEAD)).length;) {
        size_t space = 0;
        while (space < rest.length && rtk_is_space(rest.text[space]))
            space++;
        rtk_lines_skip(lines, space);
        if (space < rest.length)
            return rest.text[space];
    }
    return 0;
}

static bool fail_expected(rtk_json_walk *walk, const char *expected) {
    rtk_lines *lines = &walk->parser->lines;
    walk->cut = !rtk_json_peek(walk);
    if (lines->failed)
        return walk->cut = false;
    rtk_span found = rtk_lines_peek(lines, LOOKAHEAD);
    size_t length = 0;
    while (length < RTK_MIN(found.length, 20) && (!length || !strchr(",]\r\n", found.text[length])))
        length++;
    return rtk_log_parser_fail(walk->parser, "expected %s in the JSON, found '%.*s'", expected,
                               (int)length, found.text);
}

static bool take_mark(rtk_json_walk *walk, char mark) {
    if (rtk_json_peek(walk) != mark)
        return false;
    rtk_lines_skip(&walk->parser->lines, 1);
    return true;
}

bool rtk_json_take(rtk_json_walk *walk, rtk_parsed *value) {
    const size_t flags =
        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    rtk_lines *lines = &walk->parser->lines;
    *value = (rtk_parsed){0};
    for (size_t wanted = LOOKAHEAD;; rtk_parsed_free(value)) {
        rtk_span rest = rtk_lines_peek(lines, wanted);
        if (lines->failed)
            return false;
        if (!rtk_parse_json(value, rest.text, rest.length, flags))
            return rtk_fail_memory(lines->err);
        size_t used = (size_t)value->stop.position;
        if (value->root) {
            rtk_lines_skip(lines, used);
            return true;
        }
        bool ran_out = used + (lines->ended ? 0 : LONGEST_TOKEN) >= rtk_span_trim(rest).length;
        if (!ran_out || lines->ended) {
            walk->cut = ran_out;
            lines->line += RTK_MAX(value->stop.line - 1, 0);
            return rtk_log_parser_fail(walk->parser, "not valid JSON: %s", value->stop.text);
        }
        if (rest.length >= LARGEST_VALUE)
            return rtk_log_parser_fail(walk->parser,
                                       "one event or string is larger than the limit of 64 MB");
        wanted = RTK_MIN(4 * rest.length, (size_t)LARGEST_VALUE);
    }
}

bool rtk_json_take_number(rtk_json_walk *walk, rtk_decimal *number) {
    rtk_lines *lines = &walk->parser->lines;
    rtk_span rest = rtk_lines_peek(lines, LOOKAHEAD);
    size_t length = rtk_decimal_read(rest.text, rest.length, '.', number);
    rtk_lines_skip(lines, length);
    /* A number at the very end may have lost digits. */
    return (length && length < rest.length) || fail_expected(walk, "a number");
}

static bool visit_member(rtk_json_walk *walk, rtk_json_visit *visit) {
    if (rtk_json_peek(walk) != '"')
        return fail_expected(walk, "a key");
    rtk_parsed key;
    bool ok = rtk_json_take(walk, &key) && (take_mark(walk, ':') || fail_expected(walk, "':'")) &&
              (rtk_json_peek(walk) ? visit(walk, json_string_value(key.root))
                                   : fail_expected(walk, "a value"));
    rtk_parsed_free(&key);
    return ok;
}

bool rtk_json_each(rtk_json_walk *walk, rtk_json_visit *visit) {
    bool object = take_mark(walk, '{');
    if (!object && !take_mark(walk, '[')) {
        rtk_parsed value;
        bool ok = rtk_json_take(walk, &value);
        rtk_parsed_free(&value);
        return ok;
    }
    if (++walk->depth > DEEPEST)
        return rtk_log_parser_fail(walk->parser, "the JSON nests deeper than the limit of %d",
                                   DEEPEST);
    /* A comma may come last, as a loop that prints values leaves one. */
    for (char close = object ? '}' : ']'; !take_mark(walk, close);) {
        if (!rtk_json_peek(walk))
            return fail_expected(walk, "a value");
        if (!(object ? visit_member(walk, visit) : visit(walk, "")))
            return false;
        if (!take_mark(walk, ',') && rtk_json_peek(walk) != close)
            return fail_expected(walk, "','");
    }
    walk->depth--;
    return true;
}

bool rtk_json_skip(rtk_json_walk *walk, const char *key) {
    (void)key;
    return rtk_json_each(walk, rtk_json_skip);
}

bool rtk_json_walk_all(rtk_json_walk *walk, rtk_json_visit *visit) {
    rtk_lines *lines = &walk->parser->lines;
    lines->line = 1;
    char first = rtk_json_peek(walk);
    if (first != '{' && first != '[')
        return fail_expected(walk, "'{' or '['");
    if (visit(walk, ""))
        return !rtk_json_peek(walk) || fail_expected(walk, "the end");
    if (walk->cut)
        rtk_note(lines->listener, "%s: the JSON is cut short, so its last value is left out",
                 lines->name);
    return walk->cut;
}
