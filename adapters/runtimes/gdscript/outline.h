/* The functions, statements and variables of a script. One that does not compile is read as far as
 * it makes sense. */
#pragma once

#include "adapters/runtimes/gdscript/mask.h"
#include "sim/base/vector.h"

#include <stdint.h>

enum { NO_FUNCTION = -1 }; /* A getter or a setter, whose work counts as its caller's. */

typedef struct gd_function {
    size_t head;     /* The word `func`. */
    span name;       /* Empty for a lambda that has none. */
    span parameters; /* Between the brackets. */
    int depth;       /* How many functions it lies in. */
} gd_function;

typedef struct gd_statement {
    span text; /* Of one that opens a block, up to the colon. */
    int function;
    bool opens_block, has_lambda;
} gd_statement;

typedef struct gd_outline {
    RTK_VECTOR(gd_function) functions;
    RTK_VECTOR(gd_statement) statements; /* In the order in which they start. */
    RTK_VECTOR(span) computed;           /* Variables whose getter does more than return them. */
    bool has_statics;
} gd_outline;

gd_outline outline_of(const char *mask);
void outline_free(gd_outline *outline);
