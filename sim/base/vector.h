/* Growable arrays. A zeroed one is empty; free(v.items) releases it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define RTK_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RTK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RTK_MAX(a, b) ((a) > (b) ? (a) : (b))

#define RTK_VECTOR(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* Both are false, and change nothing, if memory runs out. Pointers to items go stale. */
#define RTK_RESERVE(v, total)                                                                      \
    ((total) <= (v)->capacity || rtk_grow(&(v)->items, &(v)->capacity, total, sizeof *(v)->items))
#define RTK_PUSH(v, ...)                                                                           \
    (RTK_RESERVE(v, (v)->count + 1) ? ((v)->items[(v)->count] = (__VA_ARGS__), (v)->count++, true) \
                                    : false)

/* `items` is the address of the array's pointer. */
bool rtk_grow(void *items, size_t *capacity, size_t total, size_t item_size);

/* Gives a vector a copy of items that it shares with another. If memory runs out, it is false and
 * the vector is left empty. */
#define RTK_UNSHARE(v) rtk_unshare(&(v)->items, &(v)->count, &(v)->capacity, sizeof *(v)->items)
bool rtk_unshare(void *items, size_t *count, size_t *capacity, size_t item_size);

/* qsort, but an empty vector's NULL is welcome. */
#define RTK_SORT(v, compare) rtk_sort((v)->items, (v)->count, sizeof *(v)->items, compare)
void rtk_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *));

#define RTK_ORDER(a, b) (((a) > (b)) - ((a) < (b))) /* -1, 0 or 1, for a `compare`. */
