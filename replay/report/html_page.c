#include "replay/report/html_page.h"

#include "replay/os/output.h"
#include "replay/text/markup.h"

extern const char rtk_asset_page_html[], rtk_asset_page_css[], rtk_asset_page_js[],
    rtk_asset_page_draw_js[], rtk_asset_page_scrub_js[], rtk_asset_page_film_js[],
    rtk_asset_page_findings_js[];

static void write_cause(rtk_json *json, const rtk_cause *cause) {
    rtk_json_open(json, "cause", '{');
    rtk_json_string(json, "kind", cause->kind);
    rtk_json_string(json, "path", cause->path);
    rtk_json_string(json, "system", cause->system);
    rtk_json_string(json, "callback", cause->callback);
    rtk_json_string(json, "file", cause->file);
    rtk_json_integer(json, "line", cause->line);
    rtk_json_string(json, "source", cause->source);
    rtk_json_string(json, "evidence", cause->evidence);
    rtk_json_string(json, "remedy", cause->remedy);
    rtk_json_close(json, '}');
}

void rtk_page_write_run(rtk_json *json, const rtk_page_run *run) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "name", run->name);
    rtk_json_string(json, "verdict", run->verdict);
    rtk_json_string(json, "headline", run->headline);
    rtk_json_boolean(json, "reference", run->reference);
    rtk_json_integer(json, "ticks", run->ticks);
    rtk_json_integer(json, "frames", run->frames);
    if (run->first_at >= 0)
        rtk_json_number(json, "firstAt", rtk_seconds(run->first_at));
    if (run->widest && run->widest->axis == RTK_GAME_TIME)
        rtk_json_number(json, "widestAt", rtk_seconds(run->widest->at));
    if (run->cause && run->cause->kind[0])
        write_cause(json, run->cause);
    rtk_json_close(json, '}');
}

static void write_escaped(rtk_text *out, const char *text) {
    rtk_write_markup(out, text, false);
}

bool rtk_page_save(const char *path, const char *title, const rtk_text *text, const rtk_json *json,
                   rtk_error *err) {
    const struct {
        const char *marker, *content;
        void (*write)(rtk_text *out, const char *content);
    } slots[] = {
        /* In the order of page.html. */
        {"{{title}}", title, write_escaped},
        {"{{page.css}}", rtk_asset_page_css, rtk_text_put},
        {"{{text}}", rtk_text_string(text), write_escaped},
        {"{{data}}", rtk_text_string(&json->text), rtk_text_put},
        {"{{page_draw.js}}", rtk_asset_page_draw_js, rtk_text_put},
        {"{{page_scrub.js}}", rtk_asset_page_scrub_js, rtk_text_put},
        {"{{page_film.js}}", rtk_asset_page_film_js, rtk_text_put},
        {"{{page_findings.js}}", rtk_asset_page_findings_js, rtk_text_put},
        {"{{page.js}}", rtk_asset_page_js, rtk_text_put},
    };
    rtk_text page = {.failed = text->failed || json->text.failed};
    const char *rest = rtk_asset_page_html;
    for (size_t i = 0; i < RTK_COUNT(slots); i++) {
        const char *marker = strstr(rest, slots[i].marker);
        rtk_text_add(&page, rest, (size_t)(marker - rest));
        slots[i].write(&page, slots[i].content);
        rest = marker + strlen(slots[i].marker);
    }
    rtk_text_put(&page, rest);
    bool ok = rtk_output_save(path, RTK_OUTPUT_PAGE, &page, err);
    rtk_text_free(&page);
    return ok;
}
