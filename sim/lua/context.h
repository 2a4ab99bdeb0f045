/* What the files of the Lua binding share. Functions that take a lua_State may raise a Lua error,
 * so they run under rtk_lua_run or rtk_lua_protect; those that take an rtk_lua never do. */
#pragma once

#include "sim/base/names.h"
#include "sim/binding.h"
#include "sim/lua/audit.h"
#include "sim/lua/homes.h"

#include <lauxlib.h>
#include <lua.h>
#include <signal.h>

/* The binding's own tables, which no script can reach. */
typedef enum rtk_lua_store {
    RTK_LUA_MODULES,      /* Name to value. */
    RTK_LUA_ENTITIES,     /* Id to handle, while it lives. */
    RTK_LUA_NEW_ENTITIES, /* The same, weakly, for those that no query has met. */
    RTK_LUA_WATCHED,      /* See audit.h. */
    RTK_LUA_NAMES,        /* Table to the name that it had when set-up ended; function to true. */
    RTK_LUA_LABELS,       /* Function to the text that stands for its code. */
    RTK_LUA_QUEUES,       /* One for each rtk_lua_homes. */
    RTK_LUA_FIRST_WEAK = RTK_LUA_QUEUES + RTK_LUA_SEARCHES,
    RTK_LUA_SERIALS = RTK_LUA_FIRST_WEAK, /* Object to the number that tostring shows. */
    RTK_LUA_FRAME_SERIALS,
    RTK_LUA_TRAVERSALS, /* Table to its sorted keys, for `next`. */
    RTK_LUA_METATABLES, /* A set. */
    RTK_LUA_DETACHED,   /* A set of systems. */
    RTK_LUA_VIEWED,     /* A set: what a function in state holds, and the view has held. */
    RTK_LUA_STORES
} rtk_lua_store;

typedef struct rtk_lua_file {
    /* Lua's name for it: never cut, and the same wherever the scenario lies. */
    char chunk[LUA_IDSIZE];
    char *path;
    rtk_text source;
} rtk_lua_file;

typedef struct rtk_lua_system {
    struct rtk_lua *lua;
    const void *address;
    int table, self; /* References: to the script's table, and to this struct's own userdata. */
    rtk_lua_place place;
    bool reviewed;
    rtk_value name;
} rtk_lua_system;

/* The kernel's components, then Body.bounds, which scripts handle like one. */
enum { RTK_LUA_BOUNDS = 5, RTK_LUA_COMPONENT_KINDS };

/* The keys that the walk supplies itself: the two parts by rtk_part, then this one. */
enum { RTK_LUA_METATABLE = RTK_VIEW + 1 };

typedef struct rtk_lua {
    rtk_sim *sim;
    lua_State *main;
    lua_State *volatile running;
    int stores[RTK_LUA_STORES];

    size_t heap, heap_to_collect;
    uint64_t births;
    bool collection_due, crowded, starved;

    int depth;      /* Of calls from the kernel into scripts. */
    int64_t calls;  /* Outermost ones so far. */
    bool per_frame; /* In update or updateBefore. */
    bool declared, started;

    RTK_VECTOR(rtk_lua_file) files;
    rtk_map code_hashes, code_lines; /* By a file and a range of its lines. */
    rtk_error thrown, caught;
    bool halted; /* No script may catch what is being thrown. */
    rtk_lua_place refused_at;

    volatile sig_atomic_t interrupted;
    bool tracing, in_script;
    rtk_lua_place traced;

    RTK_VECTOR(rtk_lua_system *) systems; /* By name. */
    bool unreviewed, any_detached;
    RTK_VECTOR(struct rtk_lua_callback *) handlers;
    RTK_VECTOR(struct rtk_lua_tween *) tweens; /* Not started yet. */
    int entity_metatable, generator_metatable;
    int component_metatables[RTK_LUA_COMPONENT_KINDS], component_fields[RTK_LUA_COMPONENT_KINDS];
    int64_t serials[2];

    rtk_lua_homes homes[RTK_LUA_SEARCHES];
    rtk_lua_key_cache key_cache;
    rtk_value fixed_keys[RTK_LUA_METATABLE + 1];
    rtk_lua_audit audit;

    /* Scratch that an error cannot leak. */
    RTK_VECTOR(rtk_value) keys;
    rtk_text text, other_text;
} rtk_lua;

static inline rtk_lua *rtk_lua_of(lua_State *L) {
    return *(rtk_lua **)lua_getextraspace(L);
}

static inline void rtk_lua_push_ref(lua_State *L, int reference) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
}

static inline void rtk_lua_push_store(lua_State *L, rtk_lua_store store) {
    rtk_lua_push_ref(L, rtk_lua_of(L)->stores[store]);
}

/* Pushes what the store holds under the value at `key`, and returns its type. */
static inline int rtk_lua_look_up(lua_State *L, rtk_lua_store store, int key) {
    lua_pushvalue(L, key);
    rtk_lua_push_store(L, store);
    lua_insert(L, -2);
    int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

/* Pops a value into the store, under the value at the absolute index `key`. */
static inline void rtk_lua_put(lua_State *L, rtk_lua_store store, int key) {
    rtk_lua_push_store(L, store);
    lua_pushvalue(L, key);
    lua_rotate(L, -3, -1);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/* ---- Every userdata that a script can hold starts with its kind ---- */

typedef enum rtk_lua_kind {
    RTK_LUA_OTHER,
    RTK_LUA_ENTITY,
    RTK_LUA_COMPONENT,
    RTK_LUA_GENERATOR
} rtk_lua_kind;

typedef struct rtk_lua_handle {
    rtk_lua_kind kind;
    int component;
    rtk_entity entity;
} rtk_lua_handle;

typedef struct rtk_lua_generator {
    rtk_lua_kind kind;
    uint64_t birth;
    rtk_random random;
} rtk_lua_generator;

/* NULL if the value is anything else. */
static inline void *rtk_lua_to(lua_State *L, int index, rtk_lua_kind kind) {
    rtk_lua_kind *data = lua_touserdata(L, index);
    return data && *data == kind ? data : NULL;
}

/* ---- errors.c ---- */

rtk_lua_place rtk_lua_place_in(const rtk_lua *lua, lua_State *L, int level);
rtk_lua_place rtk_lua_here(const rtk_lua *lua); /* The innermost line of the scenario's files. */
const rtk_lua_file *rtk_lua_file_named(const rtk_lua *lua, const char *chunk); /* Or NULL. */
const char *rtk_lua_file_of(const rtk_lua *lua, const char *chunk); /* Its path, or NULL. */

RTK_PRINTF(2, 3) _Noreturn void rtk_lua_fail(lua_State *L, const char *format, ...);
RTK_PRINTF(3, 4)
_Noreturn void rtk_lua_fail_at(lua_State *L, rtk_lua_place place, const char *format, ...);
_Noreturn void rtk_lua_throw(lua_State *L, const rtk_error *err);
/* Ends the run in a way that no script can catch. */
void rtk_lua_halt(rtk_lua *lua, rtk_lua_place place, const char *message);
void rtk_lua_need_memory(lua_State *L, bool got_it);
void rtk_lua_check(lua_State *L);   /* Raises the kernel's error, if it has one. */
int rtk_lua_describe(lua_State *L); /* A message handler that fills `caught`. */

/* ---- hints.c ---- */

void rtk_lua_add_hint(lua_State *L, rtk_error *err); /* To one of Lua's own messages. */

/* ---- calls.c: from the kernel into Lua. `body` finds `argument` at index 1 ---- */

bool rtk_lua_protect(rtk_lua *lua, lua_CFunction body, void *argument); /* Runs no script. */
void rtk_lua_run(rtk_lua *lua, lua_CFunction body, void *argument);

/* A script's function, kept and audited until the kernel releases it. */
typedef struct rtk_lua_callback {
    rtk_lua *lua;
    const void *address;
    int self;
    rtk_id id;
    rtk_input_type type;
} rtk_lua_callback;

rtk_lua_callback *rtk_lua_keep_callback(lua_State *L, int index, bool once);
void rtk_lua_push_callback(lua_State *L, const rtk_lua_callback *callback);
rtk_callback rtk_lua_fire;
rtk_release rtk_lua_release_callback;

/* ---- memory.c ---- */

void *rtk_lua_allocate(void *user, void *block, size_t old_size, size_t size);
/* Of a table, a closure or a coroutine. It rises as they are made; only its order is repeatable. */
uint64_t rtk_lua_birth_of(lua_State *L, int index);
void rtk_lua_collect(lua_State *L);
void rtk_lua_check_weak_tables(lua_State *L); /* Raises nothing, but may end the run. */
void rtk_lua_out_of_memory(rtk_lua *lua);

/* ---- hooks.c ---- */

void rtk_lua_switch(rtk_lua *lua, lua_State *L); /* Says which thread runs now. */
void rtk_lua_trace_lines(void *user, bool on);
void rtk_lua_interrupt(void *user, bool last);

/* ---- arguments.c: reading tables of options. `what` names the table in messages ---- */

const char *rtk_lua_type_name(lua_State *L, int index); /* "a number", "an entity", "nil" */
_Noreturn void rtk_lua_fail_type(lua_State *L, int index, const char *what, const char *wanted);
_Noreturn void rtk_lua_fail_name(lua_State *L, int index, const char *const *names,
                                 const char *what);
void rtk_lua_want(lua_State *L, int index, int type, const char *what);
const char *rtk_lua_string(lua_State *L, int index, const char *what);
int rtk_lua_choice(lua_State *L, int index, const char *const *names, const char *what);
void rtk_lua_known_keys(lua_State *L, int table, const char *const *names, const char *what);
bool rtk_lua_field(lua_State *L, int table, const char *key, int type); /* Pushed only if true. */
double rtk_lua_number_field(lua_State *L, int table, const char *key, double fallback);
int64_t rtk_lua_integer_field(lua_State *L, int table, const char *key, int64_t fallback);
bool rtk_lua_boolean_field(lua_State *L, int table, const char *key, bool fallback);
/* Pushes the field as a list, of which a lone value makes one, and returns its length. */
lua_Integer rtk_lua_list_field(lua_State *L, int table, const char *key);

/* ---- order.c ---- */

/* A key as rtk_lua_key_order needs it; RTK_ABSENT for an object. A string is not hashed. */
rtk_value rtk_lua_plain_key(lua_State *L, int index);
int rtk_lua_key_order(const void *a, const void *b);
/* Pushes a list of the keys, and returns its length. Unless `strict`, keys with no order come last.
 */
lua_Integer rtk_lua_push_keys(lua_State *L, int table, bool strict);
/* The same for the keys that are objects, which is all but numbers, strings, booleans, entities. */
lua_Integer rtk_lua_push_object_keys(lua_State *L, int table);

/* ---- functions.c ---- */

void rtk_lua_label(lua_State *L, int function, const char *name); /* Unless it has a label. */
void rtk_lua_label_built_ins(lua_State *L);
rtk_value rtk_lua_label_of(lua_State *L, int function); /* The text lasts until a script runs. */
/* Whether a variable outside state and view led to it when set-up ended, so that it is watched. */
bool rtk_lua_is_outside(lua_State *L, int function);
/* Whether a function or a coroutine is hashed as a table of variables, and not by a label. */
bool rtk_lua_has_variables(lua_State *L, int index);
bool rtk_lua_push_variables(lua_State *L, int index); /* False if some cannot be read. */

/* ---- The rest ---- */

const char *rtk_lua_push_text(lua_State *L, int index); /* As print shows it. */
void rtk_lua_push_chunk(lua_State *L, const char *name, const char *path, const char *source,
                        size_t length);
void rtk_lua_read_input(lua_State *L, int table);
void rtk_lua_review_systems(lua_State *L);
const rtk_lua_system *rtk_lua_system_at(const rtk_lua *lua, const void *address); /* Or NULL. */
int rtk_lua_push_part(lua_State *L, const rtk_lua_system *system, rtk_part part); /* Its type. */
extern const char *const rtk_lua_part_names[];
void rtk_lua_push_entity(lua_State *L, rtk_entity entity);
void rtk_lua_start_tweens(lua_State *L);
void rtk_lua_cancel_waiting_tweens(rtk_lua *lua, rtk_id id);
void rtk_lua_walk(void *user, rtk_walk *walk, rtk_part part);
bool rtk_lua_peek(void *user, const char *path, rtk_value *value);

/* Pushes a metatable that scripts can neither see nor replace. */
void rtk_lua_new_metatable(lua_State *L, const char *name);
/* Replaces a library's function by `wrapper`, which calls it with rtk_lua_call_original. */
void rtk_lua_wrap(lua_State *L, int library, const char *name, lua_CFunction wrapper);

static inline int rtk_lua_call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* Each adds its names to the globals. */
void rtk_lua_open_sandbox(lua_State *L);
void rtk_lua_open_catching(lua_State *L);
void rtk_lua_open_modules(lua_State *L);
void rtk_lua_open_order(lua_State *L);
void rtk_lua_open_sort(lua_State *L);
void rtk_lua_open_strings(lua_State *L);
void rtk_lua_open_maths(lua_State *L);
void rtk_lua_open_scenario(lua_State *L);
void rtk_lua_open_systems(lua_State *L);
void rtk_lua_open_time(lua_State *L);
void rtk_lua_open_input(lua_State *L);
void rtk_lua_open_entities(lua_State *L);
void rtk_lua_open_components(lua_State *L);
void rtk_lua_open_clips(lua_State *L);
void rtk_lua_open_tweens(lua_State *L);
