#include "replay/pacing/decimal.h"

#include "sim/base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_DIGITS = 19, LARGEST_EXPONENT = 9999 };

static const uint64_t powers_of_ten[MOST_DIGITS + 1] = {1U,
                                                        10U,
                                                        100U,
                                                        1000U,
                                                        10000U,
                                                        100000U,
                                                        1000000U,
                                                        10000000U,
                                                        100000000U,
                                                        1000000000U,
                                                        10000000000U,
                                                        100000000000U,
                                                        1000000000000U,
                                                        10000000000000U,
                                                        100000000000000U,
                                                        1000000000000000U,
                                                        10000000000000000U,
                                                        100000000000000000U,
                                                        1000000000000000000U,
                                                        10000000000000000000U};

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Returns where the exponent that starts at `at` ends, which is `at` if there is none. */
static size_t read_exponent(const char *text, size_t at, size_t length, int *exponent) {
    if (at + 1 >= length || (text[at] != 'e' && text[at] != 'E'))
        return at;
    size_t first = at + 1 + (text[at + 1] == '-' || text[at + 1] == '+'), end = first;
    int amount = 0;
    for (; end < length && is_digit(text[end]); end++)
        amount = RTK_MIN(amount * 10 + (text[end] - '0'), LARGEST_EXPONENT);
    *exponent += text[at + 1] == '-' ? -amount : amount;
    return end > first ? end : at;
}

size_t rtk_decimal_read(const char *text, size_t length, char point, rtk_decimal *number) {
    rtk_decimal read = {.negative = length && text[0] == '-'};
    size_t at = length && (text[0] == '-' || text[0] == '+');
    bool any = false, in_fraction = false;
    for (; at < length; at++) {
        if (is_digit(text[at])) {
            bool fits = read.digits < powers_of_ten[MOST_DIGITS - 1];
            if (fits)
                read.digits = read.digits * 10 + (uint64_t)(text[at] - '0');
            read.exponent += !fits - in_fraction;
            any = true;
        } else if (!in_fraction && (text[at] == '.' || text[at] == point)) {
            in_fraction = true;
        } else {
            break;
        }
    }
    at = read_exponent(text, at, length, &read.exponent);
    read.negative &= read.digits != 0;
    *number = read;
    return any ? at : 0;
}

double rtk_decimal_value(rtk_decimal number) {
    double value = (double)number.digits;
    for (int left = number.exponent, step; left != 0 && value != 0 && isfinite(value);
         left -= step) {
        step = RTK_MAX(RTK_MIN(left, MOST_DIGITS), -MOST_DIGITS);
        value =
            step > 0 ? value * (double)powers_of_ten[step] : value / (double)powers_of_ten[-step];
    }
    return number.negative ? -value : value;
}

bool rtk_decimal_nanoseconds(rtk_decimal number, rtk_unit unit, int64_t *nanoseconds) {
    int shift = number.exponent + (int)unit;
    uint64_t size = 0;
    if (shift >= 0 && number.digits) {
        if (shift > MOST_DIGITS || number.digits > INT64_MAX / powers_of_ten[shift])
            return false;
        size = number.digits * powers_of_ten[shift];
    } else if (shift < 0 && -shift <= MOST_DIGITS) {
        size = (number.digits + powers_of_ten[-shift] / 2) / powers_of_ten[-shift];
    }
    *nanoseconds = number.negative ? -(int64_t)size : (int64_t)size;
    return true;
}

static const struct {
    rtk_unit unit;
    const char *names[8];
} units[] = {
    {RTK_S, {"s", "sec", "secs", "second", "seconds"}},
    {RTK_MS, {"ms", "msec", "millis", "millisecond", "milliseconds"}},
    {RTK_US, {"us", "\xC2\xB5s", "\xCE\xBCs", "usec", "micros", "microsecond", "microseconds"}},
    {RTK_NS, {"ns", "nsec", "nanos", "nanosecond", "nanoseconds"}},
};

bool rtk_unit_named(const char *name, rtk_unit *unit) {
    for (size_t i = 0; i < RTK_COUNT(units); i++) {
        for (const char *const *known = units[i].names; *known; known++) {
            if (rtk_same_word(name, *known)) {
                *unit = units[i].unit;
                return true;
            }
        }
    }
    return false;
}

const char *rtk_unit_name(rtk_unit unit) {
    size_t i = 0;
    while (units[i].unit != unit)
        i++;
    return units[i].names[0];
}

bool rtk_length_parse(const char *text, const rtk_unit *bare, rtk_time *length) {
    rtk_decimal number, divisor = {.digits = 1};
    size_t used = rtk_decimal_read(text, strlen(text), '.', &number);
    if (!used || number.negative)
        return false;
    text += used;
    if (*text == '/') {
        text++;
        text += rtk_decimal_read(text, strlen(text), '.', &divisor);
        if (!divisor.digits || divisor.digits > INT64_MAX || divisor.exponent || divisor.negative)
            return false;
    }
    text += strspn(text, " \t");
    rtk_unit unit = bare ? *bare : RTK_S;
    if (*text ? !rtk_unit_named(text, &unit) : !bare)
        return false;

    /* A fraction is scaled last, since its top alone may be too long a time. */
    bool whole = divisor.digits > 1 && number.exponent == 0;
    int64_t amount, rounding = (int64_t)divisor.digits - 1;
    if (!rtk_decimal_nanoseconds(number, whole ? RTK_NS : unit, &amount))
        return false;
    rtk_time each = RTK_NANOSECOND * (int64_t)powers_of_ten[whole ? unit : RTK_NS];
    *length = rtk_scale_exactly(amount, each, (int64_t)divisor.digits, &rounding);
    return *length <= RTK_LONGEST_TIME;
}
