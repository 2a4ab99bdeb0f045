#include "replay/autoplay/moves.h"

#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <stdio.h>

enum { MOST_KEYS = 28, MOST_TARGETS = 14, MOST_EVENTS = 3, TRACED_FRAMES = 2 };
static const rtk_time TURN = RTK_SECOND * 3 / 10, WAIT = RTK_SECOND / 4;

/* In the order in which they win a tie. */
static const char *const usual_keys[] = {"Enter",     "Space",     "ArrowRight", "ArrowUp",
                                         "ArrowLeft", "ArrowDown", NULL};

uint64_t rtk_move_id(const rtk_move *move) {
    uint64_t place = rtk_hash_pair((uint64_t)move->input.x, (uint64_t)move->input.y);
    return rtk_hash_pair(move->kind + place, rtk_hash_string(move->input.code));
}

static bool add_key(rtk_moves *moves, const char *code, const char *spared_key) {
    rtk_move move = {RTK_HOLD, {.type = RTK_KEYDOWN}};
    snprintf(move.input.code, sizeof move.input.code, "%s", code);
    return (spared_key && strcmp(code, spared_key) == 0) || RTK_PUSH(moves, move);
}

bool rtk_moves_add_keys(rtk_moves *moves, const rtk_strings *named, const char *spared_key) {
    bool ok = true;
    for (const char *const *key = usual_keys; ok && *key; key++)
        ok = add_key(moves, *key, spared_key);
    for (size_t i = 0; ok && i < RTK_MIN(named->count, MOST_KEYS); i++)
        ok = rtk_name_index(named->items[i], usual_keys) >= 0 ||
             add_key(moves, named->items[i], spared_key);
    return ok;
}

static bool add_click(rtk_moves *moves, double x, double y) {
    rtk_move move = {RTK_CLICK, {.type = RTK_POINTERDOWN, .x = round(x), .y = round(y)}};
    for (size_t i = 0; i < moves->count; i++) {
        const rtk_move *other = &moves->items[i];
        if (other->kind == RTK_CLICK && fabs(other->input.x - x) + fabs(other->input.y - y) < 12)
            return true;
    }
    return !(x >= 0 && y >= 0 && x < 1e4 && y < 1e4) || RTK_PUSH(moves, move);
}

/* What is drawn last lies on top. A call that draws a hundred things is drawing scenery. */
bool rtk_moves_add_clicks(rtk_moves *moves, const rtk_catalog *catalog, const rtk_take *take) {
    enum { TEXT_MARGIN = 8, OF_A_SITE = 6 };
    size_t most = moves->count + MOST_TARGETS, site = RTK_NOT_FOUND, of_site = 0;
    double right = 0, bottom = 0;
    bool ok = true;
    for (size_t i = take->fields.count; ok && i-- > 0;) {
        size_t call = take->fields.items[i];
        if (catalog->fields.items[call].part != RTK_CALL_WHAT)
            continue;
        double x = rtk_take_number(take, call + RTK_CALL_LEFT, RTK_TURN_END),
               y = rtk_take_number(take, call + RTK_CALL_TOP, RTK_TURN_END);
        double width = rtk_take_number(take, call + RTK_CALL_WIDTH, RTK_TURN_END),
               height = rtk_take_number(take, call + RTK_CALL_HEIGHT, RTK_TURN_END);
        of_site = catalog->fields.items[call].site == site ? of_site + 1 : 1;
        site = catalog->fields.items[call].site;
        right = x + width < 4000 ? fmax(right, x + width) : right;
        bottom = y + height < 4000 ? fmax(bottom, y + height) : bottom;
        if (moves->count < most && of_site <= OF_A_SITE)
            ok = add_click(moves, x + (width ? width / 2 : TEXT_MARGIN),
                           y + (height ? height / 2 : TEXT_MARGIN));
    }
    right = right > 0 ? right : 640, bottom = bottom > 0 ? bottom : 480;
    return ok && add_click(moves, right / 2, bottom / 2) &&
           add_click(moves, right / 4, bottom * 3 / 4) &&
           add_click(moves, right * 3 / 4, bottom / 4);
}

rtk_turn rtk_turn_for(rtk_time frame) {
    return (rtk_turn){frame, (size_t)RTK_MAX(4, (TURN + frame / 2) / frame)};
}

/* Stamped in frames from the turn's start. A button may need to see the pointer before the click.
 */
static size_t events_of(const rtk_move *move, rtk_turn turn, rtk_input_event events[MOST_EVENTS]) {
    size_t count = 0;
    rtk_input input = move->input;
    bool click = move->kind == RTK_CLICK;
    if (move->kind == RTK_WAIT)
        return 0;
    if (click) {
        input.type = RTK_POINTERMOVE;
        events[count++] = (rtk_input_event){.input = input};
    }
    events[count++] = (rtk_input_event){.at = click, .input = move->input};
    input.type = click ? RTK_POINTERUP : RTK_KEYUP;
    size_t held = move->kind == RTK_HOLD ? turn.frames : click + RTK_MAX(turn.frames / 3, 2);
    events[count++] = (rtk_input_event){.at = (rtk_time)held, .input = input};
    return count;
}

bool rtk_move_holds_on(const rtk_move *move, const rtk_trunk *trunk) {
    const rtk_input_event *due;
    size_t count = rtk_trunk_due(trunk, &due);
    return move->kind == RTK_HOLD && count == 1 && due->input.type == RTK_KEYUP &&
           strcmp(due->input.code, move->input.code) == 0;
}

bool rtk_move_make(const rtk_move *move, rtk_turn turn, const rtk_trunk *trunk,
                   rtk_input_events *input) {
    rtk_input_event events[MOST_EVENTS];
    size_t count = events_of(move, turn, events), skipped = rtk_move_holds_on(move, trunk);
    input->count -= skipped;
    for (size_t i = skipped; i < count; i++) {
        events[i].at = trunk->now + events[i].at * turn.frame;
        if (!RTK_PUSH(input, events[i]))
            return false;
    }
    return true;
}

/* Following lines is slow, so it is done only in the frames that bring input or end a row. */
const rtk_take *rtk_move_try(const rtk_move *move, rtk_turn turn, rtk_trunk *trunk) {
    rtk_input_event events[MOST_EVENTS];
    size_t count = events_of(move, turn, events), next = rtk_move_holds_on(move, trunk);
    size_t wait = (size_t)RTK_MAX(WAIT / turn.frame, TRACED_FRAMES + 1),
           traced_until = TRACED_FRAMES;
    rtk_branch branch = {.trunk = trunk};
    if (!next)
        rtk_branch_due_input(&branch);
    bool tracing = false;
    for (size_t frame = 0; frame < turn.frames + 2 * wait; frame++) {
        for (; next < count && events[next].at == (rtk_time)frame; next++) {
            rtk_branch_input(&branch, &events[next].input);
            traced_until = frame < turn.frames ? frame + TRACED_FRAMES : traced_until;
        }
        size_t to_row =
            frame < turn.frames ? turn.frames - frame : wait - (frame - turn.frames) % wait;
        bool traced = frame < traced_until || to_row <= TRACED_FRAMES;
        if (traced != tracing)
            rtk_branch_cover(&branch, tracing = traced);
        rtk_branch_frames(&branch, 1, turn.frame,
                          to_row > 1            ? RTK_SEE_NOTHING
                          : frame < turn.frames ? RTK_SEE_ALL
                                                : RTK_SEE_FOLLOWED);
    }
    return rtk_branch_play(&branch);
}
