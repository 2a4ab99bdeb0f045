/* Plays the reference, and chooses the moments at which each question is asked. Every lane chooses
 * the same ones, and asks only when it is its turn. Frames are spent where something is new. */
#include "replay/diagnose/study/reach.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"

enum { SETTLING_FRAMES = 2, TRIES_OF_A_PRESS = 2, REPLAYS_RARER = 3, MOST_METERS = 8 };
enum { MOST_UNANSWERED = 2 };

/* A question is asked at least every `most`, and as often as every `least` while there is news. It
 * can save up `burst` of those. */
typedef struct schedule {
    rtk_time least, most;
    int burst;
    rtk_time last, paid_until;
    size_t lines_run, count;
} schedule;

typedef struct schedules {
    schedule steps, stretch, press, motion, pause;
    bool after_input; /* The last frame brought some, other than a release seen before. */
} schedules;

static bool is_due(schedule *s, const rtk_trunk *trunk, bool news) {
    rtk_time now = trunk->now;
    bool affordable = s->paid_until <= now + (s->burst - 1) * s->least;
    if (!(news && affordable) && (!s->most || (s->count && now < s->last + s->most)))
        return false;
    s->paid_until = RTK_MAX(s->paid_until, now) + s->least;
    s->last = now;
    s->lines_run = trunk->mirror.ran.count;
    s->count++;
    return true;
}

static bool is_ours(const rtk_study *study, const schedule *s) {
    return (s->count - 1) % study->lanes == study->lane;
}

static bool has_new_code(const schedule *s, const rtk_trunk *trunk, rtk_time wait) {
    return trunk->mirror.ran.count > s->lines_run && trunk->now >= s->last + wait;
}

static uint64_t key_of(const rtk_input *press) {
    return rtk_hash_pair(press->type, rtk_hash_string(press->code));
}

/* A key is tried again only once it may mean something new. */
static const rtk_input *fresh_press(rtk_study *study) {
    const rtk_input_event *due;
    size_t most = rtk_study_can(study, RTK_CAN_BRANCH) ? TRIES_OF_A_PRESS : 1;
    for (size_t i = 0, count = rtk_trunk_due(&study->trunk, &due); i < count; i++) {
        const rtk_input *input = &due[i].input;
        size_t tries = rtk_tries(study, RTK_TRY_PRESS, key_of(input));
        bool is_press = rtk_release_type(input) != input->type || input->type == RTK_MOTION ||
                        (input->type == RTK_POINTERMOVE && !tries);
        if (is_press && tries < most &&
            !rtk_tries(study, RTK_TRY_PRESS, rtk_since_new_code(study, key_of(input))))
            return input;
    }
    return NULL;
}

/* Returns whether any pacing differs from the reference just now. An adapter numbers a list's
 * objects as it meets them, so the frame is noted for a film to report at too. */
static bool stop_to_ask(rtk_study *study) {
    rtk_trunk_report(&study->trunk);
    rtk_study_check(study, RTK_PUSH(&study->result->diagnosis.asked_after, study->trunk.frame));
    return rtk_cadences_move(&study->cadences, study->trunk.now);
}

static void ask_what_is_due(rtk_study *study, schedules *all) {
    rtk_trunk *trunk = &study->trunk;
    const rtk_input_event *due;
    const rtk_input *press = fresh_press(study);
    bool settled = trunk->frame == SETTLING_FRAMES;
    bool is_last = trunk->now + study->cadences.frame * 3 / 2 > trunk->spec.duration;
    bool steps = is_due(&all->steps, trunk,
                        settled || is_last || all->after_input ||
                            has_new_code(&all->steps, trunk, study->cadences.frame * 3 / 2));
    bool pressed = is_due(&all->press, trunk, press != NULL);
    bool stretch = is_due(&all->stretch, trunk,
                          (pressed && rtk_release_type(press) != press->type) ||
                              has_new_code(&all->stretch, trunk, all->stretch.least));
    bool moved = trunk->frame >= SETTLING_FRAMES && rtk_study_can(study, RTK_CAN_BRANCH) &&
                 is_due(&all->motion, trunk, false);
    bool pause = study->question->pause_key && trunk->frame >= SETTLING_FRAMES &&
                 is_due(&all->pause, trunk, false);
    all->after_input = false;
    for (size_t i = 0, count = rtk_trunk_due(trunk, &due); i < count; i++)
        all->after_input |= due[i].input.type != RTK_KEYUP ||
                            rtk_may_try(study, RTK_TRY_PRESS, key_of(&due[i].input), 1);
    bool again = study->look_again &&
                 trunk->now >= all->steps.last + SETTLING_FRAMES * study->cadences.frame;
    if (!steps && !again && !pressed && !stretch && !moved && !pause)
        return;
    if (pressed) {
        rtk_may_try(study, RTK_TRY_PRESS, key_of(press), SIZE_MAX);
        rtk_may_try(study, RTK_TRY_PRESS, rtk_since_new_code(study, key_of(press)), 1);
    }

    if (stop_to_ask(study)) {
        /* A stretch needs the traits that the steps give, so those are asked about first. */
        stretch = (stretch && is_ours(study, &all->stretch)) || (settled && study->picture_waits);
        if (stretch || again || (steps && is_ours(study, &all->steps)))
            rtk_ask_steps(study);
        if (pressed && (stretch || is_ours(study, &all->press)))
            rtk_ask_press(study, press);
        if (moved && is_ours(study, &all->motion))
            rtk_ask_press(study, &(rtk_input){RTK_MOTION, .x = 40, .y = 10});
        if (stretch)
            rtk_ask_stretch(study, pressed);
    }
    if (pause && is_ours(study, &all->pause))
        rtk_ask_pause(study);
}

static bool is_judged(const rtk_trunk *trunk) {
    return trunk->now + RTK_MICROSECOND >= trunk->spec.subject->from;
}

/* Changes count only after the first frames, in which a loop sets its variables up. */
static void note_changes(rtk_study *study) {
    rtk_indexes *changed = &study->trunk.mirror.changed;
    bool counts = study->trunk.frame > SETTLING_FRAMES && is_judged(&study->trunk);
    for (size_t i = 0; counts && i < changed->count; i++) {
        if (!rtk_has_trait(study, changed->items[i], RTK_HAS_CHANGED))
            rtk_study_check(study, RTK_PUSH(&study->changed, changed->items[i]));
        rtk_give_trait(study, changed->items[i], RTK_HAS_CHANGED);
    }
    changed->count = 0;
}

static bool has_moved(rtk_study *study) {
    size_t others = 0;
    for (size_t i = 0; i < study->changed.count; i++)
        others += !rtk_has_trait(study, study->changed.items[i], RTK_IS_LEFT_OUT);
    bool may_look = others <= MOST_METERS && study->trunk.ending == RTK_PLAYED;
    for (size_t i = 0; i < study->changed.count; i++) {
        size_t field = study->changed.items[i];
        if (!rtk_has_trait(study, field, RTK_IS_LEFT_OUT) && !rtk_is_meter(study, field, may_look))
            return true;
    }
    return false;
}

static void conclude(rtk_study *study) {
    rtk_trunk *trunk = &study->trunk;
    rtk_diagnosis *diagnosis = &study->result->diagnosis;
    rtk_trunk_report(trunk);
    note_changes(study);
    if (trunk->ending == RTK_PLAYED)
        rtk_trunk_list(trunk);
    diagnosis->moved = diagnosis->moved || study->result->cases.count || has_moved(study);
    diagnosis->forked = rtk_trunk_can(trunk, RTK_CAN_BRANCH);
    diagnosis->can_glance = rtk_trunk_can(trunk, RTK_CAN_LOOK);
    diagnosis->stopped_at = rtk_was_interrupted() ? RTK_MAX(trunk->now, 1) : 0;
    for (size_t field = 0; field < study->catalog.fields.count; field++)
        diagnosis->fields += rtk_exists(study, field);
    rtk_measure_coverage(study);
    rtk_study_check(study, rtk_strings_merge(&diagnosis->unseen, rtk_trunk_notes(trunk)));
}

/* Each branch that hangs takes seconds, so a game whose branches all fail is soon left alone. */
static bool is_hopeless(const rtk_lane_result *result) {
    return !result->answered && result->asked >= MOST_UNANSWERED;
}

void rtk_study_moments(rtk_study *study) {
    rtk_trunk *trunk = &study->trunk;
    rtk_time second = RTK_SECOND * (rtk_trunk_can(trunk, RTK_CAN_BRANCH) ? 1 : REPLAYS_RARER);
    rtk_time middle = (trunk->spec.subject->from + trunk->spec.duration) / 2;
    schedules all = {
        .steps = {RTK_SECOND / 4, RTK_SECOND / 2, 12, .count = 0},
        .stretch = {second * 4 / 3, study->question->named ? second : 2 * second, 3, .count = 0},
        .press = {second, .burst = 4},
        .motion = {.most = 8 * second, .last = middle - 8 * second, .count = 1},
        .pause = {.most = RTK_SECOND}};
    size_t listed_at = 0;
    do {
        study->board->percent = (int)(100 * trunk->now / trunk->spec.duration);
        /* Code may be loaded as the game goes on, and the game may quit before the end. */
        if (trunk->mirror.ran.count > 2 * listed_at && trunk->ending == RTK_PLAYED) {
            listed_at = trunk->mirror.ran.count;
            rtk_trunk_list(trunk);
        }
        if (is_judged(trunk) && trunk->now < trunk->spec.duration && !is_hopeless(study->result))
            ask_what_is_due(study, &all);
        note_changes(study);
    } while (!rtk_was_interrupted() && rtk_trunk_advance(trunk));
    if (!trunk->broken && trunk->ending <= RTK_QUIT)
        conclude(study);
}

/* ---- First looks: a few given moments alone, for a quick answer after an edit ---- */

/* Until the first branch, the catalog has a site only once that has run. */
static bool has_run(rtk_study *study, const rtk_first_look *look, size_t *seen) {
    while (*seen < study->catalog.sites.count) {
        rtk_line line = rtk_line_of(study, ++*seen);
        if (line.number >= look->first.number && line.number < look->first.number + look->lines &&
            rtk_same_file(line.file, look->first.file))
            return true;
    }
    return false;
}

static bool reach(rtk_study *study, const rtk_first_look *look) {
    rtk_trunk *trunk = &study->trunk;
    for (size_t seen = 0; trunk->now < look->at || (look->lines && !has_run(study, look, &seen));) {
        if (!rtk_trunk_advance(trunk))
            return false;
    }
    return true;
}

static void ask(rtk_study *study, bool only_steps) {
    if (!stop_to_ask(study))
        return;
    rtk_ask_steps(study);
    if (only_steps)
        return;
    const rtk_input_event *due;
    for (size_t i = 0, count = rtk_trunk_due(&study->trunk, &due); i < count; i++) {
        if (rtk_release_type(&due[i].input) != due[i].input.type)
            rtk_ask_press(study, &due[i].input);
    }
    rtk_ask_stretch(study, true);
}

void rtk_study_first_looks(rtk_study *study) {
    const rtk_game_question *question = study->question;
    for (size_t i = 0; i < question->look_count && reach(study, &question->looks[i]); i++)
        ask(study, question->looks[i].only_steps);
}
