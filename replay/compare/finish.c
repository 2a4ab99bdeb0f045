#include "replay/compare/views.h"

#include <stdlib.h>

typedef struct ending {
    rtk_reader reader;   /* Its view is the last one. */
    rtk_changes written; /* From the last frame's view to that. */
} ending;

static bool read_ending(ending *end, const rtk_tape *tape, rtk_error *err) {
    rtk_fields before = {0};
    bool ok = true;
    for (const rtk_row *row; ok && (row = rtk_reader_next(&end->reader));) {
        if (row->view && row->kind != RTK_ROW_END && row->at.frame == tape->outcome.end.frame)
            ok = rtk_fields_copy(&before, row->view) || rtk_fail_memory(err);
    }
    ok = ok && rtk_changes_find(&end->written, &before, &end->reader.view, err);
    rtk_fields_free(&before);
    return ok;
}

/* A field's range takes in what onFinish did to it in the reference. */
static bool add_gap(const rtk_view_pass *pass, const rtk_change *change, const rtk_change *write,
                    rtk_gap *known, rtk_gaps *gaps) {
    const rtk_moment *end = &pass->other->outcome.end;
    rtk_gap gap = {.id = change->id,
                   .gap = INFINITY,
                   .at = end->now,
                   .reference = rtk_sample_of(change->reference),
                   .value = rtk_sample_of(change->value),
                   .range = known ? known->range : 0,
                   .at_finish = true,
                   .first_at = end->now,
                   .first_frame = end->frame + 1,
                   .first_reference_frame = pass->reference->outcome.end.frame + 1};
    if (rtk_sample_is_finite(&gap.reference) && rtk_sample_is_finite(&gap.value)) {
        gap.gap = fabs(gap.value.number - gap.reference.number);
        double before = write && write->reference.kind == RTK_NUMBER ? write->reference.number : 0;
        gap.range = fmax(gap.range, write ? fabs(gap.reference.number - before) : 0);
    }
    gap.first_gap = gap.gap;
    const rtk_tolerance *tolerance = rtk_config_tolerance(pass->config, change->path);
    double allowed = !tolerance           ? 0
                     : tolerance->percent ? tolerance->amount / 100 * gap.range
                                          : tolerance->amount;
    gap.passes = gap.gap <= allowed + rtk_rounding_noise(&gap.reference);
    if (!known) {
        gap.path = rtk_copy(change->path);
        if (gap.path && RTK_PUSH(gaps, gap))
            return true;
        free(gap.path);
        return false;
    }
    gap.path = known->path;
    if (known->passes && (!gap.passes || gap.gap > known->gap))
        *known = gap;
    return true;
}

static bool add_gaps(rtk_view_pass *pass, const ending ends[2], const rtk_changes *apart,
                     rtk_gaps *gaps) {
    rtk_map written[2] = {0}, known = {0};
    bool ok = true;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < ends[side].written.count; i++)
            ok = rtk_map_put(&written[side], ends[side].written.items[i].id, i);
    }
    for (size_t i = 0; ok && i < gaps->count; i++)
        ok = rtk_map_put(&known, gaps->items[i].id, i);
    for (size_t i = 0; ok && i < apart->count; i++) {
        const rtk_change *change = &apart->items[i];
        size_t write = rtk_map_get(&written[0], change->id), gap = rtk_map_get(&known, change->id);
        if (change->value.kind == RTK_RANDOM ||
            (write == RTK_NOT_FOUND && rtk_map_get(&written[1], change->id) == RTK_NOT_FOUND))
            continue;
        pass->inexact = true;
        ok = add_gap(pass, change, write == RTK_NOT_FOUND ? NULL : &ends[0].written.items[write],
                     gap < gaps->count ? &gaps->items[gap] : NULL, gaps);
    }
    rtk_map_free(&written[0]);
    rtk_map_free(&written[1]);
    rtk_map_free(&known);
    return ok;
}

bool rtk_compare_finish(rtk_view_pass *pass, rtk_gaps *gaps, rtk_error *err) {
    const rtk_outcome *a = &pass->reference->outcome, *b = &pass->other->outcome;
    if (a->failed || b->failed || !(a->finish_hash || b->finish_hash))
        return true;
    /* Runs that end at different times are not compared, since onFinish may rightly give other
     * values then. */
    if (a->end.now != b->end.now || a->end.play != b->end.play || a->end.wall != b->end.wall ||
        a->input_ticks.count != b->input_ticks.count) {
        pass->inexact = true;
        return true;
    }
    pass->has_fields = true;
    ending ends[2] = {0};
    rtk_changes apart = {0};
    rtk_reader_open(&ends[0].reader, pass->reference);
    rtk_reader_open(&ends[1].reader, pass->other);
    bool ok = read_ending(&ends[0], pass->reference, err) &&
              read_ending(&ends[1], pass->other, err) &&
              rtk_changes_find(&apart, &ends[0].reader.view, &ends[1].reader.view, err) &&
              (add_gaps(pass, ends, &apart, gaps) || rtk_fail_memory(err));
    rtk_changes_free(&apart);
    for (int side = 0; side < 2; side++) {
        rtk_changes_free(&ends[side].written);
        ok &= rtk_reader_close(&ends[side].reader, err);
    }
    return ok;
}
