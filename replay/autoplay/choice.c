#include "replay/autoplay/choice.h"

#include "replay/autoplay/foray.h"
#include "sim/base/hash.h"

/* In turns. */
enum {
    LONGEST_STRETCH = 6, /* That one trial vouches for. */
    MARGIN = 2,          /* A trial goes this much further, so that there is time to dodge. */
    PUT_OFF = 3,         /* A review that cannot be afforded. */
    MOST_BETWEEN_REVIEWS = 12,
    PATIENCE = 10,
    LONGEST_MENU = 5, /* Steering that lasts longer is play. */
    FIRST_FORAY = 5,
};
enum {
    MOST_DODGES = 3,
    ALONE_ONE_IN = 3,  /* Of long holds. The others are joined by a second key. */
    LONGEST_WAIT = 32, /* In seconds. */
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
    size_t allowance = RTK_FIRST_ALLOWANCE + RTK_ALLOWANCE_FOR_A_FRAME * mind->played;
    return mind->tryouts.spent <
           allowance + (mind->standing.steers ? mind->spent_in_menus : RTK_MENU_ALLOWANCE);
}

/* With nothing new for long, or for longer than is left, a pause or a death is the new code to be
 * had. */
static bool is_bored(const rtk_mind *mind) {
    return mind->played - mind->news_at >= RTK_MIN(PATIENCE * mind->lore.turn, mind->left);
}

/* What seemed to be play was a menu, if the player leaves it at once for something new. */
static void take_stock(rtk_mind *mind, const rtk_review_result *found) {
    rtk_standing *standing = &mind->standing;
    standing->listens |= found->listens;
    memcpy(standing->drawn_at, found->drawn_at, sizeof standing->drawn_at);
    if (found->exit.kind != RTK_WAIT)
        *mind->tryouts.crash = '\0';
    if (standing->in_play)
        return;
    if (!standing->steers && !mind->knows_screen)
        standing->arrived = mind->tryouts.trunk->now;
    standing->steers = (standing->steers || found->steers) && !found->leaves_for_good;
}

/* One move in a menu may change what Enter does, so another review follows. They grow rarer while
 * they find nothing. Returns the way out, or an empty plan. */
static rtk_plan review_if_due(rtk_mind *mind) {
    if (mind->knows_screen && mind->played < mind->review_due)
        return (rtk_plan){0};
    bool too_late = mind->standing.steers && mind->left < mind->played / LAST_PART;
    if (too_late || !can_afford_more(mind)) {
        mind->cut += !too_late && !mind->knows_screen;
        mind->review_due = mind->played + (too_late ? mind->left : PUT_OFF * mind->lore.turn);
        return (rtk_plan){0};
    }
    rtk_review_result found = rtk_review_moves(
        &mind->lore, &mind->tryouts,
        (rtk_occasion){!mind->knows_screen, is_bored(mind), mind->standing.in_play});
    take_stock(mind, &found);
    mind->spent_in_menus = RTK_MIN(mind->spent_in_menus + found.searched, RTK_MENU_ALLOWANCE);
    if (found.news || !mind->knows_screen)
        mind->between_reviews =
            found.news > MOST_KEYS_OF_A_MENU ? RTK_MAX(found.news, REVIEW_BACKOFF) : 1;
    else
        mind->between_reviews =
            RTK_MIN(mind->between_reviews * REVIEW_BACKOFF, MOST_BETWEEN_REVIEWS);
    mind->review_due = mind->played + mind->between_reviews * mind->lore.turn;
    mind->knows_screen = found.exit.kind == RTK_WAIT;
    return (rtk_plan){{found.exit, {RTK_WAIT, .frames = found.delay}},
                      .count = !mind->knows_screen + (found.delay > 0)};
}

/* Returns the moves that run new lines, or an empty plan. Forays grow rarer as they go on. */
static rtk_plan foray_if_due(rtk_mind *mind) {
    rtk_lore *lore = &mind->lore;
    if (!mind->standing.in_play || !mind->knows_screen || mind->played < mind->foray_due ||
        mind->left < RTK_MOST_PLANNED * lore->turn || !can_afford_more(mind))
        return (rtk_plan){0};
    double unrun = rtk_lore_unrun_share(lore, &mind->tryouts.trunk->mirror);
    rtk_plan plan = {0};
    if (unrun > 0 && lore->aims)
        plan = rtk_fire_at_movers(lore, &mind->tryouts, mind->forays);
    if (!plan.count && unrun >= RTK_MUCH_CODE && is_bored(mind))
        plan = rtk_roam(lore, &mind->tryouts, mind->forays);
    mind->foray_due = mind->played + (FIRST_FORAY + 2 * mind->forays++) * lore->turn;
    return plan;
}

/* In place of the round's wait a spare key has a turn, as it may do what no brief trial shows. */
static rtk_move next_in_line(const rtk_mind *mind, size_t ahead) {
    const rtk_moves *round = &mind->lore.round;
    rtk_move move = round->items[ahead % round->count];
    if (move.kind == RTK_WAIT)
        return rtk_lore_spare_key(&mind->lore, mind->spares + ahead / round->count);
    uint64_t dice = rtk_hash_pair(mind->played, ahead);
    bool is_joined = move.frames > mind->lore.turn && !*move.with.code && dice % ALONE_ONE_IN;
    return is_joined ? rtk_lore_with_second_key(&mind->lore, move, dice / ALONE_ONE_IN) : move;
}

/* Adds the moves that are next in line, until the plan has that many frames or the run is over. */
static void extend(const rtk_mind *mind, rtk_plan *plan, size_t frames) {
    for (size_t has; (has = rtk_plan_frames(plan, plan->count)) < frames &&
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
    return (outlook){plan, take, survives ? SIZE_MAX : rtk_plan_frames(&plan, lively)};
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
        if (!rtk_screen_add(&lore->seen, chosen->take, row) ||
            !rtk_screen_add(&lore->tried, chosen->take, row))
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
    rtk_standing *standing = &mind->standing;
    standing->in_play |=
        standing->steers && mind->tryouts.trunk->now - standing->arrived >=
                                (rtk_time)(LONGEST_MENU * turn) * mind->tryouts.frame;
    rtk_plan lead = review_if_due(mind);
    mind->leaves = lead.count > 0;
    lead = mind->leaves ? lead : foray_if_due(mind);
    if (lead.count) {
        mind->played += rtk_plan_frames(&lead, lead.count);
        mind->news_at = mind->played;
        return lead;
    }

    rtk_plan plan = {0};
    extend(mind, &plan, RTK_MIN(mind->review_due - mind->played, LONGEST_STRETCH * turn));
    size_t count = plan.count;
    extend(mind, &plan, rtk_plan_frames(&plan, count) + MARGIN * turn);
    outlook chosen = try_plan(mind, plan);
    while (count && rtk_plan_frames(&plan, count) + turn > chosen.lasts)
        count--;
    if (!count)
        chosen = dodge(mind, chosen);
    chosen.plan.count = RTK_MAX(count, 1);
    learn(mind, &chosen);
    return chosen.plan;
}

rtk_time rtk_wait_for_news(rtk_mind *mind, rtk_time longest) {
    rtk_move waits[LONGEST_WAIT];
    size_t count = (size_t)RTK_MIN(longest / RTK_SECOND, LONGEST_WAIT);
    for (size_t i = 0; i < count; i++)
        waits[i] =
            (rtk_move){RTK_WAIT, .frames = RTK_MAX((size_t)(RTK_SECOND / mind->tryouts.frame),
                                                   mind->lore.turn)};
    const rtk_take *take = count ? rtk_try_in_turn(&mind->tryouts, waits, count) : NULL;
    for (size_t row = 1; take && row <= rtk_take_last(take); row++) {
        rtk_likeness like = rtk_screen_compare(&mind->lore.seen, take, row);
        if (like.lines > like.shared) {
            mind->review_due = mind->played + row * waits->frames;
            return (rtk_time)(row * waits->frames) * mind->tryouts.frame;
        }
    }
    return 0;
}

void rtk_mind_free(rtk_mind *mind) {
    rtk_lore_free(&mind->lore);
    rtk_map_free(&mind->tryouts.crashes);
}
