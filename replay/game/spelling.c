#include "replay/game/spelling.h"

#include <ctype.h>

/* Empty unless the path is that of an item, and the value a printable character. */
static rtk_words array_of_letter(rtk_words path, rtk_value value) {
    bool is_letter = value.kind == RTK_NUMBER && value.number >= ' ' && value.number <= '~' &&
                     value.number == (char)value.number;
    size_t end = is_letter && path.length && path.at[path.length - 1] == ']' ? path.length - 1 : 0;
    while (end && path.at[end] != '[')
        end--;
    return (rtk_words){path.at, end};
}

bool rtk_spelling_ends_at(const rtk_spelling *spelling, rtk_words path, rtk_value value) {
    return spelling->letters.count &&
           !rtk_words_are(array_of_letter(path, value), rtk_text_string(&spelling->array));
}

void rtk_spelling_add(rtk_spelling *spelling, rtk_words path, rtk_value value) {
    rtk_words array = array_of_letter(path, value);
    if (!array.length)
        return;
    if (!spelling->letters.count) {
        rtk_text_truncate(&spelling->array, 0);
        rtk_text_add(&spelling->array, array.at, array.length);
    }
    rtk_text_add(&spelling->letters, &(char){(char)value.number}, 1);
}

bool rtk_spelling_finish(rtk_spelling *spelling, const rtk_masks *masks) {
    rtk_words letters = {rtk_text_string(&spelling->letters), spelling->letters.count};
    rtk_words masked = rtk_mask_words(masks, letters, RTK_TEXT_WHOLE, &spelling->masked);
    const char *mask = masked.at == letters.at ? NULL : strstr(masked.at, "${");
    rtk_text_truncate(&spelling->letters, 0);
    if (!mask)
        return false;
    const char *array = rtk_text_string(&spelling->array);
    rtk_text_truncate(&spelling->path, 0);
    rtk_text_printf(&spelling->path, "%s[\"%.*s}\"]", array, (int)strcspn(mask, "}"), mask);
    spelling->path.failed |= !rtk_strings_take(&spelling->secret, rtk_copy(array));
    return true;
}

bool rtk_spelling_hides(const rtk_spelling *spelling, const char *path) {
    for (size_t i = 0; i < spelling->secret.count; i++) {
        if (!rtk_starts_with(path, spelling->secret.items[i]))
            continue;
        const char *rest = path + strlen(spelling->secret.items[i]);
        if (strcmp(rest, ".length") == 0 || (rest[0] == '[' && isdigit((unsigned char)rest[1])))
            return true;
    }
    return false;
}

bool rtk_spelling_failed(const rtk_spelling *spelling) {
    return spelling->array.failed || spelling->letters.failed || spelling->masked.failed ||
           spelling->path.failed;
}

void rtk_spelling_free(rtk_spelling *spelling) {
    rtk_text_free(&spelling->array);
    rtk_text_free(&spelling->letters);
    rtk_text_free(&spelling->masked);
    rtk_text_free(&spelling->path);
    rtk_strings_free(&spelling->secret);
}
