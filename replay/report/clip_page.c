/* The page that plays a clip. It only shows what the kernel did, and times nothing itself. */
#include "replay/os/os.h"
#include "replay/report/clip_report.h"
#include "replay/report/html_page.h"
#include "replay/text/markup.h"

extern const char rtk_asset_clip_html[], rtk_asset_clip_css[], rtk_asset_clip_js[];

enum { LARGEST_IMAGE = 64 << 20, LARGEST_PAGE = 256 << 20 };

/* By content, so that a clip cannot draw some other file into a page that gets passed around. */
static const char *image_type(const rtk_text *bytes) {
    static const struct {
        size_t offset;
        const char *magic, *type;
    } types[] = {{0, "\x89PNG", "png"}, {0, "\xFF\xD8\xFF", "jpeg"}, {0, "GIF8", "gif"},
                 {8, "WEBP", "webp"},   {4, "ftypavif", "avif"},     {0, "BM", "bmp"}};
    for (size_t i = 0; i < RTK_COUNT(types); i++) {
        if (bytes->count > types[i].offset &&
            rtk_starts_with(bytes->items + types[i].offset, types[i].magic))
            return types[i].type;
    }
    return NULL;
}

static bool write_image(rtk_json *json, const rtk_texture *texture, const rtk_listener *listener,
                        rtk_error *err) {
    rtk_text bytes = {0}, address = {0};
    bool ok = rtk_read_file(texture->path, LARGEST_IMAGE, &bytes, err);
    const char *type = ok ? image_type(&bytes) : NULL;
    if (type) {
        rtk_text_printf(&address, "data:image/%s;base64,", type);
        rtk_write_base64(&address, &bytes);
        rtk_json_string(json, texture->name, rtk_text_string(&address));
        json->text.failed |= address.failed;
    } else if (ok) {
        rtk_note(listener,
                 "%s: warning: not an image that a browser shows, so the page leaves it out",
                 texture->path);
    }
    rtk_text_free(&bytes);
    rtk_text_free(&address);
    return ok && (json->text.count < LARGEST_PAGE ||
                  rtk_fail(err, "the textures come to more than the limit of 256 MB for a page"));
}

static void write_crops(rtk_json *json, const rtk_clip_file *file) {
    const rtk_sheet *sheet = rtk_clip_file_sheet(file);
    if (sheet) {
        rtk_json_open(json, "sheet", '{');
        rtk_json_number(json, "cellWidth", sheet->cell_width);
        rtk_json_number(json, "cellHeight", sheet->cell_height);
        rtk_json_number(json, "margin", sheet->margin);
        rtk_json_number(json, "spacing", sheet->spacing);
        rtk_json_number(json, "pageWidth", sheet->page_width);
        rtk_json_close(json, '}');
    }
    rtk_json_open(json, "crops", '[');
    for (size_t i = 0; i < rtk_clip_file_clip(file)->cel_count; i++) {
        rtk_crop crop = rtk_clip_file_crop(file, i);
        rtk_json_open(json, NULL, '{');
        if (crop.width > 0 && crop.height > 0) {
            rtk_json_number(json, "x", crop.x);
            rtk_json_number(json, "y", crop.y);
            rtk_json_number(json, "width", crop.width);
            rtk_json_number(json, "height", crop.height);
        }
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}

static void write_film(rtk_json *json, const rtk_clip_playback *playback) {
    rtk_json_open(json, NULL, '{');
    rtk_json_number(json, "duration", rtk_seconds(playback->filmed));
    rtk_json_open(json, "changes", '[');
    for (size_t i = 0; i < playback->changes.count; i++) {
        rtk_json_open(json, NULL, '[');
        rtk_json_number(json, NULL, rtk_seconds(playback->changes.items[i].at));
        rtk_json_integer(json, NULL, (int64_t)playback->changes.items[i].cel);
        rtk_json_close(json, ']');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

static bool write_data(rtk_json *json, const rtk_clip_result *preview, const rtk_listener *listener,
                       rtk_error *err) {
    rtk_json_open(json, NULL, '{');
    rtk_preview_write_json(json, "clip", preview);
    write_crops(json, preview->file);
    rtk_json_open(json, "films", '[');
    for (size_t i = 0; i < preview->playback_count; i++)
        write_film(json, &preview->playbacks[i]);
    rtk_json_close(json, ']');
    rtk_json_open(json, "images", '{');
    for (size_t i = 0; i < preview->textures->list.count; i++) {
        const rtk_texture *texture = &preview->textures->list.items[i];
        if (texture->path && !write_image(json, texture, listener, err))
            return false;
    }
    rtk_json_close(json, '}');
    rtk_json_close(json, '}');
    return true;
}

bool rtk_preview_save_page(const rtk_clip_result *preview, const char *path,
                           const rtk_listener *listener, rtk_error *err) {
    const rtk_page_kind kind = {rtk_asset_clip_html, rtk_asset_clip_css,
                                (const char *[]){rtk_asset_clip_js, NULL}};
    rtk_json json = {0};
    rtk_text text = {0};
    rtk_preview_write_text(&text, preview, &(rtk_style){0});
    bool ok =
        write_data(&json, preview, listener, err) &&
        rtk_page_save_as(&kind, path, rtk_clip_file_clip(preview->file)->name, &text, &json, err);
    rtk_text_free(&text);
    rtk_text_free(&json.text);
    return ok;
}
