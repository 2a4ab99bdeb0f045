#include "replay/diagnose/game/stretch.h"

#include "replay/text/style.h"

#include <stdio.h>
#include <stdlib.h>

static const rtk_time long_frames[] = {RTK_SECOND / 5, RTK_SECOND};
static const rtk_time LONGEST_PLAIN_FRAME = RTK_SECOND / 30 + RTK_MILLISECOND;
static const rtk_time AFTER_HITCH = RTK_SECOND / 2;

rtk_time rtk_stretch_next(rtk_stretch *stretch) {
    rtk_time length = stretch->first;
    stretch->first = 0;
    return length || rtk_pacer_next(&stretch->pacer, &length) ? length : stretch->usual;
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

bool rtk_stretches_create(rtk_stretches *all, const rtk_game_question *question) {
    size_t count = question->count + (question->named ? 0 : RTK_COUNT(long_frames));
    if (!RTK_RESERVE(all, count))
        return false;
    all->frame = usual_frame(question->pacings[0]);
    for (size_t run = 0; run < count; run++) {
        rtk_stretch *stretch = &all->items[all->count++];
        *stretch = (rtk_stretch){.run = RTK_LONG_FRAME_RUN, .usual = all->frame};
        if (run >= question->count) {
            snprintf(stretch->name, sizeof stretch->name, "after a frame of %s",
                     rtk_time_text(long_frames[run - question->count]).text);
            continue;
        }
        const char *name = rtk_pacing_name(question->pacings[run]);
        stretch->run = run;
        stretch->pacer = rtk_pacer_start(question->pacings[run]);
        snprintf(stretch->name, sizeof stretch->name,
                 name[strspn(name, "0123456789./")] ? "under %s" : "at %s FPS", name);
    }
    return true;
}

/* Frames of over 1/30 s, and over twice the reference's, are long. Nobody is held to one of those
 * unless it was named. */
static void size_up(rtk_stretch *stretch, const rtk_stretch *reference, bool named) {
    rtk_stretch own = *stretch, other = *reference;
    rtk_time total = 0, longest_end = 0, count = 0;
    stretch->longest = 0;
    stretch->differs = false;
    for (; total < RTK_SECOND; count++) {
        rtk_time length = rtk_stretch_next(&own);
        stretch->differs |= llabs(length - rtk_stretch_next(&other)) > RTK_MICROSECOND;
        total += length;
        longest_end = length > stretch->longest ? total : longest_end;
        stretch->longest = RTK_MAX(stretch->longest, length);
    }
    rtk_time others = count > 1 ? (total - stretch->longest) / (count - 1) : rtk_stretch_next(&own);
    bool is_long =
        stretch->longest > RTK_MAX(LONGEST_PLAIN_FRAME, 2 * stretch->usual + RTK_MILLISECOND);
    stretch->rate = (double)count / rtk_seconds(total);
    stretch->hitch = stretch->longest > RTK_MAX(LONGEST_PLAIN_FRAME, 2 * others);
    stretch->convicts = named || !is_long;
    stretch->span = stretch->hitch ? RTK_MAX(RTK_SECOND, longest_end + AFTER_HITCH) : RTK_SECOND;
}

static void skip_to(rtk_stretch *stretch, rtk_time now) {
    rtk_pacer ahead = stretch->pacer;
    for (rtk_time length; rtk_pacer_next(&ahead, &length) && stretch->pacer_at + length <= now;) {
        stretch->pacer = ahead;
        stretch->pacer_at += length;
    }
}

bool rtk_stretches_move(rtk_stretches *all, const rtk_game_question *question, rtk_time now) {
    bool differs = false;
    for (size_t run = 0; run < all->count; run++) {
        rtk_stretch *stretch = &all->items[run];
        if (run < question->count) {
            skip_to(stretch, now);
        } else {
            stretch->pacer = all->items[0].pacer;
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): one stretch for each */
            stretch->first = long_frames[run - question->count];
        }
        size_up(stretch, &all->items[0], question->named);
        differs |= stretch->differs;
    }
    all->control = all->items[0];
    all->control.first = all->frame / 2;
    return differs;
}

void rtk_stretch_play(rtk_branch *branch, const rtk_stretch *stretch, rtk_time span,
                      rtk_detail detail, rtk_time every) {
    rtk_stretch own = *stretch;
    for (rtk_time at = RTK_MICROSECOND; at < span;) {
        rtk_time length = rtk_stretch_next(&own), end = at + length;
        bool seen = !every || end / every > at / every || end >= span ||
                    (stretch->hitch && length == stretch->longest);
        rtk_branch_frames(branch, 1, length, seen ? detail : RTK_SEE_NOTHING);
        at = end;
    }
}
