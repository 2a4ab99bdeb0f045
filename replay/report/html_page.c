#include "replay/report/html_page.h"

#include "replay/os/output.h"
#include "replay/report/findings.h"
#include "replay/text/markup.h"

extern const char rtk_asset_page_html[], rtk_asset_page_css[], rtk_asset_page_js[],
    rtk_asset_page_draw_js[], rtk_asset_page_gaps_js[], rtk_asset_page_scrub_js[],
    rtk_asset_page_reel_js[], rtk_asset_page_film_js[], rtk_asset_page_findings_js[],
    rtk_asset_page_log_js[], rtk_asset_page_patch_js[];

void rtk_page_write_run(rtk_json *json, const rtk_page_run *run) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "name", run->name);
    rtk_json_string(json, "verdict", run->verdict);
    rtk_json_string(json, "headline", run->headline);
    rtk_json_boolean(json, "reference", run->reference);
    rtk_json_boolean(json, "noticed", run->noticed);
    rtk_json_integer(json, "unplayed", run->unplayed);
    rtk_json_integer(json, "ticks", run->ticks);
    rtk_json_integer(json, "frames", run->frames);
    if (run->first_at >= 0)
        rtk_json_number(json, "firstAt", rtk_seconds(run->first_at));
    if (run->widest && run->widest->axis == RTK_GAME_TIME) {
        rtk_json_number(json, "widestAt", rtk_seconds(run->widest->at));
        rtk_json_string(json, "widestIn", run->widest->path);
    }
    if (run->cause && run->cause->kind[0]) {
        rtk_json_open(json, "cause", '{');
        rtk_cause_write_json(json, run->cause);
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, '}');
}

/* Copies the page up to its next {{slot}}, and returns what follows that. */
static const char *copy_to_slot(rtk_text *page, const char *rest) {
    const char *slot = strstr(rest, "{{");
    rtk_text_add(page, rest, (size_t)(slot - rest));
    return strstr(slot, "}}") + 2;
}

static void put_all(rtk_text *page, const char *const *parts) {
    for (; *parts; parts++)
        rtk_text_put(page, *parts);
}

bool rtk_page_save_as(const rtk_page_kind *kind, const char *path, const char *title,
                      const rtk_text *text, const rtk_json *json, rtk_error *err) {
    rtk_text page = {.failed = text->failed || json->text.failed};
    const char *rest = copy_to_slot(&page, kind->html);
    rtk_write_markup(&page, title, false);
    rest = copy_to_slot(&page, rest);
    rtk_text_put(&page, rtk_asset_page_css);
    rtk_text_put(&page, kind->style);
    rest = copy_to_slot(&page, rest);
    rtk_write_markup(&page, rtk_text_string(text), false);
    rest = copy_to_slot(&page, rest);
    rtk_text_put(&page, rtk_text_string(&json->text));
    rest = copy_to_slot(&page, rest);
    put_all(&page, kind->scripts);
    rtk_text_put(&page, rest);
    bool ok = rtk_output_save(path, RTK_OUTPUT_PAGE, &page, err);
    rtk_text_free(&page);
    return ok;
}

bool rtk_page_save(const char *path, const char *title, const rtk_text *text, const rtk_json *json,
                   rtk_error *err) {
    static const char *const scripts[] = {
        rtk_asset_page_draw_js,  rtk_asset_page_gaps_js,
        rtk_asset_page_scrub_js, rtk_asset_page_reel_js,
        rtk_asset_page_film_js,  rtk_asset_page_findings_js,
        rtk_asset_page_log_js,   rtk_asset_page_patch_js,
        rtk_asset_page_js,       NULL,
    };
    return rtk_page_save_as(&(rtk_page_kind){rtk_asset_page_html, "", scripts}, path, title, text,
                            json, err);
}
