/* What the wall stopped a game from doing. Neither writes anything for a scenario. */
#include "replay/report/run_report.h"

#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/report/findings.h"

#include <stdlib.h>

enum { NAMES_SHOWN = 4 };

static const struct {
    const char *key, *lead, *outcome;
} kinds[RTK_STOP_KINDS] = {{"files", "changes to", "which went to copies (see --allow-write)"},
                           {"servers", "calls to", "which were refused (see --allow-network)"},
                           {"signals", "signals to", "which were refused"}};

/* A file below the current folder is named from there. */
static size_t list_names(const rtk_subject *subject, rtk_stop kind,
                         const char *names[RTK_MOST_STOPS], rtk_text *out) {
    size_t count = rtk_stopped_list(subject->game->stopped, kind, names);
    if (!count)
        return 0;
    char *here = rtk_path_resolve(".");
    out->failed |= !here;
    size_t length = here ? strlen(here) : 0;
    for (size_t i = 0; here && i < count; i++) {
        if (rtk_starts_with(names[i], here) && names[i][length] == '/')
            names[i] += length + 1;
    }
    free(here);
    return count;
}

void rtk_stopped_write_text(rtk_text *out, const rtk_subject *subject) {
    const char *lead = "Stopped:       ", *names[RTK_MOST_STOPS];
    for (rtk_stop kind = 0; subject->game && kind < RTK_STOP_KINDS; kind++) {
        size_t count = list_names(subject, kind, names, out);
        if (!count)
            continue;
        rtk_text line = {0};
        for (size_t i = 0; i < RTK_MIN(count, NAMES_SHOWN); i++)
            rtk_text_printf(&line, "%s %s", i ? "," : kinds[kind].lead, names[i]);
        if (count > NAMES_SHOWN)
            rtk_text_printf(&line, " and %s%zu more", count == RTK_MOST_STOPS ? "at least " : "",
                            count - NAMES_SHOWN);
        rtk_text_printf(&line, ", %s", kinds[kind].outcome);
        rtk_write_paragraph(out, lead, rtk_text_string(&line));
        out->failed |= line.failed;
        rtk_text_free(&line);
        lead = "               ";
    }
}

void rtk_stopped_write_json(rtk_json *json, const rtk_subject *subject) {
    if (!subject->game)
        return;
    if (subject->openings.everything) {
        rtk_json_string(json, "stopped", NULL);
        return;
    }
    rtk_json_open(json, "stopped", '{');
    for (rtk_stop kind = 0; kind < RTK_STOP_KINDS; kind++) {
        const char *names[RTK_MOST_STOPS];
        rtk_json_open(json, kinds[kind].key, '[');
        for (size_t i = 0, count = list_names(subject, kind, names, &json->text); i < count; i++)
            rtk_json_string(json, NULL, names[i]);
        rtk_json_close(json, ']');
    }
    rtk_json_close(json, '}');
}
