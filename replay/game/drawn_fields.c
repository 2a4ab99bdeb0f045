#include "replay/game/drawn_fields.h"

#include "replay/game/secrets.h"
#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS_IN_A_PIXEL = 16, LONGEST_LABEL = 40 };

static bool has_digit(rtk_words words) {
    for (size_t i = 0; i < words.length; i++) {
        if (isdigit((unsigned char)words.at[i]))
            return true;
    }
    return false;
}

/* The next word or number, or the next other character, which may be an escape. */
static rtk_words next_piece(rtk_words text) {
    size_t length = 0;
    if (text.at[0] == '\\')
        length = text.length > 1 && text.at[1] == 'u' ? 6 : 2;
    else if (isalnum((unsigned char)text.at[0]))
        while (length < text.length && isalnum((unsigned char)text.at[length]))
            length++;
    else
        length = RTK_MAX(rtk_utf8_length(text.at, text.length), 1);
    return (rtk_words){text.at, RTK_MIN(length, text.length)};
}

/* A label stays one field as its numbers change. Masks are kept, to show what it holds. */
static void write_label(rtk_text *path, rtk_words text) {
    rtk_words rest = text, name;
    if (rtk_next_masked_name(&rest, &name))
        text.length = (size_t)(name.at - text.at) - strlen("${");
    rest = text;
    for (size_t start = path->count; rest.length && path->count - start < LONGEST_LABEL;) {
        rtk_words piece = next_piece(rest);
        if (piece.at[0] != '\\' && has_digit(piece))
            rtk_text_put(path, "#");
        else
            rtk_text_add(path, piece.at, RTK_MIN(piece.length, LONGEST_LABEL));
        rest = (rtk_words){rest.at + piece.length, rest.length - piece.length};
    }
}

/* Returns whether the text has a mask. */
static bool write_path(rtk_text *path, rtk_words what, rtk_words quoted) {
    rtk_text_truncate(path, 0);
    if (quoted.length < 2) {
        rtk_words kind = has_digit(what) ? (rtk_words){"image", strlen("image")} : what;
        rtk_text_printf(path, RTK_DRAWN ".%.*s", (int)RTK_MIN(kind.length, LONGEST_LABEL), kind.at);
        return false;
    }
    rtk_words text = {quoted.at + 1, quoted.length - 2}, name;
    rtk_text_put(path, RTK_DRAWN_TEXT "[\"");
    write_label(path, text);
    bool masked = false;
    for (; rtk_next_masked_name(&text, &name); masked = true)
        rtk_text_printf(path, "${%.*s}", (int)name.length, name.at);
    rtk_text_put(path, "\"]");
    return masked;
}

static bool add_to_field(rtk_drawn_fields *drawn, rtk_drawn_field call) {
    const char *path = rtk_text_string(&drawn->path);
    uint64_t key = rtk_hash_string(path);
    size_t index = rtk_map_get(&drawn->by_path, key);
    if (index == RTK_NOT_FOUND) {
        index = drawn->fields.count;
        char *copy = drawn->path.failed ? NULL : rtk_copy(path);
        if (!copy || !RTK_RESERVE(&drawn->fields, index + 1) ||
            !rtk_map_put(&drawn->by_path, key, index)) {
            free(copy);
            return false;
        }
        drawn->fields.items[drawn->fields.count++] = (rtk_drawn_field){.path = copy};
    }
    rtk_drawn_field *field = &drawn->fields.items[index];
    field->sum += call.sum;
    field->calls++;
    field->x += call.x;
    field->y += call.y;
    return true;
}

static void add_numbers(rtk_drawn_field *call, rtk_words numbers) {
    for (int place = 0; numbers.length; place++) {
        rtk_value value = {0};
        rtk_words_number(rtk_words_split(&numbers, ' '), &value);
        double steps = value.kind == RTK_NUMBER ? round(value.number * STEPS_IN_A_PIXEL) : 0;
        call->sum = rtk_hash_pair(call->sum, rtk_number_value(steps).bits);
        if (place < 2 && fabs(steps) < INT32_MAX)
            *(place ? &call->y : &call->x) = steps;
    }
}

bool rtk_drawn_fields_add(rtk_drawn_fields *drawn, rtk_words call, const rtk_strings *unsteady,
                          bool by_line_too) {
    rtk_words site = rtk_words_split(&call, '\t'), what = rtk_words_split(&call, '\t');
    rtk_words text = rtk_words_split(&call, '\t');
    if (!what.length)
        return true;
    bool masked = write_path(&drawn->path, what, text);
    for (size_t i = 0; unsteady && i < unsteady->count; i++) {
        if (rtk_pattern_matches(unsteady->items[i], rtk_text_string(&drawn->path)))
            return true;
    }
    rtk_drawn_field one = {.sum = rtk_hash_pair(rtk_hash_bytes(what.at, what.length),
                                                rtk_hash_bytes(text.at, text.length))};
    if (!masked) /* Where a secret is drawn may follow from its length. */
        add_numbers(&one, rtk_words_split(&call, '\t'));
    if (!add_to_field(drawn, one))
        return false;
    if (!by_line_too)
        return true;
    rtk_text_truncate(&drawn->path, 0);
    rtk_text_printf(&drawn->path, RTK_DRAWN_BY "%.*s", (int)site.length, site.at);
    return add_to_field(drawn, one);
}

rtk_drawn_value rtk_drawn_field_value(const rtk_drawn_field *field) {
    rtk_drawn_value value;
    double steps = (double)field->calls * STEPS_IN_A_PIXEL;
    snprintf(value.text, sizeof value.text, "%" PRId64 " at %lld,%lld #%016" PRIx64, field->calls,
             llround(field->x / steps), llround(field->y / steps), field->sum);
    return value;
}

void rtk_drawn_fields_end_frame(rtk_drawn_fields *drawn) {
    size_t kept = 0;
    for (size_t i = 0; i < drawn->fields.count; i++) {
        rtk_drawn_field field = drawn->fields.items[i];
        if (field.calls) {
            if (kept != i)
                rtk_map_put(&drawn->by_path, rtk_hash_string(field.path), kept);
            drawn->fields.items[kept++] = (rtk_drawn_field){.path = field.path};
        } else {
            rtk_map_remove(&drawn->by_path, rtk_hash_string(field.path));
            free(field.path);
        }
    }
    drawn->fields.count = kept;
}

void rtk_drawn_fields_free(rtk_drawn_fields *drawn) {
    for (size_t i = 0; i < drawn->fields.count; i++)
        free(drawn->fields.items[i].path);
    free(drawn->fields.items);
    rtk_map_free(&drawn->by_path);
    rtk_text_free(&drawn->path);
}
