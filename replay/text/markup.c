#include "replay/text/markup.h"

#include <string.h>

/* XML has no way to hold control characters, U+FFFE or U+FFFF, so those are spelt out. */
void rtk_write_markup(rtk_text *out, const char *text, bool attribute) {
    static const char marks[] = "<>&\"\n";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#10;"};
    for (size_t left = strlen(text), size; left; text += size, left -= size) {
        unsigned char first = (unsigned char)*text;
        const char *mark = strchr(marks, first);
        size = rtk_utf8_length(text, left);
        if (mark && (attribute || first != '\n')) {
            rtk_text_put(out, entities[mark - marks]);
        } else if (size == 0 || (first < ' ' && first != '\n' && first != '\t') ||
                   rtk_starts_with(text, "\xEF\xBF\xBE") || rtk_starts_with(text, "\xEF\xBF\xBF")) {
            rtk_text_printf(out, "\\x%02X", first);
            size = 1;
        } else {
            rtk_text_add(out, text, size);
        }
    }
}

void rtk_write_base64(rtk_text *out, const rtk_text *bytes) {
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->count; at += 3) {
        size_t taken = RTK_MIN(bytes->count - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < taken ? (unsigned char)bytes->items[at + i] : 0);
        char quad[4];
        for (size_t i = 0; i < 4; i++)
            quad[i] = i <= taken ? letters[bits >> (18 - 6 * i) & 63] : '=';
        rtk_text_add(out, quad, sizeof quad);
    }
}
