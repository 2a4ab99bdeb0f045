#include "replay/check/verify.h"

static bool add_verified_run(rtk_plots *plots, const rtk_verify_result *v, size_t run,
                             rtk_error *err) {
    const rtk_run_match *check = &v->runs[run];
    rtk_run_spec spec = rtk_verification_spec(v, run);
    rtk_plots_add_run(plots, &spec, run, check->tape.outcome.end.now, rtk_match_first_at(check));
    for (size_t i = 0; i < check->fields.count; i++) {
        const rtk_edit *edit = &check->fields.items[i];
        if (!edit->group && !rtk_plotted_fields_add(&plots->fields, edit->path, err))
            return false;
    }
    return true;
}

bool rtk_plot_verification(rtk_plots *plots, const rtk_verify_result *v, size_t scenarios,
                           rtk_plots_size *size, rtk_error *err) {
    /* In a suite, scenarios that pass share one part of the page. A few that fail get one each. */
    enum { PARTS = 6, LEAST_BUDGET = 30000 };
    *plots = (rtk_plots){.focus = -1};
    size_t part = RTK_PLOT_BYTES / RTK_MIN(scenarios, PARTS);
    size_t budget = v->same ? part / scenarios : part;
    if (budget < LEAST_BUDGET)
        return true;
    bool ok = true;
    for (int same = 0; same < 2; same++) { /* Those that differ go first. */
        for (size_t run = 0; ok && run < v->count && plots->count < RTK_MOST_DRAWN; run++)
            ok = v->runs[run].same != same || add_verified_run(plots, v, run, err);
    }
    return ok && rtk_plots_gather(plots, v->jobs, budget, size, err);
}
