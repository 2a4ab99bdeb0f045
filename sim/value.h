/* The typed values that hashes are made of, and lists of them under their paths. */
#pragma once

#include "sim/base/text.h"

#include <math.h>
#include <string.h>

/* These numbers are hashed, so they never change. */
typedef enum rtk_kind {
    RTK_ABSENT = 0,
    RTK_BOOLEAN = 1,
    RTK_NUMBER = 2,
    RTK_INTEGER = 3, /* Only one that no double holds exactly. */
    RTK_TEXT = 4,
    RTK_TABLE = 5, /* As a field's value, an empty one. */
    RTK_ENTITY = 6,
    RTK_RANDOM = 7, /* In view, it is hashed but not compared. */
    RTK_LINK = 8,   /* A table that has its home at another path. */
    /* Only keys: they lead to a table's nth key that is an object, and to its value. */
    RTK_NTH_KEY = 9,
    RTK_NTH_VALUE = 10
} rtk_kind;

/* Two values are equal if their kind and bits are. */
typedef struct rtk_value {
    rtk_kind kind;
    uint32_t length;
    union {
        uint64_t bits;
        double number;
    };
    /* Borrowed. A string's bytes; for people only, an entity's name or a link's path. Else NULL. */
    const char *text;
} rtk_value;

#define RTK_NAN_BITS UINT64_C(0x7FF8000000000000)

static inline rtk_value rtk_number_value(double number) {
    if (isnan(number))
        return (rtk_value){.kind = RTK_NUMBER, .bits = RTK_NAN_BITS};
    return (rtk_value){.kind = RTK_NUMBER, .number = number + 0.0}; /* The sum turns -0 into 0. */
}

static inline rtk_value rtk_integer_value(int64_t integer) {
    double number = (double)integer;
    if (number < 0x1p63 && (int64_t)number == integer)
        return (rtk_value){.kind = RTK_NUMBER, .number = number};
    return (rtk_value){.kind = RTK_INTEGER, .bits = (uint64_t)integer};
}

static inline rtk_value rtk_boolean_value(bool boolean) {
    return (rtk_value){.kind = RTK_BOOLEAN, .bits = boolean};
}

rtk_value rtk_text_value(const char *bytes, size_t length);
rtk_value rtk_string_value(const char *string);
rtk_value rtk_random_value(const rtk_random *random);

static inline bool rtk_value_equal(rtk_value a, rtk_value b) {
    return a.kind == b.kind && a.bits == b.bits;
}

static inline bool rtk_value_is_nan(rtk_value value) {
    return value.kind == RTK_NUMBER && value.bits == RTK_NAN_BITS;
}

/* As a person would write it in Lua: 1.5, "idle", true, nil, {}. Numbers round-trip. */
void rtk_value_write(rtk_text *out, rtk_value value);

/* Extends a path by a key: `.y`, `[2]`, `["two words"]`. The first key is written bare. */
void rtk_path_extend(rtk_text *path, rtk_value key);

/* A list of fields, in no particular order. Refilling it with the same paths is cheap: only the
 * values are written, and `layout` stays the same. A zeroed one is empty. */
typedef struct rtk_field {
    uint64_t id; /* The same for one path in every run of a scenario. */
    size_t path_at, text_at;
    rtk_value value;
} rtk_field;

typedef struct rtk_fields {
    rtk_field *items;
    size_t count, capacity;
    uint64_t layout; /* Changes when the paths or their order do. */
    size_t filled;
    rtk_text paths, texts;
    bool failed;
} rtk_fields;

static inline const char *rtk_field_path(const rtk_fields *fields, size_t index) {
    return fields->paths.items + fields->items[index].path_at;
}

/* To fill a list: begin; for each field, `rtk_fields_refill(...) || rtk_fields_add(...)`; end.
 * Refill is false if the field that stood at this place last time had another id. */
void rtk_fields_begin(rtk_fields *fields);
void rtk_fields_add(rtk_fields *fields, uint64_t id, const char *path, rtk_value value);
bool rtk_fields_end(rtk_fields *fields); /* False if memory ran out. */

void rtk_fields_keep_text(rtk_fields *fields, rtk_field *field);

static inline bool rtk_fields_refill(rtk_fields *fields, uint64_t id, rtk_value value) {
    if (fields->filled == fields->count || fields->items[fields->filled].id != id)
        return false;
    rtk_field *field = &fields->items[fields->filled++];
    field->value = value;
    if (value.text)
        rtk_fields_keep_text(fields, field);
    return true;
}

bool rtk_fields_copy(rtk_fields *to, const rtk_fields *from);
rtk_value rtk_fields_find(const rtk_fields *fields, const char *path); /* A linear search. */
void rtk_fields_free(rtk_fields *fields);

/* Orders paths as people do: items[2] before items[10]. */
int rtk_path_order(const char *a, const char *b);
/* The indexes of the fields in that order, for the caller to free. NULL if memory runs out. */
size_t *rtk_fields_sorted(const rtk_fields *fields);
