/* Tells retick what has changed. Blocks of memory are compared before any field is read. */
#include "adapters/runtimes/native/fields/fields.h"

#include <math.h>

enum { BLOCK = 256 };

static void put(const char *text) {
    rtk_text_put(&outbox, text);
}

/* Without printf, which would take most of the time in a crowd. */
static void put_path(const node *objects, size_t index, const leaf *number) {
    char digits[24], *at = digits + sizeof digits;
    put(objects->path);
    if (objects->is_indexed) {
        *--at = ']';
        do
            *--at = (char)('0' + index % 10);
        while (index /= 10);
        *--at = '[';
        rtk_text_add(&outbox, at, (size_t)(digits + sizeof digits - at));
    }
    put(number->suffix);
}

/* As digits and a power of two, which no locale changes. */
void say_number(double value, number_kind kind) {
    int exponent;
    double fraction = frexp(fabs(value), &exponent);
    if (kind == BOOLEAN)
        put(value ? "true" : "false");
    else if (!isfinite(value))
        put(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    else
        rtk_text_printf(&outbox, "%s0x%llxp%+d", signbit(value) ? "-" : "",
                        (unsigned long long)ldexp(fraction, 53), exponent - 53);
}

static void send_number(const node *objects, size_t index, const leaf *number, double value) {
    if (number->kind == BOOLEAN) {
        put("set ");
        put_path(objects, index, number);
        put(value ? "\ttrue\n" : "\tfalse\n");
        return;
    }
    char head[] = "numbers 0123456789abcdef\t";
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    for (size_t i = sizeof head - 3; i >= strlen("numbers "); i--, bits >>= 4)
        head[i] = "0123456789abcdef"[bits & 15];
    rtk_text_add(&outbox, head, sizeof head - 1);
    put_path(objects, index, number);
    put("\n");
}

static void report_object(node *objects, size_t index) {
    const type *of = objects->type;
    const char *object = objects->address + index * of->size;
    char *sent = objects->sent + index * of->size;
    bool is_new = index >= objects->sent_count;
    if (!is_new && memcmp(object, sent, of->size) == 0)
        return;
    for (size_t i = 0; i < of->leaves.count; i++) {
        const leaf *number = &of->leaves.items[i];
        if (is_new || memcmp(object + number->offset, sent + number->offset, number->size) != 0)
            send_number(objects, index, number, read_number(number, object));
    }
    memcpy(sent, object, of->size);
}

static void report_objects(node *objects) {
    size_t size = objects->type->size, stride = BLOCK / size + 1;
    if (objects->count > objects->sent_count)
        objects->sent = MUST(realloc(objects->sent, objects->count * size));
    for (size_t first = 0; first < objects->count; first += stride) {
        size_t end = RTK_MIN(first + stride, objects->count), at = first * size;
        if (end <= objects->sent_count &&
            memcmp(objects->address + at, objects->sent + at, end * size - at) == 0)
            continue;
        for (size_t i = first; i < end; i++)
            report_object(objects, i);
    }
    objects->sent_count = objects->count;
}

static bool is_news(node *single, uint64_t value) {
    bool known = single->sent_count && single->sent_value == value;
    single->sent_count = 1;
    single->sent_value = value;
    return !known;
}

void report_changes(node *changed) {
    const char *bytes;
    size_t length;
    if (!changed->link) {
        if (changed->type->leaves.count)
            report_objects(changed);
    } else if (changed->link->kind >= VECTOR) {
        length = container_size(changed->link, changed->address);
        if (is_news(changed, length))
            rtk_text_printf(&outbox, "set %s.length\t%zu\n", changed->path, length);
    } else if (!read_text(changed->link, changed->address, &bytes, &length)) {
        report_gone(changed, 0);
    } else if (is_news(changed, hash_bytes(bytes, length))) {
        rtk_text_printf(&outbox, "set %s\t", changed->path);
        say_text(bytes, length, &outbox);
        put("\n");
    }
}

void report_gone(node *gone, size_t from) {
    if (gone->link && gone->sent_count)
        rtk_text_printf(&outbox, "unset %s%s\n", gone->path,
                        gone->link->kind >= VECTOR ? ".length" : "");
    for (size_t index = from; !gone->link && index < gone->sent_count; index++) {
        for (size_t i = 0; i < gone->type->leaves.count; i++) {
            put("unset ");
            put_path(gone, index, &gone->type->leaves.items[i]);
            put("\n");
        }
    }
    gone->sent_count = RTK_MIN(gone->sent_count, from);
}
