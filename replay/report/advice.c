#include "replay/report/advice.h"

#include "replay/report/outcome.h"

enum { FIELDS_NAMED = 4 };

static double round_up(double number) {
    double unit = pow(10, floor(log10(number)) - 1);
    return (floor(number / unit) + 1) * unit;
}

static double widest_gap(const rtk_diff *diff, uint64_t id) {
    double widest = 0;
    for (size_t run = 1; run < diff->count; run++) {
        const rtk_comparison *comparison = &diff->comparisons[run];
        for (size_t i = 0; i < comparison->failing_gaps; i++) {
            if (comparison->gaps.items[i].id == id)
                widest = fmax(widest, comparison->gaps.items[i].gap);
        }
    }
    return widest;
}

typedef struct wording {
    const char *start, *separator, *open, *middle, *infinity, *close, *end, *comment;
} wording;

static const wording in_lua = {"tolerance = { ", ", ", "[", "] = ", "math.huge", "", " }", "--"};
static const wording in_c = {
    "", "\n               ", "rtk_add_tolerance(sim, ", ", ", "INFINITY", ", false);", "", "//"};

static void write_tolerances(rtk_text *out, const rtk_diff *diff, const rtk_gap *const *named,
                             size_t count, bool more) {
    const rtk_subject *subject = diff->subject;
    const wording *words = subject->fileless || subject->load == rtk_load_plugin ? &in_c : &in_lua;
    rtk_text_printf(out, "To accept it:  %s", words->start);
    for (size_t i = 0; i < count; i++) {
        double widest = widest_gap(diff, named[i]->id);
        rtk_text_printf(out, "%s%s", i ? words->separator : "", words->open);
        rtk_text_quote(out, named[i]->path, strlen(named[i]->path));
        if (isfinite(widest))
            rtk_text_printf(out, "%s%.6g%s", words->middle, round_up(widest), words->close);
        else
            rtk_text_printf(out, "%s%s%s", words->middle, words->infinity, words->close);
    }
    rtk_text_put(out, words->end);
    if (more)
        rtk_text_printf(out, "  %s and more; `*` matches any text", words->comment);
    rtk_text_put(out, "\n");
}

void rtk_advise_tolerance(rtk_text *out, const rtk_diff *diff) {
    const rtk_gap *named[FIELDS_NAMED];
    size_t count = 0;
    bool more = false;
    for (size_t run = 0; run < diff->count; run++) {
        const rtk_comparison *comparison = &diff->comparisons[run];
        if (comparison->state_differs || comparison->froze || diff->tapes[run].outcome.failed)
            return;
        for (size_t i = 0; i < comparison->failing_gaps && !more; i++) {
            size_t known = 0;
            while (known < count && named[known]->id != comparison->gaps.items[i].id)
                known++;
            more = known == FIELDS_NAMED;
            if (known == count && !more)
                named[count++] = &comparison->gaps.items[i];
        }
    }
    if (count)
        write_tolerances(out, diff, named, count, more);
}

void rtk_advise_command(rtk_text *out, const rtk_diff *diff, size_t run, const rtk_style *style) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    const char *path = comparison->cause.path[0]   ? comparison->cause.path
                       : comparison->changes.count ? comparison->changes.items[0].path
                       : comparison->failing_gaps  ? comparison->gaps.items[0].path
                                                   : "*";
    rtk_text_put(out, "To see more:   retick run ");
    rtk_write_shell_word(out, diff->subject->path);
    rtk_write_pacing_flag(out, diff->pacings[run]);
    rtk_text_printf(out, "%s --watch ", style->flags ? style->flags : "");
    rtk_write_shell_word(out, path);
    rtk_text_put(out, "\n");
}
