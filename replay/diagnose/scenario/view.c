/* Of the view fields that fail, tells those that are wrong by themselves from those that merely
 * follow another. */
#include "replay/diagnose/scenario/inquiry.h"

enum { MOST_FIELDS = 10, MOST_BATCHES = 6 };
static const rtk_time usual_frames[RTK_DETOUR_FRAMES] = {RTK_SECOND / 60, RTK_SECOND / 60,
                                                         RTK_SECOND / 60, RTK_SECOND / 60};

typedef struct view_case {
    rtk_inquiry *inquiry;
    rtk_view_experiment experiments[MOST_FIELDS];
    int moves[MOST_FIELDS][MOST_FIELDS]; /* Which way a nudge to the first moves the second. */
    bool only_known_faults; /* The run is wrong in other ways, which may reach any field. */
    rtk_spy_log plain;      /* Of the detour. */
} view_case;

/* A replay that leaves the reference where the earliest gap opens, for a few usual frames. */
static rtk_probe detour(const view_case *c) {
    rtk_probe probe = rtk_probe_after(c->inquiry, false, c->experiments->start);
    probe.spec = rtk_spec_detour(probe.spec, probe.after, usual_frames, RTK_DETOUR_FRAMES);
    return probe;
}

static int way_from(const rtk_sample *nudged, const rtk_sample *plain) {
    if (rtk_sample_equal(nudged, plain))
        return 0;
    return rtk_sample_is_finite(nudged) && nudged->number < plain->number ? -1 : 1;
}

static void measure_influence(view_case *c) {
    const rtk_suspects *suspects = &c->inquiry->suspects;
    rtk_probe probes[MOST_FIELDS];
    for (size_t i = 0; i < suspects->count; i++) {
        double start = c->plain.initial[i].number;
        probes[i] = detour(c);
        probes[i].meddled = rtk_sample_is_finite(&c->plain.initial[i]) ? &suspects->items[i] : NULL;
        probes[i].value = rtk_sample_of(rtk_number_value(start + rtk_nudge_for(start)));
    }
    rtk_spy_log logs[MOST_FIELDS];
    rtk_play_probes(c->inquiry, probes, suspects->count, logs);
    for (size_t i = 0; i < suspects->count; i++) {
        for (size_t j = 0; logs[i].played && j < suspects->count; j++)
            c->moves[i][j] =
                way_from(rtk_spy_last_value(&logs[i], j), rtk_spy_last_value(&c->plain, j));
    }
    for (size_t i = 0; i < suspects->count; i++) {
        for (size_t j = 0; j < suspects->count; j++)
            c->experiments[i].swings |= c->moves[i][j] * c->moves[j][i] < 0;
    }
    rtk_spy_logs_free(logs, suspects->count);
}

static bool follows_another(const view_case *c, size_t suspect) {
    for (size_t i = 0; i < c->inquiry->suspects.count; i++) {
        if (c->moves[i][suspect] && !c->moves[suspect][i])
            return true;
    }
    return false;
}

/* Roots, then the earlier to fail, then the earlier to be written in the frame. A field that keeps
 * nothing of its own from frame to frame is likely a copy, so it comes later. */
static bool comes_first(const view_case *c, size_t a, size_t b) {
    if (follows_another(c, a) != follows_another(c, b))
        return follows_another(c, b);
    if (!c->moves[a][a] != !c->moves[b][b])
        return c->moves[a][a] != 0;
    if (c->experiments[a].gap->first_frame != c->experiments[b].gap->first_frame)
        return c->experiments[a].gap->first_frame < c->experiments[b].gap->first_frame;
    const rtk_spy_event *first = rtk_spy_next_write(&c->plain, a, NULL);
    const rtk_spy_event *second = rtk_spy_next_write(&c->plain, b, NULL);
    return first && (!second || first < second);
}

static void rank(const view_case *c, size_t *order) {
    for (size_t suspect = 0; suspect < c->inquiry->suspects.count; suspect++) {
        size_t at = suspect;
        for (; at > 0 && comes_first(c, suspect, order[at - 1]); at--)
            order[at] = order[at - 1];
        order[at] = suspect;
    }
}

static void accuse(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    rtk_mark_faulty(inquiry, inquiry->suspects.items[experiment->suspect],
                    rtk_accuse(inquiry, rtk_evidence_of_gap(experiment->gap, inquiry->run)));
}

/* A follower has a fault of its own if that shows both with and without pins on what it follows.
 * One that has a tolerance is spared, since the tolerance may be meant for that fault. */
static bool is_wrong_by_itself(const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = experiment->inquiry;
    if (experiment->gap->at_finish ||
        rtk_config_tolerance(&inquiry->diff->subject->config, experiment->gap->path))
        return false;
    inquiry->pins = &inquiry->faulty;
    bool known = rtk_examine_view(experiment);
    inquiry->pins = NULL;
    rtk_fault fault = inquiry->conclusion.fault;
    int line = inquiry->conclusion.causes->line;
    return known && rtk_examine_view(experiment) && inquiry->conclusion.fault == fault &&
           inquiry->conclusion.causes->line == line;
}

/* False if the field follows nothing that is known to be wrong. */
static bool settle_follower(const rtk_view_experiment *experiment) {
    rtk_probe probes[2];
    rtk_probe_up_to_gap(experiment, RTK_DETOUR_FRAMES, probes);
    size_t upstream = rtk_find_upstream(experiment->inquiry, probes, experiment->suspect);
    if (upstream == RTK_NOT_FOUND)
        return false;
    if (is_wrong_by_itself(experiment))
        accuse(experiment);
    else
        rtk_attribute(experiment->inquiry, upstream, experiment->gap->path);
    return true;
}

static bool settle_known_fault(const view_case *c, size_t suspect) {
    const rtk_view_experiment *experiment = &c->experiments[suspect];
    if (settle_follower(experiment))
        return true;
    bool may_be_copy = c->inquiry->unpinnable && !c->moves[suspect][suspect];
    if (may_be_copy || follows_another(c, suspect) || !rtk_examine_view(experiment))
        return false;
    accuse(experiment);
    return true;
}

/* What is there in one run only goes with whatever makes or removes it. */
static void settle_rest(const view_case *c, const rtk_view_experiment *experiment) {
    rtk_inquiry *inquiry = c->inquiry;
    const rtk_gap *gap = experiment->gap;
    bool absent = gap->reference.kind == RTK_ABSENT || gap->value.kind == RTK_ABSENT;
    if (settle_follower(experiment))
        return;
    if (c->only_known_faults || (absent && rtk_has_accused(inquiry))) {
        if (rtk_account_for(inquiry, gap->path) == RTK_NOT_FOUND)
            rtk_attribute(inquiry, RTK_NOT_FOUND, gap->path);
    } else {
        rtk_examine_view(experiment);
        accuse(experiment);
    }
}

/* A nudge is lost on a flag or a text, so those are told apart by pins. */
static bool follows_unsettled(const view_case *c, size_t suspect, const bool *settled) {
    rtk_pins others = {.throughout = true};
    for (size_t i = 0; !c->only_known_faults && i < c->inquiry->suspects.count; i++) {
        if (i != suspect && !settled[i])
            others.items[others.count++].field = c->inquiry->suspects.items[i];
    }
    rtk_probe probes[2];
    rtk_probe_up_to_gap(&c->experiments[suspect], RTK_DETOUR_FRAMES, probes);
    return rtk_depends_on(c->inquiry, probes, suspect, &others);
}

/* Known faults go first, so that what follows from them is not accused of an unknown one. */
static void settle_batch(view_case *c) {
    size_t count = c->inquiry->suspects.count, order[MOST_FIELDS] = {0};
    if (count > 1 || c->inquiry->unpinnable)
        c->plain = rtk_play_probe(c->inquiry, detour(c));
    if (c->plain.played && !c->plain.failed)
        measure_influence(c);
    rank(c, order);
    bool settled[MOST_FIELDS] = {0};
    for (size_t i = 0; i < count; i++)
        settled[order[i]] = settle_known_fault(c, order[i]);
    for (size_t i = 0; i < 2 * count; i++) {
        size_t suspect = order[i % count];
        if (settled[suspect] || (i < count && follows_unsettled(c, suspect, settled)))
            continue;
        settle_rest(c, &c->experiments[suspect]);
        settled[suspect] = true;
    }
    rtk_spy_logs_free(&c->plain, 1);
}

/* What another run has explained needs no experiments here, unless it led nowhere there. */
static bool needs_examining(rtk_inquiry *inquiry, const rtk_gap *gap) {
    size_t index = rtk_account_for(inquiry, gap->path);
    if (index == RTK_NOT_FOUND)
        return true;
    const rtk_finding *finding = &inquiry->diagnosis->findings.items[index];
    bool root = strcmp(finding->cause.path, gap->path) == 0;
    bool again = root && rtk_finding_is(finding, RTK_UNKNOWN_FAULT) &&
                 !rtk_finding_shows_in(finding, inquiry->run);
    rtk_attribute(inquiry, index, gap->path);
    for (size_t i = index + 1; root && i < inquiry->diagnosis->findings.count; i++) {
        if (strcmp(inquiry->diagnosis->findings.items[i].cause.path, gap->path) == 0)
            rtk_attribute(inquiry, i, gap->path);
    }
    if (root && !again)
        rtk_mark_faulty(inquiry, (rtk_suspect){gap->path, gap->id, RTK_VIEW}, index);
    return again;
}

static bool gather_batch(view_case *c) {
    rtk_inquiry *inquiry = c->inquiry;
    inquiry->suspects.count = 0;
    for (size_t i = 0; i < inquiry->divergence->failing_gaps; i++) {
        const rtk_gap *gap = &inquiry->divergence->gaps.items[i];
        size_t next = inquiry->suspects.count;
        if (needs_examining(inquiry, gap) && next < MOST_FIELDS)
            rtk_suspects_add(&inquiry->suspects, (rtk_suspect){gap->path, gap->id, RTK_VIEW});
        for (; next < inquiry->suspects.count; next++)
            c->experiments[next] = (rtk_view_experiment){
                inquiry, next, gap, .start = RTK_MAX(0, gap->first_reference_frame - 1)};
    }
    return inquiry->suspects.count > 0;
}

void rtk_explain_view(rtk_inquiry *inquiry) {
    bool wrong_otherwise = rtk_has_accused(inquiry);
    for (int batch = 0; !inquiry->shortage->message[0]; batch++) {
        view_case c = {.inquiry = inquiry, .only_known_faults = wrong_otherwise};
        if (!gather_batch(&c))
            return;
        if (batch == MOST_BATCHES) {
            rtk_note_unexamined(inquiry);
            return;
        }
        settle_batch(&c);
    }
}
