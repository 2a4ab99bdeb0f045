#include "replay/check/clip_playback.h"

#include "sim/host.h"

#include <stdlib.h>

enum { MOST_CHANGES = 100000 };
static const double USUAL_SECONDS = 10, LONGEST_SECONDS = 600;
static const rtk_time LONGEST_FILM = 600 * RTK_SECOND;

typedef struct stage {
    rtk_sim *sim;
    rtk_entity sprite;
    const rtk_clip *clip;
    double speed, length;
    double *middles; /* Of each cel, in seconds into the clip. */
    size_t cel;      /* What the last frame drew, */
    int64_t pass;    /* and in which pass, from 0. */
} stage;

double rtk_clip_seconds(const rtk_clip *clip) {
    double seconds = 0;
    for (size_t i = 0; i < clip->cel_count; i++)
        seconds += rtk_cel_seconds(clip, i);
    return seconds;
}

static void set_up(stage *on) {
    double start = 0;
    for (size_t i = 0; i < on->clip->cel_count; i++) {
        on->middles[i] = start + rtk_cel_seconds(on->clip, i) / 2;
        start += rtk_cel_seconds(on->clip, i);
    }
    rtk_clip silent = *on->clip;
    silent.event_count = 0;
    if (!rtk_register_clip(on->sim, &silent))
        return;
    on->sprite = rtk_spawn(on->sim, "sprite", RTK_ANIMATOR, RTK_STATE);
    rtk_set_text(on->sim, on->sprite, RTK_ANIMATOR_CLIP, silent.name);
    rtk_set(on->sim, on->sprite, RTK_ANIMATOR_SPEED, on->speed);
    rtk_sim_start(on->sim);
}

static bool look(stage *on, rtk_clip_playback *playback) {
    const rtk_moment *moment = rtk_sim_moment(on->sim);
    size_t cel = (size_t)rtk_get(on->sim, on->sprite, RTK_ANIMATOR_FRAME);
    /* The animator does not count its passes. From a cel's middle, rounding cannot miss. */
    double played = (double)moment->tick / rtk_get_settings(on->sim).tick_rate * on->speed;
    int64_t pass = on->clip->loop && on->clip->cel_count > 1
                       ? llround((played - on->middles[cel]) / on->length)
                       : 0;
    bool changed = moment->frame == 1 || cel != on->cel;
    playback->cels[cel].shown += changed || pass != on->pass;
    on->cel = cel;
    on->pass = pass;
    playback->wall = moment->wall;
    if (playback->changes.count == MOST_CHANGES || playback->filmed >= LONGEST_FILM)
        return true;
    playback->filmed = moment->wall;
    return !changed || RTK_PUSH(&playback->changes, (rtk_cel_change){moment->wall, cel});
}

static bool play(stage *on, rtk_clip_playback *playback, rtk_time duration, rtk_error *err) {
    rtk_time clamp = rtk_config_clamp(rtk_sim_config(on->sim)), length;
    if (!rtk_pacing_check_run(playback->pacing, duration, clamp, err))
        return false;
    rtk_pacer pacer = rtk_pacer_start(playback->pacing);
    while (rtk_sim_status(on->sim) == RTK_RUNNING && rtk_sim_moment(on->sim)->play < duration &&
           rtk_get(on->sim, on->sprite, RTK_ANIMATOR_PLAYING) != 0 &&
           rtk_pacer_next(&pacer, &length)) {
        rtk_sim_begin_frame(on->sim, length, RTK_MIN(length, clamp));
        while (rtk_sim_tick(on->sim))
            continue;
        rtk_sim_end_frame(on->sim);
        if (!look(on, playback))
            return rtk_fail_memory(err);
    }
    for (size_t i = 0; i < on->clip->cel_count; i++)
        playback->cels[i].reached = on->pass + (i <= on->cel);
    return rtk_sim_status(on->sim) == RTK_RUNNING ||
           rtk_fail(err, "%s", rtk_sim_error(on->sim)->message);
}

static rtk_time usual_duration(const stage *on, const rtk_pacing *pacing) {
    double seconds = fmin(fmax(on->length / on->speed, USUAL_SECONDS), LONGEST_SECONDS);
    return rtk_pacing_is_endless(pacing) ? llround(seconds * (double)RTK_SECOND) : RTK_LONGEST_TIME;
}

bool rtk_clip_play(rtk_clip_playback *playback, const rtk_clip *clip, double speed,
                   const rtk_pacing *pacing, rtk_time duration, rtk_error *err) {
    *playback =
        (rtk_clip_playback){pacing, .cels = calloc(clip->cel_count, sizeof *playback->cels)};
    stage on = {.sim = rtk_sim_create(&(rtk_host){0}),
                .clip = clip,
                .speed = speed,
                .length = rtk_clip_seconds(clip),
                .middles = calloc(clip->cel_count, sizeof *on.middles)};
    bool ok = (playback->cels && on.sim && on.middles) || rtk_fail_memory(err);
    if (ok) {
        set_up(&on);
        ok = play(&on, playback, duration ? duration : usual_duration(&on, pacing), err);
    }
    free(on.middles);
    rtk_sim_destroy(on.sim);
    return ok;
}

void rtk_clip_playback_free(rtk_clip_playback *playback) {
    free(playback->cels);
    free(playback->changes.items);
    *playback = (rtk_clip_playback){0};
}
