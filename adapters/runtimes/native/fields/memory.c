#include "adapters/runtimes/native/fields/fields.h"
#include "adapters/runtimes/native/process/process.h"

#include <math.h>
#include <sys/auxv.h>
#include <sys/resource.h>

enum { LONGEST_TEXT = 1024 };

/* Between the deepest that the stack may grow and its start, the kernel maps what is touched. */
static bool is_on_stack(uintptr_t address, size_t length) {
    static uintptr_t top, room;
    struct rlimit limit;
    if (!top && getrlimit(RLIMIT_STACK, &limit) == 0) {
        top = getauxval(AT_EXECFN);
        room = RTK_MIN(limit.rlim_cur, (rlim_t)64 << 20) - 16 * PAGE;
    }
    return address < top && top - address < room && length <= top - address;
}

bool is_readable(const void *address, size_t length) {
    char *start;
    const block *in = heap_find(address, &start);
    if (in)
        return length <= (size_t)(start + in->size - (const char *)address);
    return is_on_stack((uintptr_t)address, length) || is_in_module(address, length, false);
}

double read_number(const leaf *number, const char *object) {
    union {
        uint64_t bits;
        float single;
        double twice;
        long double extended;
    } value = {0};
    memcpy(&value, object + number->offset, number->size);
    if (number->kind == REAL)
        return number->size == 4   ? value.single
               : number->size == 8 ? value.twice
                                   : (double)value.extended;
    unsigned spare = 64 - (number->bits ? number->bits : 8 * number->size);
    uint64_t high = value.bits >> number->first_bit << spare;
    return number->kind == BOOLEAN  ? high != 0
           : number->kind == SIGNED ? (double)((int64_t)high >> spare)
                                    : (double)(high >> spare);
}

void write_number(const leaf *number, char *object, double value) {
    char *at = object + number->offset;
    if (number->kind == REAL) {
        memcpy(at,
               number->size == 4   ? (void *)&(float){(float)value}
               : number->size == 8 ? (void *)&value
                                   : (void *)&(long double){value},
               number->size);
        return;
    }
    unsigned spare = 64 - (number->bits ? number->bits : 8 * number->size);
    uint64_t bits = 0, mask = UINT64_MAX >> spare << number->first_bit;
    memcpy(&bits, at, number->size);
    bits = (bits & ~mask) | ((uint64_t)llround(value) << number->first_bit & mask);
    memcpy(at, &bits, number->size);
}

/* An array of char that does not start as text is a row of small numbers, with zeros among them. */
static size_t used_length(const char *bytes, size_t room) {
    size_t length = 0;
    while (length < room && ((unsigned char)bytes[length] >= ' ' || bytes[length] == '\n'))
        length++;
    if (length && (length == room || !bytes[length]))
        return length;
    while (room && !bytes[room - 1])
        room--;
    return room;
}

bool read_text(const type_link *link, const char *at, const char **bytes, size_t *length) {
    *bytes = at;
    if (link->kind == CHARACTERS) {
        *length = used_length(at, RTK_MIN(link->count, LONGEST_BUFFER));
        return true;
    }
    if (link->kind == C_STRING) {
        *bytes = pointer_at(at);
        for (*length = 0;
             *length < LONGEST_TEXT && is_readable(*bytes + *length, 1) && (*bytes)[*length];)
            ++*length;
    } else if (link->is_libcxx && !(*at & 1)) {
        *bytes = at + 1;
        *length = RTK_MIN((unsigned char)*at >> 1, 22);
    } else {
        *bytes = pointer_at(link->is_libcxx ? at + 2 * sizeof at : at);
        *length = RTK_MIN((size_t)pointer_at(at + sizeof at), LONGEST_TEXT);
    }
    return is_readable(*bytes, *length);
}
