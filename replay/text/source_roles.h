/* Tells a source's comments and strings from its code, in any language that a game is written in.
 */
#pragma once

#include <stdbool.h>

typedef enum rtk_source_role {
    RTK_IN_CODE = 'c',
    RTK_IN_STRING = 's', /* Or in a page's markup. */
    RTK_IN_COMMENT = '#',
    RTK_PERHAPS_IN_COMMENT = '?' /* The language is not known. */
} rtk_source_role;

/* A string with a role for each byte of `text`, for the caller to free; or NULL if memory runs out.
 * The language goes by the file's name. With `is_fragment`, a page's text starts within a script.
 */
char *rtk_source_roles(const char *file, const char *text, bool is_fragment);
bool rtk_is_source_file(const char *file); /* Its language is known. */

const char *rtk_next_line(const char *line);             /* At the end, the empty string. */
const char *rtk_find_line(const char *text, int number); /* From 1. Likewise. */
