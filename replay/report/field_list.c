#include "replay/report/field_list.h"

#include "replay/game/census.h"
#include "replay/game/look.h"
#include "replay/text/style.h"

#include <stdlib.h>

enum { WIDEST_PATH = 50 };

static const char *why_ignored(const rtk_subject *subject, const rtk_habit *habit) {
    const rtk_tolerance *tolerance = rtk_script_tolerance(&subject->script, habit->path);
    if (!rtk_is_watched(&subject->script, habit->path))
        return "by `watch` or `ignore`";
    if (habit->part == RTK_VIEW && rtk_is_noise(habit))
        return habit->noise;
    return habit->part == RTK_VIEW && tolerance && isinf(tolerance->amount) ? "by `tolerance`"
                                                                            : NULL;
}

static void write_json(rtk_json *json, const rtk_habit *habit, const char *ignored) {
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "field", habit->path);
    rtk_json_string(json, "part", habit->part == RTK_STATE ? "state" : "view");
    rtk_json_value(json, "first", rtk_sample_value(&habit->first));
    rtk_json_boolean(json, "changes", habit->changed);
    if (habit->least <= habit->most) {
        rtk_json_number(json, "min", habit->least);
        rtk_json_number(json, "max", habit->most);
    }
    rtk_json_string(json, "ignored", ignored);
    rtk_json_close(json, '}');
}

static void write_text(rtk_text *out, const rtk_habit *habit, const char *ignored, int width) {
    rtk_write_plain(out, habit->path);
    rtk_text_printf(out, "%*s  %-5s  ", RTK_MAX(width - (int)strlen(habit->path), 0), "",
                    habit->part == RTK_STATE ? "state" : "view");
    if (habit->least < habit->most) {
        rtk_text_printf(out, "%.6g to %.6g", habit->least, habit->most);
    } else {
        rtk_text first = {0};
        rtk_value_write(&first, rtk_sample_value(&habit->first));
        rtk_write_plain(out, rtk_text_string(&first));
        rtk_text_put(out, habit->changed ? " at first" : "");
        out->failed |= first.failed;
        rtk_text_free(&first);
    }
    if (ignored)
        rtk_text_printf(out, "  (ignored: %s)", ignored);
}

static int by_path(const void *a, const void *b) {
    return rtk_path_order(((const rtk_habit *)a)->path, ((const rtk_habit *)b)->path);
}

bool rtk_list_fields(rtk_json *out, bool json, const rtk_subject *subject, const rtk_plan *plan,
                     rtk_error *err) {
    rtk_plan full = {.pacing = plan->pacing,
                     .duration = plan->duration,
                     .whole_frames = plan->whole_frames,
                     .view = true,
                     .state_every = 1};
    rtk_subject open;
    rtk_tape tape = {0};
    rtk_census census = {0};
    bool ok = rtk_unfiltered(&open, subject, false, err) &&
              rtk_tape_record(&open, &full, &tape, err) &&
              rtk_census_take(&census, subject, &tape, err);
    RTK_SORT(&census.habits, by_path);
    size_t width = 0;
    for (size_t i = 0; i < census.habits.count; i++)
        width = RTK_MAX(width, RTK_MIN(strlen(census.habits.items[i].path), WIDEST_PATH));
    for (size_t i = 0; ok && i < census.habits.count; i++) {
        const rtk_habit *habit = &census.habits.items[i];
        if (json)
            write_json(out, habit, why_ignored(subject, habit));
        else
            write_text(&out->text, habit, why_ignored(subject, habit), (int)width);
        rtk_text_put(&out->text, "\n");
    }
    rtk_census_free(&census);
    rtk_tape_free(&tape);
    free(open.script.options.items);
    return ok;
}
