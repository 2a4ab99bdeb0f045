/* Writes the lines of scripts/picture.gd, which would be slow to do there. */
#include "adapters/engines/godot/library/library.h"

#include <math.h>

/* To a 256th, which is finer than retick looks, and exact in eight decimals. */
static void put_number(double number) {
    enum { STEPS = 256, DECIMALS = 8, DECIMALS_OF_A_STEP = 390625 };
    if (!(fabs(number) < INT32_MAX)) {
        rtk_text_printf(&outbox, "%g ", number);
        return;
    }
    int64_t steps = (int64_t)(fabs(number) * STEPS + 0.5);
    int64_t whole = steps / STEPS, fraction = steps % STEPS * DECIMALS_OF_A_STEP;
    char digits[32], *end = digits + sizeof digits, *at = end;
    *--at = ' ';
    for (int i = 0; steps % STEPS && i < DECIMALS; i++, fraction /= 10)
        *--at = (char)('0' + fraction % 10);
    if (steps % STEPS)
        *--at = '.';
    do
        *--at = (char)('0' + whole % 10);
    while (whole /= 10);
    if (number < 0 && steps)
        *--at = '-';
    rtk_text_add(&outbox, at, (size_t)(end - at));
}

void send_drawing(FROM_SCRIPT) {
    static rtk_text text;
    rtk_text_put(&outbox, "drew ");
    put_text_of(arguments[0], &outbox);
    if (count > 1) {
        rtk_text_put(&outbox, "\t");
        put_text_of(arguments[1], &outbox);
        rtk_text_put(&outbox, "\t");
        rtk_text_truncate(&text, 0);
        put_text_of(arguments[2], &text);
        if (text.count)
            say_text(text.items, text.count, &outbox);
        rtk_text_put(&outbox, "\t");
    }
    for (int64_t i = 3; i < count; i++) {
        numbers some = numbers_of(arguments[i]);
        if (!some.count) /* The further columns. */
            put_text_of(arguments[i], &outbox);
        for (size_t part = 0; part < some.count; part++)
            put_number(some.parts[part]);
    }
    rtk_text_put(&outbox, "\n");
}
