#include "replay/game/drawn_fields.h"

#include "replay/game/protocol.h"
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

/* To the field at `drawn->path`. Returns its index, or RTK_NOT_FOUND if memory runs out. */
static size_t add_to_field(rtk_drawn_fields *drawn, rtk_drawn_field part) {
    const char *path = rtk_text_string(&drawn->path);
    uint64_t key = rtk_hash_string(path);
    size_t index = rtk_map_get(&drawn->by_path, key);
    if (index == RTK_NOT_FOUND) {
        index = drawn->fields.count;
        char *copy = drawn->path.failed ? NULL : rtk_copy(path);
        if (!copy || !RTK_RESERVE(&drawn->fields, index + 1) ||
            !rtk_map_put(&drawn->by_path, key, index)) {
            free(copy);
            return RTK_NOT_FOUND;
        }
        drawn->fields.items[drawn->fields.count++] = (rtk_drawn_field){.path = copy};
    }
    rtk_drawn_field *field = &drawn->fields.items[index];
    field->sum += part.sum;
    field->calls += part.calls;
    field->x += part.x;
    field->y += part.y;
    return index;
}

static size_t add_at(rtk_drawn_fields *drawn, const char *start, rtk_words rest,
                     rtk_drawn_field part) {
    rtk_text_truncate(&drawn->path, 0);
    rtk_text_put(&drawn->path, start);
    rtk_text_add(&drawn->path, rest.at, rest.length);
    return add_to_field(drawn, part);
}

static double steps_in(rtk_words number) {
    rtk_value value = {0};
    rtk_words_number(number, &value);
    return value.kind == RTK_NUMBER ? round(value.number * STEPS_IN_A_PIXEL) : 0;
}

/* Two coats of one colour give the same in either order, whatever their alphas. */
static rtk_layered_call add_numbers(rtk_drawn_field *field, const rtk_drew *call) {
    enum { RED = 5, ALPHA = 8 };
    rtk_layered_call layer = {0};
    uint64_t colour = 0, image = field->sum;
    rtk_words numbers = call->numbers;
    for (size_t place = 0; numbers.length; place++) {
        double steps = steps_in(rtk_words_split(&numbers, ' '));
        uint64_t bits = rtk_number_value(steps).bits;
        field->sum = rtk_hash_pair(field->sum, bits);
        if (place < RTK_COUNT(layer.box) && fabs(steps) < INT32_MAX)
            layer.box[place] = steps / STEPS_IN_A_PIXEL;
        else if (place >= RED && place < ALPHA)
            colour = rtk_hash_pair(colour, bits);
        else if (place > ALPHA)
            image = rtk_hash_pair(image, bits);
    }
    if (call->pen.length)
        field->sum = rtk_hash_pair(field->sum, rtk_number_value(steps_in(call->pen)).bits);
    field->x = layer.box[0] * STEPS_IN_A_PIXEL, field->y = layer.box[1] * STEPS_IN_A_PIXEL;
    layer.coat = rtk_coat_of(call, layer.box);
    layer.look = layer.coat.is_added ? 0 : rtk_hash_pair(colour, layer.coat.is_flat ? 0 : image);
    return layer;
}

static bool is_unsteady(const rtk_game_terms *terms, const char *path) {
    for (size_t i = 0; terms->unsteady && i < terms->unsteady->count; i++) {
        if (rtk_pattern_matches(terms->unsteady->items[i], path))
            return true;
    }
    return false;
}

bool rtk_drawn_fields_add(rtk_drawn_fields *drawn, rtk_words line, const rtk_game_terms *terms,
                          const rtk_config *config) {
    rtk_drew call = rtk_drew_read(line);
    if (!call.what.length)
        return true;
    bool masked = write_path(&drawn->path, call.name, call.text);
    const char *path = rtk_text_string(&drawn->path);
    if (is_unsteady(terms, path) || !rtk_is_watched(config, path))
        return true;
    rtk_drawn_field one = {.sum = rtk_hash_pair(rtk_hash_bytes(call.what.at, call.what.length),
                                                rtk_hash_bytes(call.text.at, call.text.length)),
                           .calls = 1};
    /* Where a secret is drawn may follow from its length. */
    rtk_layered_call layer = masked ? (rtk_layered_call){0} : add_numbers(&one, &call);
    layer.depth = drawn->calls.count;
    layer.line = add_to_field(drawn, one);
    if (terms->lines && layer.line != RTK_NOT_FOUND)
        layer.line = add_at(drawn, RTK_DRAWN_BY, call.site, one);
    return layer.line != RTK_NOT_FOUND &&
           (layer.coat.spread == RTK_NOWHERE || RTK_PUSH(&drawn->calls, layer));
}

static bool add_order(rtk_drawn_fields *drawn, const char *path, bool of_large, bool by_line_too) {
    rtk_drawn_field all = {0};
    for (size_t i = 0; i < drawn->calls.count; i++) {
        const rtk_layered_call *call = &drawn->calls.items[i];
        rtk_drawn_field own = {.sum = call->covers[of_large].sum,
                               .calls = call->covers[of_large].count};
        all.sum += own.sum, all.calls += own.calls;
        if (!by_line_too || !own.calls)
            continue;
        const char *site = drawn->fields.items[call->line].path + strlen(RTK_DRAWN_BY);
        if (add_at(drawn, RTK_DRAWN_OVER, (rtk_words){site, strlen(site)}, own) == RTK_NOT_FOUND)
            return false;
    }
    return !all.calls || add_at(drawn, path, (rtk_words){"", 0}, all) != RTK_NOT_FOUND;
}

/* There are two fields, so that a backdrop still counts where small things keep no steady order. */
bool rtk_drawn_fields_add_order(rtk_drawn_fields *drawn, const rtk_game_terms *terms) {
    static const char *const paths[] = {RTK_DRAWN_ORDER ".small", RTK_DRAWN_ORDER ".large"};
    rtk_find_overlaps(drawn->calls.items, drawn->calls.count);
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_COUNT(paths); i++)
        ok = is_unsteady(terms, paths[i]) || add_order(drawn, paths[i], i, terms->lines);
    return ok;
}

rtk_drawn_value rtk_drawn_field_value(const rtk_drawn_field *field) {
    rtk_drawn_value value;
    double steps = (double)field->calls * STEPS_IN_A_PIXEL;
    if (rtk_starts_with(field->path, RTK_DRAWN_ORDER))
        snprintf(value.text, sizeof value.text, "%" PRId64 " on top #%016" PRIx64, field->calls,
                 field->sum);
    else
        snprintf(value.text, sizeof value.text, "%" PRId64 " at %lld,%lld #%016" PRIx64,
                 field->calls, llround(field->x / steps), llround(field->y / steps), field->sum);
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
    drawn->calls.count = 0;
}

void rtk_drawn_fields_free(rtk_drawn_fields *drawn) {
    for (size_t i = 0; i < drawn->fields.count; i++)
        free(drawn->fields.items[i].path);
    free(drawn->fields.items);
    free(drawn->calls.items);
    rtk_map_free(&drawn->by_path);
    rtk_text_free(&drawn->path);
}
