/* Turning UTF-16 into UTF-8, a piece at a time. Only a BOM says what a file's encoding is. */
#include "replay/os/os.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

struct rtk_utf16 {
    iconv_t converter;
    const char *path;
};

bool rtk_has_utf16_bom(const char *bytes, size_t length) {
    return length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
}

size_t rtk_utf8_bom_length(const char *bytes, size_t length) {
    return length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

rtk_utf16 *rtk_utf16_open(const char *path, rtk_error *err) {
    rtk_utf16 *decoder = malloc(sizeof *decoder);
    if (decoder) {
        *decoder = (rtk_utf16){iconv_open("UTF-8", "UTF-16"), path};
        if ((intptr_t)decoder->converter != -1)
            return decoder;
    }
    rtk_error_set_at(err, path, 0, "cannot decode UTF-16: %s", strerror(errno));
    free(decoder);
    return NULL;
}

bool rtk_utf16_decode(rtk_utf16 *decoder, rtk_text *raw, rtk_text *text, rtk_error *err) {
    char *next = raw->items;
    size_t left = raw->count;
    for (int stop = E2BIG; left && stop == E2BIG;) {
        char block[16384], *end = block;
        size_t room = sizeof block;
        stop = iconv(decoder->converter, &next, &left, &end, &room) == (size_t)-1 ? errno : 0;
        if (stop == EILSEQ)
            return rtk_fail_at(err, decoder->path, 0, "broken UTF-16; save it again as UTF-8");
        rtk_text_add(text, block, (size_t)(end - block));
    }
    if (left)
        memmove(raw->items, next, left);
    rtk_text_truncate(raw, left);
    return !text->failed || rtk_fail_memory(err);
}

void rtk_utf16_close(rtk_utf16 *decoder) {
    if (decoder)
        iconv_close(decoder->converter);
    free(decoder);
}

bool rtk_read_text_file(const char *path, size_t limit, rtk_text *content, rtk_error *err) {
    if (!rtk_read_file(path, limit, content, err))
        return false;
    size_t bom = rtk_utf8_bom_length(content->items, content->count);
    if (bom) {
        memmove(content->items, content->items + bom, content->count - bom);
        rtk_text_truncate(content, content->count - bom);
    }
    if (!rtk_has_utf16_bom(content->items, content->count))
        return true;

    rtk_text raw = *content;
    *content = (rtk_text){0};
    rtk_utf16 *decoder = rtk_utf16_open(path, err);
    bool ok = decoder && rtk_utf16_decode(decoder, &raw, content, err) &&
              (!raw.count || rtk_fail_at(err, path, 0, "ends in the middle of a UTF-16 character"));
    rtk_utf16_close(decoder);
    rtk_text_free(&raw);
    return ok;
}
