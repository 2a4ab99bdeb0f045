#include "replay/report/html_page.h"
#include "replay/text/markup.h"

static void write_outline(rtk_json *json, rtk_outline outline) {
    const float parts[] = {outline.left, outline.top, outline.width, outline.height};
    for (size_t i = 0; i < RTK_COUNT(parts); i++)
        rtk_json_number(json, NULL, round(fmax(-9999, fmin(9999, parts[i]))));
}

static void write_pixels(rtk_json *json, const rtk_reel *reel) {
    rtk_text pixels = {0};
    rtk_write_base64(&pixels, &reel->pixels);
    rtk_json_string(json, "pixels", rtk_text_string(&pixels));
    json->text.failed |= pixels.failed;
    rtk_text_free(&pixels);
    rtk_json_integer(json, "width", reel->width);
    rtk_json_integer(json, "height", reel->height);
    rtk_json_integer(json, "windowWidth", reel->window_width);
    rtk_json_integer(json, "windowHeight", reel->window_height);
}

static void write_reel(rtk_json *json, const rtk_reel *reel) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "name", reel->name);
    if (reel->run != RTK_NO_RUN)
        rtk_json_integer(json, "run", (int64_t)reel->run);
    rtk_json_open(json, "shots", '[');
    for (size_t i = 0; i < reel->shots.count; i++) {
        const rtk_shot *shot = &reel->shots.items[i];
        rtk_json_open(json, NULL, '[');
        rtk_json_number(json, NULL, round(shot->time * 1e5) / 1e5);
        for (size_t n = 0; n < shot->outlines.count; n++)
            write_outline(json, shot->outlines.items[n]);
        rtk_json_close(json, ']');
    }
    rtk_json_close(json, ']');
    if (reel->pixels.count)
        write_pixels(json, reel);
    rtk_json_close(json, '}');
}

static void write_film(rtk_json *json, const rtk_film *film) {
    rtk_json_open(json, NULL, '{');
    rtk_json_number(json, "from", rtk_seconds(film->from));
    rtk_json_open(json, "reels", '[');
    for (size_t i = 0; i < film->reels.count; i++)
        write_reel(json, &film->reels.items[i]);
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

static void write_glimpses(rtk_json *json, const rtk_glimpses *glimpses) {
    rtk_json_open(json, NULL, '[');
    for (size_t i = 0; i < glimpses->count; i++) {
        rtk_json_open(json, NULL, '[');
        rtk_json_value(json, NULL,
                       isfinite(glimpses->items[i].value)
                           ? rtk_number_value(glimpses->items[i].value)
                           : (rtk_value){0});
        if (!isnan(glimpses->items[i].outline.width))
            write_outline(json, glimpses->items[i].outline);
        rtk_json_close(json, ']');
    }
    rtk_json_close(json, ']');
}

static void write_scene(rtk_json *json, const rtk_scene *scene) {
    rtk_json_open(json, NULL, '{');
    rtk_json_integer(json, "finding", (int64_t)scene->finding);
    rtk_json_integer(json, "film", (int64_t)scene->film);
    rtk_json_integer(json, "reel", (int64_t)scene->reel);
    rtk_json_string(json, "label", scene->label);
    rtk_json_open(json, "reels", '[');
    for (size_t i = 0; i < scene->reels.count; i++)
        write_glimpses(json, &scene->reels.items[i]);
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

void rtk_page_write_footage(rtk_json *json, const rtk_footage *footage) {
    rtk_json_open(json, "films", '[');
    for (size_t i = 0; i < footage->films.count; i++)
        write_film(json, &footage->films.items[i]);
    rtk_json_close(json, ']');
    rtk_json_open(json, "scenes", '[');
    for (size_t i = 0; i < footage->scenes.count; i++) {
        if (footage->scenes.items[i].reels.count > footage->scenes.items[i].reel)
            write_scene(json, &footage->scenes.items[i]);
    }
    rtk_json_close(json, ']');
}
