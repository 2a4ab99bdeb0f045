#include "replay/pacing/logs/formats.h"

#include "sim/base/names.h"

static const rtk_log_format *const formats[] = {
    &rtk_format_presentmon, &rtk_format_capframex, &rtk_format_mangohud,       &rtk_format_fraps,
    &rtk_format_unreal,     &rtk_format_gfxinfo,   &rtk_format_surfaceflinger, &rtk_format_chrome,
    &rtk_format_plain,      &rtk_format_csv,       &rtk_format_retick,
};

/* Files that look like logs and hold no frames, each known by the start of up to two cells. */
static const struct {
    const char *cells[2], *cause;
} lookalikes[] = {
    {{"Hardware monitoring log"},
     "this MSI Afterburner log holds a sample per poll, not every frame; capture with PresentMon"},
    {{"Log Name", "Avg FPS"},
     "this FrameView summary holds only averages; use the file beside it that ends in _Log.csv"},
    {{"1% Min FPS", "Average FPS"},
     "this MangoHud summary holds only averages; use the file beside it without _summary"},
    {{"Frames", "Avg"},
     "this FRAPS summary holds only averages; tick Frametimes and use frametimes.csv"},
};

const rtk_log_format *rtk_format_named(const char *name, rtk_error *err) {
    rtk_guess guess = {.typed = name};
    for (size_t i = 0; i < RTK_COUNT(formats); i++) {
        if (rtk_same_word(name, formats[i]->name))
            return formats[i];
        rtk_guess_offer(&guess, formats[i]->name);
    }
    rtk_error_set(err, "--format takes ");
    for (size_t i = 0; i < RTK_COUNT(formats); i++)
        rtk_error_append(err, "%s%s, ", i + 1 == RTK_COUNT(formats) ? "or " : "", formats[i]->name);
    rtk_error_append(err, "not '%s'%s", name, rtk_guess_hint(guess).text);
    return NULL;
}

static bool has_cell_starting(const rtk_table *table, const char *start) {
    for (size_t i = 0; start && i < table->width; i++) {
        if (rtk_span_starts_with(table->cells.items[i], start))
            return true;
    }
    return !start;
}

static const char *lookalike_cause(const rtk_table *table) {
    for (size_t i = 0; i < RTK_COUNT(lookalikes); i++) {
        if (has_cell_starting(table, lookalikes[i].cells[0]) &&
            has_cell_starting(table, lookalikes[i].cells[1]))
            return lookalikes[i].cause;
    }
    return NULL;
}

static const rtk_log_format *claimant(const rtk_table *table) {
    for (size_t i = 0; i < RTK_COUNT(formats); i++) {
        if (formats[i]->claims_line && formats[i]->claims_line(table))
            return formats[i];
    }
    return NULL;
}

static bool is_known_line(const rtk_table *table) {
    return claimant(table) || lookalike_cause(table);
}

const rtk_log_format *rtk_format_detect(rtk_table *table) {
    rtk_log_parser *parser = table->parser;
    rtk_span head = rtk_span_trim(rtk_lines_peek(&parser->lines, 1));
    for (size_t i = 0; i < RTK_COUNT(formats); i++) {
        if (formats[i]->claims_json && formats[i]->claims_json(head))
            return formats[i];
    }

    bool known = rtk_table_find_header(table, is_known_line);
    const rtk_log_format *format = known ? claimant(table) : &rtk_format_plain;
    if (parser->column && !(format && (format->takes_column || format == &rtk_format_retick)))
        format = &rtk_format_csv;
    if (!format)
        rtk_log_parser_refuse(parser, "%s", lookalike_cause(table));
    rtk_table_free(table);
    return format && rtk_lines_rewind(&parser->lines) ? format : NULL;
}
