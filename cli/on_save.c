#include "cli/on_save.h"

#include "cli/diff_plan.h"
#include "cli/watched_sources.h"
#include "replay/game/stepper.h"
#include "replay/input/input_event.h"
#include "replay/os/os.h"
#include "replay/report/diff_report.h"
#include "sim/base/hash.h"

#include <stdlib.h>

enum { MOST_EVENTS = 20000, MOST_FINDINGS = 20 };
/* Input is sought again once its coverage of lines falls below this share of what it first was. */
static const double WORN_OUT = 0.9;

/* What outlives a round. That may be killed at any time, so each count is set after its items. */
typedef struct memory {
    uint64_t given_input; /* A hash of what autoplay went on from. */
    size_t autoplayed;
    rtk_time overtime;
    rtk_stuck stuck;
    double share_run; /* Of the game's lines, in the first check with that input; or 0. */
    rtk_input_event events[MOST_EVENTS];
    volatile size_t event_count;
    bool has_verdict;
    double cap; /* As in rtk_pacing_set. */
    rtk_known_finding findings[MOST_FINDINGS];
    volatile size_t finding_count;
} memory;

struct save_round {
    const on_save_options *options;
    watched_sources sources;
    rtk_edited_lines edit;
    memory *memory;
};

static uint64_t hash_input(const rtk_input_events *input) {
    rtk_text text = {0};
    for (size_t i = 0; i < input->count; i++)
        rtk_input_event_write(&text, &input->items[i]);
    uint64_t hash = rtk_hash_string(rtk_text_string(&text));
    rtk_text_free(&text);
    return hash;
}

static void remember_input(memory *m, const rtk_subject *subject, uint64_t given_input) {
    const rtk_input_events *input = &subject->config.timed;
    const rtk_game *game = subject->game;
    m->event_count = 0;
    m->share_run = 0;
    m->autoplayed = game->autoplayed;
    if (!game->autoplayed || input->count > MOST_EVENTS)
        return;
    m->given_input = given_input;
    m->overtime = game->overtime;
    m->stuck = game->stuck;
    memcpy(m->events, input->items, input->count * sizeof *input->items);
    m->event_count = input->count;
}

static bool recall_input(const memory *m, rtk_subject *subject, rtk_error *err) {
    rtk_input_events *input = &subject->config.timed;
    if (!RTK_RESERVE(input, m->event_count))
        return rtk_fail_memory(err);
    input->count = m->event_count;
    memcpy(input->items, m->events, input->count * sizeof *input->items);
    subject->game->autoplayed = m->autoplayed;
    subject->game->overtime = m->overtime;
    subject->game->stuck = m->stuck;
    return true;
}

/* JSON must have standard output to itself. */
static void tell(void *user, const rtk_first_answer *answer) {
    const save_round *round = user;
    rtk_text line = {0};
    rtk_error ignored;
    rtk_style style = round->options->run->json ? (rtk_style){0} : console_style();
    rtk_first_answer_write(&line, answer, &style);
    if (round->options->run->json) {
        rtk_note(&console, "%s", rtk_text_string(&line));
    } else {
        rtk_text_put(&line, "\n");
        print(&line, &ignored);
    }
    rtk_text_free(&line);
}

/* Assumes the last round's rate cap, to save a play. The full check then measures it again. */
static bool look_first(save_round *round, const rtk_subject *subject, const run_options *run,
                       rtk_error *err) {
    const memory *m = round->memory;
    rtk_game game = *subject->game;
    game.knows_cap = true;
    game.cap = isfinite(m->cap) ? m->cap : 0;
    rtk_subject own = *subject;
    own.game = &game;
    rtk_pacing_set pacing_set = {0};
    rtk_first_question question = {.edit = round->edit, m->findings, m->finding_count, tell, round};
    bool only_recorded;
    bool ok = plan_diff(&own, &pacing_set, run, NULL, &question.request, &only_recorded, err) &&
              rtk_check_first_look(&question, err);
    rtk_pacing_set_free(&pacing_set);
    return ok;
}

bool plan_round(save_round *round, rtk_subject *subject, rtk_pacing_set *pacing_set,
                rtk_request *request, bool *only_recorded, rtk_error *err) {
    memory *m = round->memory;
    run_options as_it_stands = *round->options->run;
    as_it_stands.autoplay = false;
    as_it_stands.no_autoplay = true;
    uint64_t given_input = hash_input(&subject->config.timed);
    bool is_known = subject->game && m->event_count && m->given_input == given_input;
    if (is_known && !recall_input(m, subject, err))
        return false;
    if (subject->game && m->has_verdict && (is_known || !m->autoplayed) &&
        !look_first(round, subject, &as_it_stands, err))
        return false;
    if (!plan_diff(subject, pacing_set, is_known ? &as_it_stands : round->options->run,
                   round->options->pause_key, request, only_recorded, err))
        return false;
    if (subject->game && !is_known)
        remember_input(m, subject, given_input);
    return true;
}

bool drop_worn_input(save_round *round, const rtk_diff_result *result) {
    memory *m = round->memory;
    const rtk_coverage *coverage = &result->diagnosis.coverage;
    double share = (double)coverage->ran / (double)RTK_MAX(coverage->lines, 1);
    m->share_run = m->share_run ? m->share_run : share;
    if (!m->event_count || share >= WORN_OUT * m->share_run)
        return false;
    m->event_count = 0;
    rtk_note(&console, "The input now reaches less of the game, so autoplay searches again.");
    return true;
}

/* Input that gives no verdict may no longer lead into play, so it is sought again. */
void end_round(save_round *round, const rtk_diff_result *result) {
    memory *m = round->memory;
    if (!result) {
        m->event_count = 0;
        return;
    }
    const rtk_findings *findings = &result->diagnosis.findings;
    m->cap = result->cap;
    m->has_verdict = true;
    m->finding_count = 0;
    for (size_t i = 0; i < findings->count && m->finding_count < MOST_FINDINGS; i++) {
        const rtk_finding *finding = &findings->items[i];
        if (finding->accepted || !finding->cause.line)
            continue;
        m->findings[m->finding_count] = (rtk_known_finding){finding->cause, finding->evidence.from};
        m->finding_count++;
    }
}

static void play_round(void *user) {
    save_round *round = user;
    round->options->check(round->options->user, round);
    rtk_note(&console, "Waiting for a source file to be saved. Ctrl-C ends this.");
}

static bool is_news(void *user, const char *path) {
    return note_save(&((save_round *)user)->sources, path);
}

static void announce(const rtk_strings *saved) {
    const char *name = saved->count ? rtk_path_name(saved->items[saved->count - 1]) : "A file";
    rtk_note(&console, "\n%s was saved.", name);
}

int check_on_save(const on_save_options *options) {
    save_round round = {options,
                        {options->run, .page = options->page},
                        .memory = rtk_shared_create(sizeof(memory))};
    rtk_error err;
    bool ok = (round.memory || rtk_fail_memory(&err)) &&
              watch_sources(&round.sources, options->path, &err);
    while (ok && rtk_watch_wait(round.sources.watch, &(rtk_watch_turn){&round, play_round, is_news},
                                &err)) {
        announce(&round.sources.saved);
        round.edit = take_edit(&round.sources);
    }
    free_watched_sources(&round.sources);
    rtk_shared_destroy(round.memory, sizeof(memory));
    return complain(&err);
}
