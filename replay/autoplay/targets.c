#include "replay/autoplay/targets.h"

#include <stdlib.h>

enum { TEXT_MARGIN = 8, NEAR = 12, FAR = 4000 }; /* In pixels. */
enum { GRID_COLUMNS = 7, GRID_ROWS = 13, DRAGGED_THINGS = 2 };

typedef struct box {
    double left, top, width, height;
} box;

/* What is drawn last lies on top, so the calls are met backwards. `*cursor` starts at SIZE_MAX. */
static bool next_call(rtk_picture picture, size_t *cursor, size_t *call) {
    for (*cursor = RTK_MIN(*cursor, picture.take->fields.count); *cursor > 0;) {
        *call = picture.take->fields.items[--*cursor];
        if (picture.catalog->fields.items[*call].part == RTK_CALL_WHAT)
            return true;
    }
    return false;
}

static box box_of(const rtk_take *take, size_t call, size_t row) {
    return (box){rtk_take_number(take, call + RTK_CALL_LEFT, row),
                 rtk_take_number(take, call + RTK_CALL_TOP, row),
                 rtk_take_number(take, call + RTK_CALL_WIDTH, row),
                 rtk_take_number(take, call + RTK_CALL_HEIGHT, row)};
}

static rtk_point middle_of(const rtk_take *take, size_t call, size_t row) {
    box thing = box_of(take, call, row);
    return (rtk_point){thing.left + (thing.width ? thing.width / 2 : TEXT_MARGIN),
                       thing.top + (thing.height ? thing.height / 2 : TEXT_MARGIN)};
}

static bool is_button(const rtk_take *take, size_t call) {
    return rtk_take_value(take, call, rtk_take_last(take)).bits == rtk_string_value("button").bits;
}

static box extent_of(rtk_picture picture) {
    double left = FAR, top = FAR, right = 0, bottom = 0;
    for (size_t cursor = SIZE_MAX, call; next_call(picture, &cursor, &call);) {
        box thing = box_of(picture.take, call, rtk_take_last(picture.take));
        if (is_button(picture.take, call) ||
            !(thing.left + thing.width < FAR && thing.top + thing.height < FAR))
            continue;
        left = fmin(left, fmax(thing.left, 0)), right = fmax(right, thing.left + thing.width);
        top = fmin(top, fmax(thing.top, 0)), bottom = fmax(bottom, thing.top + thing.height);
    }
    return right > left && bottom > top ? (box){left, top, right - left, bottom - top}
                                        : (box){0, 0, 640, 480};
}

static rtk_point point_in(box area, double across, double down) {
    return (rtk_point){area.left + across * area.width, area.top + down * area.height};
}

static bool add_click(rtk_moves *moves, rtk_point place) {
    for (const rtk_move *other = moves->items; other < moves->items + moves->count; other++) {
        if (other->kind == RTK_CLICK &&
            fabs(other->input.x - place.x) + fabs(other->input.y - place.y) < NEAR)
            return true;
    }
    return !(place.x >= 0 && place.y >= 0 && place.x < FAR && place.y < FAR) ||
           RTK_PUSH(moves, rtk_move_at(RTK_CLICK, place));
}

bool rtk_add_clicks_on_things(rtk_moves *moves, rtk_picture picture, size_t most,
                              size_t of_a_line) {
    size_t end = moves->count + most, site = RTK_NOT_FOUND, of_site = 0;
    bool ok = true;
    for (size_t cursor = SIZE_MAX, call;
         ok && moves->count < end && next_call(picture, &cursor, &call);) {
        size_t its_site = picture.catalog->fields.items[call].site;
        of_site = is_button(picture.take, call) ? 0 : its_site == site ? of_site + 1 : 1;
        site = its_site;
        ok = of_site > of_a_line ||
             add_click(moves, middle_of(picture.take, call, rtk_take_last(picture.take)));
    }
    return ok;
}

bool rtk_add_clicks_on_three_points(rtk_moves *moves, rtk_picture picture) {
    box all = extent_of(picture);
    return add_click(moves, point_in(all, 0.5, 0.5)) &&
           add_click(moves, point_in(all, 0.25, 0.75)) &&
           add_click(moves, point_in(all, 0.75, 0.25));
}

/* Buttons are wider than they are high, and mostly in the middle column, which so goes first. */
bool rtk_add_clicks_on_a_grid(rtk_moves *moves, rtk_picture picture) {
    box all = extent_of(picture);
    bool ok = true;
    for (int i = 0; ok && i < GRID_COLUMNS * GRID_ROWS; i++) {
        int column = (i / GRID_ROWS + GRID_COLUMNS / 2) % GRID_COLUMNS, row = i % GRID_ROWS;
        ok =
            add_click(moves, point_in(all, (column + 0.5) / GRID_COLUMNS, (row + 0.5) / GRID_ROWS));
    }
    return ok;
}

/* Down and to the left, as a sling is drawn; and back the other way. */
bool rtk_add_drags(rtk_moves *moves, rtk_picture picture) {
    box all = extent_of(picture);
    rtk_moves grips = {0};
    bool ok = rtk_add_clicks_on_things(&grips, picture, DRAGGED_THINGS, 1);
    for (size_t i = 0; ok && i < grips.count; i++) {
        rtk_point from = {grips.items[i].input.x, grips.items[i].input.y};
        rtk_point to = {fmax(from.x - all.width / 8, 0), from.y + all.height / 12};
        ok = RTK_PUSH(moves, rtk_move_drag(from, to));
    }
    free(grips.items);
    return ok && RTK_PUSH(moves, rtk_move_drag(point_in(all, 0.5, 0.5), point_in(all, 0.7, 0.4)));
}

bool rtk_add_clicks_on_movers(rtk_moves *moves, rtk_picture picture, size_t most, double lead) {
    size_t end = moves->count + most, last = rtk_take_last(picture.take);
    bool ok = true;
    for (size_t cursor = SIZE_MAX, call;
         ok && last > 1 && moves->count < end && next_call(picture, &cursor, &call);) {
        rtk_point was = middle_of(picture.take, call, last - 1);
        rtk_point is = middle_of(picture.take, call, last);
        if (hypot(is.x - was.x, is.y - was.y) > 0)
            ok = add_click(moves,
                           (rtk_point){is.x + lead * (is.x - was.x), is.y + lead * (is.y - was.y)});
    }
    return ok;
}
