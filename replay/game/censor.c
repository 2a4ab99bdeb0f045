#include "replay/game/censor.h"

#include "replay/game/secrets.h"
#include "sim/base/hash.h"

/* The built-in adapters cut a text at the first of these, perhaps in the middle of a secret. */
enum { CUT_LENGTH = 1000, UNRECOGNISABLE_START = 3, KEPT_BESIDE_MASK = 500 };

static bool was_cut(rtk_words text) {
    size_t characters = 0;
    for (size_t i = 0; text.length >= CUT_LENGTH && i < text.length; i++)
        characters += (text.at[i] & 0xC0) != 0x80;
    return text.length == CUT_LENGTH || characters == CUT_LENGTH;
}

/* What is left of a text that was cut must not depend on the length of a secret in it. */
rtk_words rtk_censor_text(rtk_censor *censor, rtk_words text) {
    bool cut = censor->masks && was_cut(text);
    rtk_words shown =
        rtk_mask_words(censor->masks, text, cut ? RTK_TEXT_CUT : RTK_TEXT_WHOLE, &censor->text);
    if (cut && shown.at == text.at) {
        shown.length -= UNRECOGNISABLE_START;
    } else if (cut) {
        rtk_words rest = shown, name;
        size_t end = rtk_next_masked_name(&rest, &name) ? shown.length - rest.length : 0;
        shown.length = RTK_MIN(shown.length, RTK_MAX(end, KEPT_BESIDE_MASK));
    }
    return shown;
}

rtk_words rtk_censor_quoted(rtk_censor *censor, rtk_words quoted) {
    rtk_words content = {quoted.at + 1, quoted.length - 2};
    return rtk_mask_words(censor->masks, content,
                          content.length >= CUT_LENGTH ? RTK_TEXT_CUT : RTK_TEXT_WHOLE,
                          &censor->text);
}

rtk_words rtk_censor_line(rtk_censor *censor, rtk_words verb, rtk_words rest) {
    bool is_crash = rtk_words_are(verb, "crash"), is_where = rtk_words_are(verb, "where");
    if (rtk_words_are(verb, "set") || rtk_words_are(verb, "numbers") ||
        rtk_words_are(verb, "unset") || rtk_words_are(verb, "note") ||
        !(is_crash || is_where || memchr(rest.at, '"', rest.length)))
        return rest;
    rtk_text *line = &censor->line;
    rtk_text_truncate(line, 0);
    for (int place = 0; rest.length; place++) {
        rtk_words column = rtk_words_split(&rest, '\t');
        bool is_quoted =
            column.length >= 2 && column.at[0] == '"' && column.at[column.length - 1] == '"';
        rtk_words shown = column;
        if (is_quoted)
            shown = rtk_censor_quoted(censor, column);
        else if (is_crash && place > 0)
            shown = rtk_censor_message(censor, column);
        else if (is_where && place == 0)
            shown = rtk_censor_path(censor, column);
        censor->drew_secret |=
            is_quoted && shown.at != column.at + 1 && rtk_words_are(verb, "drew");
        rtk_text_put(line, place ? "\t" : "");
        rtk_text_add(line, "\"", is_quoted);
        rtk_text_add(line, shown.at, shown.length);
        rtk_text_add(line, "\"", is_quoted);
    }
    return (rtk_words){rtk_text_string(line), line->count};
}

bool rtk_censor_remember_path(rtk_censor *censor, rtk_words shown, rtk_words real) {
    uint64_t id = rtk_hash_bytes(shown.at, shown.length);
    return shown.at == real.at || rtk_map_get(&censor->by_shown_path, id) != RTK_NOT_FOUND ||
           (rtk_strings_take(&censor->real_paths, rtk_words_copy(real)) &&
            rtk_map_put(&censor->by_shown_path, id, censor->real_paths.count - 1));
}

rtk_words rtk_censor_real_path(const rtk_censor *censor, rtk_words shown) {
    size_t index = rtk_map_get(&censor->by_shown_path, rtk_hash_bytes(shown.at, shown.length));
    if (index == RTK_NOT_FOUND)
        return shown;
    return (rtk_words){censor->real_paths.items[index], strlen(censor->real_paths.items[index])};
}

rtk_words rtk_censor_path(rtk_censor *censor, rtk_words path) {
    return rtk_mask_words(censor->masks, path, RTK_PATH, &censor->path);
}

rtk_words rtk_censor_message(rtk_censor *censor, rtk_words message) {
    return rtk_mask_words(censor->masks, message, RTK_MESSAGE, &censor->text);
}

bool rtk_censor_failed(const rtk_censor *censor) {
    return censor->path.failed || censor->text.failed || censor->line.failed;
}

void rtk_censor_free(rtk_censor *censor) {
    rtk_strings_free(&censor->real_paths);
    rtk_map_free(&censor->by_shown_path);
    rtk_text_free(&censor->path);
    rtk_text_free(&censor->text);
    rtk_text_free(&censor->line);
}
