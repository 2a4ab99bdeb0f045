#include "replay/report/game_text.h"

#include "replay/text/style.h"
#include "sim/base/hash.h"
#include "sim/base/map.h"

#include <ctype.h>
#include <stdio.h>

enum { OMISSIONS_SHOWN = 8, OBJECTS_SHOWN = 4, STEP_ERRORS_SHOWN = 3 };

void rtk_write_omission(rtk_text *out, size_t index, const char *path, const char *reason) {
    if (index >= OMISSIONS_SHOWN)
        return;
    rtk_text_put(out, index ? ", " : "");
    rtk_write_plain(out, path);
    rtk_text_printf(out, " (%s)", reason);
}

void rtk_write_more_omissions(rtk_text *out, size_t count) {
    if (count > OMISSIONS_SHOWN)
        rtk_text_printf(out, ", and %zu more that `run --fields` lists", count - OMISSIONS_SHOWN);
}

static void write_line_of(rtk_text *out, const char *text) {
    char line[sizeof((rtk_error *)0)->message];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
    rtk_write_plain(out, line);
}

static void write_end(rtk_text *out, const rtk_outcome *outcome) {
    rtk_text_printf(out, outcome->quit ? "quits at %s" : "still runs at %s",
                    rtk_time_text(outcome->end.now).text);
}

bool rtk_write_game_headline(rtk_text *out, const rtk_diff *diff, size_t run) {
    const rtk_comparison *comparison = &diff->comparisons[run];
    const rtk_outcome *outcome = &diff->tapes[run].outcome;
    const char *name = rtk_pacing_name(diff->pacings[run]);
    const char *frame = outcome->failed ? strstr(outcome->failure.message, ", in frame ") : NULL;
    if (frame) {
        write_line_of(out, frame + strlen(", "));
    } else if (comparison->notice[0]) {
        bool steady = !name[strspn(name, "0123456789./")];
        rtk_write_plain(out, comparison->cause.path);
        rtk_text_printf(out, " %s", comparison->notice);
        if (steady)
            rtk_text_printf(out, " at %s FPS", name);
    } else if (comparison->tick_counts[0] != comparison->tick_counts[1]) {
        rtk_text_printf(out, "the game takes %s in %s, but the reference %s",
                        rtk_count_text(comparison->tick_counts[1], "tick").text,
                        rtk_time_text(comparison->now).text,
                        rtk_count_text(comparison->tick_counts[0], "tick").text);
    } else if (comparison->froze) {
        rtk_text_put(out, "the game ");
        write_end(out, outcome);
        rtk_text_put(out, ", but the reference ");
        write_end(out, &diff->tapes[0].outcome);
    } else {
        return false;
    }
    return true;
}

void rtk_write_last_words(rtk_text *out, const rtk_outcome *outcome) {
    const char *rest = outcome->failed ? strchr(outcome->failure.message, '\n') : NULL;
    if (rest)
        rtk_write_lines(out, rest + 1);
}

typedef struct object {
    char name[96];
    size_t fields;
} object;

/* The path as far as its first number, or else without its last name. */
static void name_object(object *owner, const char *path) {
    const char *dot = strrchr(path, '.'), *serial = strpbrk(path, "[#");
    if (serial && isdigit((unsigned char)serial[1]))
        snprintf(owner->name, sizeof owner->name, "%.*s%s", (int)(serial - path), path,
                 *serial == '[' ? "[*]" : "#*");
    else
        snprintf(owner->name, sizeof owner->name, "%.*s", (int)(dot ? dot - path : 95), path);
}

void rtk_write_objects(rtk_text *out, const rtk_gap *gaps, size_t count) {
    object owners[OBJECTS_SHOWN + 1] = {0};
    size_t known = 0, elsewhere = 0;
    for (size_t i = 0; i < count; i++) {
        name_object(&owners[known], gaps[i].path);
        size_t at = 0;
        while (strcmp(owners[at].name, owners[known].name) != 0)
            at++;
        owners[at].fields++;
        known += at == known && known < OBJECTS_SHOWN;
        elsewhere += at == OBJECTS_SHOWN;
    }
    for (size_t i = 0; i < known; i++) {
        rtk_text_put(out, i ? ", " : ", in ");
        rtk_write_plain(out, owners[i].name);
        rtk_text_printf(out, " (%zu)", owners[i].fields);
    }
    rtk_text_put(out, elsewhere ? " and elsewhere" : "");
}

/* Whether `key` is new to `seen`. */
static bool is_news(rtk_text *out, rtk_map *seen, uint64_t key) {
    size_t before = seen->count;
    out->failed |= !rtk_map_put(seen, key, 0);
    return seen->count > before;
}

static void write_omissions(rtk_text *out, const rtk_diff *diff) {
    rtk_map seen = {0};
    for (size_t run = 1; run < diff->count; run++) {
        const rtk_comparison *comparison = &diff->comparisons[run];
        for (size_t i = 0; i < comparison->omissions.count; i++) {
            const rtk_omission *omission = &comparison->omissions.items[i];
            if (!is_news(out, &seen, rtk_hash_string(omission->path)))
                continue;
            rtk_text_put(out, seen.count == 1 ? "Left out:      " : "");
            rtk_write_omission(out, seen.count - 1, omission->path, omission->reason);
        }
    }
    rtk_write_more_omissions(out, seen.count);
    rtk_text_put(out, seen.count ? "\n" : "");
    rtk_map_free(&seen);
}

static const rtk_gap *widest_unseen_step_error(const rtk_diff *diff, const rtk_map *seen) {
    const rtk_gap *widest = NULL;
    for (size_t run = 1; run < diff->count; run++) {
        const rtk_gaps *gaps = &diff->comparisons[run].gaps;
        for (size_t i = 0; diff->comparisons[run].verdict != RTK_APART && i < gaps->count; i++) {
            const rtk_gap *gap = &gaps->items[i];
            if (gap->step_error && rtk_map_get(seen, gap->id) == RTK_NOT_FOUND &&
                (!widest || gap->gap / gap->range > widest->gap / widest->range))
                widest = gap;
        }
    }
    return widest;
}

static void write_step_errors(rtk_text *out, const rtk_diff *diff) {
    rtk_map seen = {0};
    const rtk_gap *gap;
    while ((gap = widest_unseen_step_error(diff, &seen)) && seen.count < STEP_ERRORS_SHOWN &&
           is_news(out, &seen, gap->id)) {
        rtk_text_put(out, seen.count == 1 ? "Step error:    " : ", ");
        rtk_write_plain(out, gap->path);
        rtk_text_printf(out, " by %.3g (%.2g%%)", gap->gap, 100 * gap->gap / gap->range);
    }
    if (seen.count)
        rtk_text_printf(out, "%s; it shrinks as frames do\n", gap ? " and more" : "");
    rtk_map_free(&seen);
}

void rtk_write_game_notes(rtk_text *out, const rtk_diff *diff) {
    write_step_errors(out, diff);
    write_omissions(out, diff);
    if (diff->verdict != RTK_APART)
        rtk_text_put(
            out, "This covers the variables that `run --fields` lists; a game may hide others.\n");
}
