#include "replay/report/clip_report.h"

#include <inttypes.h>

enum { MOST_LISTED = 10 };

static void warn_of_textures(const rtk_clip_result *preview, const char *clip,
                             const rtk_listener *listener) {
    size_t missing = 0;
    for (size_t i = 0; i < preview->textures->list.count; i++) {
        const rtk_texture *texture = &preview->textures->list.items[i];
        if (!texture->path && missing++ < MOST_LISTED)
            rtk_note(listener, "%s: warning: the texture '%s' is missing; %s", clip, texture->name,
                     rtk_texture_uuid(texture->name)
                         ? "no .meta file under the assets folder has its UUID"
                         : "it is not beside the clip, or in a folder above");
    }
    if (missing > MOST_LISTED)
        rtk_note(listener, "%s: warning: and %zu more", clip, missing - MOST_LISTED);
}

static double cells_along(const rtk_sheet *sheet, double page, double cell) {
    return page > 0 && cell > 0
               ? fmax(floor((page - sheet->margin + sheet->spacing) / (cell + sheet->spacing)), 1)
               : INFINITY;
}

void rtk_preview_warn(const rtk_clip_result *preview, const rtk_listener *listener) {
    const rtk_clip *clip = rtk_clip_file_clip(preview->file);
    const rtk_sheet *sheet = rtk_clip_file_sheet(preview->file);
    warn_of_textures(preview, clip->name, listener);
    if (!sheet)
        return;
    double cells = cells_along(sheet, sheet->page_width, sheet->cell_width) *
                   cells_along(sheet, sheet->page_height, sheet->cell_height);
    for (size_t i = 0, outside = 0; i < clip->cel_count && outside < MOST_LISTED; i++) {
        if (clip->cels[i].cell >= cells) {
            rtk_note(listener,
                     "%s: warning: cel %zu names cell %d, but the sheet has cells 0 to %.0f",
                     clip->name, i, clip->cels[i].cell, cells - 1);
            outside++;
        }
    }
}

static void write_picture(rtk_text *out, const rtk_clip_result *preview, size_t index) {
    const rtk_cel *cel = &rtk_clip_file_clip(preview->file)->cels[index];
    if (rtk_clip_file_uses_sheet(preview->file, index))
        rtk_text_printf(out, "cell %d", cel->cell);
    else
        rtk_write_plain(out, cel->texture);
}

static void write_timeline(rtk_text *out, const rtk_clip_result *preview) {
    const rtk_clip *clip = rtk_clip_file_clip(preview->file);
    rtk_text_put(out, "  cel    starts ms     lasts ms  picture\n");
    double start = 0;
    for (size_t i = 0, event = 0; i < clip->cel_count; i++) {
        double length = 1000 * rtk_cel_seconds(clip, i) / preview->speed;
        rtk_text_printf(out, "%5zu %12.3f %12.3f  ", i, start, length);
        write_picture(out, preview, i);
        for (; event < clip->event_count && (size_t)clip->events[event].cel == i; event++) {
            rtk_text_put(out, ", event ");
            rtk_write_plain(out, clip->events[event].name);
        }
        rtk_text_put(out, "\n");
        start += length;
    }
}

static void write_missed_cel(rtk_text *out, const rtk_clip_result *preview, size_t cel,
                             rtk_cel_tally tally, const rtk_style *style) {
    rtk_text_printf(out, "  cel %zu (", cel);
    write_picture(out, preview, cel);
    rtk_text_put(out, ") is ");
    if (!tally.shown)
        rtk_write_inked(out, style, RTK_INK_BAD, "never on screen");
    else
        rtk_text_printf(out, "on screen in only %" PRId64 " of %" PRId64 " passes", tally.shown,
                        tally.reached);
    rtk_text_put(out, "\n");
}

static void write_playback(rtk_text *out, const rtk_clip_result *preview,
                           const rtk_clip_playback *playback, const rtk_style *style) {
    size_t count = rtk_clip_file_clip(preview->file)->cel_count, reached = 0, missed = 0;
    rtk_text_put(out, "at ");
    rtk_write_inked(out, style, RTK_INK_STRONG, rtk_pacing_name(playback->pacing));
    rtk_text_printf(out, ", over %s:\n", rtk_time_text(playback->wall).text);
    for (; reached < count && playback->cels[reached].reached; reached++) {
        if (playback->cels[reached].shown < playback->cels[reached].reached) {
            write_missed_cel(out, preview, reached, playback->cels[reached], style);
            missed++;
        }
    }
    if (reached < count)
        rtk_text_printf(out, "  it ends before cel %zu is reached\n", reached);
    else if (!missed)
        rtk_text_put(out, "  every cel is on screen in every pass\n");
}

void rtk_preview_write_text(rtk_text *out, const rtk_clip_result *preview, const rtk_style *style) {
    const rtk_clip *clip = rtk_clip_file_clip(preview->file);
    rtk_write_inked(out, style, RTK_INK_STRONG, clip->name);
    rtk_text_printf(out, ": %s in %.6g s at speed %g, %s\n",
                    rtk_count_text((int64_t)clip->cel_count, "cel").text,
                    rtk_clip_seconds(clip) / preview->speed, preview->speed,
                    clip->loop ? "looping" : "played once");
    write_timeline(out, preview);
    for (size_t i = 0; i < preview->playback_count; i++)
        write_playback(out, preview, &preview->playbacks[i], style);
}

static void write_cels_json(rtk_json *json, const rtk_clip_result *preview) {
    const rtk_clip *clip = rtk_clip_file_clip(preview->file);
    const rtk_textures *textures = preview->textures;
    rtk_json_open(json, "cels", '[');
    double start = 0;
    for (size_t i = 0, event = 0; i < clip->cel_count; i++) {
        const rtk_cel *cel = &clip->cels[i];
        rtk_json_open(json, NULL, '{');
        rtk_json_number(json, "start", start / preview->speed);
        rtk_json_number(json, "duration", rtk_cel_seconds(clip, i) / preview->speed);
        rtk_json_string(json, "texture", cel->texture);
        rtk_json_boolean(json, "textureFound",
                         textures->list.items[rtk_textures_index(textures, cel->texture)].path);
        if (rtk_clip_file_uses_sheet(preview->file, i))
            rtk_json_integer(json, "cell", cel->cell);
        rtk_json_open(json, "events", '[');
        for (; event < clip->event_count && (size_t)clip->events[event].cel == i; event++)
            rtk_json_string(json, NULL, clip->events[event].name);
        rtk_json_close(json, ']');
        rtk_json_close(json, '}');
        start += rtk_cel_seconds(clip, i);
    }
    rtk_json_close(json, ']');
}

static void write_playback_json(rtk_json *json, const rtk_clip_playback *playback, size_t count) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "name", rtk_pacing_name(playback->pacing));
    rtk_json_number(json, "duration", rtk_seconds(playback->wall));
    rtk_json_open(json, "neverShown", '[');
    for (size_t i = 0; i < count; i++) {
        if (playback->cels[i].reached && !playback->cels[i].shown)
            rtk_json_integer(json, NULL, (int64_t)i);
    }
    rtk_json_close(json, ']');
    rtk_json_open(json, "cels", '[');
    for (size_t i = 0; i < count; i++) {
        rtk_json_open(json, NULL, '{');
        rtk_json_integer(json, "reached", playback->cels[i].reached);
        rtk_json_integer(json, "shown", playback->cels[i].shown);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}

void rtk_preview_write_json(rtk_json *json, const char *key, const rtk_clip_result *preview) {
    const rtk_clip *clip = rtk_clip_file_clip(preview->file);
    rtk_json_open(json, key, '{');
    rtk_json_string(json, "name", clip->name);
    rtk_json_number(json, "fps", clip->fps);
    rtk_json_boolean(json, "loop", clip->loop);
    rtk_json_number(json, "speed", preview->speed);
    rtk_json_number(json, "duration", rtk_clip_seconds(clip) / preview->speed);
    write_cels_json(json, preview);
    rtk_json_open(json, "runs", '[');
    for (size_t i = 0; i < preview->playback_count; i++)
        write_playback_json(json, &preview->playbacks[i], clip->cel_count);
    rtk_json_close(json, ']');
    rtk_json_close(json, '}');
}
