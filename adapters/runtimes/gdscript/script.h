/* A script that is being rewritten. Every line keeps its number, so Godot's own messages stay true.
 */
#pragma once

#include "adapters/runtimes/gdscript/outline.h"
#include "sim/base/text.h"

/* The class through which rewritten code reaches the adapter. */
#define ADAPTER "__Retick"

typedef struct gd_edit {
    span old;
    char *text;
    size_t order;
} gd_edit;

typedef struct gd_script {
    const char *source, *file;
    char *mask;
    gd_outline outline;
    int first_line;              /* In its file, which may be a scene. */
    RTK_VECTOR(size_t) newlines; /* Their offsets. */
    RTK_VECTOR(gd_edit) edits;
} gd_script;

gd_script script_open(const char *source, const char *file, int first_line);
int script_line(const gd_script *script, size_t at);
/* Edits at one offset come in the order in which they were made. */
RTK_PRINTF(3, 4) void script_edit(gd_script *script, span old, const char *format, ...);
void script_close(gd_script *script, rtk_text *rewritten);

#define SPAN_TEXT(script, of) (int)((of).end - (of).start), (script)->source + (of).start
static inline span empty_at(size_t at) {
    return (span){at, at};
}

/* ---- probes.c ---- */

/* A line for each probe, which is known by its number among them:
 *     f<tab>SITE<tab>NAME<tab>LINES<tab>PARAMETERS    a function, and those that it uses
 *     s<tab>SITE<tab>LOCAL<tab>TRAITS                 a statement, and the local that it sets
 * Spaces part the lists. */
typedef struct probe_list {
    rtk_text lines;
    size_t count;
} probe_list;
enum { MAY_WRITE = 1, ROLLS = 2, WAITS = 4 };

void add_probes(gd_script *script, probe_list *list);
