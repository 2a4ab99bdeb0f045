#include "replay/report/patch_text.h"

#include "replay/os/os.h"

#include <stdlib.h>

enum { CONTEXT = 3 };

/* As git does: in C's quotes if it must be, and with a tab after a name that has a space. */
static void write_name(rtk_text *out, const char *lead, const char *side, const char *path) {
    bool is_quoted = false;
    for (const char *c = path; *c; c++)
        is_quoted |= (unsigned char)*c < ' ' || *c == '"' || *c == '\\';
    rtk_text_printf(out, "%s %s%s/", lead, is_quoted ? "\"" : "", side);
    for (const char *c = path; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\')
            rtk_text_printf(out, "\\%03o", (unsigned char)*c);
        else
            rtk_text_add(out, c, 1);
    }
    rtk_text_put(out, is_quoted ? "\"\n" : strchr(path, ' ') ? "\t\n" : "\n");
}

static void write_for_terminal(rtk_text *out, char mark, const char *bytes, size_t length,
                               const rtk_style *style) {
    rtk_text line = {0};
    rtk_text_add(&line, &mark, 1);
    for (size_t i = 0; i < length && !strchr("\r\n", bytes[i]); i++)
        rtk_text_add(&line, bytes[i] == '\t' ? "    " : bytes + i, bytes[i] == '\t' ? 4 : 1);
    if (mark == ' ')
        rtk_write_plain(out, rtk_text_string(&line));
    else
        rtk_write_inked(out, style, mark == '+' ? RTK_INK_GOOD : RTK_INK_BAD,
                        rtk_text_string(&line));
    rtk_text_put(out, "\n");
    out->failed |= line.failed;
    rtk_text_free(&line);
}

/* Returns how many there were. */
static int write_lines(rtk_text *out, char mark, const rtk_text *text, size_t start, size_t end,
                       const rtk_style *style) {
    int count = 0;
    for (size_t next; start < end; start = next, count++) {
        next = rtk_line_end(text, start);
        if (style->terminal) {
            write_for_terminal(out, mark, text->items + start, next - start, style);
            continue;
        }
        rtk_text_add(out, &mark, 1);
        rtk_text_add(out, text->items + start, next - start);
        rtk_text_put(out, text->items[next - 1] == '\n' ? "" : "\n\\ No newline at end of file\n");
    }
    return count;
}

/* Hunks whose context would meet are told as one. Returns how many lines they add. */
static int write_group(rtk_text *out, const rtk_patched_file *file, const rtk_hunk *first,
                       const rtk_hunk *last, int added_before, const rtk_style *style) {
    const rtk_text *old = &file->script->text;
    size_t start = first->old_start, end = last->old_end;
    int line = first->line, kept = 0, taken = 0, given = 0;
    for (; start && line > first->line - CONTEXT; line--)
        start = rtk_line_start(old, start - 1);
    for (int i = 0; i < CONTEXT; i++)
        end = rtk_line_end(old, end);
    rtk_text body = {0};
    for (const rtk_hunk *hunk = first; hunk <= last; start = hunk++->old_end) {
        kept += write_lines(&body, ' ', old, start, hunk->old_start, style);
        taken += write_lines(&body, '-', old, hunk->old_start, hunk->old_end, style);
        given += write_lines(&body, '+', &file->text, hunk->new_start, hunk->new_end, style);
    }
    kept += write_lines(&body, ' ', old, start, end, style);
    rtk_text_printf(out, "@@ -%d,%d +%d,%d @@\n%s", line, kept + taken, line + added_before,
                    kept + given, rtk_text_string(&body));
    out->failed |= body.failed;
    rtk_text_free(&body);
    return given - taken;
}

static void write_file(rtk_text *out, const rtk_patched_file *file, const rtk_style *style) {
    const rtk_hunk *hunks = file->hunks.items;
    int added = 0;
    for (size_t first = 0, last = 0; first < file->hunks.count; first = ++last) {
        while (last + 1 < file->hunks.count &&
               hunks[last + 1].line - hunks[last].line - hunks[last].old_lines <= 2 * CONTEXT)
            last++;
        added += write_group(out, file, hunks + first, hunks + last, added, style);
    }
}

void rtk_patch_write(rtk_text *out, const rtk_patch *patch, const char *folder,
                     const rtk_style *style) {
    for (size_t i = 0; i < patch->files.count; i++) {
        const rtk_patched_file *file = &patch->files.items[i];
        char *path = rtk_path_relative(file->script->path, folder);
        write_name(out, "---", "a", path ? path : file->script->path);
        write_name(out, "+++", "b", path ? path : file->script->path);
        write_file(out, file, style);
        free(path);
    }
}
