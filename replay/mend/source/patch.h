/* Edits to a project's files, and the lines that they change. Every other byte stays as it is. */
#pragma once

#include "replay/mend/syntax/tree.h"

typedef struct rtk_splice {
    const rtk_script *script;
    size_t start, end; /* The bytes that give way to the text. */
    const char *text;
    size_t order; /* Of its making, which settles that of insertions at one place. */
} rtk_splice;

/* Whole lines that give way to others. */
typedef struct rtk_hunk {
    int line, old_lines, new_lines; /* The first is the number of the first old one. */
    size_t old_start, old_end, new_start, new_end;
} rtk_hunk;

typedef struct rtk_patched_file {
    const rtk_script *script;
    rtk_text text;
    RTK_VECTOR(rtk_hunk) hunks;
} rtk_patched_file;

/* A zeroed one is empty. It borrows its scripts and texts. */
typedef struct rtk_patch {
    RTK_VECTOR(rtk_splice) edits;
    RTK_VECTOR(rtk_patched_file) files; /* Empty until rtk_patch_finish. */
    bool failed;                        /* Memory ran out. */
} rtk_patch;

/* An edit that is there already is not made twice. False if it overlaps another. */
bool rtk_patch_edit(rtk_patch *patch, const rtk_script *script, size_t start, size_t end,
                    const char *text);
bool rtk_patch_finish(rtk_patch *patch); /* False if memory ran out, now or before. */
void rtk_patch_free(rtk_patch *patch);

/* These are of finished patches. */
bool rtk_patches_match(const rtk_patch *a, const rtk_patch *b);
/* The line of `script` from which a line of its patched text came, or next to which it was put. */
int rtk_patch_old_line(const rtk_patch *patch, const rtk_script *script, int line);

size_t rtk_line_start(const rtk_text *text, size_t at);
size_t rtk_line_end(const rtk_text *text, size_t at); /* Past its line feed, if it has one. */
