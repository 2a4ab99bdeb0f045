/* A finished hunt, for people and for programs. What a find does is told by a diff. */
#include "replay/report/diff_report.h"

#include "replay/report/findings.h"

#include <inttypes.h>

static rtk_digits counted(size_t count, const char *noun) {
    return rtk_count_text((int64_t)count, noun);
}

static void write_nothing_found(rtk_text *out, const rtk_hunt *hunt, const rtk_hunt_result *find,
                                const rtk_style *style) {
    static const char *const nouns[] = {"slid log", "lead", "steady rate", "single odd frame",
                                        "mixed pacing"};
    rtk_write_inked(out, style, RTK_INK_GOOD, "Nothing found");
    rtk_text_printf(out, " in %s of %s against %s FPS", counted(find->tried, "run").text,
                    rtk_time_text(hunt->duration).text, rtk_pacing_name(hunt->reference));
    const char *joint = ": ";
    if (find->tried_given) {
        rtk_text_printf(out, ": %s", counted(find->tried_given, "given pacing").text);
        joint = ", ";
    }
    for (size_t i = 0; i < RTK_CANDIDATE_KINDS; i++) {
        if (!find->tried_of[i])
            continue;
        rtk_text_printf(out, "%s%s", joint, counted(find->tried_of[i], nouns[i]).text);
        joint = ", ";
    }
    rtk_text_put(out, ".");
}

static void write_found(rtk_text *out, const rtk_hunt *hunt, const rtk_hunt_result *find,
                        const rtk_style *style) {
    rtk_write_inked(out, style, RTK_INK_BAD, "Found");
    if (find->tried)
        rtk_text_printf(out, " in %s: ", counted(find->tried, "run").text);
    else
        rtk_text_put(out, " in the reference itself: ");
    rtk_write_inked(out, style, RTK_INK_STRONG, rtk_text_string(&find->description));
    if (find->odd_frames_before > find->odd_frames)
        rtk_text_printf(out, ", shrunk from %s",
                        counted(find->odd_frames_before, "odd frame").text);
    if (find->slide.log) {
        rtk_text_put(out, ", in ");
        rtk_write_plain(out, rtk_pacing_name(find->slide.log));
        rtk_text_printf(out, " slid against the input to start at its frame %" PRId64,
                        find->slide.first_frame + 1);
    }
    if (find->whole_frames && !hunt->whole_frames)
        rtk_text_put(out, ", when frames are not cut at input");
    rtk_text_put(out, find->gave_up ? ". Shrinking stopped at its limit." : ".");
}

void rtk_hunt_write_text(rtk_text *out, const rtk_hunt *hunt, const rtk_hunt_result *find,
                         const rtk_style *style) {
    (find->problem == RTK_PROBLEM_NONE ? write_nothing_found : write_found)(out, hunt, find, style);
    for (size_t i = 0; i < hunt->given_count; i++) {
        rtk_time length = rtk_hunt_cut_log_length(hunt, hunt->given[i]);
        if (!length)
            continue;
        rtk_text_printf(out, "\nOnly the first %s of the %s in ",
                        rtk_time_text(hunt->duration).text, rtk_time_text(length).text);
        rtk_write_plain(out, rtk_pacing_name(hunt->given[i]));
        rtk_text_put(out, " were played; see --duration.");
    }
}

static void write_cut_logs(rtk_json *json, const rtk_hunt *hunt) {
    rtk_json_open(json, "cutLogs", '[');
    for (size_t i = 0; i < hunt->given_count; i++) {
        rtk_time length = rtk_hunt_cut_log_length(hunt, hunt->given[i]);
        if (!length)
            continue;
        rtk_json_open(json, NULL, '{');
        rtk_json_string(json, "log", rtk_pacing_name(hunt->given[i]));
        rtk_json_number(json, "length", rtk_seconds(length));
        rtk_json_close(json, '}');
    }
    rtk_json_close(json, ']');
}

void rtk_hunt_write_json(rtk_json *json, const rtk_hunt *hunt, const rtk_hunt_result *find) {
    static const char *const symptoms[] = {NULL, "difference", "failure", "error"};
    rtk_json_boolean(json, "found", find->problem != RTK_PROBLEM_NONE);
    rtk_json_integer(json, "tried", (int64_t)find->tried);
    rtk_json_integer(json, "seed", hunt->seed);
    rtk_json_number(json, "duration", rtk_seconds(hunt->duration));
    rtk_json_string(json, "reference", rtk_pacing_name(hunt->reference));
    write_cut_logs(json, hunt);
    rtk_findings_write_json(json, find->problem == RTK_PROBLEM_NONE ? &(rtk_diff_result){0}
                                                                    : &find->replay);
    if (hunt->subject->game)
        rtk_scope_write_json(json, &find->first_diff.result);
    if (find->problem == RTK_PROBLEM_NONE)
        return;
    rtk_json_string(json, "fault", symptoms[find->problem]);
    rtk_json_string(json, "description", rtk_text_string(&find->description));
    rtk_json_string(json, "pacing", find->named ? rtk_pacing_name(find->named) : NULL);
    rtk_json_boolean(json, "wholeFrames", find->whole_frames);
    if (find->slide.log) {
        rtk_json_open(json, "slid", '{');
        rtk_json_string(json, "log", rtk_pacing_name(find->slide.log));
        rtk_json_integer(json, "firstFrame", find->slide.first_frame + 1);
        rtk_json_close(json, '}');
    }
    if (find->odd_frames_before)
        rtk_json_integer(json, "oddFrames", (int64_t)find->odd_frames);
    if (find->problem == RTK_PROBLEM_ERROR)
        rtk_json_string(json, "error", find->error.message);
}
