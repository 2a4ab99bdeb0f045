#include "replay/pacing/rate.h"

#include "replay/pacing/decimal.h"
#include "sim/base/hash.h"
#include "sim/base/names.h"
#include "sim/base/text.h"

#include <stdlib.h>
#include <string.h>

static const double SLOWEST = 0.001, FASTEST = 100000;
static const int64_t LARGEST_TERM = 1000000000;
static const rtk_time LONGEST_MODIFIER = 3600 * RTK_SECOND;

bool rtk_pacing_is_rate(const char *name) {
    size_t length = strspn(name, "0123456789./-");
    return (name[length] == '\0' || name[length] == '+') && strcspn(name, "0123456789") < length &&
           name[0] != '/' && !rtk_starts_with(name, "./") && !rtk_starts_with(name, "../");
}

static bool read_whole(const char *text, int64_t most, int64_t *number) {
    rtk_decimal read;
    size_t length = strlen(text);
    return length && strspn(text, "0123456789") == length &&
           rtk_decimal_read(text, length, '.', &read) &&
           rtk_decimal_nanoseconds(read, RTK_NS, number) && *number <= most;
}

/* Ends `text` at its first `mark`, and returns what follows; NULL if there is none. */
static char *cut(char *text, char mark) {
    char *found = strchr(text, mark);
    if (found)
        *found++ = '\0';
    return found;
}

static bool read_ratio(char *text, rtk_ratio *ratio) {
    const char *bottom = cut(text, '/');
    double rate;
    if (bottom) {
        if (!read_whole(text, LARGEST_TERM, &ratio->numerator) ||
            !read_whole(bottom, LARGEST_TERM, &ratio->denominator) || !ratio->denominator)
            return false;
        rate = (double)ratio->numerator / (double)ratio->denominator;
    } else {
        rtk_decimal number;
        if (rtk_decimal_read(text, strlen(text), '.', &number) != strlen(text))
            return false;
        rate = rtk_decimal_value(number);
    }
    if (!(rate >= SLOWEST && rate <= FASTEST))
        return false;
    if (!bottom)
        *ratio = rtk_ratio_of(rate);
    return true;
}

static bool read_jitter(rtk_rate *rate, char *value) {
    rtk_time jitter;
    if (!rtk_length_parse(value, NULL, &jitter) || jitter > LONGEST_MODIFIER)
        return false;
    rate->jitter = jitter / RTK_NANOSECOND;
    return true;
}

static bool read_seed(rtk_rate *rate, char *value) {
    int64_t seed;
    if (!read_whole(value, INT64_MAX, &seed))
        return false;
    rate->seed = (uint64_t)seed;
    return true;
}

/* There must be room for it. Hitches at one time keep the order in which they were written. */
static bool read_hitch(rtk_rate *rate, char *value) {
    static const rtk_unit seconds = RTK_S;
    const char *at = cut(value, '@');
    rtk_hitch hitch;
    if (!at || !rtk_length_parse(value, NULL, &hitch.length) || hitch.length > LONGEST_MODIFIER ||
        !rtk_length_parse(at, &seconds, &hitch.at))
        return false;
    size_t place = rate->hitches.count++;
    for (; place > 0 && rate->hitches.items[place - 1].at > hitch.at; place--)
        rate->hitches.items[place] = rate->hitches.items[place - 1];
    rate->hitches.items[place] = hitch;
    return true;
}

static const struct {
    const char *name, *form;
    bool (*read)(rtk_rate *rate, char *value);
} modifiers[] = {
    {"jitter", "a length with its unit, up to an hour, as in 60+jitter=2ms", read_jitter},
    {"hitch", "a length with its unit, up to an hour, and a time, as in 60+hitch=200ms@1.5s",
     read_hitch},
    {"seed", "a whole number, as in 60+jitter=2ms+seed=2", read_seed},
};

static bool read_modifier(rtk_rate *rate, char *text, const char *name, rtk_error *err) {
    char *value = cut(text, '=');
    rtk_guess guess = {.typed = text};
    for (size_t i = 0; i < RTK_COUNT(modifiers); i++) {
        rtk_guess_offer(&guess, modifiers[i].name);
        if (strcmp(text, modifiers[i].name) == 0)
            return (value && modifiers[i].read(rate, value)) ||
                   rtk_fail(err, "bad pacing '%s': %s takes %s", name, text, modifiers[i].form);
    }
    return rtk_fail(err, "bad pacing '%s': '%s' is not jitter, hitch or seed%s", name, text,
                    rtk_guess_hint(guess).text);
}

static bool read_rate(rtk_rate *rate, char *text, const char *name, rtk_error *err) {
    char *next = cut(text, '+');
    rtk_ratio ratio;
    if (!read_ratio(text, &ratio))
        return rtk_fail(err,
                        "bad pacing '%s': expected a rate from %g to %g FPS, such as 60, 59.94 or "
                        "60000/1001",
                        name, SLOWEST, FASTEST);
    rate->step = ratio.denominator * RTK_SECOND / ratio.numerator;
    rate->rest = ratio.denominator * RTK_SECOND % ratio.numerator;
    rate->divisor = ratio.numerator;
    while ((text = next)) {
        next = cut(text, '+');
        if (!RTK_RESERVE(&rate->hitches, rate->hitches.count + 1))
            return rtk_fail_memory(err);
        if (!read_modifier(rate, text, name, err))
            return false;
    }
    return true;
}

bool rtk_rate_parse(rtk_rate *rate, const char *name, rtk_error *err) {
    *rate = (rtk_rate){.seed = 1};
    char *text = rtk_copy(name);
    bool ok = text ? read_rate(rate, text, name, err) : rtk_fail_memory(err);
    free(text);
    return ok;
}

/* Without modifiers, this is the step from one rtk_beat_time to the next, with no division. */
rtk_time rtk_rate_next(const rtk_rate *rate, rtk_pacer *pacer) {
    rtk_time length = rate->step;
    pacer->left -= rate->rest;
    if (pacer->left < 0) {
        pacer->left += rate->divisor;
        length++;
    }
    if (rate->jitter) {
        uint64_t draw = rtk_hash_pair(rate->seed, (uint64_t)pacer->frame);
        int64_t offset = (int64_t)(draw % (uint64_t)(2 * rate->jitter + 1)) - rate->jitter;
        length = RTK_MAX(length + offset * RTK_NANOSECOND, 0);
    }
    if (pacer->next < rate->hitches.count) {
        if (pacer->value >= rate->hitches.items[pacer->next].at)
            length = rate->hitches.items[pacer->next++].length;
        pacer->value += length;
    }
    return length;
}
