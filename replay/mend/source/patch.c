#include "replay/mend/source/patch.h"

#include <stdlib.h>
#include <string.h>

size_t rtk_line_start(const rtk_text *text, size_t at) {
    while (at && text->items[at - 1] != '\n')
        at--;
    return at;
}

size_t rtk_line_end(const rtk_text *text, size_t at) {
    while (at < text->count && text->items[at++] != '\n') {
    }
    return at;
}

static int count_lines(const rtk_text *text, size_t start, size_t end) {
    int count = 0;
    for (; start < end; start = rtk_line_end(text, start))
        count++;
    return count;
}

bool rtk_patch_edit(rtk_patch *patch, const rtk_script *script, size_t start, size_t end,
                    const char *text) {
    for (size_t i = 0; i < patch->edits.count; i++) {
        const rtk_splice *old = &patch->edits.items[i];
        if (old->script != script)
            continue;
        if (old->start == start && old->end == end && strcmp(old->text, text) == 0)
            return true;
        if (old->start < end && start < old->end)
            return false;
    }
    rtk_splice edit = {script, start, end, text, patch->edits.count};
    patch->failed |= !RTK_PUSH(&patch->edits, edit);
    return true;
}

static int by_place(const void *a, const void *b) {
    const rtk_splice *first = a, *second = b;
    int order = strcmp(first->script->path, second->script->path);
    order = order ? order : RTK_ORDER(first->start, second->start);
    order = order ? order : RTK_ORDER(first->end, second->end);
    return order ? order : RTK_ORDER(first->order, second->order);
}

static bool lines_match(const rtk_patched_file *file, size_t old_at, size_t new_at) {
    const rtk_text *old = &file->script->text;
    size_t length = rtk_line_end(old, old_at) - old_at;
    return length == rtk_line_end(&file->text, new_at) - new_at &&
           memcmp(old->items + old_at, file->text.items + new_at, length) == 0;
}

/* The hunk has its bytes. Lines that are the same at either end are left out of it, and it joins
 * the last if they touch. */
static bool add_hunk(rtk_patched_file *file, rtk_hunk hunk) {
    const rtk_text *old = &file->script->text, *new = &file->text;
    while (hunk.old_start < hunk.old_end && hunk.new_start < hunk.new_end) {
        size_t old_last = rtk_line_start(old, hunk.old_end - 1);
        size_t new_last = rtk_line_start(new, hunk.new_end - 1);
        if (lines_match(file, hunk.old_start, hunk.new_start)) {
            hunk.old_start = rtk_line_end(old, hunk.old_start);
            hunk.new_start = rtk_line_end(new, hunk.new_start);
        } else if (lines_match(file, old_last, new_last)) {
            hunk.old_end = old_last, hunk.new_end = new_last;
        } else {
            break;
        }
    }
    hunk.line = count_lines(old, 0, hunk.old_start) + 1;
    hunk.old_lines = count_lines(old, hunk.old_start, hunk.old_end);
    hunk.new_lines = count_lines(new, hunk.new_start, hunk.new_end);
    if (!hunk.old_lines && !hunk.new_lines)
        return true;
    size_t count = file->hunks.count;
    if (!RTK_PUSH(&file->hunks, hunk))
        return false;
    rtk_hunk *last = &file->hunks.items[count - (count > 0)];
    if (!count || last->old_end != hunk.old_start)
        return true;
    file->hunks.count = count;
    last->old_end = hunk.old_end, last->old_lines += hunk.old_lines;
    last->new_end = hunk.new_end, last->new_lines += hunk.new_lines;
    return true;
}

static bool apply(rtk_patched_file *file, const rtk_splice *edit, const rtk_splice *end) {
    const rtk_text *old = &file->script->text;
    const char *bytes = rtk_text_string(old);
    size_t copied = 0;
    while (edit < end) {
        rtk_hunk hunk = {.old_start = rtk_line_start(old, edit->start)};
        hunk.old_end = hunk.old_start + 1;
        hunk.new_start = file->text.count + hunk.old_start - copied;
        for (; edit < end && rtk_line_start(old, edit->start) < hunk.old_end; edit++) {
            rtk_text_add(&file->text, bytes + copied, edit->start - copied);
            rtk_text_put(&file->text, edit->text);
            copied = edit->end;
            hunk.old_end = rtk_line_end(old, copied);
        }
        rtk_text_add(&file->text, bytes + copied, hunk.old_end - copied);
        copied = hunk.old_end;
        hunk.new_end = file->text.count;
        if (file->text.failed || !add_hunk(file, hunk))
            return false;
    }
    rtk_text_add(&file->text, bytes + copied, old->count - copied);
    return !file->text.failed;
}

bool rtk_patch_finish(rtk_patch *patch) {
    RTK_SORT(&patch->edits, by_place);
    const rtk_splice *edits = patch->edits.items;
    for (size_t first = 0, end = 0; !patch->failed && first < patch->edits.count; first = end) {
        while (end < patch->edits.count && edits[end].script == edits[first].script)
            end++;
        patch->failed =
            !RTK_PUSH(&patch->files, (rtk_patched_file){.script = edits[first].script}) ||
            !apply(&patch->files.items[patch->files.count - 1], edits + first, edits + end);
    }
    return !patch->failed;
}

void rtk_patch_free(rtk_patch *patch) {
    for (size_t i = 0; i < patch->files.count; i++) {
        rtk_text_free(&patch->files.items[i].text);
        free(patch->files.items[i].hunks.items);
    }
    free(patch->files.items);
    free(patch->edits.items);
    *patch = (rtk_patch){0};
}

bool rtk_patches_match(const rtk_patch *a, const rtk_patch *b) {
    bool same = a->files.count == b->files.count;
    for (size_t i = 0; same && i < a->files.count; i++)
        same = strcmp(rtk_text_string(&a->files.items[i].text),
                      rtk_text_string(&b->files.items[i].text)) == 0;
    return same;
}

int rtk_patch_old_line(const rtk_patch *patch, const rtk_script *script, int line) {
    const rtk_text *new = NULL;
    for (size_t i = 0; i < patch->files.count; i++)
        new = patch->files.items[i].script == script ? &patch->files.items[i].text : new;
    if (!new)
        return line;
    size_t at = 0;
    for (int passed = 1; passed < line; passed++)
        at = rtk_line_end(new, at);
    at += strspn(rtk_text_string(new) + at, " \t");
    /* Undoing each edit before that place, in order, makes it a place in the old text. */
    for (size_t i = 0; i < patch->edits.count; i++) {
        const rtk_splice *edit = &patch->edits.items[i];
        size_t length = strlen(edit->text);
        if (edit->script != script || at < edit->start)
            continue;
        if (at < edit->start + length)
            return count_lines(&script->text, 0, RTK_MIN(edit->start + 1, script->text.count));
        at = at - length + (edit->end - edit->start);
    }
    return count_lines(&script->text, 0, RTK_MIN(at + 1, script->text.count));
}
