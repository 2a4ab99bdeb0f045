#include "replay/diagnose/probe/cadence.h"

#include "replay/diagnose/judge/limits.h"
#include "replay/text/style.h"

#include <stdio.h>
#include <stdlib.h>

static const rtk_time long_frames[] = {RTK_SECOND / 5, RTK_SECOND};
static const rtk_time AFTER_HITCH = RTK_SECOND / 2;

rtk_time rtk_cadence_next(rtk_cadence *cadence) {
    rtk_time length = cadence->first;
    cadence->first = 0;
    return length || rtk_pacer_next(&cadence->pacer, &length) ? length : cadence->usual;
}

static int by_length(const void *a, const void *b) {
    return RTK_ORDER(*(const rtk_time *)a, *(const rtk_time *)b);
}

static rtk_time usual_frame(const rtk_pacing *pacing) {
    rtk_time lengths[63];
    size_t count = 0;
    for (rtk_pacer pacer = rtk_pacer_start(pacing);
         count < RTK_COUNT(lengths) && rtk_pacer_next(&pacer, &lengths[count]);)
        count++;
    rtk_sort(lengths, count, sizeof *lengths, by_length);
    return count ? RTK_MAX(lengths[count / 2], RTK_MILLISECOND / 10) : RTK_SECOND / 60;
}

bool rtk_cadences_create(rtk_cadences *all, rtk_pacing *const *pacings, size_t count, bool named) {
    size_t total = count + (named ? 0 : RTK_COUNT(long_frames));
    all->named = named;
    if (!RTK_RESERVE(all, total))
        return false;
    all->frame = usual_frame(pacings[0]);
    for (size_t run = 0; run < total; run++) {
        rtk_cadence *cadence = &all->items[all->count++];
        *cadence = (rtk_cadence){.run = RTK_LONG_FRAME_RUN, .usual = all->frame};
        if (run >= count) {
            cadence->first = long_frames[run - count];
            snprintf(cadence->name, sizeof cadence->name, "after a frame of %s",
                     rtk_time_text(cadence->first).text);
            continue;
        }
        cadence->run = run;
        cadence->pacer = rtk_pacer_start(pacings[run]);
        snprintf(cadence->name, sizeof cadence->name, "%s", rtk_under_pacing(pacings[run]).text);
    }
    return true;
}

/* A frame of over 1/30 s, and over twice the reference's, is long. It convicts only if the user
 * named its pacing. */
static void size_up(rtk_cadence *cadence, const rtk_cadence *reference, bool named) {
    rtk_cadence own = *cadence, other = *reference;
    rtk_time total = 0, longest_end = 0, count = 0;
    cadence->longest = 0;
    cadence->differs = false;
    for (; total < RTK_SECOND; count++) {
        rtk_time length = rtk_cadence_next(&own);
        cadence->differs |= llabs(length - rtk_cadence_next(&other)) > RTK_MICROSECOND;
        total += length;
        longest_end = length > cadence->longest ? total : longest_end;
        cadence->longest = RTK_MAX(cadence->longest, length);
    }
    rtk_time others = count > 1 ? (total - cadence->longest) / (count - 1) : rtk_cadence_next(&own);
    bool is_long =
        cadence->longest > RTK_MAX(RTK_LONGEST_PLAIN_FRAME, 2 * cadence->usual + RTK_MILLISECOND);
    cadence->rate = (double)count / rtk_seconds(total);
    cadence->hitch = cadence->longest > RTK_MAX(RTK_LONGEST_PLAIN_FRAME, 2 * others);
    cadence->convicts = named || !is_long;
    cadence->span = cadence->hitch ? RTK_MAX(RTK_SECOND, longest_end + AFTER_HITCH) : RTK_SECOND;
}

static void skip_to(rtk_cadence *cadence, rtk_time now) {
    rtk_pacer ahead = cadence->pacer;
    for (rtk_time length; rtk_pacer_next(&ahead, &length) && cadence->pacer_at + length <= now;) {
        cadence->pacer = ahead;
        cadence->pacer_at += length;
    }
}

bool rtk_cadences_move(rtk_cadences *all, rtk_time now) {
    bool differs = false;
    for (size_t run = 0; run < all->count; run++) {
        rtk_cadence *cadence = &all->items[run];
        if (cadence->run != RTK_LONG_FRAME_RUN)
            skip_to(cadence, now);
        else
            cadence->pacer = all->items[0].pacer;
        size_up(cadence, &all->items[0], all->named);
        differs |= cadence->differs;
    }
    return differs;
}
