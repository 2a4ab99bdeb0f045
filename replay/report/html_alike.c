#include "replay/report/alike_report.h"
#include "replay/report/html_page.h"

bool rtk_html_save_alike(const char *path, const rtk_alike_result *result, const rtk_text *text,
                         rtk_error *err) {
    const char *title = result->specs[RTK_NEW].subject->path;
    rtk_json json = {0};
    rtk_json_open(&json, NULL, '[');
    rtk_json_open(&json, NULL, '{');
    rtk_json_string(&json, "title", title);
    rtk_json_string(&json, "verdict", result->alike ? "alike" : "different");
    rtk_json_string(&json, "text", rtk_text_string(text));
    rtk_json_boolean(&json, "ofVersions", true);
    rtk_page_write_footage(&json, &result->footage);
    rtk_json_close(&json, '}');
    rtk_json_close(&json, ']');
    bool ok = rtk_page_save(path, title, text, &json, err);
    rtk_text_free(&json.text);
    return ok;
}
