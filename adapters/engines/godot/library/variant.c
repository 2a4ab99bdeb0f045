#include "adapters/engines/godot/library/variant.h"

/* A String, a StringName, an Array, a Dictionary or a Callable, outside a variant. */
typedef struct handle {
    uint64_t opaque[2];
} handle;

typedef struct call_error {
    int32_t error, argument, expected;
} call_error;

typedef struct callable_info {
    void *user, *library;
    uint64_t object;
    void (*call)(void *user, const variant *const *, int64_t, variant *, call_error *);
    void *is_valid;
    void (*on_drop)(void *);
    void *hash, *equal, *less, *to_string;
} callable_info;

typedef void converter(void *to, const void *from);
typedef void destructor(void *);
typedef void utility(void *result, const variant *const *arguments, int32_t count);

#define EACH_FUNCTION(X)                                                                           \
    X(variant_type, variant_get_type, const variant *)                                             \
    X(void, variant_destroy, variant *)                                                            \
    X(void, variant_new_copy, variant *, const variant *)                                          \
    X(void, variant_get, const variant *, const variant *, variant *, bool *)                      \
    X(void, variant_set, variant *, const variant *, const variant *, bool *)                      \
    X(void, variant_call, variant *, const handle *, const variant *const *, int64_t, variant *,   \
      call_error *)                                                                                \
    X(int64_t, variant_hash, const variant *)                                                      \
    X(void, variant_stringify, const variant *, handle *)                                          \
    X(converter *, get_variant_from_type_constructor, variant_type)                                \
    X(converter *, get_variant_to_type_constructor, variant_type)                                  \
    X(destructor *, variant_get_ptr_destructor, variant_type)                                      \
    X(utility *, variant_get_ptr_utility_function, const handle *, int64_t)                        \
    X(void, string_new_with_utf8_chars, handle *, const char *)                                    \
    X(int64_t, string_to_utf8_chars, const handle *, char *, int64_t)                              \
    X(void, string_name_new_with_utf8_chars, handle *, const char *)                               \
    X(void *, global_get_singleton, const handle *)                                                \
    X(void *, classdb_get_method_bind, const handle *, const handle *, int64_t)                    \
    X(void, object_method_bind_ptrcall, void *, void *, const void *, void *)                      \
    X(uint64_t, object_get_instance_id, void *)                                                    \
    X(void *, object_get_instance_from_id, uint64_t)                                               \
    X(void, callable_custom_create, handle *, callable_info *)                                     \
    X(void *, callable_custom_get_userdata, const handle *, void *)

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
static struct {
    EACH_FUNCTION(DECLARE)
    void *library;
    converter *wrap[TYPE_COUNT], *unwrap[TYPE_COUNT];
    utility *is_instance_valid;
} godot;

/* Godot knows a function by a hash of its signature too. These take nothing, and are constant. */
static const int64_t getter_hashes[TYPE_COUNT] = {
    [TYPE_BOOL] = 36873697,      [TYPE_INT] = 3905245786,     [TYPE_FLOAT] = 1740695150,
    [TYPE_VECTOR2] = 3341600327, [TYPE_VECTOR3] = 3360562783, [TYPE_COLOR] = 3444240500};
enum { HASH_OF_IS_INSTANCE_VALID = 996128841 };

/* A name that lasts. */
static const handle *name_at(const char *text) {
    static rtk_map names;
    handle *name = recall(&names, (uintptr_t)text);
    if (!name) {
        godot.string_name_new_with_utf8_chars(name = NEW(handle), text);
        remember(&names, (uintptr_t)text, name);
    }
    return name;
}

void variants_connect(void *(*look_up)(const char *name), void *library) {
#define CONNECT(result, name, ...)                                                                 \
    if (!(godot.name = look_up(#name)))                                                            \
        give_up("this build of Godot lacks " #name "; use an official one");
    EACH_FUNCTION(CONNECT)
    godot.library = library;
    for (variant_type type = TYPE_BOOL; type <= TYPE_ARRAY; type++) {
        godot.wrap[type] = godot.get_variant_from_type_constructor(type);
        godot.unwrap[type] = godot.get_variant_to_type_constructor(type);
    }
    godot.is_instance_valid = godot.variant_get_ptr_utility_function(name_at("is_instance_valid"),
                                                                     HASH_OF_IS_INSTANCE_VALID);
}

variant_type type_of(const variant *value) {
    return godot.variant_get_type(value);
}

void drop(variant *value) {
    godot.variant_destroy(value);
    *value = (variant){0};
}

variant copy_of(const variant *value) {
    variant copy;
    godot.variant_new_copy(&copy, value);
    return copy;
}

static variant wrap(variant_type type, const void *value) {
    variant wrapped = {0};
    godot.wrap[type](&wrapped, value);
    return wrapped;
}

static void release(variant_type type, handle *value) {
    godot.variant_get_ptr_destructor(type)(value);
}

static variant wrap_and_release(variant_type type, handle *value) {
    variant wrapped = wrap(type, value);
    release(type, value);
    return wrapped;
}

variant int_variant(int64_t number) {
    return wrap(TYPE_INT, &number);
}

variant float_variant(double number) {
    return wrap(TYPE_FLOAT, &number);
}

variant bool_variant(bool truth) {
    return wrap(TYPE_BOOL, &truth);
}

variant text_variant(const char *text) {
    handle string;
    godot.string_new_with_utf8_chars(&string, text);
    return wrap_and_release(TYPE_STRING, &string);
}

variant name_variant(const char *name) {
    return wrap(TYPE_STRING_NAME, name_at(name));
}

variant singleton(const char *name) {
    return wrap(TYPE_OBJECT, &(void *){godot.global_get_singleton(name_at(name))});
}

int64_t int_of(const variant *value) {
    int64_t number = 0;
    if (type_of(value) == TYPE_INT)
        godot.unwrap[TYPE_INT](&number, value);
    return number;
}

void put_text_of(const variant *value, rtk_text *text) {
    handle string = {0};
    godot.variant_stringify(value, &string);
    size_t length = (size_t)godot.string_to_utf8_chars(&string, NULL, 0);
    MUST(RTK_RESERVE(text, text->count + length + 1));
    godot.string_to_utf8_chars(&string, text->items + text->count, (int64_t)length);
    text->items[text->count += length] = '\0';
    release(TYPE_STRING, &string);
}

uint64_t hash_of(const variant *value) {
    return (uint64_t)godot.variant_hash(value) << 8 | type_of(value);
}

void *object_of(const variant *value) {
    void *object;
    godot.unwrap[TYPE_OBJECT](&object, value);
    return object;
}

uint64_t identity_of(const variant *value) {
    variant_type type = type_of(value);
    handle shared = {0};
    bool is_alive = false;
    if (type == TYPE_OBJECT)
        godot.is_instance_valid(&is_alive, &value, 1);
    if (type != TYPE_ARRAY && type != TYPE_DICTIONARY)
        return is_alive ? godot.object_get_instance_id(object_of(value)) : 0;
    godot.unwrap[type](&shared, value);
    uint64_t address = shared.opaque[0];
    release(type, &shared);
    return address;
}

variant object_with_id(uint64_t id) {
    void *object = godot.object_get_instance_from_id(id);
    return object ? wrap(TYPE_OBJECT, &object) : (variant){0};
}

variant get(const variant *holder, const variant *key) {
    variant value;
    bool is_there;
    godot.variant_get(holder, key, &value, &is_there);
    if (!is_there)
        drop(&value);
    return value;
}

void set(variant *holder, const variant *key, const variant *value) {
    godot.variant_set(holder, key, value, &(bool){false});
}

variant call_with(variant *object, const char *method, variant *arguments, size_t count) {
    const variant *pointers[MOST_PARTS];
    for (size_t i = 0; i < count; i++)
        pointers[i] = &arguments[i];
    variant result;
    godot.variant_call(object, name_at(method), pointers, (int64_t)count, &result,
                       &(call_error){0});
    for (size_t i = 0; i < count; i++)
        drop(&arguments[i]);
    return result;
}

int64_t size_of(variant *collection) {
    variant size = CALL(collection, "size");
    return int_of(&size);
}

static const char *const one[] = {""}, *const axes[] = {".x", ".y", ".z", ".w"};
static const char *const channels[] = {".r", ".g", ".b", ".a"};
static const numbers shapes[TYPE_COUNT] = {
    [TYPE_BOOL] = {1, one, {0}},      [TYPE_INT] = {1, one, {0}},
    [TYPE_FLOAT] = {1, one, {0}},     [TYPE_VECTOR2] = {2, axes, {0}},
    [TYPE_VECTOR2I] = {2, axes, {0}}, [TYPE_VECTOR3] = {3, axes, {0}},
    [TYPE_VECTOR3I] = {3, axes, {0}}, [TYPE_VECTOR4] = {4, axes, {0}},
    [TYPE_VECTOR4I] = {4, axes, {0}}, [TYPE_QUATERNION] = {4, axes, {0}},
    [TYPE_COLOR] = {4, channels, {0}}};

static bool has_whole_parts(variant_type type) {
    return type == TYPE_VECTOR2I || type == TYPE_VECTOR3I || type == TYPE_VECTOR4I;
}

numbers numbers_of_raw(variant_type type, const raw_value *raw) {
    numbers found = shapes[type];
    for (size_t i = 0; i < found.count; i++)
        found.parts[i] = type == TYPE_BOOL       ? raw->truth
                         : type == TYPE_INT      ? (double)raw->whole
                         : type == TYPE_FLOAT    ? raw->number
                         : has_whole_parts(type) ? (double)raw->whole_parts[i]
                                                 : raw->parts[i];
    return found;
}

numbers numbers_of(const variant *value) {
    variant_type type = type_of(value);
    if (type >= TYPE_COUNT || !shapes[type].count)
        return (numbers){0};
    raw_value raw;
    godot.unwrap[type](&raw, value);
    return numbers_of_raw(type, &raw);
}

raw_value raw_value_of(variant_type type, const numbers *value) {
    raw_value raw = {.bits = {0}};
    for (size_t i = 0; i < shapes[type].count; i++) {
        if (type == TYPE_BOOL)
            raw.truth = value->parts[i] != 0;
        else if (type == TYPE_INT)
            raw.whole = (int64_t)value->parts[i];
        else if (type == TYPE_FLOAT)
            raw.number = value->parts[i];
        else if (has_whole_parts(type))
            raw.whole_parts[i] = (int32_t)value->parts[i];
        else
            raw.parts[i] = (float)value->parts[i];
    }
    return raw;
}

variant variant_of(variant_type type, const numbers *value) {
    raw_value raw = raw_value_of(type, value);
    return wrap(type, &raw);
}

void *find_getter(const char *class, const char *method, variant_type result) {
    return godot.classdb_get_method_bind(name_at(class), name_at(method), getter_hashes[result]);
}

raw_value call_getter(void *getter, void *object) {
    raw_value raw = {.bits = {0}};
    godot.object_method_bind_ptrcall(getter, object, NULL, &raw);
    return raw;
}

typedef struct closure {
    c_function *function;
    void *user;
    void (*on_drop)(void *user);
} closure;

static void call_closure(void *user, const variant *const *arguments, int64_t count,
                         variant *result, call_error *error) {
    const closure *self = user;
    *error = (call_error){0};
    self->function(self->user, arguments, count, result);
}

static void drop_closure(void *user) {
    closure *self = user;
    if (self->on_drop)
        self->on_drop(self->user);
    free(self);
}

variant callable_of(c_function *function, void *user, void (*on_drop)(void *user)) {
    closure *made = NEW(closure);
    *made = (closure){function, user, on_drop};
    handle callable;
    godot.callable_custom_create(
        &callable,
        &(callable_info){made, godot.library, .call = call_closure, .on_drop = drop_closure});
    return wrap_and_release(TYPE_CALLABLE, &callable);
}

void *user_of(const variant *callable) {
    if (type_of(callable) != TYPE_CALLABLE)
        return NULL;
    handle inner;
    godot.unwrap[TYPE_CALLABLE](&inner, callable);
    const closure *found = godot.callable_custom_get_userdata(&inner, godot.library);
    release(TYPE_CALLABLE, &inner);
    return found ? found->user : NULL;
}
