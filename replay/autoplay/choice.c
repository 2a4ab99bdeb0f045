#include "replay/autoplay/choice.h"

/* In turns. */
enum {
    LONGEST_STRETCH = 6, /* That one trial vouches for. */
    MARGIN = 2,          /* A trial goes this much further, so that there is time to dodge. */
    PUT_OFF = 3,         /* A review that cannot be afforded. */
    MOST_BETWEEN_REVIEWS = 12,
    PATIENCE = 10,
};
enum {
    MOST_DODGES = 3,
    REVIEW_BACKOFF = 4,
    MOST_KEYS_OF_A_MENU = 2,
    NEW_LINES_ONE_IN = 6, /* A screen that gains more is a new one. */
    LAST_PART = 6,        /* Of a run: what a review found there would hardly be played. */
};
_Static_assert(LONGEST_STRETCH + MARGIN <= RTK_MOST_PLANNED, "a plan holds a stretch and a margin");

/* A plan, and what came of trying it. */
typedef struct outlook {
    rtk_plan plan;
    const rtk_take *take;
    size_t lasts; /* The frames before the game ends, or stalls for good; else SIZE_MAX. */
} outlook;

static bool can_afford_more(const rtk_mind *mind) {
    return mind->tryouts.spent < RTK_FIRST_ALLOWANCE + RTK_ALLOWANCE_FOR_A_FRAME * mind->played;
}

/* With nothing new for long, or for longer than is left, a pause or a death is the new code to be
 * had. */
static bool is_bored(const rtk_mind *mind) {
    return mind->played - mind->news_at >= RTK_MIN(PATIENCE * mind->lore.turn, mind->left);
}

/* One move in a menu may change what Enter does, so another review follows. They grow rarer while
 * they find nothing. Returns the exit, or a wait. */
static rtk_move review_if_due(rtk_mind *mind) {
    if (mind->knows_screen && mind->played < mind->review_due)
        return (rtk_move){.kind = RTK_WAIT};
    bool too_late = mind->left < mind->played / LAST_PART;
    if (too_late || !can_afford_more(mind)) {
        mind->cut += !too_late && !mind->knows_screen;
        mind->review_due = mind->played + (too_late ? mind->left : PUT_OFF * mind->lore.turn);
        return (rtk_move){.kind = RTK_WAIT};
    }
    rtk_review_result found =
        rtk_review_moves(&mind->lore, &mind->tryouts, !mind->knows_screen, is_bored(mind));
    if (found.news || !mind->knows_screen)
        mind->between_reviews =
            found.news > MOST_KEYS_OF_A_MENU ? RTK_MAX(found.news, REVIEW_BACKOFF) : 1;
    else
        mind->between_reviews =
            RTK_MIN(mind->between_reviews * REVIEW_BACKOFF, MOST_BETWEEN_REVIEWS);
    mind->review_due = mind->played + mind->between_reviews * mind->lore.turn;
    mind->knows_screen = found.exit.kind == RTK_WAIT;
    return found.exit;
}

/* In place of the round's wait a spare key has a turn, as it may do what no brief trial shows. */
static rtk_move next_in_line(const rtk_mind *mind, size_t ahead) {
    const rtk_moves *round = &mind->lore.round;
    rtk_move move = round->items[ahead % round->count];
    return move.kind == RTK_WAIT
               ? rtk_lore_spare_key(&mind->lore, mind->spares + ahead / round->count)
               : move;
}

static size_t frames_of(const rtk_plan *plan, size_t count) {
    size_t frames = 0;
    for (size_t i = 0; i < count; i++)
        frames += plan->moves[i].frames;
    return frames;
}

/* Adds the moves that are next in line, until the plan has that many frames or the run is over. */
static void extend(const rtk_mind *mind, rtk_plan *plan, size_t frames) {
    for (size_t has; (has = frames_of(plan, plan->count)) < frames &&
                     has + mind->lore.turn <= mind->left && plan->count < RTK_MOST_PLANNED;
         plan->count++) {
        rtk_move *move = &plan->moves[plan->count];
        *move = next_in_line(mind, plan->count);
        move->frames = RTK_MIN(move->frames, mind->left - has);
    }
}

static outlook try_plan(rtk_mind *mind, rtk_plan plan) {
    const rtk_take *take = rtk_try_in_turn(&mind->tryouts, plan.moves, plan.count);
    size_t lively = rtk_take_last(take);
    while (lively && mind->knows_screen && !is_bored(mind) &&
           rtk_screen_compare(&mind->lore.screen, take, lively).stalls)
        lively--;
    plan.ending = take->ending;
    bool survives = lively == plan.count && take->ending == RTK_PLAYED;
    return (outlook){plan, take, survives ? SIZE_MAX : frames_of(&plan, lively)};
}

static bool is_better(const outlook *a, const outlook *b) {
    bool a_ends = a->plan.ending != RTK_PLAYED, b_ends = b->plan.ending != RTK_PLAYED;
    return a_ends != b_ends ? b_ends : a->lasts > b->lasts;
}

/* Tries a wait in place of the first move, and then other short moves. */
static outlook dodge(rtk_mind *mind, outlook best) {
    const rtk_moves *round = &mind->lore.round;
    const rtk_move first = best.plan.moves[0];
    size_t turn = mind->lore.turn, horizon = best.lasts + MARGIN * turn, tried = 0;
    for (size_t i = 0; i <= round->count && best.lasts != SIZE_MAX && tried < MOST_DODGES; i++) {
        rtk_plan plan = {{i ? round->items[i - 1] : (rtk_move){RTK_WAIT, .frames = turn}},
                         .count = 1};
        if (plan.moves->frames != turn || (i && plan.moves->kind == RTK_WAIT) ||
            (first.frames == turn && rtk_move_id(plan.moves) == rtk_move_id(&first)))
            continue;
        if (!can_afford_more(mind) && (i || best.plan.ending == RTK_PLAYED)) {
            mind->cut++;
            break;
        }
        extend(mind, &plan, horizon);
        outlook other = try_plan(mind, plan);
        best = is_better(&other, &best) ? other : best;
        tried++;
    }
    return best;
}

/* The plan ends early where the screen changes, or gains much that is new, as after a countdown. */
static void learn(rtk_mind *mind, outlook *chosen) {
    rtk_lore *lore = &mind->lore;
    rtk_plan *plan = &chosen->plan;
    for (size_t row = 1; row <= plan->count; row++) {
        rtk_move *round = lore->round.items, made = round[0];
        memmove(round, round + 1, (lore->round.count - 1) * sizeof made);
        round[lore->round.count - 1] = made;
        mind->spares += made.kind == RTK_WAIT;
        mind->played += plan->moves[row - 1].frames;

        size_t known = lore->seen.count;
        if (!rtk_screen_add(&lore->seen, chosen->take, row))
            rtk_trunk_fail(mind->tryouts.trunk, NULL);
        mind->news_at = lore->seen.count > known ? mind->played : mind->news_at;
        bool grows = lore->seen.count - known > 2 + lore->screen.count / NEW_LINES_ONE_IN;
        if (mind->knows_screen &&
            (grows || rtk_screen_compare(&lore->screen, chosen->take, row).differs)) {
            mind->knows_screen = false;
            plan->count = row;
        }
    }
}

rtk_plan rtk_choose_moves(rtk_mind *mind) {
    size_t turn = mind->lore.turn;
    if (!rtk_trunk_can(mind->tryouts.trunk, RTK_CAN_BRANCH | RTK_CAN_COVER))
        return (rtk_plan){{rtk_lore_spare_key(&mind->lore, mind->spares++)}, .count = 1};
    rtk_move exit = review_if_due(mind);
    if (exit.kind != RTK_WAIT) {
        mind->played += exit.frames;
        mind->news_at = mind->played;
        return (rtk_plan){{exit}, .count = 1};
    }

    rtk_plan plan = {0};
    extend(mind, &plan, RTK_MIN(mind->review_due - mind->played, LONGEST_STRETCH * turn));
    size_t count = plan.count;
    extend(mind, &plan, frames_of(&plan, count) + MARGIN * turn);
    outlook chosen = try_plan(mind, plan);
    while (count && frames_of(&plan, count) + turn > chosen.lasts)
        count--;
    if (!count)
        chosen = dodge(mind, chosen);
    chosen.plan.count = RTK_MAX(count, 1);
    learn(mind, &chosen);
    return chosen.plan;
}

void rtk_mind_free(rtk_mind *mind) {
    rtk_lore_free(&mind->lore);
    rtk_map_free(&mind->tryouts.crashes);
}
