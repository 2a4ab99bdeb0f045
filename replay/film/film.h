/* Shows a game's findings: plays the second after each again, under the reference and under the
 * pacing that shows it best, and keeps what was on screen. */
#pragma once

#include "replay/diagnose/study/diagnose.h"

enum { RTK_MOST_FILMED = 10, RTK_SIDES = 2 };

/* One drawing call, in the window's pixels. A width of NaN stands for none. */
typedef struct rtk_outline {
    float left, top, width, height;
} rtk_outline;

typedef struct rtk_shot {
    double time;                      /* From the film's start. */
    RTK_VECTOR(rtk_outline) outlines; /* Only in a film with no pixels. */
} rtk_shot;

typedef struct rtk_film {
    rtk_time from;
    char names[RTK_SIDES][96];
    RTK_VECTOR(rtk_shot) shots[RTK_SIDES];
    /* All the shots side by side, as rows of RGB, through zlib; or empty. Laid out so, what stands
     * still or scrolls sideways costs next to nothing. */
    rtk_text pixels;
    int width, height;               /* Of one shot, */
    int window_width, window_height; /* and of what it shows. */
} rtk_film;

typedef struct rtk_glimpse {
    double value;        /* Of the finding's field; or NaN. */
    rtk_outline outline; /* Of the object that it moves. */
} rtk_glimpse;

/* Findings of one moment and pacing share a film. */
typedef struct rtk_scene {
    size_t finding, film;
    RTK_VECTOR(rtk_glimpse) glimpses[RTK_SIDES]; /* One for each shot. */
} rtk_scene;

typedef struct rtk_footage {
    RTK_VECTOR(rtk_film) films;
    RTK_VECTOR(rtk_scene) scenes;
} rtk_footage;

/* Films the first few findings, within about `bytes`. One that cannot be played again is passed
 * over. False if memory runs out; the caller frees `footage` either way. */
bool rtk_film_findings(const rtk_game_question *question, const rtk_diagnosis *diagnosis,
                       size_t bytes, rtk_footage *footage, rtk_error *err);
void rtk_footage_free(rtk_footage *footage);
