/* Godot's values, through the C interface of its extensions as it is since 4.2. */
#pragma once

#include "adapters/runtimes/native/link/link.h"

/* Zeroed, it is null. Whoever gets one as a result must drop it. */
typedef struct variant {
    uint64_t opaque[3];
} variant;

typedef enum variant_type {
    TYPE_NULL,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_STRING,
    TYPE_VECTOR2,
    TYPE_VECTOR2I,
    TYPE_RECT2,
    TYPE_RECT2I,
    TYPE_VECTOR3,
    TYPE_VECTOR3I,
    TYPE_TRANSFORM2D,
    TYPE_VECTOR4,
    TYPE_VECTOR4I,
    TYPE_QUATERNION = 15,
    TYPE_AABB,
    TYPE_BASIS,
    TYPE_TRANSFORM3D,
    TYPE_COLOR = 20,
    TYPE_STRING_NAME,
    TYPE_RID = 23,
    TYPE_OBJECT,
    TYPE_CALLABLE,
    TYPE_DICTIONARY = 27,
    TYPE_ARRAY,
    TYPE_BYTE_ARRAY, /* The other packed arrays follow. */
    TYPE_COUNT = 39
} variant_type;

void variants_connect(void *(*look_up)(const char *name), void *library);

variant_type type_of(const variant *value);
void drop(variant *value); /* Leaves it null. */
variant copy_of(const variant *value);

variant int_variant(int64_t number);
variant float_variant(double number);
variant bool_variant(bool truth);
variant text_variant(const char *text);
variant name_variant(const char *name); /* It must last, as for `call_with`. */
variant singleton(const char *name);

int64_t int_of(const variant *value);
void put_text_of(const variant *value, rtk_text *text); /* As `str` gives it. */
uint64_t hash_of(const variant *value);
/* An object's id, or the address of what an array or a dictionary holds. 0 for all else, and for an
 * object that has been freed. */
uint64_t identity_of(const variant *value);
void *object_of(const variant *value); /* It must be alive. */
variant object_with_id(uint64_t id);   /* Or null. */

/* A property, an item or an entry; or null. */
variant get(const variant *holder, const variant *key);
void set(variant *holder, const variant *key, const variant *value);

/* The arguments are dropped. `method` must last, as it is known by its address. */
variant call_with(variant *object, const char *method, variant *arguments, size_t count);
#define CALL(object, method, ...)                                                                  \
    call_with(object, method, (variant[]){__VA_ARGS__},                                            \
              sizeof((variant[]){__VA_ARGS__}) / sizeof(variant))
int64_t size_of(variant *collection);

/* ---- Values that are a few numbers: a boolean, a number, a vector or a colour ---- */

enum { MOST_PARTS = 4 };
typedef struct numbers {
    size_t count;
    const char *const *suffixes; /* Such as ".x", or "". */
    double parts[MOST_PARTS];
} numbers;

numbers numbers_of(const variant *value); /* Any other value has none. */
variant variant_of(variant_type type, const numbers *value);

/* ---- Calls with no variants, for speed ---- */

typedef union raw_value {
    bool truth;
    int64_t whole;
    double number;
    float parts[MOST_PARTS];
    int32_t whole_parts[MOST_PARTS];
    uint64_t bits[2];
} raw_value;

raw_value raw_value_of(variant_type type, const numbers *value);
numbers numbers_of_raw(variant_type type, const raw_value *raw);
void *find_getter(const char *class, const char *method, variant_type result);
raw_value call_getter(void *getter, void *object);

/* ---- Callables ---- */

typedef void c_function(void *user, const variant *const *arguments, int64_t count,
                        variant *result);
/* `on_drop` may be NULL. */
variant callable_of(c_function *function, void *user, void (*on_drop)(void *user));
void *user_of(const variant *callable); /* NULL for any other value. */
