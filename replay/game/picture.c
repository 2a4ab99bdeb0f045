/* Turns the calls that draw a frame into fields, and its pixels into an image. */
#include "replay/game/mirror.h"
#include "sim/base/hash.h"

#include <ctype.h>
#include <stdlib.h>

static size_t digits_at(rtk_words text, size_t from) {
    size_t end = from;
    while (end < text.length && isdigit((unsigned char)text.at[end]))
        end++;
    return end;
}

static void split_text(rtk_words text, rtk_value values[RTK_CALL_FIELDS]) {
    uint64_t rest = 0;
    int part = RTK_CALL_NUMBER;
    for (size_t at = 0; at < text.length;) {
        size_t end = part < RTK_CALL_FIELDS ? digits_at(text, at) : at;
        if (end == at) {
            rest = rtk_hash_pair(rest, (unsigned char)text.at[at++]);
            continue;
        }
        if (end < text.length && text.at[end] == '.' && digits_at(text, end + 1) > end + 1)
            end = digits_at(text, end + 1);
        rtk_words_number((rtk_words){text.at + at, end - at}, &values[part++]);
        at = end;
    }
    values[RTK_CALL_TEXT] = (rtk_value){.kind = RTK_TEXT, .bits = rest};
}

void rtk_read_call(const rtk_drew *call, rtk_value values[RTK_CALL_FIELDS]) {
    memset(values, 0, RTK_CALL_FIELDS * sizeof *values);
    values[RTK_CALL_WHAT] = rtk_text_value(call->what.at, call->what.length);
    if (call->text.length)
        split_text(call->text, values);
    rtk_words numbers = call->numbers;
    for (int part = RTK_CALL_LEFT; numbers.length && part < RTK_CALL_PEN; part++)
        rtk_words_number(rtk_words_split(&numbers, ' '), &values[part]);
    if (call->pen.length)
        rtk_words_number(call->pen, &values[RTK_CALL_PEN]);
}

void rtk_mirror_hear_call(rtk_mirror *s, rtk_words line) {
    if (!s->take)
        return;
    rtk_drew drew = rtk_drew_read(line);
    size_t site = rtk_catalog_site(s->catalog, drew.site);
    s->take->calls++;
    size_t earlier = rtk_map_get(&s->calls_at, site);
    earlier = earlier == RTK_NOT_FOUND ? 0 : earlier;
    s->failed |= !rtk_map_put(&s->calls_at, site, earlier + 1);
    s->take->drew |= !rtk_words_are(drew.name, "clear");
    size_t call = drew.what.length ? rtk_catalog_call(s->catalog, site, earlier) : RTK_NOT_FOUND;
    if (call == RTK_NOT_FOUND)
        return;

    rtk_value values[RTK_CALL_FIELDS];
    rtk_read_call(&drew, values);
    for (int part = 0; part < RTK_CALL_FIELDS; part++)
        rtk_mirror_set(s, call + part, values[part]);
    s->failed |= !RTK_PUSH(&s->calls, call);
}

static int take_size(rtk_words *line) {
    enum { LARGEST = 16384 };
    rtk_value size;
    bool is_number = rtk_words_number(rtk_words_split(line, ' '), &size) && size.kind == RTK_NUMBER;
    return is_number && size.number >= 1 && size.number <= LARGEST ? (int)size.number : 0;
}

void rtk_mirror_hear_pixels(rtk_mirror *s, rtk_words line) {
    rtk_image image = {0};
    int *const sizes[] = {&image.width, &image.height, &image.window_width, &image.window_height};
    bool valid = s->take != NULL;
    for (size_t i = 0; i < RTK_COUNT(sizes); i++)
        valid &= (*sizes[i] = take_size(&line)) > 0;
    size_t count = 3 * (size_t)image.width * (size_t)image.height;
    if (!valid || !count || line.length != 2 * count)
        return;
    image.rgb = malloc(count);
    for (size_t i = 0; image.rgb && i < count; i++)
        image.rgb[i] =
            (unsigned char)(rtk_hex_digit(line.at[2 * i]) << 4 | rtk_hex_digit(line.at[2 * i + 1]));
    if (!image.rgb || !RTK_PUSH(&s->take->images, image)) {
        free(image.rgb);
        s->failed = true;
    }
}

static int in_order(const void *a, const void *b) {
    return RTK_ORDER(*(const size_t *)a, *(const size_t *)b);
}

/* What the last picture had, and this one has not, is gone. */
void rtk_mirror_end_picture(rtk_mirror *s) {
    RTK_SORT(&s->calls, in_order);
    for (size_t old = 0, at = 0; old < s->old_calls.count; old++) {
        size_t call = s->old_calls.items[old];
        while (at < s->calls.count && s->calls.items[at] < call)
            at++;
        bool kept = at < s->calls.count && s->calls.items[at] == call;
        for (int part = 0; !kept && part < RTK_CALL_FIELDS; part++)
            rtk_mirror_set(s, call + part, (rtk_value){0});
    }
    rtk_indexes spare = s->old_calls;
    s->old_calls = s->calls;
    s->calls = (rtk_indexes){spare.items, 0, spare.capacity};
    rtk_map_free(&s->calls_at);
}
