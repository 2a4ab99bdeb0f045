/* A clip as words, JSON and a page. */
#pragma once

#include "replay/check/clip_playback.h"
#include "replay/text/json.h"
#include "replay/text/listener.h"
#include "replay/text/style.h"

/* Notes missing textures, and cells that lie outside their sheet. */
void rtk_preview_warn(const rtk_clip_result *preview, const rtk_listener *listener);

void rtk_preview_write_text(rtk_text *out, const rtk_clip_result *preview, const rtk_style *style);
void rtk_preview_write_json(rtk_json *json, const char *key, const rtk_clip_result *preview);
bool rtk_preview_save_page(const rtk_clip_result *preview, const char *path,
                           const rtk_listener *listener, rtk_error *err);
