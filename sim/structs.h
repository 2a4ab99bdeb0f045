/* What a list of members says about a struct's bytes. */
#pragma once

#include <retick/sim.h>

typedef struct rtk_described {
    char *data; /* NULL if the system has no such part. */
    const rtk_member *members;
} rtk_described;

static inline rtk_described rtk_described_part(const rtk_system *system, rtk_part part) {
    return part == RTK_STATE ? (rtk_described){system->state, system->state_members}
                             : (rtk_described){system->view, system->view_members};
}

static inline bool rtk_member_has_length(const rtk_member *member) {
    return member->shape == RTK_SHAPE_LIST || member->shape == RTK_SHAPE_SPAN;
}

/* The bytes that it takes in its struct, spare room included. */
static inline size_t rtk_member_extent(const rtk_member *member) {
    if (member->shape == RTK_SHAPE_SPAN)
        return sizeof(void *);
    if (member->shape == RTK_SHAPE_ONE)
        return member->size;
    return member->size * member->capacity *
           (member->shape == RTK_SHAPE_GRID ? member->length_size : 1);
}

/* Of a list or a span in the struct at `base`. */
uint64_t rtk_member_length(const rtk_member *member, const char *base);
