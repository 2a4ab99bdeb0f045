/* Rows tell only where state first parts. This finds the tick at which each field does. */
#include "replay/diagnose/scenario/inquiry.h"

enum { LOOKS = 32 }; /* Listing all state on every tick would cost far more than playing it. */

static bool note_changes(rtk_partings *partings, const rtk_changes *changes, int64_t tick) {
    rtk_suspects *fields = &partings->fields;
    for (size_t n = 0; n < changes->count; n++) {
        const rtk_change *change = &changes->items[n];
        size_t i = 0;
        while (i < fields->count && fields->items[i].id != change->id)
            i++;
        if (i == fields->count) {
            if (!rtk_suspects_add(fields, (rtk_suspect){change->path, change->id, RTK_STATE}))
                continue;
            if (!rtk_strings_take(&partings->paths, rtk_copy(change->path))) {
                fields->count--;
                return false;
            }
            fields->items[i].path = partings->paths.items[i];
        } else if (partings->ticks[i] <= tick) {
            continue;
        }
        partings->ticks[i] = tick;
        partings->values[i][0] = rtk_sample_of(change->reference);
        partings->values[i][1] = rtk_sample_of(change->value);
    }
    return true;
}

static bool note_tapes(rtk_partings *partings, const rtk_tape tapes[2], rtk_error *err) {
    rtk_reader first, second;
    rtk_reader_open(&first, &tapes[0]);
    rtk_reader_open(&second, &tapes[1]);
    bool ok = true;
    for (const rtk_row *a, *b; ok && (a = rtk_reader_find(&first, RTK_ROW_TICK)) &&
                               (b = rtk_reader_find(&second, RTK_ROW_TICK));) {
        if (!a->state || !b->state || a->hash == b->hash)
            continue;
        rtk_changes changes = {0};
        ok = rtk_changes_find(&changes, a->state, b->state, err) &&
             (note_changes(partings, &changes, a->at.tick) || rtk_fail_memory(err));
        rtk_changes_free(&changes);
    }
    ok &= rtk_reader_close(&first, err);
    return rtk_reader_close(&second, err) && ok;
}

static bool look(rtk_partings *partings, const rtk_inquiry *inquiry, int64_t every, int64_t until,
                 const char *const *watch) {
    rtk_run_spec specs[] = {rtk_diff_spec(inquiry->diff, 0),
                            rtk_diff_spec(inquiry->diff, inquiry->run)};
    for (size_t i = 0; i < RTK_COUNT(specs); i++) {
        specs[i].state_every = every;
        specs[i].stop_tick = until;
        specs[i].watch = watch;
    }
    rtk_tape tapes[2] = {0};
    rtk_tape_batch batch = {specs, RTK_COUNT(specs), .jobs = inquiry->diff->jobs};
    rtk_error err;
    bool ok = rtk_tapes_record(&batch, tapes, &err) && note_tapes(partings, tapes, &err);
    if (!ok && rtk_is_shortage(&err))
        *inquiry->shortage = err;
    rtk_tape_free(&tapes[0]);
    rtk_tape_free(&tapes[1]);
    return ok;
}

void rtk_partings_find(rtk_partings *partings, const rtk_inquiry *inquiry) {
    const rtk_divergence *divergence = inquiry->divergence;
    if (!note_changes(partings, &divergence->changes, divergence->first_tick)) {
        rtk_error_set(inquiry->shortage, "out of memory");
        return;
    }
    size_t first = partings->fields.count, watched = 0;
    int64_t every = RTK_MAX(1, divergence->compared_ticks / LOOKS), until = 0;
    if (divergence->at_end || !look(partings, inquiry, every, divergence->compared_ticks, NULL))
        return;
    const char *watch[RTK_MOST_SUSPECTS + 1] = {0};
    for (size_t i = first; i < partings->fields.count; i++) {
        if (rtk_account_for(inquiry, partings->fields.items[i].path) == RTK_NOT_FOUND) {
            watch[watched++] = partings->fields.items[i].path;
            until = RTK_MAX(until, partings->ticks[i]);
        }
    }
    if (watched && every > 1)
        look(partings, inquiry, 1, until, watch);
}
