#include "replay/compare/compare.h"

#include "sim/base/names.h"

static const rtk_tolerance *first_unused(const rtk_config *config, const bool *used) {
    for (size_t i = 0; i < config->tolerances.count; i++) {
        if (!used[i])
            return &config->tolerances.items[i];
    }
    return NULL;
}

bool rtk_tolerances_mark(const rtk_config *config, const rtk_tape *tape, bool *used,
                         rtk_error *err) {
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    uint64_t layout = 0;
    for (const rtk_row *row; first_unused(config, used) && (row = rtk_reader_next(&reader));) {
        if (!row->view || row->view->layout == layout)
            continue;
        layout = row->view->layout;
        for (size_t t = 0; t < config->tolerances.count; t++) {
            for (size_t i = 0; i < row->view->count && !used[t]; i++)
                used[t] = rtk_pattern_matches(config->tolerances.items[t].pattern,
                                              rtk_field_path(row->view, i));
        }
    }
    return rtk_reader_close(&reader, err);
}

bool rtk_tolerances_check(const rtk_subject *subject, const rtk_tape *tape, const bool *used,
                          rtk_error *err) {
    const rtk_tolerance *unused = first_unused(&subject->config, used);
    if (!unused)
        return true;
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    rtk_reader_find(&reader, RTK_ROW_END);
    rtk_guess guess = {.typed = unused->pattern};
    for (size_t i = 0; i < reader.view.count; i++)
        rtk_guess_offer(&guess, rtk_field_path(&reader.view, i));
    const char *remedy = strstr(unused->pattern, ".state")
                             ? "; state is always compared exactly, so move the field to view"
                             : "; list the fields with: retick run --watch '*'";
    rtk_error_set_at(err, subject->path, unused->line, "the tolerance '%s' matches no view field%s",
                     unused->pattern, guess.best ? rtk_guess_hint(guess).text : remedy);
    rtk_reader_close(&reader, err);
    return false;
}
