#include "replay/game/masks.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_letter(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool is_base64(char byte) {
    return is_letter(byte) || byte == '+' || byte == '/' || byte == '-';
}

/* A hash of the next four bytes, in 16 bits. It is the same in either letter case. */
static uint32_t opening_of(const char *at) {
    uint32_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    return (bytes | 0x20202020U) * 0x9E3779B1U >> 16;
}

static bool is_escape(char byte) {
    return byte == '\\' || byte == '%' || byte == '+';
}

bool rtk_masks_add(rtk_masks *masks, rtk_words text, size_t least, rtk_mask_scope scope,
                   const char *shown) {
    rtk_mask mask = {rtk_words_copy(text), rtk_copy(shown), text.length, least, scope};
    if (!mask.text || !mask.shown || !RTK_PUSH(&masks->texts, mask)) {
        free(mask.text);
        free(mask.shown);
        return false;
    }
    uint32_t opening = opening_of(text.at);
    masks->openings[opening / 8] |= (unsigned char)(1U << opening % 8);
    return true;
}

bool rtk_masks_add_number(rtk_masks *masks, double number) {
    const char *shown = masks->texts.items[masks->texts.count - 1].shown;
    return RTK_PUSH(&masks->numbers, (rtk_number_mask){number, shown});
}

void rtk_masks_free(rtk_masks *masks) {
    for (size_t i = 0; i < masks->texts.count; i++) {
        free(masks->texts.items[i].text);
        free(masks->texts.items[i].shown);
    }
    free(masks->texts.items);
    free(masks->numbers.items);
    *masks = (rtk_masks){0};
}

const char *rtk_mask_number(const rtk_masks *masks, double number) {
    for (size_t i = 0; masks && i < masks->numbers.count; i++) {
        if (masks->numbers.items[i].number == number)
            return masks->numbers.items[i].shown;
    }
    return NULL;
}

static bool spells_code(rtk_words words, const char *lead, int digits, unsigned code) {
    size_t start = strlen(lead), end = start + (size_t)digits;
    if (words.length < end || memcmp(words.at, lead, start) != 0)
        return false;
    unsigned spelt = 0;
    while (start < end && isxdigit((unsigned char)words.at[start]))
        spelt = spelt << 4 | rtk_hex_digit(words.at[start++]);
    return start == end && spelt == code;
}

/* How many bytes of `words` spell the start of `wanted` as JSON, Python or a URL would; or 0.
 * `covered` is how many bytes of `wanted` that is. */
static size_t match_escape(rtk_words words, rtk_words wanted, size_t *covered) {
    static const char letters[] = "ntr\"\\/'", meanings[] = "\n\t\r\"\\/'";
    unsigned code = (unsigned char)wanted.at[0];
    const char *meaning = strchr(meanings, wanted.at[0]);
    if (meaning && words.length > 1 && words.at[0] == '\\' &&
        words.at[1] == letters[meaning - meanings])
        return 2;
    if (spells_code(words, "%", 2, code))
        return 3;
    if (spells_code(words, "\\x", 2, code))
        return 4;
    size_t size = rtk_utf8_length(wanted.at, wanted.length);
    code &= size > 1 ? 0x7FU >> size : 0xFFU;
    for (size_t i = 1; i < size; i++)
        code = code << 6 | ((unsigned char)wanted.at[i] & 0x3FU);
    if (!spells_code(words, "\\u", 4, code))
        return 0;
    *covered = RTK_MAX(size, 1);
    return 6;
}

/* How many bytes of `words` the mask takes; or 0. */
static size_t match(const rtk_mask *mask, rtk_words words, bool cut) {
    size_t taken = 0, found = 0;
    while (taken < words.length && found < mask->length) {
        char byte = words.at[taken], wanted = mask->text[found];
        size_t size = 0, covered = 1;
        if (byte == '\\' || byte == '%')
            size = match_escape((rtk_words){words.at + taken, words.length - taken},
                                (rtk_words){mask->text + found, mask->length - found}, &covered);
        bool any_case = mask->scope == RTK_ANYWHERE;
        if (!size)
            size = byte == wanted || (byte == '+' && wanted == ' ') ||
                   (any_case && tolower((unsigned char)byte) == tolower((unsigned char)wanted));
        if (!size)
            break;
        taken += size;
        found += covered;
    }
    bool was_cut = cut && taken == words.length && found >= RTK_SHORTEST_MASKED;
    return found >= mask->least || was_cut ? taken : 0;
}

static bool stands_alone(rtk_words words, size_t start, size_t end) {
    bool follows_escape = start > 1 && words.at[start - 2] == '\\';
    return (!start || !is_letter(words.at[start - 1]) || follows_escape) &&
           (end == words.length || !is_letter(words.at[end]));
}

static const rtk_mask *find_longest(const rtk_masks *masks, rtk_words words, size_t start,
                                    rtk_masked what, size_t *end) {
    const rtk_mask *longest = NULL;
    rtk_words rest = {words.at + start, words.length - start};
    *end = start;
    for (size_t i = 0; i < masks->texts.count; i++) {
        const rtk_mask *mask = &masks->texts.items[i];
        if (((mask->text[0] | 32) != (rest.at[0] | 32) && !is_escape(rest.at[0])) ||
            (mask->scope == RTK_AS_A_WORD_IN_TEXT && what == RTK_PATH) ||
            (mask->scope == RTK_AS_A_WORD_IN_FIELDS && what == RTK_MESSAGE))
            continue;
        bool is_word = mask->scope != RTK_ANYWHERE && mask->scope != RTK_WITH_ITS_BASE64;
        bool cut = what == RTK_TEXT_CUT || what == RTK_MESSAGE;
        size_t reached = start + match(mask, rest, cut && !is_word);
        if (reached > *end && (!is_word || stands_alone(words, start, reached))) {
            longest = mask;
            *end = reached;
        }
    }
    return longest;
}

/* Extends a match over later ones that start inside it, so that no part of a repeated secret is
 * left to show. */
static size_t end_of_overlaps(const rtk_mask *mask, rtk_words words, size_t start, size_t end) {
    for (size_t at = start + 1; mask->least < mask->length && at < end; at++) {
        size_t taken = match(mask, (rtk_words){words.at + at, words.length - at}, false);
        end = RTK_MAX(end, at + taken);
    }
    return end;
}

static bool may_open(const rtk_masks *masks, const char *at) {
    uint32_t opening = opening_of(at);
    return masks->openings[opening / 8] >> opening % 8 & 1;
}

static size_t next_escape(rtk_words words, size_t from) {
    while (from < words.length && !is_escape(words.at[from]))
        from++;
    return from;
}

/* Adapters write a key as .name if it looks like one. A masked key must not show whether it did. */
static bool is_bare_key(rtk_words path, size_t start, size_t end) {
    return start && path.at[start - 1] == '.' &&
           (end == path.length || path.at[end] == '.' || path.at[end] == '[');
}

rtk_words rtk_mask_words(const rtk_masks *masks, rtk_words words, rtk_masked what, rtk_text *room) {
    size_t copied = 0, escape = next_escape(words, 0);
    for (size_t at = 0, end; masks && at + RTK_SHORTEST_MASKED <= words.length; at++) {
        if (escape < at)
            escape = next_escape(words, at);
        if (escape >= at + RTK_SHORTEST_MASKED && !may_open(masks, words.at + at))
            continue;
        const rtk_mask *mask = find_longest(masks, words, at, what, &end);
        if (!mask)
            continue;
        end = end_of_overlaps(mask, words, at, end);
        if (mask->scope == RTK_WITH_ITS_BASE64) {
            while (at > copied && is_base64(words.at[at - 1]))
                at--;
            while (end < words.length && (is_base64(words.at[end]) || words.at[end] == '='))
                end++;
        }
        bool is_key = what == RTK_PATH && is_bare_key(words, at, end) && at > copied;
        if (!copied)
            rtk_text_truncate(room, 0);
        rtk_text_add(room, words.at + copied, at - is_key - copied);
        rtk_text_printf(room, is_key ? "[\"%s\"]" : "%s", mask->shown);
        copied = end;
        at = end - 1;
    }
    if (!copied)
        return words;
    rtk_text_add(room, words.at + copied, words.length - copied);
    return (rtk_words){rtk_text_string(room), room->count};
}
