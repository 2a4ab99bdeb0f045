#include "sim/config.h"

#include "sim/base/names.h"

#include <stdlib.h>
#include <string.h>

rtk_config rtk_config_default(void) {
    return (rtk_config){.settings = {.tick_rate = 60, .max_dt = 0.05, .seed = 1}};
}

void rtk_config_free(rtk_config *config) {
    for (size_t i = 0; i < config->tolerances.count; i++)
        free(config->tolerances.items[i].pattern);
    for (size_t i = 0; i < config->options.count; i++) {
        free(config->options.items[i].key);
        free(config->options.items[i].value);
    }
    free(config->timed.items);
    free(config->ticked.items);
    free(config->session.items);
    free(config->tolerances.items);
    free(config->options.items);
    *config = rtk_config_default();
}

static rtk_input_events *list_for(rtk_config *config, const rtk_input_event *event) {
    return event->tick ? &config->ticked : &config->timed;
}

static int64_t due(const rtk_input_event *event) {
    return event->tick ? event->tick : event->at;
}

bool rtk_config_append_event(rtk_config *config, rtk_input_event event) {
    rtk_input_events *events = list_for(config, &event);
    return RTK_PUSH(events, event);
}

/* Here and in sorting, events that are due together keep the order in which they were written. */
bool rtk_config_add_event(rtk_config *config, rtk_input_event event) {
    rtk_input_events *events = list_for(config, &event);
    if (!RTK_PUSH(events, event))
        return false;
    rtk_input_event *place = &events->items[events->count - 1];
    for (; place > events->items && due(place - 1) > due(&event); place--)
        place[0] = place[-1];
    *place = event;
    return true;
}

typedef struct numbered_event {
    rtk_input_event event;
    size_t number;
} numbered_event;

static int by_turn(const void *first, const void *second) {
    const numbered_event *a = first, *b = second;
    int order = RTK_ORDER(due(&a->event), due(&b->event));
    return order ? order : RTK_ORDER(a->number, b->number);
}

static bool order_events(rtk_input_events *events) {
    size_t ordered = 1;
    while (ordered < events->count &&
           due(&events->items[ordered - 1]) <= due(&events->items[ordered]))
        ordered++;
    if (ordered >= events->count)
        return true;
    numbered_event *list = calloc(events->count, sizeof *list);
    if (!list)
        return false;
    for (size_t i = 0; i < events->count; i++)
        list[i] = (numbered_event){events->items[i], i};
    rtk_sort(list, events->count, sizeof *list, by_turn);
    for (size_t i = 0; i < events->count; i++)
        events->items[i] = list[i].event;
    free(list);
    return true;
}

bool rtk_config_order_events(rtk_config *config) {
    return order_events(&config->timed) && order_events(&config->ticked);
}

bool rtk_config_add_tolerance(rtk_config *config, const char *pattern, double amount, bool percent,
                              int64_t line) {
    for (size_t i = 0; i < config->tolerances.count; i++) {
        rtk_tolerance *known = &config->tolerances.items[i];
        if (strcmp(known->pattern, pattern) == 0) {
            *known = (rtk_tolerance){known->pattern, amount, percent, line};
            return true;
        }
    }
    rtk_tolerance tolerance = {rtk_copy(pattern), amount, percent, line};
    if (tolerance.pattern && RTK_PUSH(&config->tolerances, tolerance))
        return true;
    free(tolerance.pattern);
    return false;
}

bool rtk_config_add_option(rtk_config *config, const char *key, const char *value, int64_t line) {
    rtk_option option = {rtk_copy(key), rtk_copy(value), line};
    if (option.key && option.value && RTK_PUSH(&config->options, option))
        return true;
    free(option.key);
    free(option.value);
    return false;
}

const char *rtk_config_option(const rtk_config *config, const char *key) {
    for (size_t i = 0; i < config->options.count; i++) {
        if (strcmp(config->options.items[i].key, key) == 0)
            return config->options.items[i].value;
    }
    return NULL;
}

const rtk_tolerance *rtk_config_tolerance(const rtk_config *config, const char *path) {
    const rtk_tolerance *best = NULL;
    for (size_t i = 0; i < config->tolerances.count; i++) {
        const rtk_tolerance *known = &config->tolerances.items[i];
        if ((!best || strlen(known->pattern) >= strlen(best->pattern)) &&
            rtk_pattern_matches(known->pattern, path))
            best = known;
    }
    return best;
}

bool rtk_tolerance_parse(const char *text, double *amount, bool *percent) {
    char *end;
    *amount = strtod(text, &end);
    const char *unit = end + strspn(end, " ");
    *percent = *unit == '%';
    return end != text && unit[*percent] == '\0' && *amount >= 0;
}

rtk_time rtk_config_clamp(const rtk_config *config) {
    rtk_time clamp = 0;
    rtk_time_from_seconds(config->settings.max_dt, &clamp);
    return clamp ? clamp : RTK_LONGEST_TIME;
}

int64_t rtk_unscaled_steps(const rtk_settings *settings, rtk_time play) {
    if (!settings->unscaled)
        return 0;
    rtk_ratio rate = rtk_ratio_of(settings->tick_rate);
    int64_t remainder = 0;
    return rtk_scale_exactly(play, rate.numerator, RTK_SECOND, &remainder) / rate.denominator;
}
