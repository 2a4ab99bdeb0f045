/* What the libFuzzer targets share. `./dev fuzz` runs them. */
#pragma once

#include "sim/base/text.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(property)                                                                          \
    ((property)                                                                                    \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #property), abort()))

/* With a zero after it, for the caller to free. */
static inline char *copy_input(const uint8_t *data, size_t size) {
    char *copy = calloc(size + 1, 1);
    REQUIRE(copy);
    return memcpy(copy, data, size);
}

static inline size_t line_length(const uint8_t *data, size_t size) {
    const uint8_t *end = memchr(data, '\n', size);
    return end ? (size_t)(end - data) : size;
}

/* A refusal says why. `err` must have started zeroed. */
static inline void require_cause(const rtk_error *err) {
    REQUIRE(err->message[0]);
}

static inline void require_json(const rtk_text *text) {
    json_t *value =
        json_loadb(text->items, text->count, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE(value);
    json_decref(value);
}

static inline bool same_text(const rtk_text *a, const rtk_text *b) {
    return a->count == b->count && memcmp(rtk_text_string(a), rtk_text_string(b), a->count) == 0;
}
