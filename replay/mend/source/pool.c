#include "replay/mend/source/pool.h"

#include <string.h>

const char *rtk_pool_take(rtk_pool *pool, rtk_text *text) {
    char *string = text->failed ? NULL : rtk_copy(rtk_text_string(text));
    rtk_text_free(text);
    bool is_kept = rtk_strings_take(&pool->strings, string);
    pool->failed |= !is_kept;
    return is_kept ? string : "";
}

const char *rtk_pool_format(rtk_pool *pool, const char *format, ...) {
    rtk_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    rtk_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return rtk_pool_take(pool, &text);
}

const char *rtk_pool_slice(rtk_pool *pool, const rtk_script *script, size_t start, size_t end) {
    return rtk_pool_format(pool, "%.*s", end > start ? (int)(end - start) : 0,
                           rtk_text_string(&script->text) + start);
}

const char *rtk_pool_source(rtk_pool *pool, const rtk_node *node) {
    return rtk_pool_slice(pool, node->script, node->from->start, node->to->end);
}

static const char *const *slot_at(const char *form, const char *const *slots) {
    while (*slots &&
           !(*form == '{' && rtk_starts_with(form + 1, *slots) && form[1 + strlen(*slots)] == '}'))
        slots += 2;
    return *slots ? slots : NULL;
}

const char *rtk_pool_fill(rtk_pool *pool, const char *form, const char *const *slots) {
    rtk_text out = {0};
    for (const char *line = form; *form;) {
        const char *const *slot = slot_at(form, slots);
        for (const char *byte = slot ? slot[1] : ""; *byte; byte++) {
            rtk_text_add(&out, byte, 1);
            rtk_text_add(&out, line, *byte == '\n' ? strspn(line, "\t") : 0);
        }
        rtk_text_add(&out, form, !slot);
        line = *form == '\n' ? form + 1 : line;
        form += slot ? strlen(*slot) + 2 : 1;
    }
    return rtk_pool_take(pool, &out);
}
