/* What a page plays. A film is a few labelled runs from one moment, each as a reel of shots. The
 * page shows the first reel beside any one of the others. */
#pragma once

#include "replay/game/take.h"

#define RTK_NO_RUN SIZE_MAX

/* Under this, a reel has every frame, so a slower rate looks choppier than a faster one. */
enum { RTK_MOST_SHOTS_A_SECOND = 90 };

/* One drawing call, in the window's pixels. A width of NaN stands for none. */
typedef struct rtk_outline {
    float left, top, width, height;
} rtk_outline;

typedef struct rtk_shot {
    double time;                      /* From the film's start. */
    RTK_VECTOR(rtk_outline) outlines; /* Only in a reel with no pixels. */
} rtk_shot;

typedef struct rtk_reel {
    char name[96];
    size_t run; /* The page's run that it stands for, or RTK_NO_RUN. */
    RTK_VECTOR(rtk_shot) shots;
    /* Through zlib; or empty. For each row, and in it for each shot: where the row starts to differ
     * from the shot before and for how many pixels, as two little-endian bytes each, then those
     * pixels as RGB. Laid out so, what stands still or scrolls sideways costs next to nothing. */
    rtk_text pixels;
    int step;                        /* It keeps one pixel in so many, each way. */
    int width, height;               /* Of one shot, */
    int window_width, window_height; /* and of what it shows. */
} rtk_reel;

typedef struct rtk_film {
    rtk_time from;
    RTK_VECTOR(rtk_reel) reels;
} rtk_film;

typedef struct rtk_glimpse {
    double value;        /* Of the scene's field; or NaN. */
    rtk_outline outline; /* Of the object that it moves. */
} rtk_glimpse;

typedef RTK_VECTOR(rtk_glimpse) rtk_glimpses; /* The start, and then one for each shot. */

/* One field's part in a film. Findings of one moment share a film, and each has a scene. */
typedef struct rtk_scene {
    size_t finding, film;
    size_t reel;     /* The one to show first, beside the film's first. */
    char label[160]; /* Of the field. */
    RTK_VECTOR(rtk_glimpses) reels;
} rtk_scene;

/* A zeroed one is empty. */
typedef struct rtk_footage {
    RTK_VECTOR(rtk_film) films;
    RTK_VECTOR(rtk_scene) scenes;
} rtk_footage;

/* Adds a take as a reel of at most about `bytes`, and no sharper than the film's first. It has
 * pixels if each of the take's rows has, and else outlines. False if memory runs out. */
bool rtk_film_add_reel(rtk_film *film, const char *name, size_t run, const rtk_catalog *catalog,
                       const rtk_take *take, size_t bytes);
/* Call it for each reel of the scene's film, in order. `call` is the first field of the drawing
 * call to mark. Either it or `field` may be RTK_NOT_FOUND. False if memory runs out. */
bool rtk_scene_add_reel(rtk_scene *scene, const rtk_take *take, size_t field, size_t call);
void rtk_footage_free(rtk_footage *footage);
