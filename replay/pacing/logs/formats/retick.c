/* retick's own format, which save.c writes: docs/reference/pacings.md. */
#include "replay/pacing/logs/formats.h"

#include <stdlib.h>
#include <string.h>

static const char TITLE[] = "retick trace";

static bool is_title(const rtk_table *table) {
    rtk_span line = rtk_span_trim(table->line);
    return rtk_span_starts_with(line, TITLE) &&
           rtk_span_is_digits(
               rtk_span_trim((rtk_span){line.text + strlen(TITLE), line.length - strlen(TITLE)}));
}

/* "38 ms", "72 x 1/60 s", or with a `unit`, "38". */
static bool parse_run(const char *text, const rtk_unit *unit, rtk_frame_run *run) {
    size_t digits = strspn(text, "0123456789");
    const char *times = text + digits + strspn(text + digits, " \t");
    run->repeat = 1;
    if (digits && (*times == 'x' || *times == 'X')) {
        run->repeat = strtoll(text, NULL, 10);
        text = times + 1 + strspn(times + 1, " \t");
    }
    return rtk_length_parse(text, unit, &run->length);
}

static bool read_runs(rtk_log_parser *parser, rtk_stream *stream) {
    rtk_unit unit;
    bool has_unit = false;
    for (rtk_span line; rtk_lines_next_line(&parser->lines, &line);) {
        const char *comment = memchr(line.text, '#', line.length);
        line.length = comment ? (size_t)(comment - line.text) : line.length;
        line = rtk_span_trim(line);
        if (!line.length)
            continue;
        rtk_excerpt written = rtk_span_excerpt(line);
        rtk_frame_run run;
        if (rtk_span_starts_with(line, "unit ") &&
            rtk_unit_named(written.text + strlen("unit "), &unit))
            has_unit = true;
        else if (!parse_run(written.text, has_unit ? &unit : NULL, &run))
            return rtk_log_parser_fail(
                parser, "expected a length such as '38 ms' or '72 x 1/60 s', found '%s'",
                written.text);
        else if (!rtk_log_parser_add_run(parser, stream, run))
            return false;
    }
    return true;
}

static bool read_log(rtk_table *table) {
    if (!rtk_table_find_header(table, is_title))
        return rtk_table_fail_header(table, "'retick trace 1'");
    if (!rtk_span_is(rtk_span_trim(table->line), "retick trace 1"))
        return rtk_log_parser_fail(table->parser,
                                   "this retick reads only 'retick trace 1'; use a later one");
    rtk_stream *stream = rtk_log_parser_stream(table->parser, rtk_span_of(""));
    return stream && read_runs(table->parser, stream);
}

const rtk_log_format rtk_format_retick = {
    .name = "retick", .claims_line = is_title, .read = read_log};
