#include "adapters/runtimes/gdscript/script.h"

#include "adapters/runtimes/native/link/link.h"

gd_script script_open(const char *source, const char *file, int first_line) {
    gd_script script = {source, file, mask_of(source), .first_line = first_line};
    script.outline = outline_of(script.mask);
    for (const char *end = source; (end = strchr(end, '\n')); end++)
        PUSH(&script.newlines, (size_t)(end - source));
    return script;
}

int script_line(const gd_script *script, size_t at) {
    size_t low = 0, high = script->newlines.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (script->newlines.items[middle] < at)
            low = middle + 1;
        else
            high = middle;
    }
    return script->first_line + (int)low;
}

void script_edit(gd_script *script, span old, const char *format, ...) {
    rtk_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    rtk_text_vprintf(&text, format, arguments);
    va_end(arguments);
    PUSH(&script->edits, (gd_edit){old, MUST(text.items), script->edits.count});
}

static int by_place(const void *first, const void *second) {
    const gd_edit *a = first, *b = second;
    return a->old.start == b->old.start ? RTK_ORDER(a->order, b->order)
                                        : RTK_ORDER(a->old.start, b->old.start);
}

void script_close(gd_script *script, rtk_text *rewritten) {
    RTK_SORT(&script->edits, by_place);
    size_t done = 0;
    for (size_t i = 0; i < script->edits.count; i++) {
        const gd_edit *edit = &script->edits.items[i];
        if (edit->old.start > done)
            rtk_text_add(rewritten, script->source + done, edit->old.start - done);
        rtk_text_put(rewritten, edit->text);
        done = RTK_MAX(done, edit->old.end);
        free(edit->text);
    }
    rtk_text_put(rewritten, script->source + done);
    outline_free(&script->outline);
    free(script->mask);
    free(script->newlines.items);
    free(script->edits.items);
}
