#include "replay/diagnose/scenario/inquiry.h"

#include "replay/diagnose/judge/limits.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* For the faults that only a scenario has, or has in a way of its own. */
static const char *const remedies[RTK_FAULTS] = {
    [RTK_STATE_OUTSIDE_TICK] = "write it in updateFixed, or move the field to view if it is only "
                               "for show.",
    [RTK_TICK_READS_FRAME] = "in a tick, use only state, Input, its own dt, Time.tick and "
                             "Time.fixedNow.",
    [RTK_RANDOM_PER_FRAME] = "draw in updateFixed, or give the effect its own newRandom(seed) in "
                             "view, and a tolerance of math.huge.",
    [RTK_SPAWNED_MID_FRAME] = "make it state, so that it moves in ticks. If a frame's head start "
                              "does no harm, give it a tolerance.",
    [RTK_FINISH_READS_FRAME] = "work it out from state, Time.tick or Time.now, and not from the "
                               "count or the length of frames.",
    [RTK_NOT_FINITE] = "guard the division or the root: dt is 0 at scale 0, in a pause, and in "
                       "an empty frame.",
    [RTK_NOT_REPEATABLE] = "look for the real clock, unseeded random numbers, addresses, unset "
                           "memory, or `#` on a table with holes.",
};

rtk_probe rtk_probe_after(const rtk_inquiry *inquiry, bool other, int64_t frame) {
    return (rtk_probe){rtk_diff_spec(inquiry->diff, other ? inquiry->run : 0), &inquiry->suspects,
                       RTK_MAX(0, frame), .pins = inquiry->pins};
}

rtk_spy_log rtk_play_probe(const rtk_inquiry *inquiry, rtk_probe probe) {
    rtk_spy_log log;
    rtk_play_probes(inquiry, &probe, 1, &log);
    return log;
}

bool rtk_ends_otherwise(const rtk_inquiry *inquiry, rtk_probe probe, const rtk_spy_log *log,
                        size_t suspect) {
    rtk_spy_log other = rtk_play_probe(inquiry, probe);
    bool differs = other.played && !rtk_sample_equal(rtk_spy_last_value(&other, suspect),
                                                     rtk_spy_last_value(log, suspect));
    rtk_spy_logs_free(&other, 1);
    return differs;
}

void rtk_conclude_only(rtk_inquiry *inquiry, rtk_fault fault, const char *path) {
    inquiry->conclusion = (rtk_conclusion){.fault = fault, .count = 1};
    rtk_cause *cause = inquiry->conclusion.causes;
    snprintf(cause->kind, sizeof cause->kind, "%s", rtk_faults[fault].name);
    snprintf(cause->path, sizeof cause->path, "%s", path);
    snprintf(cause->remedy, sizeof cause->remedy, "%s", remedies[fault] ? remedies[fault] : "");
}

bool rtk_conclude(rtk_inquiry *inquiry, rtk_fault fault, const char *path, const rtk_place *place,
                  const char *evidence, ...) {
    rtk_cause *cause = inquiry->conclusion.causes;
    rtk_conclude_only(inquiry, fault, path);
    if (place)
        rtk_cause_set_place(cause, place);
    va_list arguments;
    va_start(arguments, evidence);
    vsnprintf(cause->evidence, sizeof cause->evidence, evidence, arguments);
    va_end(arguments);
    return true;
}

void rtk_conclude_also(rtk_inquiry *inquiry, const rtk_place *place, const char *evidence) {
    rtk_conclusion *conclusion = &inquiry->conclusion;
    bool known = !place->line || conclusion->count == RTK_MOST_CULPRITS;
    for (const rtk_cause *c = conclusion->causes; c < conclusion->causes + conclusion->count; c++)
        known |= c->line == place->line && strcmp(c->file, place->file) == 0;
    if (known)
        return;
    rtk_cause *cause = &conclusion->causes[conclusion->count++];
    *cause = conclusion->causes[0];
    rtk_cause_set_place(cause, place);
    snprintf(cause->evidence, sizeof cause->evidence, "%s", evidence);
}

rtk_clause rtk_quote_sample(const rtk_inquiry *inquiry, const rtk_sample *sample) {
    if (sample->kind == RTK_NUMBER)
        return rtk_clause_of("%.6g", sample->number);
    rtk_text text = {0};
    rtk_value_write(&text, rtk_sample_value(sample));
    rtk_clause quote = rtk_clause_of("%.63s", rtk_text_string(&text));
    if (text.failed)
        rtk_error_set(inquiry->shortage, "out of memory");
    rtk_text_free(&text);
    return quote;
}

rtk_clause rtk_quote_write(const rtk_inquiry *inquiry, const rtk_spy_event *write) {
    return rtk_clause_of("from %s to %s", rtk_quote_sample(inquiry, &write->before).text,
                         rtk_quote_sample(inquiry, &write->after).text);
}

rtk_clause rtk_quote_both(const rtk_inquiry *inquiry, const rtk_sample *reference,
                          const char *between, const rtk_sample *other) {
    return rtk_clause_of("%s (%s)%s%s (%s)", rtk_quote_sample(inquiry, reference).text,
                         rtk_run_name(inquiry, false), between,
                         rtk_quote_sample(inquiry, other).text, rtk_run_name(inquiry, true));
}

static bool drew_before(const rtk_spy_log *log, const rtk_spy_event *write) {
    for (const rtk_spy_event *event = write;
         event-- > log->events.items && event->call == write->call;) {
        if (event->type == RTK_DREW)
            return true;
    }
    return false;
}

/* Several seeds are tried, since one new roll may land as the old one did, as a coin may. */
static bool follows_dice(const rtk_inquiry *inquiry, rtk_probe probe, const rtk_spy_log *log,
                         const rtk_spy_event *write) {
    for (probe.reroll = 1; probe.reroll <= RTK_REROLLS && drew_before(log, write); probe.reroll++) {
        if (rtk_ends_otherwise(inquiry, probe, log, write->what))
            return true;
    }
    return false;
}

static int64_t draws_at(const rtk_spy_log *log, const rtk_place *place) {
    for (size_t i = 0; i < log->places.count; i++) {
        if (rtk_same_place(&log->places.items[i], place))
            return log->places.items[i].draws;
    }
    return 0;
}

/* How many more times a per-frame line has drawn in one run than in the other. */
static int64_t draws_apart(const rtk_spy_log logs[2], const rtk_place *place) {
    return place->in_tick ? 0 : llabs(draws_at(&logs[0], place) - draws_at(&logs[1], place));
}

static rtk_clause tell_draws(const rtk_inquiry *inquiry, const rtk_spy_log logs[2],
                             const rtk_place *place) {
    return rtk_clause_of("Its draws from the game's dice follow the frames: %" PRId64
                         " (%s) against %" PRId64 " (%s) by then. Every later roll differs.",
                         draws_at(&logs[0], place), rtk_run_name(inquiry, false),
                         draws_at(&logs[1], place), rtk_run_name(inquiry, true));
}

bool rtk_blame_dice(rtk_inquiry *inquiry, const rtk_probe probes[2], const rtk_spy_log logs[2],
                    int side, const rtk_spy_event *write) {
    if (!follows_dice(inquiry, probes[side], &logs[side], write))
        return false;
    const rtk_place *writer = rtk_spy_place(&logs[side], write), *worst = writer;
    for (const rtk_spy_log *log = logs; !draws_apart(logs, writer) && log < logs + 2; log++) {
        for (size_t i = 0; i < log->places.count; i++) {
            if (draws_apart(logs, &log->places.items[i]) > draws_apart(logs, worst))
                worst = &log->places.items[i];
        }
    }
    if (!draws_apart(logs, worst))
        return false;
    rtk_conclude(inquiry, RTK_RANDOM_PER_FRAME, inquiry->suspects.items[write->what].path, worst,
                 "%s", tell_draws(inquiry, logs, worst).text);
    inquiry->conclusion.related = *writer;
    for (size_t i = 0; worst != writer && i < logs[1].places.count; i++) {
        const rtk_place *place = &logs[1].places.items[i];
        if (draws_apart(logs, place))
            rtk_conclude_also(inquiry, place, tell_draws(inquiry, logs, place).text);
    }
    return true;
}
