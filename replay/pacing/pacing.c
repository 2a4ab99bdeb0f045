#include "replay/pacing/pacing.h"

#include "replay/pacing/rate.h"
#include "sim/base/hash.h"
#include "sim/base/text.h"

#include <stdlib.h>

/* A run is packed as a varint of (length / grain, which grain, whether it repeats), and then a
 * varint of the repeat if it does. A captured frame takes three or four bytes. */
static const rtk_time grains[] = {RTK_MICROSECOND, 100 * RTK_NANOSECOND, RTK_NANOSECOND, 1};
enum { LONGEST_VARINT = 10 };

struct rtk_pacing {
    char *name;
    bool synthetic, loops;
    rtk_rate rate;
    RTK_VECTOR(uint8_t) packed;
    rtk_frame_run last; /* Not packed yet, since it may still grow. */
    int64_t frames;
    rtk_time total;
};

rtk_pacing *rtk_pacing_create(const char *name, rtk_error *err) {
    rtk_pacing *pacing = calloc(1, sizeof *pacing);
    if (pacing)
        pacing->name = rtk_copy(name);
    if (pacing && pacing->name)
        return pacing;
    free(pacing);
    rtk_fail_memory(err);
    return NULL;
}

rtk_pacing *rtk_pacing_parse(const char *name, rtk_error *err) {
    rtk_pacing *pacing = rtk_pacing_create(name, err);
    if (!pacing || !rtk_rate_parse(&pacing->rate, name, err)) {
        rtk_pacing_destroy(pacing);
        return NULL;
    }
    pacing->synthetic = true;
    return pacing;
}

void rtk_pacing_destroy(rtk_pacing *pacing) {
    if (!pacing)
        return;
    free(pacing->name);
    free(pacing->rate.hitches.items);
    free(pacing->packed.items);
    free(pacing);
}

static void pack(rtk_pacing *pacing, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        pacing->packed.items[pacing->packed.count++] = (uint8_t)(number | 0x80);
    pacing->packed.items[pacing->packed.count++] = (uint8_t)number;
}

static uint64_t unpack(const rtk_pacing *pacing, size_t *cursor) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = pacing->packed.items[(*cursor)++];
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

static bool pack_run(rtk_pacing *pacing, rtk_frame_run run) {
    if (!RTK_RESERVE(&pacing->packed, pacing->packed.count + 2 * (size_t)LONGEST_VARINT))
        return false;
    uint64_t grain = 0;
    while (run.length % grains[grain] != 0)
        grain++;
    pack(pacing, (uint64_t)(run.length / grains[grain]) << 3 | grain << 1 | (run.repeat > 1));
    if (run.repeat > 1)
        pack(pacing, (uint64_t)run.repeat);
    return true;
}

bool rtk_pacing_append(rtk_pacing *pacing, rtk_time length, int64_t repeat, rtk_error *err) {
    if (repeat <= 0)
        return true;
    rtk_time room = RTK_LONGEST_TIME - pacing->total;
    if (length < 0 || length > (repeat == 1 ? room : room / repeat) ||
        repeat > INT64_MAX - pacing->frames)
        return rtk_fail(err, "the frames add up to more than the limit of 10,000 hours");
    if (pacing->last.repeat && pacing->last.length != length) {
        if (!pack_run(pacing, pacing->last))
            return rtk_fail_memory(err);
        pacing->last.repeat = 0;
    }
    pacing->last = (rtk_frame_run){length, pacing->last.repeat + repeat};
    pacing->frames += repeat;
    pacing->total += length * repeat;
    return true;
}

void rtk_pacing_loop(rtk_pacing *pacing) {
    pacing->loops = true;
}

bool rtk_pacing_next_run(const rtk_pacing *pacing, size_t *cursor, rtk_frame_run *run) {
    if (*cursor < pacing->packed.count) {
        uint64_t word = unpack(pacing, cursor);
        run->length = (rtk_time)(word >> 3) * grains[word >> 1 & 3];
        run->repeat = word & 1 ? (int64_t)unpack(pacing, cursor) : 1;
        return true;
    }
    if (*cursor > pacing->packed.count || !pacing->last.repeat)
        return false;
    ++*cursor;
    *run = pacing->last;
    return true;
}

const char *rtk_pacing_name(const rtk_pacing *pacing) {
    return pacing->name;
}

int64_t rtk_pacing_frames(const rtk_pacing *pacing) {
    return pacing->frames;
}

bool rtk_pacing_is_steady(const rtk_pacing *pacing) {
    return !rtk_pacing_frames(pacing) && !strchr(rtk_pacing_name(pacing), '+');
}

bool rtk_pacing_is_endless(const rtk_pacing *pacing) {
    return pacing->synthetic || pacing->loops;
}

rtk_time rtk_pacing_total(const rtk_pacing *pacing, rtk_time clamp) {
    if (clamp <= 0 || clamp >= pacing->total)
        return pacing->total;
    rtk_time total = 0;
    rtk_frame_run run;
    for (size_t cursor = 0; rtk_pacing_next_run(pacing, &cursor, &run);)
        total += RTK_MIN(run.length, clamp) * run.repeat;
    return total;
}

/* About how many frames it takes to play for `duration`, with each clamped to `clamp`. */
static double frames_for(const rtk_pacing *pacing, rtk_time duration, rtk_time clamp) {
    if (pacing->synthetic)
        return (double)duration / (double)RTK_MIN(pacing->rate.step, clamp);
    double passes = (double)duration / (double)RTK_MAX(rtk_pacing_total(pacing, clamp), 1);
    return (double)pacing->frames * (pacing->loops ? passes : RTK_MIN(passes, 1));
}

bool rtk_pacing_check_run(const rtk_pacing *pacing, rtk_time duration, rtk_time clamp,
                          rtk_error *err) {
    double frames = frames_for(pacing, duration, clamp);
    return frames <= RTK_MOST_FRAMES ||
           rtk_fail(err,
                    "run %s would take %.0f million frames, over the limit of %d million; shorten "
                    "the duration, or lower the rate",
                    pacing->name, frames / 1e6, RTK_MOST_FRAMES / 1000000);
}

uint64_t rtk_pacing_hash(const rtk_pacing *pacing) {
    uint64_t hash = 0;
    rtk_frame_run run;
    for (size_t cursor = 0; rtk_pacing_next_run(pacing, &cursor, &run);)
        hash = rtk_hash_pair(hash, rtk_hash_pair((uint64_t)run.length, (uint64_t)run.repeat));
    return hash;
}

rtk_pacer rtk_pacer_start(const rtk_pacing *pacing) {
    return (rtk_pacer){.pacing = pacing};
}

rtk_pacer rtk_pacer_start_after(const rtk_pacing *pacing, const rtk_pacing *lead, rtk_time until) {
    return lead && lead != pacing ? (rtk_pacer){lead, .then = pacing, .lead_until = until}
                                  : rtk_pacer_start(pacing);
}

static bool read_frame(rtk_pacer *pacer, rtk_time *length) {
    const rtk_pacing *pacing = pacer->pacing;
    if (pacing->synthetic) {
        pacer->frame++;
        *length = rtk_rate_next(&pacing->rate, pacer);
        return true;
    }
    if (!pacer->left) {
        if (pacing->loops && pacer->next > pacing->packed.count)
            pacer->next = 0;
        rtk_frame_run run;
        if (!rtk_pacing_next_run(pacing, &pacer->next, &run))
            return false;
        pacer->value = run.length;
        pacer->left = run.repeat;
    }
    pacer->left--;
    pacer->frame++;
    *length = pacer->value;
    return true;
}

bool rtk_pacer_next(rtk_pacer *pacer, rtk_time *length) {
    if (pacer->then && pacer->led + RTK_MICROSECOND >= pacer->lead_until) {
        rtk_time left = pacer->led - RTK_MICROSECOND;
        *pacer = rtk_pacer_start(pacer->then);
        while (left > 0 && read_frame(pacer, length))
            left -= *length;
    }
    bool has_frame = read_frame(pacer, length);
    pacer->led += has_frame && pacer->then ? *length : 0;
    return has_frame;
}
