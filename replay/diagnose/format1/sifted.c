#include "replay/diagnose/format1/sifted.h"

#include "replay/diagnose/format1/noise.h"
#include "replay/diagnose/hashed.h"
#include "sim/base/names.h"

#include <stdlib.h>

/* A pattern that spells out the end of a field's path names it; `player.*` does not. */
static bool is_named(const rtk_config *config, const char *path) {
    for (size_t i = 0; i < config->options.count; i++) {
        const rtk_option *option = &config->options.items[i];
        if (strcmp(option->key, "watch") == 0 && !rtk_ends_with(option->value, "*") &&
            rtk_pattern_matches(option->value, path))
            return true;
    }
    return false;
}

static bool guess_noise(rtk_noise_guess *guesses, const rtk_run_stats *stats, const rtk_tape *tape,
                        rtk_error *err) {
    rtk_rhythm rhythm = {0};
    rtk_reader reader;
    rtk_reader_open(&reader, tape);
    for (const rtk_row *row; (row = rtk_reader_next(&reader)) && row->kind != RTK_ROW_END;) {
        if (row->kind == RTK_ROW_FRAME)
            rtk_rhythm_add(&rhythm, &row->at);
        for (size_t i = 0; row->view && i < row->view->count; i++) {
            const rtk_field *field = &row->view->items[i];
            size_t index = rtk_map_get(&stats->by_id, field->id);
            if (index < stats->fields.count)
                rtk_noise_guess_update(&guesses[index], &rhythm, field->value);
        }
    }
    return rtk_reader_close(&reader, err);
}

static bool gather_noise(rtk_run_stats *stats, const rtk_subject *subject, const rtk_tape *tape,
                         rtk_error *err) {
    if (!rtk_stats_gather(stats, tape, err))
        return false;
    rtk_field_stats *fields = stats->fields.items;
    rtk_noise_guess *guesses = calloc(stats->fields.count + 1, sizeof *guesses);
    if (!guesses)
        return rtk_fail_memory(err);
    for (size_t i = 0; i < stats->fields.count; i++) {
        if (!is_named(&subject->config, fields[i].path))
            guesses[i] = rtk_noise_guess_for(fields[i].path);
    }
    bool ok = guess_noise(guesses, stats, tape, err);
    for (size_t i = 0; i < stats->fields.count; i++)
        fields[i].noise = rtk_noise_reason(&guesses[i]);
    free(guesses);
    return ok;
}

static rtk_stepper *open_sifted(const rtk_run_spec *spec, rtk_heartbeat *heartbeat,
                                rtk_error *err) {
    return rtk_open_hashed_by(gather_noise, spec, heartbeat, err);
}

rtk_subject rtk_as_in_format_1(const rtk_subject *subject) {
    rtk_subject old = *subject;
    old.as_released = true;
    if (old.game)
        old.open = open_sifted;
    return old;
}
