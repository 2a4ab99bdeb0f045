/* Finds bytes of a described struct that change, but belong to no listed member. */
#include "sim/kernel.h"

#include <stdio.h>

enum { FRAMES_BETWEEN_LOOKS = 256 };

/* What surrounds a byte: a listed value, or a gap in the innermost struct. */
typedef struct stretch {
    size_t start, end;  /* In that struct. */
    size_t base;        /* Where that struct is in the outermost. */
    const char *within; /* The member that it is, or NULL for the outermost. */
    const char *after;  /* The member before the gap, or NULL. */
    bool may_be_padding;
} stretch;

static size_t alignment_of(const rtk_member *member) {
    if (member->shape == RTK_SHAPE_SPAN)
        return sizeof(void *);
    size_t alignment = member->type == RTK_TYPE_CHARS ? 1 : RTK_MIN(member->size, sizeof(double));
    if (member->members) {
        alignment = 1;
        for (const rtk_member *inner = member->members; inner->name; inner++) {
            size_t own = alignment_of(inner);
            alignment = RTK_MAX(alignment, own);
        }
    }
    return alignment;
}

static void narrow(stretch *gap, size_t offset, size_t start, size_t size, const char *name) {
    if (start + size <= offset && start + size >= gap->start)
        gap->start = start + size, gap->after = name;
    if (start > offset)
        gap->end = RTK_MIN(gap->end, start);
}

static void measure_gap(const rtk_member *members, size_t size, size_t offset, stretch *gap) {
    gap->start = 0;
    gap->end = size;
    gap->after = NULL;
    for (const rtk_member *member = members; member->name; member++) {
        narrow(gap, offset, member->offset, rtk_member_extent(member), member->name);
        if (rtk_member_has_length(member))
            narrow(gap, offset, member->length_offset, member->length_size, member->name);
    }
    size_t alignment = 1;
    for (const rtk_member *member = members; member->name; member++) {
        size_t own = gap->end == size || gap->end == member->offset ? alignment_of(member) : 1;
        if (rtk_member_has_length(member) &&
            (gap->end == size || gap->end == member->length_offset))
            own = RTK_MAX(own, member->length_size);
        alignment = RTK_MAX(alignment, own);
    }
    gap->may_be_padding = gap->end - gap->start < alignment;
}

/* `found` starts with its `base` and `within`. */
static bool is_listed(const rtk_member *members, size_t size, size_t offset, stretch *found) {
    stretch outer = *found;
    bool nested = false;
    for (const rtk_member *member = members; member->name; member++) {
        if (rtk_member_has_length(member) && offset - member->length_offset < member->length_size) {
            *found =
                (stretch){.end = member->length_offset + member->length_size, .base = outer.base};
            return true;
        }
        size_t into = offset - member->offset, extent = rtk_member_extent(member);
        if (into >= extent)
            continue;
        if (!member->members || member->shape == RTK_SHAPE_SPAN) {
            *found = (stretch){.end = member->offset + extent, .base = outer.base};
            return true;
        }
        nested = true;
        *found =
            (stretch){.base = outer.base + offset - into % member->size, .within = member->name};
        if (is_listed(member->members, member->size, into % member->size, found))
            return true;
    }
    if (!nested)
        measure_gap(members, size, offset, found);
    return false;
}

/* The macros keep the struct's size in whichever field a shape has no use for. A list has none. */
static size_t size_of_struct(const rtk_member *members) {
    size_t size = 0;
    for (const rtk_member *member = members; member->name; member++) {
        size_t told = member->shape == RTK_SHAPE_SPAN ? member->capacity : 0;
        size_t length_end =
            member->length_offset + (rtk_member_has_length(member) ? member->length_size : 0);
        size = RTK_MAX(RTK_MAX(size, told),
                       RTK_MAX(length_end, member->offset + rtk_member_extent(member)));
    }
    return size;
}

/* A gap as one system sees it. */
typedef struct sighting {
    stretch gap;
    uintptr_t start;
    const char *system;
    rtk_part part;
} sighting;

static void report(rtk_sim *sim, const sighting *seen, uintptr_t end) {
    const stretch *gap = &seen->gap;
    rtk_unlisted found = {.address = seen->start,
                          .start = gap->start,
                          .end = gap->start + (end - seen->start),
                          .may_be_padding = gap->may_be_padding || end - seen->start < sizeof(int)};
    snprintf(found.path, sizeof found.path, "%s.%s%s%s", seen->system,
             seen->part == RTK_STATE ? "state" : "view", gap->within ? "." : "",
             gap->within ? gap->within : "");
    snprintf(found.after, sizeof found.after, "%s", gap->after ? gap->after : "");
    rtk_unlisted_set *set = &sim->unlisted;
    for (size_t i = 0; i < set->count; i++) {
        const rtk_unlisted *known = &set->items[i];
        if (known->address == found.address ||
            (known->start == found.start && strcmp(known->path, found.path) == 0))
            return;
    }
    if (set->count < RTK_COUNT(set->items))
        set->items[set->count++] = found;
}

/* Inner structs are assigned whole, and that copies whatever their padding holds. */
static bool is_accounted_for(const rtk_member *members, size_t size, size_t offset,
                             stretch *found) {
    return is_listed(members, size, offset, found) || (found->within && found->may_be_padding);
}

/* State and view often share a struct, and systems may each describe a part of one. So a byte is
 * reported only if none accounts for it, and by the one that comes closest. */
static void ask_every_system(rtk_sim *sim, uintptr_t address) {
    sighting closest = {0};
    uintptr_t end = UINTPTR_MAX;
    for (size_t i = 0; i < sim->systems.count; i++) {
        const rtk_attached *attached = &sim->systems.items[i];
        for (rtk_part part = RTK_STATE; part <= RTK_VIEW && !attached->gone; part++) {
            rtk_described described = rtk_described_part(&attached->system, part);
            uintptr_t base = (uintptr_t)described.data;
            size_t size = described.data ? size_of_struct(described.members) : 0;
            stretch gap = {0};
            if (address - base >= size)
                continue;
            if (is_accounted_for(described.members, size, address - base, &gap))
                return;
            end = RTK_MIN(end, base + gap.base + gap.end);
            if (base + gap.base + gap.start > closest.start)
                closest = (sighting){gap, base + gap.base + gap.start, attached->system.name, part};
        }
    }
    report(sim, &closest, end);
}

static void look_at(rtk_sim *sim, rtk_attached *attached, rtk_part part) {
    rtk_described now = rtk_described_part(&attached->system, part);
    if (!now.data || attached->gone)
        return;
    size_t size = size_of_struct(now.members);
    char *before = attached->copies[part];
    for (size_t offset = 0; before && offset < size; offset++) {
        if (before[offset] == now.data[offset])
            continue;
        stretch found = {0};
        if (is_accounted_for(now.members, size, offset, &found))
            offset = found.base + found.end - 1;
        else
            ask_every_system(sim, (uintptr_t)now.data + offset);
    }
    if (before || (attached->copies[part] = rtk_alloc(sim, size)))
        memcpy(attached->copies[part], now.data, size);
}

void rtk_look_for_unlisted(rtk_sim *sim, bool last) {
    int64_t frame = sim->clock.at.frame;
    bool due = last || frame % FRAMES_BETWEEN_LOOKS == 0 || (frame & (frame - 1)) == 0;
    for (size_t i = 0; due && i < sim->systems.count && rtk_running(sim); i++) {
        look_at(sim, &sim->systems.items[i], RTK_STATE);
        look_at(sim, &sim->systems.items[i], RTK_VIEW);
    }
}

const rtk_unlisted_set *rtk_sim_unlisted(const rtk_sim *sim) {
    return &sim->unlisted;
}

void rtk_unlisted_describe(const rtk_unlisted *unlisted, char *sentence, size_t size) {
    bool follows = unlisted->after[0];
    snprintf(sentence, size,
             "bytes %zu to %zu of %s%s%s%s change, but belong to no listed member%s",
             unlisted->start, unlisted->end - 1, unlisted->path, follows ? ", after '" : "",
             unlisted->after, follows ? "'," : "",
             unlisted->may_be_padding ? ", unless they are padding" : "");
}
