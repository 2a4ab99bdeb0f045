/* What `diff --against --alike` found. */
#include "replay/report/against_report.h"
#include "replay/report/golden_fields.h"
#include "replay/report/html_page.h"
#include "replay/report/run_report.h"
#include "replay/text/style.h"

static const char *const side_names[] = {"old", "new"};

static void write_thing(rtk_text *out, const rtk_difference_side *side) {
    rtk_write_plain(out, side->what);
    if (!side->place[0])
        return;
    rtk_text_put(out, " (");
    rtk_write_plain(out, side->place);
    rtk_text_put(out, ")");
}

static void write_other_kind(rtk_text *out, const rtk_difference *difference) {
    const rtk_difference_side *old = &difference->sides[RTK_OLD],
                              *now = &difference->sides[RTK_NEW];
    bool is_in_both = old->what[0] && now->what[0];
    int side = now->what[0] ? RTK_NEW : RTK_OLD;
    rtk_text_printf(out, "%sthe %s version has ", is_in_both ? "" : "only ", side_names[side]);
    rtk_text_put(out, strcmp(old->what, now->what) == 0 ? "another " : "");
    write_thing(out, &difference->sides[side]);
    if (is_in_both && strcmp(old->what, now->what) != 0) {
        rtk_text_put(out, " in place of ");
        rtk_write_plain(out, old->what);
    }
}

static void write_other_order(rtk_text *out, const rtk_difference *difference) {
    write_thing(out, &difference->sides[RTK_NEW]);
    rtk_text_put(out, " now covers ");
    write_thing(out, &difference->sides[RTK_OLD]);
    rtk_text_put(out, ", which was on top");
}

static void write_measure(rtk_text *out, const rtk_difference *difference) {
    const rtk_difference_side *old = &difference->sides[RTK_OLD],
                              *now = &difference->sides[RTK_NEW];
    const char *space = difference->unit[0] ? " " : "";
    rtk_pair_text pair = rtk_pair_text_of(old->value, now->value);
    write_thing(out, now->what[0] ? now : old);
    if (old->what[0] && now->what[0] && strcmp(old->what, now->what) != 0) {
        rtk_text_put(out, ", once ");
        rtk_write_plain(out, old->what);
    }
    rtk_text_printf(out, ": %s is %s (old), %s (new), off by %s%s%s", difference->measure,
                    pair.first.text, pair.second.text, pair.gap.text, space, difference->unit);
    if (difference->kind == RTK_DIFFERS_IN_MEASURE && difference->widest_at > difference->at)
        rtk_text_printf(out, ", and by %.4g%s%s at %s", difference->widest, space, difference->unit,
                        rtk_time_text(difference->widest_at).text);
}

void rtk_difference_write(rtk_text *out, const rtk_difference *difference) {
    if (difference->kind == RTK_DIFFERS_OVERALL)
        rtk_text_put(out, "over the whole play, ");
    else
        rtk_text_printf(out, "at %s, ", rtk_time_text(difference->at).text);
    if (difference->kind == RTK_DIFFERS_BY_FAILING)
        rtk_text_put(out, "the new version fails");
    else if (difference->kind == RTK_DIFFERS_IN_KIND)
        write_other_kind(out, difference);
    else if (difference->kind == RTK_DIFFERS_IN_ORDER)
        write_other_order(out, difference);
    else
        write_measure(out, difference);
}

void rtk_alike_write_text(rtk_text *out, const rtk_alike_result *r, const char *old_name,
                          const rtk_style *style) {
    const rtk_run_spec *spec = &r->specs[RTK_NEW];
    rtk_write_plain(out, spec->subject->path);
    rtk_text_put(out, ": ");
    rtk_write_inked(out, style, r->alike ? RTK_INK_GOOD : RTK_INK_BAD,
                    r->alike ? "alike" : "different");
    rtk_text_printf(out, ": a player could %stell it from ", r->alike ? "not " : "");
    rtk_write_plain(out, old_name);
    rtk_text_put(out, " (run ");
    rtk_write_plain(out, rtk_pacing_name(spec->pacing));
    rtk_text_printf(out, ", %s)\n", rtk_count_text(r->frames, "frame").text);
    for (size_t i = 0; i < r->differences.count; i++) {
        rtk_text_put(out, "  ");
        rtk_difference_write(out, &r->differences.items[i]);
        rtk_text_put(out, "\n");
        if (r->differences.items[i].kind == RTK_DIFFERS_BY_FAILING)
            rtk_write_lines(out, r->failure.message);
    }
    if (r->alike && r->scatter >= 0)
        rtk_text_printf(
            out,
            "  from %s on, rounding alone sends plays apart; what it moves was compared "
            "only by its totals\n",
            rtk_time_text(r->scatter).text);
    if (r->by_fields && spec->subject->game)
        rtk_text_put(out, "  nothing that it draws moves, so its fields were compared\n");
    rtk_notes_write_text(out, &r->unseen);
    rtk_stopped_write_text(out, spec->subject);
}

static void write_side_json(rtk_json *json, const rtk_difference *difference, int side) {
    const rtk_difference_side *own = &difference->sides[side];
    rtk_json_open(json, side_names[side], '{');
    rtk_json_string(json, "what", own->what[0] ? own->what : NULL);
    rtk_json_string(json, "drawnAt", own->place[0] ? own->place : NULL);
    if (difference->measure)
        rtk_json_number(json, "value", own->value);
    rtk_json_close(json, '}');
}

static void write_difference_json(rtk_json *json, const rtk_difference *difference) {
    static const char *const kinds[] = {"measure", "thing", "order", "overall", "failure"};
    rtk_text words = {0};
    rtk_difference_write(&words, difference);
    json->text.failed |= words.failed;
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "kind", kinds[difference->kind]);
    rtk_json_number(json, "at", rtk_seconds(difference->at));
    rtk_json_string(json, "notice", rtk_text_string(&words));
    for (int side = RTK_OLD; side <= RTK_NEW; side++)
        write_side_json(json, difference, side);
    if (difference->measure) {
        rtk_json_string(json, "measure", difference->measure);
        rtk_json_string(json, "unit", difference->unit);
        rtk_json_number(json, "widest", difference->widest);
    }
    rtk_json_close(json, '}');
    rtk_text_free(&words);
}

void rtk_alike_write_json(rtk_json *json, const rtk_alike_result *r, const char *old_name) {
    const rtk_run_spec *spec = &r->specs[RTK_NEW];
    rtk_json_open(json, NULL, '{');
    rtk_json_string(json, "verdict", r->alike ? "alike" : "different");
    rtk_json_string(json, "scenario", spec->subject->path);
    rtk_json_string(json, "against", old_name);
    rtk_json_string(json, "run", rtk_pacing_name(spec->pacing));
    rtk_json_number(json, "duration", rtk_seconds(spec->duration));
    rtk_json_integer(json, "frames", r->frames);
    rtk_json_string(json, "basis", r->by_fields ? "fields" : "picture");
    if (r->scatter >= 0)
        rtk_json_number(json, "scatterFrom", rtk_seconds(r->scatter));
    else
        rtk_json_string(json, "scatterFrom", NULL);
    rtk_json_integer(json, "plays", r->plays);
    rtk_json_string(json, "failure", r->failure.message[0] ? r->failure.message : NULL);
    rtk_json_open(json, "differences", '[');
    for (size_t i = 0; i < r->differences.count; i++)
        write_difference_json(json, &r->differences.items[i]);
    rtk_json_close(json, ']');
    rtk_notes_write_json(json, &r->unseen);
    rtk_stopped_write_json(json, spec->subject);
    rtk_json_close(json, '}');
}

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
