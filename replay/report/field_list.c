#include "replay/report/field_list.h"

#include "replay/text/style.h"

enum { WIDEST_PATH = 50 };

static void write_json(rtk_json *json, const rtk_field_stats *field, const char *ignored) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "field", field->path);
    rtk_json_string(json, "part", field->part == RTK_STATE ? "state" : "view");
    rtk_json_value(json, "first", rtk_sample_value(&field->first));
    rtk_json_boolean(json, "changes", field->changed);
    if (field->least <= field->most) {
        rtk_json_number(json, "min", field->least);
        rtk_json_number(json, "max", field->most);
    }
    rtk_json_string(json, "ignored", ignored);
    rtk_json_close(json, '}');
}

static void write_text(rtk_text *out, const rtk_field_stats *field, const char *ignored,
                       int width) {
    rtk_write_plain(out, field->path);
    rtk_text_printf(out, "%*s  %-5s  ", RTK_MAX(width - (int)strlen(field->path), 0), "",
                    field->part == RTK_STATE ? "state" : "view");
    if (field->least < field->most) {
        rtk_text_printf(out, "%.6g to %.6g", field->least, field->most);
    } else {
        rtk_text first = {0};
        rtk_value_write(&first, rtk_sample_value(&field->first));
        rtk_write_plain(out, rtk_text_string(&first));
        rtk_text_put(out, field->changed ? " at first" : "");
        out->failed |= first.failed;
        rtk_text_free(&first);
    }
    if (ignored)
        rtk_text_printf(out, "  (ignored: %s)", ignored);
}

void rtk_write_field_list(rtk_json *out, bool json, const rtk_fields_result *result) {
    const rtk_field_stats *fields = result->stats.fields.items;
    size_t count = result->stats.fields.count, width = 0;
    for (size_t i = 0; i < count; i++)
        width = RTK_MAX(width, RTK_MIN(strlen(fields[i].path), WIDEST_PATH));
    for (size_t i = 0; i < count; i++) {
        if (json)
            write_json(out, &fields[i], result->ignored.items[i]);
        else
            write_text(&out->text, &fields[i], result->ignored.items[i], (int)width);
        rtk_text_put(&out->text, "\n");
    }
}
