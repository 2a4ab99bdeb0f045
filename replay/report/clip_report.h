/* A clip as words, JSON and a page. */
#pragma once

#include "replay/clip/clip_file.h"
#include "replay/check/showing.h"
#include "replay/clip/textures.h"
#include "replay/text/listener.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

typedef struct rtk_preview {
    const rtk_clip_file *file;
    const rtk_textures *textures;
    double speed;
    const rtk_showing *showings;
    size_t showing_count;
} rtk_preview;

/* Notes missing textures, and cells that lie outside their sheet. */
void rtk_preview_warn(const rtk_preview *preview, const rtk_listener *listener);

void rtk_preview_write_text(rtk_text *out, const rtk_preview *preview, const rtk_style *style);
void rtk_preview_write_json(rtk_json *json, const char *key, const rtk_preview *preview);
bool rtk_preview_save_page(const rtk_preview *preview, const char *path,
                           const rtk_listener *listener, rtk_error *err);
