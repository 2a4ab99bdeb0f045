#include "replay/autoplay/moves.h"

#include "sim/base/hash.h"
#include "sim/input_forms.h"

#include <stdio.h>

enum { MOST_KEYS = 28 };

rtk_move rtk_move_hold(const char *code) {
    rtk_move move = {RTK_HOLD, .input = {.type = RTK_KEYDOWN}};
    snprintf(move.input.code, sizeof move.input.code, "%s", code);
    return move;
}

rtk_move rtk_move_at(rtk_move_kind kind, rtk_point place) {
    return (rtk_move){kind, .input = {kind == RTK_POINT ? RTK_POINTERMOVE : RTK_POINTERDOWN,
                                      .x = round(place.x), .y = round(place.y)}};
}

rtk_move rtk_move_drag(rtk_point from, rtk_point to) {
    rtk_move move = rtk_move_at(RTK_DRAG, from);
    move.with = rtk_move_at(RTK_POINT, to).input;
    return move;
}

size_t rtk_plan_frames(const rtk_plan *plan, size_t count) {
    size_t frames = 0;
    for (size_t i = 0; i < count; i++)
        frames += plan->moves[i].frames;
    return frames;
}

static uint64_t id_of(const rtk_input *input) {
    uint64_t place = rtk_hash_pair((uint64_t)(int64_t)input->x, (uint64_t)(int64_t)input->y);
    return rtk_hash_pair(place, rtk_hash_string(input->code));
}

uint64_t rtk_move_id(const rtk_move *move) {
    return rtk_hash_pair(move->kind + id_of(&move->input), id_of(&move->with));
}

static rtk_input release_of(rtk_input input) {
    input.x = input.type == RTK_PADAXIS ? 0 : input.x;
    input.type = rtk_release_type(&input);
    return input;
}

static rtk_input_event event_at(size_t frame, rtk_input input) {
    return (rtk_input_event){.at = (rtk_time)frame, .input = input};
}

static size_t hold_events(const rtk_move *move, size_t end, rtk_input_event *events) {
    bool has_second = *move->with.code;
    size_t count = 0;
    if (has_second || move->with.type == RTK_POINTERMOVE)
        events[count++] = event_at(0, move->with);
    events[count++] = event_at(0, move->input);
    events[count++] = event_at(end, release_of(move->input));
    if (has_second)
        events[count++] = event_at(end, release_of(move->with));
    return count;
}

/* A button may need to see the pointer before the click, and a drag may need two steps to start. */
static size_t pointer_events(const rtk_move *move, size_t end, rtk_input_event *events) {
    size_t count = 0, press = move->frames / 6;
    rtk_input pointer = move->input;
    pointer.type = RTK_POINTERMOVE;
    events[count++] = event_at(0, pointer);
    if (move->kind == RTK_POINT)
        return count;
    events[count++] = event_at(press, move->input);
    if (move->kind == RTK_DRAG) {
        pointer.x = round((pointer.x + move->with.x) / 2);
        pointer.y = round((pointer.y + move->with.y) / 2);
        events[count++] = event_at(press + 1, pointer);
        events[count++] = event_at(end - 1, pointer = move->with);
    }
    pointer.type = RTK_POINTERUP;
    events[count++] = event_at(end, pointer);
    return count;
}

size_t rtk_move_events(const rtk_move *move, rtk_input_event events[RTK_MOST_EVENTS]) {
    if (move->kind == RTK_WAIT)
        return 0;
    return (move->kind == RTK_HOLD ? hold_events : pointer_events)(
        move, move->frames - RTK_QUIET_FRAMES - 1, events);
}

static bool holds(const rtk_move *move, const char *code) {
    return strcmp(move->input.code, code) == 0;
}

bool rtk_move_confirms(const rtk_move *move) {
    return holds(move, "Enter") || holds(move, "Space") || holds(move, "a") || holds(move, "start");
}

bool rtk_move_stops(const rtk_move *move) {
    return holds(move, "Escape") || holds(move, "KeyP");
}

/* Two rings of four, each clockwise from the right. */
static const char *const directions[] = {"ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp",
                                         "KeyD",       "KeyS",      "KeyA",      "KeyW"};

static size_t place_among_directions(const rtk_move *move) {
    size_t place = 0;
    while (place < RTK_COUNT(directions) && !holds(move, directions[place]))
        place++;
    return place;
}

rtk_direction rtk_move_direction(const rtk_move *move) {
    size_t place = place_among_directions(move);
    return place == RTK_COUNT(directions) ? RTK_NO_WAY : place % 2 ? RTK_UP_OR_DOWN : RTK_ACROSS;
}

rtk_move rtk_move_turned(const rtk_move *move, size_t quarters) {
    size_t place = place_among_directions(move);
    return place == RTK_COUNT(directions)
               ? *move
               : rtk_move_hold(directions[place / 4 * 4 + (place + quarters) % 4]);
}

bool rtk_moves_go_together(const rtk_move *a, const rtk_move *b) {
    return !(rtk_move_direction(a) & rtk_move_direction(b)) && !holds(a, b->input.code);
}

bool rtk_moves_hold(const rtk_moves *moves, const char *code) {
    for (size_t i = 0; i < moves->count; i++) {
        if (holds(&moves->items[i], code))
            return true;
    }
    return false;
}

static bool add_key(rtk_moves *moves, const char *code, const char *spared_key) {
    return rtk_moves_hold(moves, code) || (spared_key && strcmp(code, spared_key) == 0) ||
           RTK_PUSH(moves, rtk_move_hold(code));
}

bool rtk_moves_add_usual_keys(rtk_moves *moves, const char *spared_key) {
    static const char *const keys[] = {"Enter",   "Space",     "ArrowRight",
                                       "ArrowUp", "ArrowLeft", "ArrowDown"};
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_COUNT(keys); i++)
        ok = add_key(moves, keys[i], spared_key);
    return ok;
}

bool rtk_moves_add_named_keys(rtk_moves *moves, const rtk_strings *named, const char *spared_key) {
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_MIN(named->count, MOST_KEYS); i++)
        ok = add_key(moves, named->items[i], spared_key);
    return ok;
}

bool rtk_moves_add_gamepad(rtk_moves *moves) {
    static const rtk_input controls[] = {{RTK_PADDOWN, .code = "a"},
                                         {RTK_PADDOWN, .code = "start"},
                                         {RTK_PADAXIS, "leftx", .x = 1},
                                         {RTK_PADAXIS, "lefty", .x = -1},
                                         {RTK_PADAXIS, "leftx", .x = -1},
                                         {RTK_PADAXIS, "lefty", .x = 1},
                                         {RTK_PADDOWN, .code = "b"},
                                         {RTK_PADDOWN, .code = "x"},
                                         {RTK_PADDOWN, .code = "y"},
                                         {RTK_PADDOWN, .code = "dpright"},
                                         {RTK_PADDOWN, .code = "dpup"},
                                         {RTK_PADDOWN, .code = "dpleft"},
                                         {RTK_PADDOWN, .code = "dpdown"},
                                         {RTK_PADDOWN, .code = "leftshoulder"},
                                         {RTK_PADDOWN, .code = "rightshoulder"},
                                         {RTK_PADAXIS, "rightx", .x = 1},
                                         {RTK_PADAXIS, "righty", .x = -1},
                                         {RTK_PADAXIS, "triggerleft", .x = 1},
                                         {RTK_PADAXIS, "triggerright", .x = 1}};
    bool ok = true;
    for (size_t i = 0; ok && i < RTK_COUNT(controls); i++)
        ok = RTK_PUSH(moves, (rtk_move){RTK_HOLD, .input = controls[i]});
    return ok;
}
