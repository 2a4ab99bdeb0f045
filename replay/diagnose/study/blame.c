/* Plays the frames in which locals are inspected, and tells the judge what the source says. */
#include "replay/diagnose/judge/order.h"
#include "replay/diagnose/study/reach.h"
#include "replay/os/os.h"

#include <ctype.h>

enum { LARGEST_SOURCE = 1 << 26 };

typedef struct source {
    rtk_study *study;
    const rtk_followed *state;
    size_t quoted_site;
    rtk_cause quoted;
} source;

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

static const char *text_of(source *s, size_t site) {
    if (site != s->quoted_site) {
        s->quoted = (rtk_cause){0};
        rtk_cause_set_line(&s->quoted, rtk_line_of(s->study, s->quoted_site = site));
        rtk_study_check(s->study, rtk_cause_quote(&s->quoted, &(rtk_error){0}));
    }
    return s->quoted.source;
}

/* A line such as `a.b = c.d` works nothing out, so the fault lies where the value came from. */
static bool only_copies(const char *text) {
    size_t signs = 0;
    for (; is_in_name(*text) || (*text && strchr(" .=;", *text)); text++)
        signs += *text == '=';
    return !*text && signs == 1;
}

/* After a dot, a word is a member of something else. */
static size_t count_word(const char *text, const char *word, bool members_too) {
    size_t count = 0;
    for (const char *at = text; *word && (at = strstr(at, word)); at++)
        count += (at == text || (!is_in_name(at[-1]) && (members_too || at[-1] != '.'))) &&
                 !is_in_name(at[strlen(word)]);
    return count;
}

static const char *last_name_in(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && is_in_name(name[-1]))
        name--;
    return name;
}

static bool mentions(void *user, size_t site, size_t name) {
    source *s = user;
    return count_word(text_of(s, site), rtk_catalog_site_name(&s->study->catalog, name), false);
}

bool rtk_line_names_field(rtk_study *study, size_t site, size_t field) {
    return count_word(text_of(&(source){.study = study}, site),
                      last_name_in(rtk_study_field(study, field)->path), true);
}

static size_t count_in_file(const rtk_line *line, const char *word) {
    rtk_text text = {0};
    size_t count = rtk_read_file(line->file, LARGEST_SOURCE, &text, &(rtk_error){0})
                       ? count_word(rtk_text_string(&text), word, true)
                       : 0;
    rtk_text_free(&text);
    return count;
}

/* A helper is named three times or more: its definition, and two calls. The text is asked, since
 * its callers seldom run in one frame. */
static bool is_helper(void *user, const rtk_local *argument) {
    rtk_study *study = ((source *)user)->study;
    const rtk_mirror *mirror = &study->trunk.mirror;
    rtk_line own = rtk_line_of(study, argument->site),
             caller = rtk_line_of(study, argument->caller);
    for (size_t i = 0; i < mirror->functions.count; i++) {
        const char *name = last_name_in(mirror->functions.items[i].name);
        if (mirror->functions.items[i].site == argument->site)
            return !*name ||
                   count_in_file(&own, name) +
                           (strcmp(own.file, caller.file) ? count_in_file(&caller, name) : 0) >
                       2;
    }
    return false;
}

/* A variable of a file or a closure is a field, named with that file's name or none. */
static bool is_state(void *user, size_t name) {
    const source *s = user;
    const char *word = rtk_catalog_site_name(&s->study->catalog, name);
    for (size_t i = 0; s->state && i < s->state->count; i++) {
        const char *path = rtk_study_field(s->study, s->state->items[i])->path,
                   *dot = strchr(path, '.');
        if (strcmp(dot && !strchr(dot + 1, '.') && strlen(word) > 1 ? dot + 1 : path, word) == 0)
            return true;
    }
    return false;
}

static size_t last_mention(void *user, size_t function, size_t name) {
    const rtk_mirror *mirror = &((source *)user)->study->trunk.mirror;
    for (size_t i = 0; i < mirror->functions.count; i++) {
        const rtk_indexes *lines = &mirror->functions.items[i].lines;
        for (size_t n = lines->count; mirror->functions.items[i].site == function && n-- > 0;) {
            if (mentions(user, lines->items[n], name))
                return lines->items[n];
        }
    }
    return RTK_NO_SITE;
}

/* The caller frees its map. A function's first line is its own, though the code around it, which
 * defines it, has that line too. */
static rtk_inspection inspection_of(source *s) {
    rtk_inspection in = {.user = s, mentions, last_mention, is_helper, is_state};
    const rtk_mirror *mirror = &s->study->trunk.mirror;
    const rtk_game_function *functions = mirror->functions.items;
    bool ok = true;
    for (size_t i = 0; i < mirror->functions.count; i++) {
        for (size_t n = 0; ok && n < functions[i].lines.count; n++)
            ok = rtk_map_put(&in.function_by_line, functions[i].lines.items[n], functions[i].site);
    }
    for (size_t i = 0; ok && i < mirror->functions.count; i++)
        ok = rtk_map_put(&in.function_by_line, functions[i].site, functions[i].site);
    rtk_study_check(s->study, ok);
    return in;
}

/* A plain frame is played first, since what starts from 0 would seem to be scaled by the frame. */
static const rtk_take *inspect(rtk_study *study, const rtk_followed *followed, rtk_time phase,
                               rtk_time length, bool with_input, rtk_detail detail) {
    return RTK_PLAY(
        study, followed, .hurried = true,
        .legs = {
            {.due_input = with_input, .cadence = rtk_reference(study), .frames = 1},
            {.length = phase, .frames = phase > 0},
            {.traced = true, .inspected = true, .length = length, .frames = 1, .detail = detail}});
}

static rtk_place_of_fault walk_back(rtk_inspection *inspection, const rtk_followed *followed,
                                    rtk_walk walk, rtk_time phase, rtk_culprit *culprit,
                                    double share) {
    for (size_t i = 0; i < RTK_ORDER_FRAMES; i++)
        inspection->takes[i] =
            inspect(((source *)inspection->user)->study, followed, phase,
                    walk == RTK_WALK_CALLERS ? 16 * RTK_MILLISECOND : rtk_order_lengths[i],
                    walk == RTK_WALK_AFTER_INPUT, RTK_SEE_FOLLOWED);
    return rtk_walk_back(inspection, culprit, share);
}

rtk_case rtk_open_case(rtk_study *study, rtk_culprit culprit, const rtk_followed *followed,
                       double share, rtk_walk walk) {
    const rtk_write *write = culprit.write;
    if (study->question->skip_lines || !rtk_study_can(study, RTK_CAN_BRANCH))
        return rtk_case_for(study, write->field, &culprit);
    source s = {.study = study, .state = followed};
    rtk_inspection inspection = inspection_of(&s);
    rtk_place_of_fault place = walk_back(&inspection, followed, walk, 0, &culprit, share);
    /* A step of 1 may be a right amount that the callee rounds up, which one length cannot show. */
    if (place.site != write->site && walk == RTK_WALK_CALLERS && fabs(rtk_write_change(write)) == 1)
        place = walk_back(&inspection, followed, RTK_WALK_ALL, 0, &culprit, share);
    /* What a tick writes shows only if the shortest frame holds none, so another phase is tried. */
    if (place.site == write->site && culprit.fault == RTK_UNEVEN_SPEED && !culprit.proven)
        place = walk_back(&inspection, followed, walk, study->cadences.frame / 2, &culprit, share);
    rtk_map_free(&inspection.function_by_line);
    rtk_case one = rtk_case_for(study, write->field, &culprit);
    one.caller = place.site == write->site ? place.caller : write->site;
    one.site = place.site;
    one.reads_length = place.reads_length;
    if (only_copies(text_of(&s, one.site)))
        one.proven = false, one.may_be_symptom = true;
    return one;
}

size_t rtk_line_of_roll(rtk_study *study, const rtk_roll *roll, const rtk_write *outcome) {
    source s = {.study = study};
    rtk_inspection inspection = inspection_of(&s);
    const rtk_followed *followed = outcome ? &(rtk_followed){{outcome->field}, 1} : NULL;
    for (size_t i = 0; i < RTK_ORDER_FRAMES; i++)
        inspection.takes[i] = inspect(study, followed, 0, RTK_MILLISECOND, false, RTK_SEE_ALL);
    size_t site = rtk_owner_of_roll(&inspection, roll, outcome);
    rtk_map_free(&inspection.function_by_line);
    return site;
}
