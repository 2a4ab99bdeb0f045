#include "sim/config.h"

#include "sim/base/names.h"

#include <stdlib.h>
#include <string.h>

const char *const rtk_input_names[] = {"keydown",   "keyup",       "press", "pointerdown",
                                       "pointerup", "pointermove", NULL};

rtk_script rtk_script_default(void) {
    return (rtk_script){.settings = {.tick_rate = 60, .max_dt = 0.05, .seed = 1}};
}

void rtk_script_free(rtk_script *script) {
    for (size_t i = 0; i < script->tolerances.count; i++)
        free(script->tolerances.items[i].pattern);
    for (size_t i = 0; i < script->options.count; i++) {
        free(script->options.items[i].key);
        free(script->options.items[i].value);
    }
    free(script->timed.items);
    free(script->ticked.items);
    free(script->tolerances.items);
    free(script->options.items);
    *script = rtk_script_default();
}

bool rtk_script_add_cue(rtk_script *script, rtk_cue cue) {
    rtk_cues *cues = cue.tick ? &script->ticked : &script->timed;
    if (!RTK_PUSH(cues, cue))
        return false;
    /* Cues that are due together keep the order in which they were written. */
    rtk_cue *place = &cues->items[cues->count - 1];
    for (; place > cues->items && (cue.tick ? place[-1].tick > cue.tick : place[-1].at > cue.at);
         place--)
        place[0] = place[-1];
    *place = cue;
    return true;
}

bool rtk_script_add_tolerance(rtk_script *script, const char *pattern, double amount, bool percent,
                              int64_t line) {
    for (size_t i = 0; i < script->tolerances.count; i++) {
        rtk_tolerance *known = &script->tolerances.items[i];
        if (strcmp(known->pattern, pattern) == 0) {
            *known = (rtk_tolerance){known->pattern, amount, percent, line};
            return true;
        }
    }
    rtk_tolerance tolerance = {rtk_copy(pattern), amount, percent, line};
    if (tolerance.pattern && RTK_PUSH(&script->tolerances, tolerance))
        return true;
    free(tolerance.pattern);
    return false;
}

bool rtk_script_add_option(rtk_script *script, const char *key, const char *value, int64_t line) {
    rtk_option option = {rtk_copy(key), rtk_copy(value), line};
    if (option.key && option.value && RTK_PUSH(&script->options, option))
        return true;
    free(option.key);
    free(option.value);
    return false;
}

const char *rtk_script_option(const rtk_script *script, const char *key) {
    for (size_t i = 0; i < script->options.count; i++) {
        if (strcmp(script->options.items[i].key, key) == 0)
            return script->options.items[i].value;
    }
    return NULL;
}

const rtk_tolerance *rtk_script_tolerance(const rtk_script *script, const char *path) {
    const rtk_tolerance *best = NULL;
    for (size_t i = 0; i < script->tolerances.count; i++) {
        const rtk_tolerance *known = &script->tolerances.items[i];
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

rtk_time rtk_script_clamp(const rtk_script *script) {
    rtk_time clamp = 0;
    rtk_time_from_seconds(script->settings.max_dt, &clamp);
    return clamp ? clamp : RTK_LONGEST_TIME;
}

int64_t rtk_unscaled_steps(const rtk_settings *settings, rtk_time play) {
    if (!settings->unscaled)
        return 0;
    rtk_ratio rate = rtk_ratio_of(settings->tick_rate);
    int64_t remainder = 0;
    return rtk_scale_exactly(play, rate.numerator, RTK_SECOND, &remainder) / rate.denominator;
}
