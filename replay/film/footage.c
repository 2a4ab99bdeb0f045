#include "replay/film/footage.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { CHANNELS = 3, SPAN_HEADER = 4, NARROWEST = 64, BYTES_OF_AN_OUTLINE = 14 };

static rtk_outline outline_of(const rtk_take *take, size_t call, size_t row) {
    return (rtk_outline){(float)rtk_take_number(take, call + RTK_CALL_LEFT, row),
                         (float)rtk_take_number(take, call + RTK_CALL_TOP, row),
                         (float)rtk_take_number(take, call + RTK_CALL_WIDTH, row),
                         (float)rtk_take_number(take, call + RTK_CALL_HEIGHT, row)};
}

/* A window that changes its size has no one reel. */
static bool has_pixels(const rtk_take *take) {
    const rtk_image *images = take->images.items;
    bool has = take->images.count && take->images.count == rtk_take_last(take);
    for (size_t i = 1; has && i < take->images.count; i++)
        has = images[i].width == images->width && images[i].height == images->height;
    return has;
}

/* Writes the part of `row` that differs from `before`, which may be NULL. Returns the end. */
static unsigned char *write_span(unsigned char *out, const rtk_reel *reel, const unsigned char *row,
                                 const unsigned char *before) {
    size_t stride = (size_t)reel->step * CHANNELS, first = 0, end = (size_t)reel->width;
    while (before && end &&
           !memcmp(row + (end - 1) * stride, before + (end - 1) * stride, CHANNELS))
        end--;
    while (before && first < end &&
           !memcmp(row + first * stride, before + first * stride, CHANNELS))
        first++;
    size_t count = end - first;
    memcpy(out, (unsigned char[]){first & 255, first >> 8, count & 255, count >> 8}, SPAN_HEADER);
    out += SPAN_HEADER;
    for (size_t x = first; x < end; x++, out += CHANNELS)
        memcpy(out, row + x * stride, CHANNELS);
    return out;
}

/* Leaves the reel's pixels empty if they do not fit in `bytes` at its step. */
static bool pack(rtk_reel *reel, const rtk_take *take, size_t bytes) {
    const rtk_image *images = take->images.items;
    reel->width = (images->width + reel->step - 1) / reel->step;
    reel->height = (images->height + reel->step - 1) / reel->step;
    reel->window_width = images->window_width;
    reel->window_height = images->window_height;
    size_t most = take->images.count * reel->height * (SPAN_HEADER + reel->width * CHANNELS);
    unsigned char *packed = malloc(bytes + most);
    if (!packed)
        return false;
    unsigned char *spans = packed + bytes, *end = spans;
    for (size_t y = 0; y < (size_t)reel->height; y++) {
        size_t at = y * reel->step * images->width * CHANNELS;
        for (size_t i = 0; i < take->images.count; i++)
            end = write_span(end, reel, images[i].rgb + at, i ? images[i - 1].rgb + at : NULL);
    }
    uLongf size = bytes;
    int status = compress2(packed, &size, spans, (uLong)(end - spans), Z_DEFAULT_COMPRESSION);
    if (status == Z_OK)
        rtk_text_add(&reel->pixels, (const char *)packed, size);
    free(packed);
    return status != Z_MEM_ERROR && !reel->pixels.failed;
}

static bool add_pixels(rtk_reel *reel, const rtk_take *take, size_t bytes) {
    while (pack(reel, take, bytes)) {
        if (reel->pixels.count || reel->width < NARROWEST)
            return true;
        reel->step++;
    }
    return false;
}

/* What is drawn last lies on top, and is the least likely to be scenery. */
static bool add_outlines(rtk_shot *shot, const rtk_catalog *catalog, const rtk_take *take,
                         size_t row, size_t most) {
    for (size_t i = take->fields.count; i-- > 0 && shot->outlines.count < most;) {
        size_t call = take->fields.items[i];
        if (catalog->fields.items[call].part != RTK_CALL_WHAT)
            continue;
        rtk_outline outline = outline_of(take, call, row);
        if (isfinite(outline.left + outline.top + outline.width + outline.height) &&
            !RTK_PUSH(&shot->outlines, outline))
            return false;
    }
    return true;
}

bool rtk_film_add_reel(rtk_film *film, const char *name, size_t run, const rtk_catalog *catalog,
                       const rtk_take *take, size_t bytes) {
    int step = film->reels.count ? film->reels.items[0].step : 1;
    if (!RTK_PUSH(&film->reels, (rtk_reel){.run = run, .step = step}))
        return false;
    rtk_reel *reel = &film->reels.items[film->reels.count - 1];
    snprintf(reel->name, sizeof reel->name, "%s", name);
    bool ok = !has_pixels(take) || add_pixels(reel, take, bytes);
    size_t shots = rtk_take_last(take);
    size_t most = reel->pixels.count || !shots ? 0 : bytes / BYTES_OF_AN_OUTLINE / shots;
    for (size_t row = 1; ok && row <= shots; row++)
        ok = RTK_PUSH(&reel->shots, (rtk_shot){.time = take->times.items[row]}) &&
             add_outlines(&reel->shots.items[row - 1], catalog, take, row, most);
    return ok;
}

static double plotted_value(rtk_value value) {
    return value.kind == RTK_NUMBER    ? value.number
           : value.kind == RTK_BOOLEAN ? value.bits != 0
                                       : NAN;
}

bool rtk_scene_add_reel(rtk_scene *scene, const rtk_take *take, size_t field, size_t call) {
    bool ok = RTK_PUSH(&scene->reels, (rtk_glimpses){0});
    for (size_t row = 0; ok && row < take->times.count; row++) {
        rtk_glimpse glimpse = {plotted_value(rtk_take_value(take, field, row)), {.width = NAN}};
        if (call != RTK_NOT_FOUND)
            glimpse.outline = outline_of(take, call, row);
        ok = RTK_PUSH(&scene->reels.items[scene->reels.count - 1], glimpse);
    }
    return ok;
}

static void free_film(rtk_film *film) {
    for (size_t i = 0; i < film->reels.count; i++) {
        rtk_reel *reel = &film->reels.items[i];
        for (size_t n = 0; n < reel->shots.count; n++)
            free(reel->shots.items[n].outlines.items);
        free(reel->shots.items);
        rtk_text_free(&reel->pixels);
    }
    free(film->reels.items);
}

void rtk_footage_free(rtk_footage *footage) {
    for (size_t i = 0; i < footage->films.count; i++)
        free_film(&footage->films.items[i]);
    for (size_t i = 0; i < footage->scenes.count; i++) {
        rtk_scene *scene = &footage->scenes.items[i];
        for (size_t n = 0; n < scene->reels.count; n++)
            free(scene->reels.items[n].items);
        free(scene->reels.items);
    }
    free(footage->films.items);
    free(footage->scenes.items);
    *footage = (rtk_footage){0};
}
