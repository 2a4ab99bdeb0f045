/* Which statements of a frame go into a fixed step. */
#pragma once

#include "replay/mend/rewrite/writer.h"

/* Statements of one block, from the first to the last. */
typedef struct rtk_passage {
    const rtk_node *first, *last;
} rtk_passage;

/* The part of a frame that can be run any number of times before the rest: it has all the slips,
 * and the input that they act on, and no drawing. If there is none, its members are NULL, and the
 * writer may have the obstacle. */
rtk_passage rtk_find_update(rtk_writer *w, const rtk_node *frame, const rtk_reach *to_slips);

#define RTK_EACH_STATEMENT(one, passage)                                                           \
    for (const rtk_node *(one) = (passage).first; (one);                                           \
         (one) = (one) == (passage).last ? NULL : (one)->next)

static inline bool rtk_passage_has(rtk_passage span, const rtk_node *node) {
    return span.first && node->script == span.first->script && span.first->from <= node->from &&
           node->to <= span.last->to;
}
