#include "replay/report/changes_text.h"

#include "replay/text/style.h"

enum { CHANGES_SHOWN = 6, VALUE_WIDTH = 60 };

static void write_side(rtk_text *out, const char *name, rtk_value value) {
    rtk_text written = {0};
    rtk_value_write(&written, value);
    if (written.count > VALUE_WIDTH) {
        size_t end = VALUE_WIDTH;
        while (((unsigned char)written.items[end] & 0xC0) == 0x80)
            end--;
        rtk_text_truncate(&written, end);
        rtk_text_put(&written, "...");
    }
    rtk_write_plain(out, rtk_text_string(&written));
    rtk_text_put(out, " (");
    rtk_write_plain(out, name);
    rtk_text_put(out, ")");
    out->failed |= written.failed;
    rtk_text_free(&written);
}

void rtk_write_changes(rtk_text *out, const rtk_changes *changes, const char *reference_name,
                       const char *other_name) {
    size_t shown = RTK_MIN(changes->count, CHANGES_SHOWN), width = 0;
    for (size_t i = 0; i < shown; i++)
        width = RTK_MAX(width, strlen(changes->items[i].path));
    for (size_t i = 0; i < shown; i++) {
        const rtk_change *change = &changes->items[i];
        rtk_text_put(out, "    ");
        rtk_write_plain(out, change->path);
        rtk_text_printf(out, "%*s  ", (int)(width - strlen(change->path)), "");
        write_side(out, reference_name, change->reference);
        rtk_text_put(out, ", ");
        write_side(out, other_name, change->value);
        rtk_text_put(out, "\n");
    }
    if (changes->count > shown)
        rtk_text_printf(out, "    and %s\n",
                        rtk_count_text((int64_t)(changes->count - shown), "more field").text);
}
