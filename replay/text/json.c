#include "replay/text/json.h"

#include <inttypes.h>

static void write_string(rtk_text *out, const char *bytes, size_t length) {
    rtk_text_put(out, "\"");
    for (size_t i = 0, size; i < length; i += RTK_MAX(size, 1)) {
        unsigned char first = (unsigned char)bytes[i];
        size = rtk_utf8_length(bytes + i, length - i);
        if (first == '"' || first == '\\')
            rtk_text_printf(out, "\\%c", first);
        else if (size == 0 || first < ' ' || first == '<' || first == 0x7F)
            rtk_text_printf(out, "\\u%04x", first);
        else
            rtk_text_add(out, bytes + i, size);
    }
    rtk_text_put(out, "\"");
}

static rtk_text *begin_member(rtk_json *json, const char *key) {
    rtk_text *out = &json->text;
    if (out->count && !strchr("[{\n", out->items[out->count - 1]))
        rtk_text_put(out, ",");
    if (key) {
        write_string(out, key, strlen(key));
        rtk_text_put(out, ":");
    }
    return out;
}

void rtk_json_open(rtk_json *json, const char *key, char bracket) {
    rtk_text_add(begin_member(json, key), &bracket, 1);
}

void rtk_json_close(rtk_json *json, char bracket) {
    rtk_text_add(&json->text, &bracket, 1);
}

void rtk_json_array(rtk_json *json, const char *key, const rtk_json *items) {
    rtk_json_open(json, key, '[');
    rtk_text_put(&json->text, rtk_text_string(&items->text));
    json->text.failed |= items->text.failed;
    rtk_json_close(json, ']');
}

void rtk_json_string(rtk_json *json, const char *key, const char *string) {
    if (string)
        write_string(begin_member(json, key), string, strlen(string));
    else
        rtk_text_put(begin_member(json, key), "null");
}

void rtk_json_number(rtk_json *json, const char *key, double number) {
    if (isfinite(number))
        rtk_text_put(begin_member(json, key), rtk_number_text(number).text);
    else
        rtk_json_string(json, key, isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
}

void rtk_json_integer(rtk_json *json, const char *key, int64_t integer) {
    rtk_text_printf(begin_member(json, key), "%" PRId64, integer);
}

void rtk_json_boolean(rtk_json *json, const char *key, bool boolean) {
    rtk_text_put(begin_member(json, key), boolean ? "true" : "false");
}

void rtk_json_hash(rtk_json *json, const char *key, uint64_t hash) {
    rtk_text_printf(begin_member(json, key), "\"%016" PRIx64 "\"", hash);
}

void rtk_json_value(rtk_json *json, const char *key, rtk_value value) {
    if (value.kind == RTK_ABSENT) {
        rtk_json_string(json, key, NULL);
    } else if (value.kind == RTK_BOOLEAN) {
        rtk_json_boolean(json, key, value.bits);
    } else if (value.kind == RTK_NUMBER) {
        rtk_json_number(json, key, value.number);
    } else if (value.kind == RTK_INTEGER) {
        rtk_json_integer(json, key, (int64_t)value.bits);
    } else if (value.kind == RTK_TEXT) {
        write_string(begin_member(json, key), value.text, value.length);
    } else {
        rtk_text written = {0};
        rtk_value_write(&written, value);
        rtk_json_string(json, key, rtk_text_string(&written));
        json->text.failed |= written.failed;
        rtk_text_free(&written);
    }
}
