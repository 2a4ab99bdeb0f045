#include "cli/against.h"

#include "cli/autoplay.h"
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
    rtk_text plain; /* The report, in no style. */
} comparison;

static bool open_old(comparison *c, rtk_error *err) {
    const against_options *options = c->options;
    if (rtk_file_exists(options->old))
        return open_subject(&c->subjects[RTK_OLD], options->old, options->run, err);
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
    return c->old_address ? open_subject(&c->subjects[RTK_OLD], c->old_address, options->run, err)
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

static bool choose_pacing(comparison *c, rtk_error *err) {
    const run_options *run = c->options->run;
    const rtk_subject *subject = &c->subjects[RTK_NEW];
    double cap;
    if (!choose_pacings(&c->pacing_set, subject, run, err))
        return false;
    if (c->pacing_set.pacings.count > 1 && !c->pacing_set.from_scenario)
        return rtk_fail(err, "--against plays both versions under one pacing; name only one");
    return c->pacing_set.pacings.count ||
           rtk_pacing_set_add_reference(&c->pacing_set, subject, run->duration, &cap, err);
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

static bool report(comparison *c, rtk_error *err) {
    rtk_against_result *result = &c->result;
    rtk_error *failure = &result->versions[RTK_OLD].outcome.failure;
    name_revision(c, result->cause.file, sizeof result->cause.file);
    name_revision(c, failure->message, sizeof failure->message);
    rtk_against_write_text(&c->plain, result, c->options->old, &(rtk_style){0});
    rtk_json out = {.text.failed = c->plain.failed};
    rtk_style style = console_style();
    bool json = c->options->run->json;
    if (json)
        rtk_against_write_json(&out, result, c->options->old);
    else
        rtk_against_write_text(&out.text, result, c->options->old, &style);
    bool ok = json ? print_json(&out, err) : print(&out.text, err);
    rtk_text_free(&out.text);
    return ok;
}

/* Two versions agree on any title screen, so a game with no input is played, and both alike. */
static bool share_input(comparison *c, rtk_error *err) {
    rtk_input_events *found = &c->subjects[RTK_NEW].config.timed,
                     *old = &c->subjects[RTK_OLD].config.timed;
    const rtk_game *game = c->subjects[RTK_NEW].game;
    if (!find_input(&c->subjects[RTK_NEW], c->options->run, &c->pacing_set, NULL, err))
        return false;
    for (size_t i = game ? found->count - game->autoplayed : found->count; i < found->count; i++) {
        if (!RTK_PUSH(old, found->items[i]))
            return rtk_fail_memory(err);
    }
    return true;
}

static bool compare(comparison *c, rtk_error *err) {
    if (!open_subject(&c->subjects[RTK_NEW], c->options->path, c->options->run, err) ||
        !open_old(c, err) || !find_folders(c, err) || !choose_pacing(c, err) ||
        !share_input(c, err))
        return false;
    rtk_request request = make_request(&c->subjects[RTK_NEW], &c->pacing_set, c->options->run);
    request.explain = c->options->explain;
    return rtk_check_against(&request, &c->subjects[RTK_OLD], (const char *const *)c->folders,
                             &c->result, err) &&
           report(c, err);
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
    int code = !ok ? complain(&problem) : c.result.same ? EXIT_SAME : EXIT_DIFFERENT;
    if (options->junit && !save_junit(&c, code, ok ? NULL : problem.message, &err))
        code = complain(&err);
    rtk_text_free(&c.plain);
    rtk_against_result_free(&c.result);
    rtk_pacing_set_free(&c.pacing_set);
    for (int side = RTK_OLD; side <= RTK_NEW; side++) {
        rtk_subject_free(&c.subjects[side]);
        free(c.folders[side]);
    }
    free(c.old_address);
    rtk_checkout_free(&c.checkout);
    return code;
}
