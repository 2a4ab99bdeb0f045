#include "replay/check/picture_changes.h"

#include "replay/game/stepper.h"
#include "replay/os/os.h"

#include <stdlib.h>

/* What goes on differing after that is reported as unstable. */
enum { MOST_ROUNDS = 4 };

/* If a label is in only one of the runs, its text cannot be foreseen, so all labels are left
 * out. */
static bool add_unsteady(rtk_strings *unsteady, const rtk_survey *a, const rtk_survey *b,
                         bool of_order) {
    bool ok = true;
    for (size_t i = 0; ok && i < a->fields.count; i++) {
        const rtk_surveyed_field *own = &a->fields.items[i], *twin = rtk_survey_find(b, own->path);
        if (!rtk_starts_with(own->path, RTK_DRAWN) ||
            rtk_starts_with(own->path, RTK_DRAWN_ORDER) != of_order ||
            (twin && twin->hash == own->hash))
            continue;
        char every_label[] = RTK_DRAWN_TEXT "*";
        char *pattern =
            !twin && rtk_starts_with(own->path, RTK_DRAWN_TEXT) ? every_label : own->path;
        ok = rtk_strings_merge(unsteady, &(rtk_strings){&pattern, 1, 1});
    }
    return ok;
}

static int by_text(const void *a, const void *b) {
    return rtk_path_order(*(char *const *)a, *(char *const *)b);
}

bool rtk_find_unsteady_drawing(rtk_strings *unsteady, rtk_surveys *surveys,
                               const rtk_run_spec *specs, size_t count, const rtk_game_terms *terms,
                               int jobs, rtk_error *err) {
    bool ok = true;
    for (size_t round = 0, known = SIZE_MAX; ok && round < MOST_ROUNDS && unsteady->count != known;
         round++) {
        known = unsteady->count;
        rtk_surveys again = {0};
        rtk_surveys_free(surveys);
        ok = rtk_surveys_take(surveys, specs, count, terms, jobs, err) &&
             rtk_surveys_take(&again, specs, count, terms, jobs, err);
        /* The order may be steady once the calls that are not have been left out of it. */
        for (int of_order = 0; of_order <= (unsteady->count == known); of_order++) {
            for (size_t run = 0; ok && run < count; run++)
                ok = (add_unsteady(unsteady, &surveys->runs[run], &again.runs[run], of_order) &&
                      add_unsteady(unsteady, &again.runs[run], &surveys->runs[run], of_order)) ||
                     rtk_fail_memory(err);
        }
        rtk_surveys_free(&again);
    }
    RTK_SORT(unsteady, by_text);
    return ok;
}

bool rtk_note_unsteady_drawing(rtk_strings *notes, const rtk_strings *unsteady) {
    bool ok = true;
    for (size_t i = 0; ok && i < unsteady->count; i++)
        ok = rtk_strings_take(notes, rtk_format("%s is left out, as the game does not draw it the "
                                                "same way twice",
                                                unsteady->items[i]));
    return ok;
}

static int by_mark(const void *a, const void *b) {
    return RTK_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool rtk_keep_drawing_lines(rtk_golden_run *run, const rtk_survey *survey) {
    for (size_t i = 0; i < survey->fields.count; i++) {
        const rtk_surveyed_field *field = &survey->fields.items[i];
        if (rtk_is_drawing_line(field->path) &&
            !RTK_PUSH(&run->drawing_lines, field->hash % RTK_MARKS))
            return false;
    }
    RTK_SORT(&run->drawing_lines, by_mark);
    return true;
}

static bool was_recorded(const rtk_golden_run *recorded, uint64_t hash) {
    for (size_t i = 0; i < recorded->drawing_lines.count; i++) {
        if (recorded->drawing_lines.items[i] == hash % RTK_MARKS)
            return true;
    }
    return false;
}

/* What an engine draws by itself has no line, or line 0. */
static bool add_site(rtk_strings *sites, const rtk_subject *subject, const char *site) {
    const char *entry = subject->game->program.entry;
    return !strchr(site, ':') || rtk_ends_with(site, ":0") ||
           rtk_strings_take(sites, rtk_path_straight_beside(entry ? entry : subject->path, site));
}

bool rtk_find_changed_drawing(rtk_strings *sites, const rtk_golden_run *recorded,
                              const rtk_run_spec *spec, rtk_error *err) {
    rtk_game_terms terms = *spec->subject->terms;
    terms.lines = true;
    rtk_surveys now;
    bool ok = rtk_surveys_take(&now, spec, 1, &terms, 1, err);
    /* A thing that has moved lies under other things, whose lines are not at fault. */
    const char *const kinds[] = {RTK_DRAWN_BY, RTK_DRAWN_OVER};
    for (size_t kind = 0; kind < RTK_COUNT(kinds) && !sites->count; kind++) {
        for (size_t i = 0; ok && i < now.runs->fields.count; i++) {
            const rtk_surveyed_field *field = &now.runs->fields.items[i];
            if (rtk_starts_with(field->path, kinds[kind]) && !was_recorded(recorded, field->hash))
                ok = add_site(sites, spec->subject, field->path + strlen(kinds[kind])) ||
                     rtk_fail_memory(err);
        }
    }
    RTK_SORT(sites, by_text);
    rtk_surveys_free(&now);
    return ok;
}
