/* Jansson's parser, made safe against running out of memory. Left alone, it then drops letters
 * from a token, or reads past one. The remedy sets its allocator, which is process-wide. */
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
