#include "replay/autoplay/player.h"

#include "replay/autoplay/search.h"
#include "sim/base/hash.h"

/* In turns. */
enum {
    STRETCH = 6, /* That one trial vouches for; or twice that, while all goes well. */
    MARGIN = 2,  /* A trial goes this much further, so that there is time to dodge. */
    PUT_OFF = 3, /* Controls that it cannot afford to try. */
    MOST_BETWEEN_CONTROLS = 12,
    PATIENCE = 10,
    LONGEST_MENU = 5, /* Steering that lasts longer is play. */
    BETWEEN_SEARCHES = 5,
    SHORTEST_SEARCH = 8,
};
enum {
    MOST_DODGES = 3,
    ALONE_ONE_IN = 3,  /* Of long holds. The others are joined by a second key. */
    LONGEST_WAIT = 32, /* In seconds. */
    BACKOFF = 4,
    MOST_KEYS_OF_A_MENU = 2,
    LAST_PART = 6, /* Of a run: a control that was found there would hardly be played. */
};

/* A plan, and what came of trying it. */
typedef struct outlook {
    rtk_plan plan;
    const rtk_take *take;
    size_t lasts; /* The frames before the game ends, or stalls for good; else SIZE_MAX. */
} outlook;

static bool can_afford_more(const rtk_player *player) {
    size_t allowance = RTK_FIRST_ALLOWANCE + RTK_ALLOWANCE_FOR_A_FRAME * player->played;
    return player->ahead.spent - player->search.spent <
           allowance + (player->standing.steers ? player->spent_on_menus : RTK_MENU_ALLOWANCE);
}

/* With nothing new for long, or for longer than is left, a pause or a death is the new code to be
 * had. */
static bool is_bored(const rtk_player *player) {
    return player->played - player->news_at >=
           RTK_MIN(PATIENCE * player->knowledge.turn, player->left);
}

/* What seemed to be play was a menu, if the player leaves it at once for something new. */
static void take_stock(rtk_player *player, const rtk_controls *found, bool has_new_lines) {
    rtk_standing *standing = &player->standing;
    standing->listens |= found->listens;
    standing->on_menu = found->is_menu || (standing->on_menu && player->knows_screen);
    player->spent_on_menus =
        RTK_MIN(player->spent_on_menus + found->spent_on_menus, RTK_MENU_ALLOWANCE);
    memcpy(standing->drawn_at, found->drawn_at, sizeof standing->drawn_at);
    if (found->exit.kind != RTK_WAIT)
        *player->ahead.crash = '\0';
    if (standing->in_play)
        return;
    /* Going round known screens is no way in, unless much of the game is yet to be found. */
    if (!standing->steers && !player->knows_screen &&
        (has_new_lines ||
         rtk_share_not_in(&player->ahead.trunk->mirror, &player->knowledge.tried) >= RTK_MUCH_CODE))
        standing->arrived = player->ahead.trunk->now;
    standing->by_pointer = standing->steers ? standing->by_pointer : found->by_pointer;
    standing->steers = (standing->steers || found->steers) && !found->leaves_for_good;
}

/* One move in a menu may change what Enter does, so the controls are soon tried again, and then
 * less and less often. A search waits until each key that does something new has had a turn. */
static void schedule(rtk_player *player, size_t news) {
    size_t turn = player->knowledge.turn;
    if (news || !player->knows_screen)
        player->between_controls = news > MOST_KEYS_OF_A_MENU ? RTK_MAX(news, BACKOFF) : 1;
    else
        player->between_controls =
            RTK_MIN(player->between_controls * BACKOFF, MOST_BETWEEN_CONTROLS);
    player->controls_due = player->played + player->between_controls * turn;
    player->search_due = RTK_MAX(player->search_due, player->played + news * turn);
}

/* Returns the way out, or an empty plan. */
static rtk_plan try_controls_if_due(rtk_player *player) {
    const rtk_standing *standing = &player->standing;
    if (player->knows_screen && player->played < player->controls_due)
        return (rtk_plan){0};
    bool too_late = standing->steers && player->left < player->played / LAST_PART;
    if (too_late || !can_afford_more(player)) {
        player->cut += !too_late && !player->knows_screen;
        player->controls_due =
            player->played + (too_late ? player->left : PUT_OFF * player->knowledge.turn);
        return (rtk_plan){0};
    }
    rtk_occasion occasion = {!player->knows_screen, is_bored(player), standing->steers,
                             .in_play = standing->in_play};
    occasion.only_exits =
        player->knows_screen && standing->steers &&
        !rtk_controls_have_changed(&player->knowledge, &player->ahead, standing->in_play);
    rtk_controls found = {0};
    if (!occasion.only_exits || occasion.bored) {
        size_t seen = player->knowledge.seen.count;
        found = rtk_try_controls(&player->knowledge, &player->ahead, occasion);
        take_stock(player, &found, player->knowledge.seen.count > seen);
    }
    schedule(player, found.news);
    player->knows_screen = found.exit.kind == RTK_WAIT;
    return (rtk_plan){{found.exit, rtk_move_wait(found.delay)},
                      .count = !player->knows_screen + (found.delay > 0)};
}

static rtk_search_room room_for_search(const rtk_player *player) {
    return (rtk_search_room){player->played, player->left, .may_end = is_bored(player)};
}

static bool may_fire(const rtk_player *player) {
    return player->knowledge.aims && can_afford_more(player) &&
           rtk_share_not_in(&player->ahead.trunk->mirror, &player->knowledge.tried) > 0;
}

static bool wants_search(const rtk_player *player) {
    return player->standing.steers && player->left >= SHORTEST_SEARCH * player->knowledge.turn &&
           (may_fire(player) ||
            rtk_search_is_worthwhile(&player->search, &player->ahead.trunk->mirror,
                                     room_for_search(player)));
}

static bool is_search_due(const rtk_player *player) {
    return player->standing.in_play && player->knows_screen &&
           player->played >= player->search_due && wants_search(player);
}

/* Returns moves that run new lines, or an empty plan. Searches grow rarer as they go on. A crash
 * that one meets in play bars no way in. */
static rtk_plan search(rtk_player *player) {
    rtk_knowledge *knowledge = &player->knowledge;
    bool had_crashed = *player->ahead.crash;
    rtk_plan plan = {0};
    if (may_fire(player))
        plan = rtk_fire_at_movers(knowledge, &player->ahead, player->searches);
    if (!plan.count)
        plan = rtk_search_for_lines(&player->search, knowledge, &player->ahead,
                                    room_for_search(player));
    if (!had_crashed)
        *player->ahead.crash = '\0';
    player->search_due =
        player->played + (BETWEEN_SEARCHES + 2 * player->searches++) * knowledge->turn;
    return plan;
}

/* In place of the round's wait a spare key has a turn, as it may do what no brief trial shows. */
static rtk_move next_in_line(const rtk_player *player, size_t ahead) {
    const rtk_moves *round = &player->knowledge.round;
    rtk_move move = round->items[ahead % round->count];
    if (move.kind == RTK_WAIT)
        return rtk_spare_key(&player->knowledge, player->spares + ahead / round->count);
    uint64_t dice = rtk_hash_pair(player->played, ahead);
    bool is_joined =
        move.frames > player->knowledge.turn && !*move.with.code && dice % ALONE_ONE_IN;
    return is_joined ? rtk_with_second_key(&player->knowledge, move, dice / ALONE_ONE_IN) : move;
}

/* Adds the moves that are next in line, until the plan has that many frames or the run is over. */
static void extend(const rtk_player *player, rtk_plan *plan, size_t frames) {
    for (size_t has; (has = rtk_plan_frames(plan, plan->count)) < frames &&
                     has + player->knowledge.turn <= player->left && plan->count < RTK_MOST_PLANNED;
         plan->count++) {
        rtk_move *move = &plan->moves[plan->count];
        *move = next_in_line(player, plan->count);
        move->frames = RTK_MIN(move->frames, player->left - has);
    }
}

static outlook try_plan(rtk_player *player, rtk_plan plan) {
    const rtk_take *take = rtk_try_for_screens(&player->ahead, plan.moves, plan.count);
    size_t lively = rtk_take_last(take);
    while (lively && player->knows_screen && !is_bored(player) &&
           rtk_screen_compare(&player->knowledge.screen, take, lively).stalls)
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
static outlook dodge(rtk_player *player, outlook best) {
    const rtk_moves *round = &player->knowledge.round;
    const rtk_move first = best.plan.moves[0];
    size_t turn = player->knowledge.turn, horizon = best.lasts + MARGIN * turn, tried = 0;
    for (size_t i = 0; i <= round->count && best.lasts != SIZE_MAX && tried < MOST_DODGES; i++) {
        rtk_plan plan = {{i ? round->items[i - 1] : (rtk_move){RTK_WAIT, .frames = turn}},
                         .count = 1};
        if (plan.moves->frames != turn || (i && plan.moves->kind == RTK_WAIT) ||
            (first.frames == turn && rtk_move_id(plan.moves) == rtk_move_id(&first)))
            continue;
        if (!can_afford_more(player) && (i || best.plan.ending == RTK_PLAYED)) {
            player->cut++;
            break;
        }
        extend(player, &plan, horizon);
        outlook other = try_plan(player, plan);
        best = is_better(&other, &best) ? other : best;
        tried++;
    }
    return best;
}

/* Whether that row is of another screen, or has much that is new, as after a countdown. Where
 * something is steered, more is only more of the same, unless the controls then change. */
static bool leaves_screen(rtk_player *player, const rtk_take *take, size_t row, size_t news) {
    const rtk_screen *screen = &player->knowledge.screen;
    rtk_likeness like = rtk_screen_compare(screen, take, row);
    size_t many = rtk_many_lines_of(screen);
    if (news <= many && !like.differs)
        return false;
    if (!player->standing.steers || screen->count - like.shared > many / 2)
        return true;
    if (news > many)
        player->controls_due = player->played;
    return false;
}

/* Cuts the plan short where it leaves the screen. */
static void learn(rtk_player *player, outlook *chosen) {
    rtk_knowledge *knowledge = &player->knowledge;
    rtk_plan *plan = &chosen->plan;
    for (size_t row = 1; row <= plan->count; row++) {
        rtk_move *round = knowledge->round.items, made = round[0];
        memmove(round, round + 1, (knowledge->round.count - 1) * sizeof made);
        round[knowledge->round.count - 1] = made;
        player->spares += made.kind == RTK_WAIT;
        player->played += plan->moves[row - 1].frames;

        size_t known = knowledge->seen.count;
        rtk_lookahead_check(&player->ahead,
                            rtk_screen_add(&knowledge->seen, chosen->take, row) &&
                                rtk_screen_add(&knowledge->tried, chosen->take, row));
        size_t news = knowledge->seen.count - known;
        player->news_at = news ? player->played : player->news_at;
        if (player->knows_screen && leaves_screen(player, chosen->take, row, news)) {
            player->knows_screen = false;
            plan->count = row;
        }
    }
}

/* In frames: up to whatever is due next. */
static size_t next_stretch(const rtk_player *player) {
    size_t turn = player->knowledge.turn, until = player->controls_due;
    if (wants_search(player))
        until = RTK_MIN(until, RTK_MAX(player->search_due, player->played + STRETCH * turn));
    size_t frames = RTK_MIN(until - player->played, (player->is_safe ? 2 : 1) * turn * STRETCH);
    bool is_last = player->standing.in_play && frames < player->left &&
                   player->left - frames < (player->played + frames) / LAST_PART;
    return is_last ? RTK_MIN(player->left, 3 * turn * STRETCH) : frames;
}

static rtk_plan take_turns(rtk_player *player) {
    size_t turn = player->knowledge.turn, left = player->left;
    rtk_plan plan = {0};
    extend(player, &plan, next_stretch(player));
    size_t count = plan.count;
    extend(player, &plan, rtk_plan_frames(&plan, count) + MARGIN * turn);
    outlook chosen = try_plan(player, plan);
    player->is_safe = chosen.lasts == SIZE_MAX && player->standing.in_play;
    while (count && rtk_plan_frames(&plan, count) + turn > chosen.lasts)
        count--;
    if (!count)
        chosen = dodge(player, chosen);
    chosen.plan.count = RTK_MAX(count, 1);
    learn(player, &chosen);
    player->is_last =
        player->is_safe && rtk_plan_frames(&chosen.plan, chosen.plan.count) + turn > left;
    return chosen.plan;
}

rtk_plan rtk_choose_moves(rtk_player *player) {
    player->is_last = false;
    if (!rtk_trunk_can(player->ahead.trunk, RTK_CAN_BRANCH | RTK_CAN_COVER))
        return (rtk_plan){{rtk_spare_key(&player->knowledge, player->spares++)}, .count = 1};
    rtk_standing *standing = &player->standing;
    rtk_time menus_last = (rtk_time)(LONGEST_MENU * player->knowledge.turn) * player->ahead.frame;
    standing->in_play |=
        standing->steers && player->ahead.trunk->now - standing->arrived >= menus_last;
    if (is_search_due(player)) /* It needs to know every key. */
        player->controls_due = player->played;
    rtk_plan plan = try_controls_if_due(player);
    player->leaves = plan.count > 0;
    if (!plan.count && is_search_due(player))
        plan = search(player);
    if (!plan.count)
        return take_turns(player);
    player->played += rtk_plan_frames(&plan, plan.count);
    player->news_at = player->played;
    return plan;
}

rtk_time rtk_wait_for_news(rtk_player *player, rtk_time longest) {
    rtk_move waits[LONGEST_WAIT];
    size_t count = (size_t)RTK_MIN(longest / RTK_SECOND, LONGEST_WAIT);
    for (size_t i = 0; i < count; i++)
        waits[i] =
            (rtk_move){RTK_WAIT, .frames = RTK_MAX((size_t)(RTK_SECOND / player->ahead.frame),
                                                   player->knowledge.turn)};
    const rtk_take *take = count ? rtk_try_for_screens(&player->ahead, waits, count) : NULL;
    for (size_t row = 1; take && row <= rtk_take_last(take); row++) {
        rtk_likeness like = rtk_screen_compare(&player->knowledge.seen, take, row);
        if (like.lines > like.shared) {
            player->controls_due = player->played + row * waits->frames;
            return (rtk_time)(row * waits->frames) * player->ahead.frame;
        }
    }
    return 0;
}

void rtk_player_free(rtk_player *player) {
    rtk_knowledge_free(&player->knowledge);
    rtk_map_free(&player->ahead.crashes);
}
