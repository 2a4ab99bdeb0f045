#include "replay/check/way_in.h"

#include "replay/check/autoplay.h"
#include "replay/game/trunk.h"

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
