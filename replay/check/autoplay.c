#include "replay/check/autoplay.h"

#include "replay/game/trunk.h"

bool rtk_check_autoplay(rtk_subject *subject, rtk_time duration, rtk_autoplay_options options,
                        rtk_error *err) {
    rtk_game *game = subject->game;
    rtk_run_spec spec = rtk_spec_of(subject, NULL, duration);
    rtk_autoplay found = {0};
    bool ok = rtk_autoplay_find(&spec, options, &found, err);
    if (ok) {
        rtk_autoplay old = {subject->config.timed, .notes = game->autoplay_notes};
        game->autoplayed = found.input.count - old.input.count;
        game->autoplay_notes = found.notes;
        game->stuck = found.stuck;
        game->overtime = found.overtime;
        game->cap = found.cap;
        game->knows_cap = true;
        subject->config.timed = found.input;
        found = old;
    }
    rtk_autoplay_free(&found);
    return ok;
}

bool rtk_require_way_in(const rtk_subject *subject, rtk_diagnosis *diagnosis, rtk_error *err) {
    const rtk_stuck *stuck = &subject->game->stuck;
    const rtk_coverage *coverage = &diagnosis->coverage;
    double unrun = 1 - (double)coverage->ran / (double)RTK_MAX(coverage->lines, 1);
    if (!*stuck->words || !coverage->lines || unrun < stuck->least_unrun)
        return true;
    if (rtk_findings_count(&diagnosis->findings, RTK_ERROR))
        return rtk_strings_take(&diagnosis->unseen,
                                rtk_format("autoplay did not get into play: %s", stuck->words)) ||
               rtk_fail_memory(err);
    return rtk_fail_at(err, subject->path, 0,
                       "there is no verdict, as autoplay did not get into play, and %.0f%% of the "
                       "game's lines never ran: %s; get past it with, say, --input '0.5 press "
                       "Enter' --autoplay, or play it once with 'retick play' and give that as "
                       "--recording, or judge the game with no input by --no-autoplay",
                       100 * unrun, stuck->words);
}

static bool count_lines(const rtk_mirror *mirror, rtk_coverage *coverage) {
    rtk_map counted = {0};
    bool ok = true;
    for (size_t i = 0; i < mirror->functions.count; i++) {
        const rtk_indexes *lines = &mirror->functions.items[i].lines;
        for (size_t n = 0; ok && n < lines->count; n++) {
            ok = rtk_map_put(&counted, lines->items[n], 0);
            coverage->ran += counted.count > coverage->lines &&
                             rtk_map_get(&mirror->ran, lines->items[n]) != RTK_NOT_FOUND;
            coverage->lines = counted.count;
        }
    }
    rtk_map_free(&counted);
    return ok;
}

bool rtk_require_way_in_for(const rtk_run_spec *spec, rtk_error *err) {
    const rtk_subject *subject = spec->subject;
    if (!subject->game || !subject->game->stuck.words[0])
        return true;
    rtk_catalog catalog = {.config = &subject->config};
    rtk_trunk trunk;
    rtk_trunk_open(&trunk, spec, &catalog, "option cover on\n");
    while (rtk_trunk_advance(&trunk)) {
    }
    rtk_trunk_list(&trunk);
    rtk_diagnosis diagnosis = {0};
    if (!count_lines(&trunk.mirror, &diagnosis.coverage))
        rtk_trunk_fail(&trunk, NULL);
    if (trunk.broken)
        *err = trunk.error;
    bool ok = !trunk.broken && rtk_require_way_in(subject, &diagnosis, err);
    rtk_trunk_close(&trunk);
    rtk_catalog_free(&catalog);
    return ok;
}
