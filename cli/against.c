#include "cli/against.h"

#include "cli/autoplay.h"
#include "replay/check/autoplay.h"
#include "replay/game/game.h"
#include "replay/game/stepper.h"
#include "replay/os/checkout.h"
#include "replay/os/os.h"
#include "replay/report/against_report.h"
#include "replay/report/junit.h"

#include <stdlib.h>

typedef struct comparison {
    const against_options *options;
    rtk_subject subjects[2];
    char *folders[2];
    rtk_checkout checkout;
    char *old_address; /* The game in the checkout, with the query that the new one was given. */
    rtk_pacing_set pacing_set;
    rtk_against_result result;
    rtk_alike_result likeness; /* In its place, with --alike. */
    bool passes;
    rtk_text plain; /* The report, in no style. */
} comparison;

/* What is left of `path` without the ending that leads from `folder` to `file`; or NULL. */
static char *same_way_up(const char *path, const char *file, const char *folder) {
    const char *way = file + strlen(folder);
    return rtk_is_within(file, folder) && !rtk_is_within(path, folder) && rtk_ends_with(path, way)
               ? rtk_format("%.*s", (int)(strlen(path) - strlen(way)), path)
               : NULL;
}

/* If --cwd is a folder round the new version, a copy of that folder is the old one's. */
static bool open_elsewhere(comparison *c, const char *address, const char *file, rtk_error *err) {
    run_options run = *c->options->run;
    char *paths[] = {rtk_path_resolve(file),
                     rtk_path_resolve(rtk_subject_file(&c->subjects[RTK_NEW])),
                     run.cwd ? rtk_path_resolve(run.cwd) : NULL};
    char *own = paths[0] && paths[1] && paths[2] ? same_way_up(paths[0], paths[1], paths[2]) : NULL;
    run.cwd = own && *own ? own : run.cwd;
    bool ok = open_subject(&c->subjects[RTK_OLD], address, &run, err);
    c->subjects[RTK_OLD].openings = c->subjects[RTK_NEW].openings; /* Its own lay in `run`. */
    for (size_t i = 0; i < RTK_COUNT(paths); i++)
        free(paths[i]);
    free(own);
    return ok;
}

static bool open_old(comparison *c, rtk_error *err) {
    const against_options *options = c->options;
    if (rtk_file_exists(options->old))
        return open_elsewhere(c, options->old, options->old, err);
    if (rtk_ends_with(options->path, ".so"))
        return rtk_fail(err,
                        "there is no file '%s', and a plugin cannot come from git; build the "
                        "old version, and name its file",
                        options->old);
    const char *query = rtk_query_in(options->path);
    if (!rtk_checkout_make(&c->checkout, rtk_subject_file(&c->subjects[RTK_NEW]), options->old,
                           err))
        return false;
    c->old_address = rtk_format("%s%s", c->checkout.path, query ? query : "");
    return c->old_address ? open_elsewhere(c, c->old_address, c->checkout.path, err)
                          : rtk_fail_memory(err);
}

static bool find_folders(comparison *c, rtk_error *err) {
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        const rtk_game *game = c->subjects[side].game;
        if (!game)
            continue;
        const char *top = side == RTK_OLD ? c->checkout.top : c->checkout.work_tree;
        c->folders[side] = top ? rtk_copy(top) : rtk_path_resolve(game->program.folder);
        if (!c->folders[side] && (top || rtk_file_exists(game->program.folder)))
            return rtk_fail_memory(err);
    }
    return true;
}

/* The copy is gone by the time that anyone reads this, so its files are named as git does. */
static void name_revision(const comparison *c, char *text, size_t size) {
    const char *top = c->checkout.top, *at = top ? strstr(text, top) : NULL;
    if (!at)
        return;
    const char *rest = at + strlen(top);
    char renamed[sizeof(rtk_error)];
    snprintf(renamed, sizeof renamed, "%.*s%s:%s", (int)(at - text), text, c->options->old,
             rest + (*rest == '/'));
    snprintf(text, size, "%s", renamed);
}

static void name_revisions(comparison *c) {
    rtk_error *failure = &c->result.versions[RTK_OLD].outcome.failure;
    name_revision(c, c->result.cause.file, sizeof c->result.cause.file);
    name_revision(c, failure->message, sizeof failure->message);
    for (size_t i = 0; i < c->likeness.differences.count; i++) {
        rtk_difference_side *old = &c->likeness.differences.items[i].sides[RTK_OLD];
        name_revision(c, old->place, sizeof old->place);
    }
}

static void write_text(const comparison *c, rtk_text *out, const rtk_style *style) {
    if (c->options->alike)
        rtk_alike_write_text(out, &c->likeness, c->options->old, style);
    else
        rtk_against_write_text(out, &c->result, c->options->old, style);
}

static bool report(comparison *c, rtk_error *err) {
    name_revisions(c);
    write_text(c, &c->plain, &(rtk_style){0});
    rtk_json out = {.text.failed = c->plain.failed};
    rtk_style style = console_style();
    bool json = c->options->run->json;
    if (!json)
        write_text(c, &out.text, &style);
    else if (c->options->alike)
        rtk_alike_write_json(&out, &c->likeness, c->options->old);
    else
        rtk_against_write_json(&out, &c->result, c->options->old);
    bool ok = json ? print_json(&out, err) : print(&out.text, err);
    rtk_text_free(&out.text);
    return ok && (!c->options->html ||
                  (rtk_alike_illustrate(&c->likeness, err) &&
                   rtk_html_save_alike(c->options->html, &c->likeness, &c->plain, err)));
}

/* A game with no input gets autoplay's, the same for both versions, since agreeing on a title
 * screen proves nothing. */
static bool share_input(comparison *c, rtk_error *err) {
    rtk_subject *now = &c->subjects[RTK_NEW];
    rtk_input_events *old = &c->subjects[RTK_OLD].config.timed;
    if (!find_input(now, c->options->run, &c->pacing_set, NULL, err))
        return false;
    if (!now->game || !now->game->autoplayed)
        return true;
    if (c->subjects[RTK_OLD].game)
        c->subjects[RTK_OLD].game->autoplayed = now->game->autoplayed;
    free(old->items);
    *old = now->config.timed;
    return RTK_UNSHARE(old) || rtk_fail_memory(err);
}

/* Under --alike the default rate is the old version's, since that is what players are used to. */
static bool choose_play(comparison *c, rtk_error *err) {
    const run_options *run = c->options->run;
    const rtk_subject *now = &c->subjects[RTK_NEW];
    double cap;
    if (!choose_pacings(&c->pacing_set, now, run, err))
        return false;
    if (c->pacing_set.pacings.count > 1 && !c->pacing_set.from_scenario)
        return rtk_fail(err, "--against plays both versions under one pacing; name only one");
    return share_input(c, err) &&
           (c->pacing_set.pacings.count ||
            rtk_pacing_set_add_reference(&c->pacing_set,
                                         c->options->alike ? &c->subjects[RTK_OLD] : now,
                                         ask_duration(now, &c->pacing_set, run), &cap, err));
}

static bool check_alike(comparison *c, rtk_request request, rtk_error *err) {
    request.duration = rtk_request_spec(&request).duration;
    request.subject = &c->subjects[RTK_OLD];
    rtk_original *original = rtk_original_play(&request, err);
    bool ok = original && rtk_check_alike(original, &c->subjects[RTK_NEW], RTK_FORGIVE_SCATTER,
                                          &c->likeness, err);
    rtk_original_destroy(original);
    c->passes = c->likeness.alike;
    return ok;
}

static bool check_same(comparison *c, rtk_request request, rtk_error *err) {
    request.explain = c->options->explain;
    bool ok = rtk_check_against(&request, &c->subjects[RTK_OLD], (const char *const *)c->folders,
                                &c->result, err);
    c->passes = c->result.same;
    return ok;
}

static bool compare(comparison *c, rtk_error *err) {
    if (!open_subject(&c->subjects[RTK_NEW], c->options->path, c->options->run, err) ||
        !open_old(c, err) || !find_folders(c, err) || !choose_play(c, err))
        return false;
    rtk_request request = make_request(&c->subjects[RTK_NEW], &c->pacing_set, c->options->run);
    rtk_run_spec spec = rtk_request_spec(&request);
    return (c->options->alike ? check_alike : check_same)(c, request, err) &&
           (!c->passes || rtk_require_way_in_for(&spec, err)) && report(c, err);
}

static bool save_junit(const comparison *c, int code, const char *problem, rtk_error *err) {
    const rtk_cause *cause = &c->result.cause;
    bool placed = cause->line && c->result.cause_version == RTK_NEW;
    rtk_junit junit = {0};
    rtk_junit_add(&junit, &(rtk_junit_case){.group = c->options->path,
                                            .name = c->options->old,
                                            .status = (rtk_case_status)code,
                                            .message = problem ? problem : "the versions differ",
                                            .details = rtk_text_string(&c->plain),
                                            .file = placed ? cause->file : c->options->path,
                                            .line = placed ? cause->line : 0});
    bool ok = rtk_junit_save(&junit, "diff", c->options->junit, err);
    rtk_junit_free(&junit);
    return ok;
}

int diff_against(const against_options *options) {
    comparison c = {.options = options};
    rtk_error problem, err;
    bool ok = compare(&c, &problem);
    if (!ok)
        name_revision(&c, problem.message, sizeof problem.message);
    int code = !ok ? complain(&problem) : c.passes ? EXIT_SAME : EXIT_DIFFERENT;
    if (options->junit && !save_junit(&c, code, ok ? NULL : problem.message, &err))
        code = complain(&err);
    rtk_text_free(&c.plain);
    rtk_against_result_free(&c.result);
    rtk_alike_result_free(&c.likeness);
    rtk_pacing_set_free(&c.pacing_set);
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        rtk_subject_free(&c.subjects[side]);
        free(c.folders[side]);
    }
    free(c.old_address);
    rtk_checkout_free(&c.checkout);
    return code;
}
