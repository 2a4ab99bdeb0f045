#include "sim/value.h"

#include "sim/base/hash.h"

#include <ctype.h>
#include <inttypes.h>

rtk_value rtk_text_value(const char *bytes, size_t length) {
    return (rtk_value){.kind = RTK_TEXT,
                       .length = (uint32_t)length,
                       .bits = rtk_hash_bytes(bytes, length),
                       .text = bytes};
}

rtk_value rtk_string_value(const char *string) {
    return rtk_text_value(string, strlen(string));
}

rtk_value rtk_random_value(const rtk_random *random) {
    return (rtk_value){.kind = RTK_RANDOM,
                       .bits = rtk_hash_bytes(random->words, sizeof random->words)};
}

void rtk_value_write(rtk_text *out, rtk_value value) {
    switch (value.kind) {
    case RTK_ABSENT:
        rtk_text_put(out, "nil");
        break;
    case RTK_BOOLEAN:
        rtk_text_put(out, value.bits ? "true" : "false");
        break;
    case RTK_NUMBER:
        rtk_text_put(out, rtk_number_text(value.number).text);
        break;
    case RTK_INTEGER:
        rtk_text_printf(out, "%" PRId64, (int64_t)value.bits);
        break;
    case RTK_TEXT:
        rtk_text_quote(out, value.text, value.length);
        break;
    case RTK_TABLE:
        rtk_text_put(out, "{}");
        break;
    case RTK_ENTITY:
        if (value.text)
            rtk_text_add(out, value.text, value.length);
        else
            rtk_text_printf(out, "despawned#%" PRIu32, (uint32_t)value.bits);
        break;
    case RTK_RANDOM:
        rtk_text_printf(out, "random:%016" PRIx64, value.bits);
        break;
    case RTK_LINK:
        rtk_text_put(out, "same as ");
        rtk_text_add(out, value.text, value.length);
        break;
    case RTK_NTH_KEY:
    case RTK_NTH_VALUE:
        rtk_text_printf(out, "%s %" PRIu64, value.kind == RTK_NTH_KEY ? "key" : "value",
                        value.bits);
        break;
    }
}

static bool is_identifier(rtk_value key) {
    for (uint32_t i = 0; i < key.length; i++) {
        unsigned char letter = (unsigned char)key.text[i];
        if (!(letter == '_' || isalpha(letter) || (i > 0 && isdigit(letter))))
            return false;
    }
    return key.length > 0;
}

/* Indexes are most of the keys in large state, and printf would be most of the time. */
static void write_index(rtk_text *path, uint32_t index) {
    char digits[12], *end = digits + sizeof digits, *at = end;
    do
        *--at = (char)('0' + index % 10);
    while (index /= 10);
    rtk_text_add(path, at, (size_t)(end - at));
}

void rtk_path_extend(rtk_text *path, rtk_value key) {
    if (key.kind == RTK_TEXT && (path->count == 0 || is_identifier(key))) {
        rtk_text_add(path, ".", path->count > 0);
        rtk_text_add(path, key.text, key.length);
        return;
    }
    rtk_text_add(path, "[", 1);
    if (key.kind == RTK_NUMBER && key.number >= 0 && key.number < 1e9 &&
        key.number == (uint32_t)key.number)
        write_index(path, (uint32_t)key.number);
    else
        rtk_value_write(path, key);
    rtk_text_add(path, "]", 1);
}

int rtk_path_order(const char *a, const char *b) {
    while (*a && *b) {
        size_t a_digits = 0, b_digits = 0;
        while (isdigit((unsigned char)a[a_digits]))
            a_digits++;
        while (isdigit((unsigned char)b[b_digits]))
            b_digits++;
        if (a_digits && b_digits && a_digits != b_digits)
            return RTK_ORDER(a_digits, b_digits);
        size_t span = a_digits && b_digits ? a_digits : 1;
        int order = memcmp(a, b, span);
        if (order)
            return order;
        a += span, b += span;
    }
    return RTK_ORDER((unsigned char)*a, (unsigned char)*b);
}
