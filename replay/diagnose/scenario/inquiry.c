#include "replay/diagnose/scenario/inquiry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *kind, *remedy;
} faults[] = {
    [RTK_UNKNOWN_FAULT] = {"unknown", ""},
    [RTK_PER_FRAME_STEP] = {"per-frame-step",
                            "scale it by time: `speed * dt` for a step, `1 - math.exp(-rate * dt)` "
                            "for a share. Or move it to updateFixed."},
    [RTK_DT_TWICE] = {"dt-twice", "multiply by dt once: keep the speed in units per second."},
    [RTK_APPROXIMATE_DECAY] = {"approximate-decay",
                               "use `math.exp(-rate * dt)` in place of `1 - rate * dt`, and `1 - "
                               "math.exp(-rate * dt)` in place of `rate * dt`."},
    [RTK_INTEGRATION_ERROR] = {"integration-error",
                               "move it to updateFixed, or step with the frame's mean speed: `x = "
                               "x + (v + a * dt / 2) * dt`, before v changes."},
    [RTK_STATE_OUTSIDE_TICK] = {"state-outside-tick",
                                "write it in updateFixed, or move the field to view if it is only "
                                "for show."},
    [RTK_TICK_READS_FRAME] = {"tick-reads-frame",
                              "in a tick, use only state, Input, its own dt, Time.tick and "
                              "Time.fixedNow."},
    [RTK_RANDOM_PER_FRAME] = {"random-per-frame",
                              "draw in updateFixed, or give the effect its own newRandom(seed) in "
                              "view, and a tolerance of math.huge."},
    [RTK_ROUNDED_STEP] = {"dropped-remainder",
                          "keep the fraction in the position, and round only what is drawn."},
    [RTK_RESET_TIMER] = {"dropped-remainder",
                         "carry the overshoot: add or subtract the period, in a `while` loop, "
                         "rather than setting the value."},
    [RTK_NOT_FINITE] = {"not-finite",
                        "guard the division or the root: dt is 0 at scale 0, in a pause, and in "
                        "an empty frame."},
    [RTK_NOT_REPEATABLE] = {"not-repeatable",
                            "look for the real clock, unseeded random numbers, addresses, unset "
                            "memory, or `#` on a table with holes."},
};

bool rtk_conclude(rtk_inquiry *inquiry, rtk_fault fault, const char *path, const rtk_place *place,
                  const char *evidence, ...) {
    rtk_cause *cause = inquiry->cause;
    *cause = (rtk_cause){.line = place ? place->line : 0};
    snprintf(cause->kind, sizeof cause->kind, "%s", faults[fault].kind);
    snprintf(cause->remedy, sizeof cause->remedy, "%s", faults[fault].remedy);
    snprintf(cause->path, sizeof cause->path, "%s", path);
    if (place) {
        snprintf(cause->system, sizeof cause->system, "%s", place->system);
        snprintf(cause->callback, sizeof cause->callback, "%s", place->callback);
        snprintf(cause->file, sizeof cause->file, "%s", place->file);
    }
    va_list arguments;
    va_start(arguments, evidence);
    vsnprintf(cause->evidence, sizeof cause->evidence, evidence, arguments);
    va_end(arguments);
    return true;
}

rtk_quote rtk_quote_sample(const rtk_sample *sample) {
    rtk_quote quote;
    if (sample->kind == RTK_NUMBER) {
        snprintf(quote.text, sizeof quote.text, "%.6g", sample->number);
        return quote;
    }
    rtk_text text = {0};
    rtk_value_write(&text, rtk_sample_value(sample));
    snprintf(quote.text, sizeof quote.text, "%s", text.failed ? "?" : rtk_text_string(&text));
    rtk_text_free(&text);
    return quote;
}

static bool drew_before(const rtk_spy_log *log, const rtk_event *write) {
    for (const rtk_event *event = write;
         event-- > log->events.items && event->call == write->call;) {
        if (event->type == RTK_DREW)
            return true;
    }
    return false;
}

bool rtk_follows_dice(const rtk_inquiry *inquiry, const rtk_probe *probe, const rtk_spy_log *log,
                      const rtk_event *write) {
    /* One new roll may land as the old one did, above all when it only picks heads or tails. */
    enum { ROLLS = 12 };
    bool follows = false;
    for (int roll = 1; roll <= ROLLS && !follows && drew_before(log, write); roll++) {
        rtk_probe shifted = *probe;
        shifted.reroll = roll;
        rtk_spy_log other;
        rtk_inquire(inquiry, &shifted, 1, &other);
        follows = other.played && !rtk_sample_equal(rtk_log_value(&other, write->what, INT64_MAX),
                                                    rtk_log_value(log, write->what, INT64_MAX));
        rtk_logs_free(&other, 1);
    }
    return follows;
}

static int64_t draws_at(const rtk_spy_log *log, const rtk_place *place) {
    for (size_t i = 0; i < log->places.count; i++) {
        if (rtk_same_place(&log->places.items[i], place))
            return log->places.items[i].draws;
    }
    return 0;
}

bool rtk_blame_dice(rtk_inquiry *inquiry, const char *path, const rtk_spy_log logs[2]) {
    const rtk_place *worst = NULL;
    int64_t widest = 0;
    for (const rtk_spy_log *log = logs; log < logs + 2; log++) {
        for (size_t i = 0; i < log->places.count; i++) {
            const rtk_place *place = &log->places.items[i];
            int64_t apart = llabs(draws_at(&logs[0], place) - draws_at(&logs[1], place));
            if (!place->in_tick && apart > widest) {
                widest = apart;
                worst = place;
            }
        }
    }
    return worst &&
           rtk_conclude(inquiry, RTK_RANDOM_PER_FRAME, path, worst,
                        "Its draws from the game's dice follow the frames: %" PRId64
                        " (%s) against %" PRId64 " (%s) by then. Every later roll differs.",
                        draws_at(&logs[0], worst), rtk_run_name(inquiry, false),
                        draws_at(&logs[1], worst), rtk_run_name(inquiry, true));
}
