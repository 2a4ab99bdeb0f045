#include "replay/hunt/first_diff.h"

#include <stdlib.h>

enum { MOST_SUGGESTED = 8 };

bool rtk_first_diff_run(rtk_first_diff *first_diff, rtk_request request, rtk_pacing *reference,
                        rtk_pacing *only, double cap, rtk_error *err) {
    const rtk_pacing_set *spread = &first_diff->spread;
    if (!only && !rtk_pacing_set_add_spread(&first_diff->spread, request.subject, cap,
                                            request.duration, err))
        return false;
    bool ok = RTK_PUSH(&first_diff->pacings, reference) &&
              (!only || RTK_PUSH(&first_diff->pacings, only));
    for (size_t i = 0; ok && i < spread->pacings.count; i++) {
        rtk_pacing *pacing = spread->pacings.items[i];
        ok = strcmp(rtk_pacing_name(pacing), rtk_pacing_name(reference)) == 0 ||
             RTK_PUSH(&first_diff->pacings, pacing);
    }
    request.pacings = first_diff->pacings.items;
    request.count = first_diff->pacings.count;
    request.default_pacings = spread->is_default;
    return ok ? rtk_check_diff(&request, &first_diff->result, err) : rtk_fail_memory(err);
}

/* Takes `name`. */
static bool suggest(rtk_strings *suggested, char *name) {
    bool known = suggested->count == MOST_SUGGESTED;
    for (size_t i = 0; name && i < suggested->count; i++)
        known |= strcmp(suggested->items[i], name) == 0;
    if (known)
        free(name);
    return known || rtk_strings_take(suggested, name);
}

bool rtk_first_diff_suggested(const rtk_first_diff *first_diff, rtk_strings *suggested) {
    static const char *const long_frames[] = {"200ms", "1s"};
    const rtk_diff *diff = &first_diff->result.diff;
    const rtk_findings *findings = &first_diff->result.diagnosis.findings;
    bool ok = true;
    for (size_t i = 0; ok && i < findings->count; i++) {
        const rtk_finding *finding = &findings->items[i];
        size_t run = finding->runs.count ? finding->runs.items[0] : finding->evidence.run;
        for (size_t n = 0; ok && run >= diff->count && n < RTK_COUNT(long_frames); n++)
            ok =
                suggest(suggested, rtk_format("%s+hitch=%s@%.6fs",
                                              rtk_pacing_name(diff->pacings[0]), long_frames[n],
                                              fmax(0, rtk_seconds(finding->evidence.from) - 1e-6)));
        if (ok && run < diff->count)
            ok = suggest(suggested, rtk_copy(rtk_pacing_name(diff->pacings[run])));
    }
    return ok;
}

void rtk_first_diff_free(rtk_first_diff *first_diff) {
    rtk_diff_result_free(&first_diff->result);
    free(first_diff->pacings.items);
    rtk_pacing_set_free(&first_diff->spread);
}
