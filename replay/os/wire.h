/* How workers hand back results: a spool is a temporary file with no name, and a wire reads or
 * writes one. Each call does whichever the wire is for, so one function describes both directions.
 */
#pragma once

#include "sim/base/text.h"

#include <string.h>

typedef struct rtk_spool rtk_spool;

rtk_spool *rtk_spool_create(rtk_error *err);
int64_t rtk_spool_size(const rtk_spool *spool);
void rtk_spool_destroy(rtk_spool *spool); /* Accepts NULL. */

/* After a failure a wire moves nothing and reads zeros, so check once, at the end. */
typedef struct rtk_wire {
    const rtk_spool *spool;
    bool writing;
    int failure;    /* An errno, or 0. */
    int64_t offset; /* Of the buffer's start. */
    size_t at, end;
    char buffer[16384];
} rtk_wire;

/* Any number of wires may read one spool. They need no closing. */
void rtk_wire_read_from(rtk_wire *wire, const rtk_spool *spool, int64_t offset);
void rtk_wire_write_to(rtk_wire *wire, const rtk_spool *spool);
bool rtk_wire_finish(rtk_wire *wire, rtk_error *err); /* Flushes, and reports any failure. */

void rtk_wire_fail_memory(rtk_wire *wire);
void rtk_wire_across(rtk_wire *wire, void *bytes, size_t size); /* Past the buffer's end. */

static inline void rtk_wire_bytes(rtk_wire *wire, void *bytes, size_t size) {
    if (size == 0 || size > wire->end - wire->at) {
        rtk_wire_across(wire, bytes, size);
        return;
    }
    if (wire->writing)
        memcpy(wire->buffer + wire->at, bytes, size);
    else
        memcpy(bytes, wire->buffer + wire->at, size);
    wire->at += size;
}

#define RTK_WIRE(wire, plain) rtk_wire_bytes(wire, &(plain), sizeof(plain))
void rtk_wire_string(rtk_wire *wire, char **string); /* May be NULL. Reading allocates. */
void rtk_wire_text(rtk_wire *wire, rtk_text *text);

/* Moves a vector's count; reading makes that many zeroed items. Move each item afterwards. */
#define RTK_WIRE_COUNT(wire, v)                                                                    \
    rtk_wire_count(wire, &(v)->items, &(v)->count, &(v)->capacity, sizeof *(v)->items)
void rtk_wire_count(rtk_wire *wire, void *items, size_t *count, size_t *capacity, size_t item_size);
/* A whole vector of items with no pointers in them. */
#define RTK_WIRE_VECTOR(wire, v)                                                                   \
    (RTK_WIRE_COUNT(wire, v), rtk_wire_bytes(wire, (v)->items, (v)->count * sizeof *(v)->items))

/* Whether memory or temporary space ran out, which says nothing about the scenario. */
bool rtk_is_shortage(const rtk_error *err);
