/* Replays a game up to where it differs, to ask its adapter for the line, and to count its dice. */
#include "replay/game/hooks.h"
#include "replay/game/look.h"
#include "replay/os/os.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_REPLAYED = 3, MOST_SOURCE_BYTES = 64 << 20 };

typedef struct witness {
    rtk_time until;
    int64_t until_tick; /* Or 0. */
    int64_t draws, frames, drawing_frames;
    char where[sizeof((rtk_transcript *)0)->where];
} witness;

static bool watch_row(void *user, const rtk_row *row, const rtk_transcript *transcript) {
    witness *w = user;
    memcpy(w->where, transcript->where, sizeof w->where);
    if (row->kind == RTK_ROW_FRAME) {
        w->frames++;
        w->drawing_frames = transcript->draws > w->draws ? w->drawing_frames + 1 : 0;
    }
    if (row->kind != RTK_ROW_TICK)
        w->draws = transcript->draws;
    return w->until_tick ? row->at.tick < w->until_tick : row->at.now < w->until;
}

static void quote_source(rtk_cause *cause) {
    rtk_text source = {0};
    rtk_error ignored;
    if (rtk_read_file(cause->file, MOST_SOURCE_BYTES, &source, &ignored)) {
        const char *line = rtk_text_string(&source);
        for (int number = 1; line && number < cause->line; number++)
            line = (line = strchr(line, '\n')) ? line + 1 : NULL;
        line = line ? line + strspn(line, " \t") : "";
        snprintf(cause->source, sizeof cause->source, "%.*s", (int)strcspn(line, "\r\n"), line);
    }
    rtk_text_free(&source);
}

/* An adapter gives files from the game's folder. */
static bool place_cause(const rtk_subject *subject, char *where, rtk_cause *cause, rtk_error *err) {
    const rtk_program *program = &((const rtk_game *)subject->user)->program;
    char *colon = strrchr(where, ':');
    long line = colon ? strtol(colon + 1, NULL, 10) : 0;
    if (line < 1 || line > INT32_MAX)
        return true;
    *colon = '\0';
    char *file = rtk_path_beside(program->entry ? program->entry : subject->path, where);
    if (!file)
        return rtk_fail_memory(err);
    snprintf(cause->file, sizeof cause->file, "%s", file);
    free(file);
    cause->line = (int)line;
    quote_source(cause);
    return true;
}

static bool rolls_dice(const char *source) {
    return strstr(source, "rand") || strstr(source, "uniform(") || strstr(source, "choice(");
}

/* A field that is rolled on every frame also takes the same values in the same order. */
static void blame_dice(rtk_comparison *comparison, const witness *reference, const witness *other) {
    rtk_cause *cause = &comparison->cause;
    bool rolled = rolls_dice(cause->source) && !strstr(cause->source, "+=") &&
                  reference->drawing_frames > 1 && other->drawing_frames > 1;
    bool unexplained = strcmp(cause->kind, "unknown") == 0 &&
                       reference->drawing_frames * 2 > reference->frames &&
                       other->drawing_frames * 2 > other->frames;
    if (reference->draws == other->draws || !(rolled || unexplained))
        return;
    comparison->notice[0] = '\0';
    snprintf(cause->kind, sizeof cause->kind, "random-per-frame");
    snprintf(cause->evidence, sizeof cause->evidence,
             "The game draws random numbers on every frame: %lld by then in the reference, and "
             "%lld here.",
             (long long)reference->draws, (long long)other->draws);
    snprintf(cause->remedy, sizeof cause->remedy,
             "draw in a fixed step. If the draws are only for show, set `random = \"perFrame\"`, "
             "which reseeds on each frame.");
}

static bool replay_pair(rtk_diff *diff, size_t run, rtk_error *err) {
    rtk_comparison *comparison = &diff->comparisons[run];
    witness reference = {.until_tick = comparison->state_differs ? comparison->first_tick : 0};
    for (size_t i = 0; i < comparison->failing_gaps; i++) {
        if (strcmp(comparison->gaps.items[i].path, comparison->cause.path) == 0)
            reference.until = comparison->gaps.items[i].first_at;
    }
    witness other = reference;

    rtk_subject traced = *diff->subject;
    rtk_game game = *(const rtk_game *)traced.user;
    game.trace = comparison->cause.path;
    traced.user = &game;
    rtk_plan first = rtk_diff_plan(diff, 0), second = rtk_diff_plan(diff, run);
    if (!rtk_look(&traced, &second, watch_row, &other, NULL, err))
        return false;
    bool settled = other.where[0] && !other.drawing_frames;
    if ((!settled && !rtk_look(&traced, &first, watch_row, &reference, NULL, err)) ||
        !place_cause(diff->subject, other.where[0] ? other.where : reference.where,
                     &comparison->cause, err))
        return false;
    blame_dice(comparison, &reference, &other);
    return true;
}

/* Starting a game is slow, so a field is traced once, for the first run that blames it. */
static bool borrow_cause(rtk_diff *diff, size_t run) {
    rtk_cause *cause = &diff->comparisons[run].cause;
    for (size_t earlier = 1; earlier < run; earlier++) {
        const rtk_cause *known = &diff->comparisons[earlier].cause;
        if (strcmp(known->path, cause->path) != 0)
            continue;
        if (strcmp(known->kind, "random-per-frame") == 0) {
            memcpy(cause->kind, known->kind, sizeof cause->kind);
            cause->evidence[0] = cause->remedy[0] = diff->comparisons[run].notice[0] = '\0';
        } else if (strcmp(cause->kind, "unknown") == 0) {
            *cause = *known;
        }
        memcpy(cause->file, known->file, sizeof cause->file);
        memcpy(cause->source, known->source, sizeof cause->source);
        cause->line = known->line;
        return true;
    }
    return false;
}

bool rtk_game_explain(rtk_diff *diff, rtk_error *err) {
    for (size_t run = 1, replayed = 0; run < diff->count; run++) {
        rtk_comparison *comparison = &diff->comparisons[run];
        rtk_cause *cause = &comparison->cause;
        if (comparison->verdict != RTK_APART)
            continue;
        if (comparison->changes.count)
            snprintf(cause->path, sizeof cause->path, "%s", comparison->changes.items[0].path);
        if (!cause->kind[0])
            snprintf(cause->kind, sizeof cause->kind, "unknown");
        if (cause->path[0] && !borrow_cause(diff, run) && replayed++ < MOST_REPLAYED &&
            !replay_pair(diff, run, err))
            return false;
    }
    return true;
}
