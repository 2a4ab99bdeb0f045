#include "replay/golden/field_names.h"

#include "sim/base/hash.h"

#include <ctype.h>
#include <stdlib.h>

enum { FEW_FIELDS = 200, SMALL_FAMILY = 8 };

void rtk_write_family(rtk_text *family, const char *path) {
    rtk_text_truncate(family, 0);
    while (*path) {
        size_t letters = strcspn(path, "0123456789");
        rtk_text_add(family, path, letters);
        path += letters;
        rtk_text_put(family, *path ? "*" : "");
        while (isdigit((unsigned char)*path))
            path++;
    }
}

static uint64_t key_of(const char *path, rtk_part part, bool group) {
    return rtk_hash_pair(rtk_hash_string(path), 2 * (uint64_t)part + group);
}

size_t rtk_names_find(const rtk_field_names *names, const char *path, rtk_part part, bool group) {
    return rtk_map_get(&names->by_name, key_of(path, part, group));
}

bool rtk_names_add(rtk_field_names *names, const char *path, rtk_part part, bool group) {
    if (rtk_names_find(names, path, part, group) != RTK_NOT_FOUND)
        return true;
    rtk_field_name name = {rtk_copy(path), part, group};
    if (name.path && RTK_RESERVE(names, names->count + 1) &&
        rtk_map_put(&names->by_name, key_of(path, part, group), names->count)) {
        names->items[names->count++] = name;
        return true;
    }
    free(name.path);
    return false;
}

static bool ends_key(char letter) {
    return letter == '.' || letter == '[';
}

size_t rtk_names_cover(const rtk_field_names *names, const char *path, rtk_part part,
                       rtk_text *scratch) {
    size_t index = rtk_names_find(names, path, part, false);
    if (index != RTK_NOT_FOUND)
        return index;
    rtk_write_family(scratch, path);
    index = rtk_names_find(names, rtk_text_string(scratch), part, true);
    for (size_t length = scratch->count + 1; index == RTK_NOT_FOUND && length-- > 0;) {
        if (length && !ends_key(scratch->items[length - 1]))
            continue;
        rtk_text_truncate(scratch, length);
        rtk_text_put(scratch, "*");
        index = rtk_names_find(names, rtk_text_string(scratch), part, true);
    }
    return index;
}

void rtk_names_wire(rtk_wire *wire, rtk_field_names *names) {
    size_t count = names->count;
    RTK_WIRE(wire, count);
    for (size_t i = 0; i < count && !wire->failure; i++) {
        rtk_field_name name = wire->writing ? names->items[i] : (rtk_field_name){0};
        RTK_WIRE(wire, name.part);
        RTK_WIRE(wire, name.group);
        rtk_wire_string(wire, &name.path);
        if (wire->writing)
            continue;
        if (!wire->failure && !rtk_names_add(names, name.path, name.part, name.group))
            rtk_wire_fail_memory(wire);
        free(name.path);
    }
}

void rtk_names_free(rtk_field_names *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i].path);
    free(names->items);
    rtk_map_free(&names->by_name);
    *names = (rtk_field_names){0};
}

/* A field, and the name that it will go by. */
typedef struct member {
    const char *path;
    char *family;
    bool in_family;
    size_t prefix; /* If not SIZE_MAX, its group is so much of `family`, and `*`. */
} member;

static int by_family(const void *a, const void *b) {
    return strcmp(((const member *)a)->family, ((const member *)b)->family);
}

static void join_families(member *members, size_t count) {
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && by_family(&members[start], &members[end]) == 0)
            end++;
        for (size_t i = start; i < end; i++)
            members[i].in_family = count > FEW_FIELDS && end - start > SMALL_FAMILY;
    }
}

/* Members that share the start of their family, and how many names they take. */
typedef struct branch {
    member *members;
    size_t count, prefix, names;
    bool leaf; /* They share all of it. */
} branch;

static void fold(branch *b) {
    for (size_t i = 0; i < b->count; i++)
        b->members[i].prefix = b->prefix;
    b->names = 1;
}

static branch child_at(const branch *parent, size_t start) {
    member *first = &parent->members[start];
    size_t length = parent->prefix + strcspn(first->family + parent->prefix, ".[");
    branch child = {.members = first, .prefix = length + 1, .leaf = !first->family[length]};
    while (start + child.count < parent->count &&
           strncmp(first->family, first[child.count].family, length + 1) == 0)
        child.count++;
    child.names = first->in_family ? 1 : child.count;
    return child;
}

static int by_names(const void *a, const void *b) {
    const branch *first = a, *second = b;
    return first->names != second->names ? RTK_ORDER(second->names, first->names)
                                         : RTK_ORDER(first->members, second->members);
}

/* Keys that are words form no family, so the largest tables become groups until the rest fit. */
static bool prune(branch *parent) {
    RTK_VECTOR(branch) children = {0};
    bool ok = true;
    parent->names = 0;
    for (size_t start = 0; ok && start < parent->count;) {
        branch child = child_at(parent, start);
        ok = (child.leaf || prune(&child)) && (child.leaf || RTK_PUSH(&children, child));
        parent->names += child.names;
        start += child.count;
    }
    RTK_SORT(&children, by_names);
    for (size_t i = 0; i < children.count && parent->names > RTK_MOST_FIELD_NAMES; i++) {
        parent->names -= children.items[i].names - 1;
        fold(&children.items[i]);
    }
    if (parent->names > RTK_MOST_FIELD_NAMES)
        fold(parent);
    free(children.items);
    return ok;
}

static int by_path(const void *first, const void *second) {
    const member *a = first, *b = second;
    return rtk_path_order(a->path, b->path);
}

static bool add_member(rtk_field_names *names, const member *m, rtk_part part, rtk_text *scratch) {
    if (m->prefix == SIZE_MAX)
        return rtk_names_add(names, m->in_family ? m->family : m->path, part, m->in_family);
    rtk_text_truncate(scratch, 0);
    rtk_text_add(scratch, m->family, m->prefix);
    rtk_text_put(scratch, "*");
    return rtk_names_add(names, rtk_text_string(scratch), part, true);
}

static bool group_part(rtk_field_names *names, const rtk_field_names *paths, rtk_part part) {
    RTK_VECTOR(member) members = {0};
    rtk_text scratch = {0};
    bool ok = RTK_RESERVE(&members, paths->count + 1);
    for (size_t i = 0; ok && i < paths->count; i++) {
        if (paths->items[i].part != part)
            continue;
        rtk_write_family(&scratch, paths->items[i].path);
        member m = {paths->items[i].path, rtk_copy(rtk_text_string(&scratch)), .prefix = SIZE_MAX};
        ok = m.family != NULL;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): room was reserved */
        members.items[members.count++] = m;
    }
    if (ok) {
        RTK_SORT(&members, by_family);
        join_families(members.items, members.count);
        ok = prune(&(branch){.members = members.items, .count = members.count});
        RTK_SORT(&members, by_path);
    }
    for (size_t i = 0; i < members.count; i++) {
        ok = ok && add_member(names, &members.items[i], part, &scratch);
        free(members.items[i].family);
    }
    ok = ok && !scratch.failed;
    rtk_text_free(&scratch);
    free(members.items);
    return ok;
}

bool rtk_names_group(rtk_field_names *names, const rtk_field_names *paths) {
    return group_part(names, paths, RTK_STATE) && group_part(names, paths, RTK_VIEW);
}
