#include "replay/film/shots.h"

#include <stdlib.h>
#include <zlib.h>

enum { CHANNELS = 3, NARROWEST = 80, BYTES_OF_AN_OUTLINE = 14 };

rtk_outline rtk_outline_of(const rtk_take *take, size_t call, size_t row) {
    return (rtk_outline){(float)rtk_take_number(take, call + RTK_CALL_LEFT, row),
                         (float)rtk_take_number(take, call + RTK_CALL_TOP, row),
                         (float)rtk_take_number(take, call + RTK_CALL_WIDTH, row),
                         (float)rtk_take_number(take, call + RTK_CALL_HEIGHT, row)};
}

static size_t count_shots(const rtk_take *const takes[RTK_SIDES]) {
    return rtk_take_last(takes[0]) + rtk_take_last(takes[1]);
}

/* A window that changes its size has no one strip. */
static bool has_pixels(const rtk_take *const takes[RTK_SIDES]) {
    for (size_t side = 0; side < RTK_SIDES; side++) {
        if (takes[side]->images.count != rtk_take_last(takes[side]))
            return false;
        for (size_t i = 0; i < takes[side]->images.count; i++) {
            const rtk_image *image = &takes[side]->images.items[i], *first = takes[0]->images.items;
            if (image->width != first->width || image->height != first->height)
                return false;
        }
    }
    return true;
}

static void lay_side_by_side(const rtk_film *film, const rtk_take *const takes[RTK_SIDES],
                             size_t step, unsigned char *strip) {
    for (size_t y = 0; y < (size_t)film->height; y++) {
        for (size_t side = 0; side < RTK_SIDES; side++) {
            for (size_t i = 0; i < takes[side]->images.count; i++) {
                const rtk_image *image = &takes[side]->images.items[i];
                const unsigned char *row = image->rgb + y * step * image->width * CHANNELS;
                for (size_t x = 0; x < (size_t)film->width; x++, strip += CHANNELS)
                    memcpy(strip, row + x * step * CHANNELS, CHANNELS);
            }
        }
    }
}

/* Keeps every `step`th pixel. */
static bool pack(rtk_film *film, const rtk_take *const takes[RTK_SIDES], int step) {
    const rtk_image *first = takes[0]->images.items;
    film->width = (first->width + step - 1) / step;
    film->height = (first->height + step - 1) / step;
    film->window_width = first->window_width;
    film->window_height = first->window_height;
    uLong size = count_shots(takes) * film->width * film->height * CHANNELS;
    uLongf packed = compressBound(size);
    unsigned char *strip = malloc(size + packed);
    if (!strip)
        return false;
    lay_side_by_side(film, takes, (size_t)step, strip);
    bool ok = compress2(strip + size, &packed, strip, size, Z_DEFAULT_COMPRESSION) == Z_OK;
    rtk_text_truncate(&film->pixels, 0);
    rtk_text_add(&film->pixels, (const char *)strip + size, ok ? packed : 0);
    free(strip);
    return ok && !film->pixels.failed;
}

/* What is drawn last lies on top, and is the least likely to be scenery. */
static bool trace_outlines(rtk_shot *shot, const rtk_catalog *catalog, const rtk_take *take,
                           size_t row, size_t most) {
    for (size_t i = take->fields.count; i-- > 0 && shot->outlines.count < most;) {
        size_t call = take->fields.items[i];
        if (catalog->fields.items[call].part != RTK_CALL_WHAT)
            continue;
        rtk_outline outline = rtk_outline_of(take, call, row);
        if (isfinite(outline.left + outline.top + outline.width + outline.height) &&
            !RTK_PUSH(&shot->outlines, outline))
            return false;
    }
    return true;
}

bool rtk_film_develop(rtk_film *film, const rtk_catalog *catalog,
                      const rtk_take *const takes[RTK_SIDES], size_t bytes) {
    bool ok = true;
    for (int step = 1; ok && has_pixels(takes); step++) {
        ok = pack(film, takes, step);
        if (film->pixels.count <= bytes)
            break;
        rtk_text_free(&film->pixels);
        if (film->width < NARROWEST)
            break;
    }
    size_t shots = count_shots(takes);
    size_t most = film->pixels.count || !shots ? 0 : bytes / BYTES_OF_AN_OUTLINE / shots;
    for (size_t side = 0; side < RTK_SIDES; side++) {
        for (size_t row = 1; ok && row < takes[side]->times.count; row++)
            ok = RTK_PUSH(&film->shots[side], (rtk_shot){.time = takes[side]->times.items[row]}) &&
                 trace_outlines(&film->shots[side].items[row - 1], catalog, takes[side], row, most);
    }
    return ok;
}
