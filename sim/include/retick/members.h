/* Describes a struct to retick, a line for each member. Include <retick.h> rather than this file.
 *
 *     static const rtk_member player_members[] = {
 *         RTK_FIELD(player, x),
 *         RTK_STRUCT_LIST(player, shots, shot_count, shot_members),
 *         RTK_END};
 *
 * Only described values reach a hash, never padding or an address. A struct hashes as the Lua table
 * with the same fields, so reports count array elements from 1. */
#ifndef RETICK_MEMBERS_H
#define RETICK_MEMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rtk_entity {
    uint64_t id; /* 0 for none. */
} rtk_entity;

typedef struct rtk_random {
    uint64_t words[4];
} rtk_random;

typedef enum rtk_type {
    RTK_TYPE_STRUCT,
    RTK_TYPE_BOOL,
    RTK_TYPE_SIGNED,
    RTK_TYPE_UNSIGNED,
    RTK_TYPE_FLOAT,
    RTK_TYPE_DOUBLE,
    RTK_TYPE_CHARS,  /* char[N], up to its first NUL. */
    RTK_TYPE_STRING, /* char *; NULL is absent. */
    RTK_TYPE_ENTITY,
    RTK_TYPE_RANDOM
} rtk_type;

typedef enum rtk_shape {
    RTK_SHAPE_ONE,
    RTK_SHAPE_ARRAY,
    RTK_SHAPE_LIST,
    RTK_SHAPE_SPAN,
    RTK_SHAPE_GRID, /* `capacity` rows of `length_size` elements. */
    RTK_SHAPE_IGNORED
} rtk_shape;

/* A span's `capacity`, and the `length_offset` of what has no length, hold the size of the struct
 * that the member is in, or 0. */
typedef struct rtk_member {
    const char *name;
    size_t offset;
    rtk_shape shape;
    rtk_type type; /* Of one element, as is `size`. */
    size_t size;
    const struct rtk_member *members;
    size_t capacity;
    size_t length_offset, length_size;
} rtk_member;

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses. */

/* A number, bool, enum, string, rtk_entity or rtk_random; or a struct with members of its own. */
#define RTK_FIELD(S, m) \
    {#m, offsetof(S, m), RTK_SHAPE_ONE, RTK_SCALAR_(RTK_IN_(S, m)), 1, sizeof(S), 0}
#define RTK_STRUCT(S, m, members) \
    {#m, offsetof(S, m), RTK_SHAPE_ONE, RTK_NESTED_(RTK_IN_(S, m), members), 1, sizeof(S), 0}

/* An array, whole. */
#define RTK_ARRAY(S, m) \
    {#m, offsetof(S, m), RTK_SHAPE_ARRAY, RTK_SCALAR_(RTK_IN_(S, m)[0]), RTK_ROOM_(S, m), \
     sizeof(S), 0}
#define RTK_STRUCT_ARRAY(S, m, members) \
    {#m, offsetof(S, m), RTK_SHAPE_ARRAY, RTK_NESTED_(RTK_IN_(S, m)[0], members), \
     RTK_ROOM_(S, m), sizeof(S), 0}

/* An array of arrays, such as tiles[20][30], whole. */
#define RTK_GRID(S, m) \
    {#m, offsetof(S, m), RTK_SHAPE_GRID, RTK_SCALAR_(RTK_IN_(S, m)[0][0]), RTK_ROOM_(S, m), \
     sizeof(S), RTK_ROOM_(S, m[0])}
#define RTK_STRUCT_GRID(S, m, members) \
    {#m, offsetof(S, m), RTK_SHAPE_GRID, RTK_NESTED_(RTK_IN_(S, m)[0][0], members), \
     RTK_ROOM_(S, m), sizeof(S), RTK_ROOM_(S, m[0])}

/* The start of an array: as many elements as the integer member `length` says. */
#define RTK_LIST(S, m, length) \
    {#m, offsetof(S, m), RTK_SHAPE_LIST, RTK_SCALAR_(RTK_IN_(S, m)[0]), RTK_ROOM_(S, m), \
     RTK_LENGTH_(S, length)}
#define RTK_STRUCT_LIST(S, m, length, members) \
    {#m, offsetof(S, m), RTK_SHAPE_LIST, RTK_NESTED_(RTK_IN_(S, m)[0], members), RTK_ROOM_(S, m), \
     RTK_LENGTH_(S, length)}

/* A pointer to as many elements as the integer member `length` says. */
#define RTK_SPAN(S, m, length) \
    {#m, offsetof(S, m), RTK_SHAPE_SPAN, RTK_SCALAR_(RTK_IN_(S, m)[0]), sizeof(S), \
     RTK_LENGTH_(S, length)}
#define RTK_STRUCT_SPAN(S, m, length, members) \
    {#m, offsetof(S, m), RTK_SHAPE_SPAN, RTK_NESTED_(RTK_IN_(S, m)[0], members), sizeof(S), \
     RTK_LENGTH_(S, length)}

/* A member of any type that may change with no warning. It is not hashed, nor rolled back. */
#define RTK_IGNORE(S, m) \
    {#m, offsetof(S, m), RTK_SHAPE_IGNORED, RTK_NESTED_(RTK_IN_(S, m), NULL), 1, sizeof(S), 0}

#define RTK_END {NULL, 0, RTK_SHAPE_ONE, RTK_TYPE_STRUCT, 0, NULL, 0, 0, 0}

#define RTK_IN_(S, m) (((S *)0)->m)
#define RTK_ROOM_(S, m) (sizeof(RTK_IN_(S, m)) / sizeof(RTK_IN_(S, m)[0]))
#define RTK_LENGTH_(S, m) offsetof(S, m), sizeof(RTK_IN_(S, m))
#define RTK_SCALAR_(x) RTK_TYPE_OF_(x), sizeof(x), NULL
#define RTK_NESTED_(x, members) RTK_TYPE_STRUCT, sizeof(x), members

/* Any other type, a pointer above all, does not compile. Plain char counts as unsigned, since
 * platforms disagree on it. */
#ifndef __cplusplus
#define RTK_TYPE_OF_(x) _Generic((x), \
    bool: RTK_TYPE_BOOL, float: RTK_TYPE_FLOAT, double: RTK_TYPE_DOUBLE, \
    signed char: RTK_TYPE_SIGNED, short: RTK_TYPE_SIGNED, int: RTK_TYPE_SIGNED, \
    long: RTK_TYPE_SIGNED, long long: RTK_TYPE_SIGNED, \
    char: RTK_TYPE_UNSIGNED, unsigned char: RTK_TYPE_UNSIGNED, unsigned short: RTK_TYPE_UNSIGNED, \
    unsigned: RTK_TYPE_UNSIGNED, unsigned long: RTK_TYPE_UNSIGNED, \
    unsigned long long: RTK_TYPE_UNSIGNED, \
    char *: RTK_TEXT_TYPE_(x), const char *: RTK_TEXT_TYPE_(x), \
    rtk_entity: RTK_TYPE_ENTITY, rtk_random: RTK_TYPE_RANDOM)
#define RTK_TEXT_TYPE_(x) _Generic(&(x), \
    char (*)[sizeof(x)]: RTK_TYPE_CHARS, const char (*)[sizeof(x)]: RTK_TYPE_CHARS, \
    default: RTK_TYPE_STRING)
#else
#include <type_traits>
template <class T, bool = std::is_enum<T>::value> struct rtk_plain_ { typedef T type; };
template <class T> struct rtk_plain_<T, true> { typedef typename std::underlying_type<T>::type type; };
template <class T> struct rtk_type_of_ {
    typedef typename rtk_plain_<T>::type plain;
    static_assert(std::is_integral<plain>::value, "retick cannot hash a member of this type");
    static const rtk_type value = std::is_signed<plain>::value && !std::is_same<plain, char>::value
                                      ? RTK_TYPE_SIGNED : RTK_TYPE_UNSIGNED;
};
template <rtk_type type> struct rtk_type_is_ { static const rtk_type value = type; };
template <> struct rtk_type_of_<bool> : rtk_type_is_<RTK_TYPE_BOOL> {};
template <> struct rtk_type_of_<float> : rtk_type_is_<RTK_TYPE_FLOAT> {};
template <> struct rtk_type_of_<double> : rtk_type_is_<RTK_TYPE_DOUBLE> {};
template <size_t n> struct rtk_type_of_<char[n]> : rtk_type_is_<RTK_TYPE_CHARS> {};
template <> struct rtk_type_of_<char *> : rtk_type_is_<RTK_TYPE_STRING> {};
template <> struct rtk_type_of_<const char *> : rtk_type_is_<RTK_TYPE_STRING> {};
template <> struct rtk_type_of_<rtk_entity> : rtk_type_is_<RTK_TYPE_ENTITY> {};
template <> struct rtk_type_of_<rtk_random> : rtk_type_is_<RTK_TYPE_RANDOM> {};
#define RTK_TYPE_OF_(x) \
    rtk_type_of_<std::remove_cv<std::remove_reference<decltype(x)>::type>::type>::value
#endif

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */
#endif
