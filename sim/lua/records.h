/* Reads a record, which is a table with only names for keys, straight from Lua's memory. A call of
 * lua_next costs more than a script's update of that field does, and the walk would make one for
 * each field in each tick.
 *
 * The layout is not Lua's public interface, but is the same in each release of 5.4. With any other
 * Lua, no table counts as a record. A listing of fields never comes this way, and tests compare the
 * two. */
#pragma once

#include <lua.h>
#include <stddef.h>
#include <stdint.h>

typedef enum rtk_lua_tag {
    RTK_LUA_TAG_FALSE = LUA_TBOOLEAN,
    RTK_LUA_TAG_TRUE = LUA_TBOOLEAN | 1 << 4,
    RTK_LUA_TAG_INTEGER = LUA_TNUMBER,
    RTK_LUA_TAG_FLOAT = LUA_TNUMBER | 1 << 4,
    RTK_LUA_TAG_NAME = LUA_TSTRING | 1 << 6, /* A short string. */
    RTK_LUA_TAG_TYPE = 0x0F                  /* The bits that hold the type. */
} rtk_lua_tag;

typedef union rtk_lua_word {
    const void *object;
    lua_Integer integer;
    lua_Number number;
} rtk_lua_word;

/* A slot of a table's hash part. It is free if its value's type is nil. */
typedef struct rtk_lua_node {
    rtk_lua_word value;
    unsigned char tag, key_tag;
    int next;
    rtk_lua_word key;
} rtk_lua_node;

typedef struct rtk_lua_record {
    const void *next;
    unsigned char header[3], log_of_nodes;
    unsigned array_limit;
    const void *array;
    const rtk_lua_node *nodes;
} rtk_lua_record;

/* How many nodes the table has; 0 if it has an array part, or cannot be read this way. */
static inline size_t rtk_lua_count_nodes(const rtk_lua_record *table) {
    return LUA_VERSION_NUM == 504 && !table->array ? (size_t)1 << table->log_of_nodes : 0;
}
