#include "replay/autoplay/moves.h"

#include "sim/base/hash.h"
#include "sim/base/names.h"
#include "sim/input_forms.h"

#include <stdio.h>

enum { MOST_KEYS = 28, MOST_TARGETS = 14 };

/* In the order in which they are tried. */
static const char *const usual_keys[] = {"Enter",     "Space",     "ArrowRight", "ArrowUp",
                                         "ArrowLeft", "ArrowDown", NULL};

rtk_move rtk_move_hold(const char *code) {
    rtk_move move = {RTK_HOLD, .input = {.type = RTK_KEYDOWN}};
    snprintf(move.input.code, sizeof move.input.code, "%s", code);
    return move;
}

uint64_t rtk_move_id(const rtk_move *move) {
    uint64_t place = rtk_hash_pair((uint64_t)move->input.x, (uint64_t)move->input.y);
    return rtk_hash_pair(move->kind + place, rtk_hash_string(move->input.code));
}

/* A button may need to see the pointer before the click. */
size_t rtk_move_events(const rtk_move *move, rtk_input_event events[RTK_MOST_EVENTS]) {
    if (move->kind == RTK_WAIT)
        return 0;
    size_t count = 0;
    rtk_input_event press = {.input = move->input}, release = press;
    if (move->kind == RTK_CLICK) {
        events[count] = press;
        events[count++].input.type = RTK_POINTERMOVE;
        press.at = (rtk_time)move->frames / 6;
    }
    release.input.type = rtk_release_type(&move->input);
    release.at = (rtk_time)move->frames - RTK_QUIET_FRAMES - 1;
    events[count++] = press;
    events[count++] = release;
    return count;
}

bool rtk_move_confirms(const rtk_move *move) {
    return strcmp(move->input.code, "Enter") == 0 || strcmp(move->input.code, "Space") == 0;
}

bool rtk_move_stops(const rtk_move *move) {
    return strcmp(move->input.code, "Escape") == 0 || strcmp(move->input.code, "KeyP") == 0;
}

static bool add_key(rtk_moves *moves, const char *code, const char *spared_key) {
    return (spared_key && strcmp(code, spared_key) == 0) || RTK_PUSH(moves, rtk_move_hold(code));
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
    rtk_move move = {RTK_CLICK, .input = {.type = RTK_POINTERDOWN, .x = round(x), .y = round(y)}};
    for (size_t i = 0; i < moves->count; i++) {
        const rtk_move *other = &moves->items[i];
        if (other->kind == RTK_CLICK && fabs(other->input.x - x) + fabs(other->input.y - y) < 12)
            return true;
    }
    return !(x >= 0 && y >= 0 && x < 1e4 && y < 1e4) || RTK_PUSH(moves, move);
}

/* What is drawn last lies on top. A call that draws a hundred things is drawing scenery. */
bool rtk_moves_add_clicks(rtk_moves *moves, const rtk_catalog *catalog, const rtk_take *take,
                          bool on_things) {
    enum { TEXT_MARGIN = 8, OF_A_SITE = 6 };
    size_t most = moves->count + (on_things ? MOST_TARGETS : 0), row = rtk_take_last(take);
    size_t site = RTK_NOT_FOUND, of_site = 0;
    double right = 0, bottom = 0;
    bool ok = true;
    for (size_t i = take->fields.count; ok && i-- > 0;) {
        size_t call = take->fields.items[i];
        if (catalog->fields.items[call].part != RTK_CALL_WHAT)
            continue;
        double x = rtk_take_number(take, call + RTK_CALL_LEFT, row),
               y = rtk_take_number(take, call + RTK_CALL_TOP, row);
        double width = rtk_take_number(take, call + RTK_CALL_WIDTH, row),
               height = rtk_take_number(take, call + RTK_CALL_HEIGHT, row);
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
