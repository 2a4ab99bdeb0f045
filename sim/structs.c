/* Shows C structs to a walk, as the tables with the same fields. */
#include "sim/kernel.h"

#include <inttypes.h>

enum { LONGEST_SPAN = 1 << 28 };

#define LOAD(type, address) (*(type *)memcpy(&(type){0}, address, sizeof(type)))

static int64_t load_integer(const char *address, size_t size, bool is_signed) {
    uint64_t bits = 0, sign = UINT64_C(1) << (size * 8 - 1);
    memcpy(&bits, address, size);
    return (int64_t)(is_signed ? (bits ^ sign) - sign : bits);
}

static rtk_value load(rtk_sim *sim, rtk_part part, const rtk_member *member, const char *address) {
    const char *text;
    switch (member->type) {
    case RTK_TYPE_BOOL:
        return rtk_boolean_value(*address != 0);
    case RTK_TYPE_SIGNED:
    case RTK_TYPE_UNSIGNED:
        return rtk_integer_value(
            load_integer(address, member->size, member->type == RTK_TYPE_SIGNED));
    case RTK_TYPE_FLOAT:
        return rtk_number_value(LOAD(float, address));
    case RTK_TYPE_DOUBLE:
        return rtk_number_value(LOAD(double, address));
    case RTK_TYPE_CHARS:
        text = memchr(address, '\0', member->size);
        return rtk_text_value(address, text ? (size_t)(text - address) : member->size);
    case RTK_TYPE_STRING:
        memcpy(&text, address, sizeof text);
        return text ? rtk_string_value(text) : (rtk_value){0};
    case RTK_TYPE_ENTITY:
        return LOAD(uint64_t, address) ? rtk_entity_value(sim, LOAD(rtk_entity, address), part)
                                       : (rtk_value){0};
    case RTK_TYPE_RANDOM:
        return rtk_random_value(&LOAD(rtk_random, address));
    case RTK_TYPE_STRUCT:
        break;
    }
    return (rtk_value){0};
}

static void store(const rtk_member *member, char *address, rtk_value value) {
    bool integer = member->type == RTK_TYPE_SIGNED || member->type == RTK_TYPE_UNSIGNED;
    if (member->type == RTK_TYPE_BOOL && value.kind == RTK_BOOLEAN)
        *address = (char)value.bits;
    if (value.kind != RTK_NUMBER)
        return;
    if (member->type == RTK_TYPE_DOUBLE)
        memcpy(address, &value.number, sizeof(double));
    else if (member->type == RTK_TYPE_FLOAT)
        memcpy(address, &(float){(float)value.number}, sizeof(float));
    else if (integer)
        memcpy(address, &(int64_t){llround(value.number)}, member->size);
}

static bool enter(rtk_sim *sim, rtk_value key) {
    return rtk_walk_enter(&sim->walk, key) ||
           rtk_refuse(sim, "%.100s... is nested over %d deep; is there a cycle?",
                      rtk_walk_path(&sim->walk, key), RTK_MAX_DEPTH);
}

static bool walk_struct(rtk_sim *sim, rtk_part part, rtk_value key, const rtk_member *members,
                        char *base);

static bool walk_element(rtk_sim *sim, rtk_part part, rtk_value key, const rtk_member *member,
                         char *address) {
    if (member->type == RTK_TYPE_STRUCT)
        return walk_struct(sim, part, key, member->members, address);
    rtk_value value = load(sim, part, member, address);
    const rtk_value *poked = value.kind ? rtk_walk_value(&sim->walk, key, value) : NULL;
    if (poked)
        store(member, address, *poked);
    return true;
}

static bool walk_row(rtk_sim *sim, rtk_part part, rtk_value key, const rtk_member *member,
                     char *first, uint64_t length) {
    if (!enter(sim, key))
        return false;
    bool ok = true;
    for (uint64_t i = 0; ok && i < length; i++)
        ok = walk_element(sim, part, rtk_integer_value((int64_t)i + 1), member,
                          first + i * member->size);
    rtk_walk_leave(&sim->walk);
    return ok;
}

static bool walk_grid(rtk_sim *sim, rtk_part part, rtk_value key, const rtk_member *member,
                      char *first) {
    if (!enter(sim, key))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < member->capacity; i++)
        ok = walk_row(sim, part, rtk_integer_value((int64_t)i + 1), member,
                      first + i * member->length_size * member->size, member->length_size);
    rtk_walk_leave(&sim->walk);
    return ok;
}

uint64_t rtk_member_length(const rtk_member *member, const char *base) {
    return (uint64_t)load_integer(base + member->length_offset, member->length_size, false);
}

static bool walk_member(rtk_sim *sim, rtk_part part, const rtk_member *member, char *base) {
    if (member->shape == RTK_SHAPE_IGNORED)
        return true;
    rtk_value key = rtk_string_value(member->name);
    char *first = base + member->offset;
    if (member->shape == RTK_SHAPE_ONE)
        return walk_element(sim, part, key, member, first);
    if (member->shape == RTK_SHAPE_GRID)
        return walk_grid(sim, part, key, member, first);

    uint64_t length = member->capacity, room = member->capacity;
    if (rtk_member_has_length(member))
        length = rtk_member_length(member, base);
    if (member->shape == RTK_SHAPE_SPAN) {
        memcpy(&first, (const void *)first, sizeof(char *));
        room = first ? LONGEST_SPAN : 0;
    }
    if (length > room)
        return rtk_refuse(sim, "the length of %s is %" PRIu64 ", but it has room for %" PRIu64,
                          rtk_walk_path(&sim->walk, key), length, room);
    return walk_row(sim, part, key, member, first, length);
}

static bool walk_struct(rtk_sim *sim, rtk_part part, rtk_value key, const rtk_member *members,
                        char *base) {
    if (!enter(sim, key))
        return false;
    bool ok = true;
    for (const rtk_member *member = members; ok && member && member->name; member++)
        ok = walk_member(sim, part, member, base);
    rtk_walk_leave(&sim->walk);
    return ok;
}

void rtk_systems_walk(rtk_sim *sim, rtk_part part) {
    for (size_t i = 0; i < sim->systems.count; i++) {
        const rtk_system *system = &sim->systems.items[i].system;
        rtk_described described = rtk_described_part(system, part);
        if (!described.data || sim->systems.items[i].gone)
            continue;
        rtk_walk_enter(&sim->walk, rtk_string_value(system->name));
        walk_struct(sim, part, rtk_string_value(part == RTK_STATE ? "state" : "view"),
                    described.members, described.data);
        rtk_walk_leave(&sim->walk);
    }
}
