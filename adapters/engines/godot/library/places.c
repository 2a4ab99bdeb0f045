#include "adapters/engines/godot/library/places.h"

#include "sim/base/names.h"

#include <math.h>

enum { LONGEST_TEXT = 1000, NUMBERS_IN_A_LINE = 4096, DIGITS = 16 };

unsigned places_changed;
static rtk_text gone;        /* The lines that unset fields, for the next row. */
static rtk_text bits, paths; /* The halves of a `numbers` line. */
static bool is_in_row;

/* retick filters by all patterns. One that ends in a star also rules out all below its match. */
static bool is_ignored(const char *path) {
    for (size_t i = 0; i < settings.ignored.count; i++) {
        const char *pattern = settings.ignored.items[i];
        if (rtk_ends_with(pattern, "*") && rtk_pattern_matches(pattern, path))
            return true;
    }
    return false;
}

place *place_create(place *parent, char *path, variant key) {
    place *made = NEW(place);
    *made = (place){parent, MUST(path), key, .is_ignored = is_ignored(path)};
    if (parent)
        PUSH(&parent->children, made);
    places_changed++;
    return made;
}

void place_clear(place *at) {
    rtk_text *into = is_in_row ? &outbox : &gone;
    for (size_t i = 0; i < at->sent.count; i++)
        rtk_text_printf(into, "unset %s%s\n", at->path, at->sent.suffixes[i]);
    if (at->text_hash)
        rtk_text_printf(into, "unset %s\n", at->path);
    for (size_t i = 0; i < at->children.count; i++)
        place_destroy(at->children.items[i]);
    at->children.count = at->sent.count = at->arrivals = 0;
    at->text_hash = at->identity = 0;
    at->type = TYPE_NULL;
}

void place_destroy(place *at) {
    place_clear(at);
    drop(&at->key), drop(&at->anchor);
    free(at->children.items), free(at->path), free(at);
    places_changed++;
}

variant place_read(const place *at) {
    if (at->is_anchored)
        return at->type == TYPE_DICTIONARY ? copy_of(&at->anchor) : object_with_id(at->identity);
    variant holder = place_read(at->parent), value = get(&holder, &at->key);
    drop(&holder);
    return value;
}

/* What holds it may be a copy, such as a Rect2 or a packed array, which must then be put back. */
void place_write(const place *at, const variant *value) {
    variant holder = place_read(at->parent);
    set(&holder, &at->key, value);
    variant_type type = type_of(&holder);
    if (type != TYPE_NULL && (type < TYPE_OBJECT || type > TYPE_ARRAY))
        place_write(at->parent, &holder);
    drop(&holder);
}

void spell_number(variant_type type, double number, rtk_text *into) {
    if (type == TYPE_BOOL)
        rtk_text_put(into, number != 0 ? "true" : "false");
    else
        rtk_text_printf(into, "%.17g", isnan(number) ? NAN : number);
}

void spell_text(const variant *text, rtk_text *into) {
    static rtk_text plain;
    rtk_text_truncate(&plain, 0);
    put_text_of(text, &plain);
    size_t length = 0;
    for (int letters = 0; length < plain.count && letters < LONGEST_TEXT; letters++)
        length += RTK_MAX(rtk_utf8_length(plain.items + length, plain.count - length), 1);
    say_text(plain.items, length, into);
}

bool is_collection(variant_type type) {
    return type >= TYPE_DICTIONARY;
}

numbers length_of(variant *collection) {
    static const char *const suffix[] = {".length"};
    return (numbers){1, suffix, {(double)size_of(collection)}};
}

static void flush_numbers(void) {
    if (bits.count)
        rtk_text_printf(&outbox, "numbers %s%s\n", bits.items, paths.items);
    rtk_text_truncate(&bits, 0);
    rtk_text_truncate(&paths, 0);
}

static void send_number(const char *path, const char *suffix, uint64_t number) {
    char digits[DIGITS];
    for (int i = DIGITS; i-- > 0; number >>= 4)
        digits[i] = "0123456789abcdef"[number & 0xf];
    rtk_text_add(&bits, digits, DIGITS);
    rtk_text_put(&paths, "\t");
    rtk_text_put(&paths, path);
    rtk_text_put(&paths, suffix);
    if (bits.count == (size_t)NUMBERS_IN_A_LINE * DIGITS)
        flush_numbers();
}

void place_send_numbers(place *at, variant_type type, const numbers *now) {
    for (size_t i = 0; i < now->count; i++) {
        uint64_t new_bits, old_bits;
        memcpy(&new_bits, &now->parts[i], sizeof new_bits);
        memcpy(&old_bits, &at->sent.parts[i], sizeof old_bits);
        if (at->sent.count && new_bits == old_bits)
            continue;
        if (type == TYPE_BOOL)
            rtk_text_printf(&outbox, "set %s\t%s\n", at->path, new_bits ? "true" : "false");
        else
            send_number(at->path, now->suffixes[i], new_bits);
    }
    at->sent = *now;
}

void place_send_text(place *at, const variant *text) {
    uint64_t hash = hash_of(text);
    if (hash == at->text_hash)
        return;
    at->text_hash = hash;
    rtk_text_printf(&outbox, "set %s\t", at->path);
    spell_text(text, &outbox);
    rtk_text_put(&outbox, "\n");
}

void places_begin_row(void) {
    rtk_text_put(&outbox, rtk_text_string(&gone));
    rtk_text_truncate(&gone, 0);
    is_in_row = true;
}

void places_end_row(void) {
    flush_numbers();
    is_in_row = false;
}
