/* Jansson's parser. If its memory runs out it drops letters from a token, or reads past one. The
 * remedy is an allocator, which is the whole process's, so only a program may choose it. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct rtk_parsed {
    json_t *root; /* NULL if the text is not valid. Only read it: rtk_parsed_free releases it. */
    json_error_t stop; /* Where the parser stopped, and if the text is not valid, why. */
    struct rtk_json_block *blocks;
} rtk_parsed;

/* Takes the flags of json_loadb. False if memory runs out. Free `parsed` either way. */
bool rtk_parse_json(rtk_parsed *parsed, const char *bytes, size_t length, size_t flags);
void rtk_parsed_free(rtk_parsed *parsed); /* Leaves it empty. */

/* For a program's json_set_alloc_funcs. Outside rtk_parse_json, they are malloc and free. */
void *rtk_json_allocate(size_t size);
void rtk_json_release(void *memory);
