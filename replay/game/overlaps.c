#include "replay/game/overlaps.h"

#include "sim/base/hash.h"

#include <stdlib.h>

/* A backdrop or a panel, as against the things that a game may keep in no order. */
enum { LARGE_AREA = 128 * 128 };

static double middle_of(const rtk_layered_call *call) {
    return call->box[0] + call->box[2] / 2;
}

static int by_middle(const void *a, const void *b) {
    return RTK_ORDER(middle_of(a), middle_of(b));
}

static size_t first_from(const rtk_layered_call *calls, size_t count, double x) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t at = low + (high - low) / 2;
        if (middle_of(&calls[at]) < x)
            low = at + 1;
        else
            high = at;
    }
    return low;
}

static bool is_large(const rtk_layered_call *call) {
    return call->coat.spread == RTK_EVERYWHERE || fabs(call->box[2] * call->box[3]) > LARGE_AREA;
}

/* All that is seen lies on a cleared screen, so that says nothing. */
static void note_overlap(rtk_layered_call *outer, rtk_layered_call *inner) {
    rtk_layered_call *upper = outer->depth > inner->depth ? outer : inner;
    const rtk_layered_call *lower = upper == outer ? inner : outer;
    if (lower->coat.spread == RTK_EVERYWHERE)
        return;
    bool has_large = is_large(outer) || is_large(inner);
    upper->covers[has_large].sum += rtk_hash_pair(upper->look, lower->look);
    upper->covers[has_large].count++;
}

/* Only what has its middle between a box's sides can be held by it. */
void rtk_find_overlaps(rtk_layered_call *calls, size_t count) {
    if (count)
        qsort(calls, count, sizeof *calls, by_middle);
    for (rtk_layered_call *outer = calls; count && outer < calls + count; outer++) {
        double reach = outer->coat.spread == RTK_EVERYWHERE ? INFINITY : fabs(outer->box[2] / 2);
        double right = middle_of(outer) + reach;
        for (rtk_layered_call *inner = calls + first_from(calls, count, middle_of(outer) - reach);
             inner < calls + count && middle_of(inner) <= right; inner++) {
            if (inner->look != outer->look &&
                rtk_box_holds((rtk_coated_box){outer->coat, outer->box},
                              (rtk_coated_box){inner->coat, inner->box}))
                note_overlap(outer, inner);
        }
    }
}
