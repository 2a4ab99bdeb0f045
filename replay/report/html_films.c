#include "replay/report/html_page.h"
#include "replay/text/markup.h"

static void write_outline(rtk_json *json, rtk_outline outline) {
    const float parts[] = {outline.left, outline.top, outline.width, outline.height};
    for (size_t i = 0; i < RTK_COUNT(parts); i++)
        rtk_json_number(json, NULL, round(fmax(-9999, fmin(9999, parts[i]))));
}

static void write_side(rtk_json *json, const rtk_film *film, size_t side) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "name", film->names[side]);
    rtk_json_open(json, "shots", '[');
    for (size_t i = 0; i < film->shots[side].count; i++) {
        const rtk_shot *shot = &film->shots[side].items[i];
        rtk_json_open(json, NULL, '[');
        rtk_json_number(json, NULL, round(shot->time * 1e5) / 1e5);
        for (size_t n = 0; n < shot->outlines.count; n++)
            write_outline(json, shot->outlines.items[n]);
        rtk_json_close(json, ']');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

static void write_film(rtk_json *json, const rtk_film *film) {
    rtk_json_open(json, NULL, '{');
    rtk_json_number(json, "from", rtk_seconds(film->from));
    rtk_json_open(json, "sides", '[');
    for (size_t side = 0; side < RTK_SIDES; side++)
        write_side(json, film, side);
    rtk_json_close(json, ']');
    if (film->pixels.count) {
        rtk_text pixels = {0};
        rtk_write_base64(&pixels, &film->pixels);
        rtk_json_string(json, "pixels", rtk_text_string(&pixels));
        json->text.failed |= pixels.failed;
        rtk_text_free(&pixels);
        rtk_json_integer(json, "width", film->width);
        rtk_json_integer(json, "height", film->height);
        rtk_json_integer(json, "windowWidth", film->window_width);
        rtk_json_integer(json, "windowHeight", film->window_height);
    }
    rtk_json_close(json, '}');
}

static void write_scene(rtk_json *json, const rtk_scene *scene) {
    rtk_json_open(json, NULL, '{');
    rtk_json_integer(json, "finding", (int64_t)scene->finding);
    rtk_json_integer(json, "film", (int64_t)scene->film);
    rtk_json_open(json, "sides", '[');
    for (size_t side = 0; side < RTK_SIDES; side++) {
        rtk_json_open(json, NULL, '[');
        for (size_t i = 0; i < scene->glimpses[side].count; i++) {
            const rtk_glimpse *glimpse = &scene->glimpses[side].items[i];
            rtk_json_open(json, NULL, '[');
            rtk_json_number(json, NULL, glimpse->value);
            if (!isnan(glimpse->outline.width))
                write_outline(json, glimpse->outline);
            rtk_json_close(json, ']');
        }
        rtk_json_close(json, ']');
    }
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
        if (footage->scenes.items[i].glimpses[0].count)
            write_scene(json, &footage->scenes.items[i]);
    }
    rtk_json_close(json, ']');
}
