#include "adapters/runtimes/native/fields/fields.h"

#include <math.h>

static place place_in(const node *in, const char *rest) {
    if (in->link)
        return (place){strcmp(rest, in->link->kind >= VECTOR ? ".length" : "") ? NULL : in, NULL,
                       in->address};
    size_t index = 0;
    if (in->is_indexed) {
        char *end;
        if (*rest != '[' || (index = strtoul(rest + 1, &end, 10), *end != ']'))
            return (place){0};
        rest = end + 1;
    }
    for (size_t i = 0; index < in->count && i < in->type->leaves.count; i++) {
        if (strcmp(in->type->leaves.items[i].suffix, rest) == 0)
            return (place){in, &in->type->leaves.items[i], in->address + index * in->type->size};
    }
    return (place){0};
}

place place_of(const char *path) {
    place found = {0};
    for (size_t length = strlen(path); length && !found.node; length--) {
        const node *in = strchr(".[", path[length]) ? node_named(path, length) : NULL;
        if (in)
            found = place_in(in, path + length);
    }
    return found;
}

void place_say(const place *at) {
    const char *bytes;
    size_t length;
    if (at->number)
        say_number(read_number(at->number, at->object), at->number->kind);
    else if (at->node && at->node->link->kind >= VECTOR)
        rtk_text_printf(&outbox, "%zu", container_size(at->node->link, at->object));
    else if (at->node && read_text(at->node->link, at->object, &bytes, &length))
        say_text(bytes, length, &outbox);
    else
        rtk_text_put(&outbox, "null");
}

/* Items are dropped without their destructors, which only a branch can afford. */
static void shorten(type_link *link, char *at, size_t wanted) {
    size_t size = container_size(link, at), word = sizeof at;
    if (link->kind == VECTOR && wanted < size)
        memcpy(at + word, &(char *){pointer_at(at) + wanted * link->element->size}, word);
    size_t next = link->is_libcxx ? word : 0, previous = word - next;
    for (; link->kind == LIST && size > wanted; size--) {
        char *last = pointer_at(at + previous);
        if (!is_readable(last, 2 * word) ||
            !is_readable(last = pointer_at(last + previous), 2 * word))
            return;
        memcpy(at + previous, &last, word);
        memcpy(last + next, &at, word);
        memcpy(at + 2 * word, &(size_t){size - 1}, word);
    }
}

void place_write(const place *at, double value) {
    if (at->number)
        write_number(at->number, at->object, value);
    else if (at->node && at->node->link->kind >= VECTOR && value >= 0 && value < LONGEST_ARRAY)
        shorten(at->node->link, at->object, (size_t)value);
}
