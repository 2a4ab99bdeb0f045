#include "replay/autoplay/screens.h"

bool rtk_add_lines(rtk_map *lines, const rtk_take *take) {
    bool ok = true;
    for (size_t i = 0; ok && i < take->ran.count; i++)
        ok = rtk_map_put(lines, take->ran.items[i].site, 0);
    return ok;
}

size_t rtk_count_lines_beyond(const rtk_map *lines, const rtk_take *take) {
    size_t count = 0;
    for (size_t i = 0; i < take->ran.count; i++)
        count += rtk_map_get(lines, take->ran.items[i].site) == RTK_NOT_FOUND;
    return count;
}

rtk_rows rtk_rows_beyond(const rtk_map *lines, const rtk_take *take) {
    rtk_rows rows = {0};
    for (const rtk_visit *line = take->ran.items; line < take->ran.items + take->ran.count;
         line++) {
        if (rtk_map_get(lines, line->site) == RTK_NOT_FOUND)
            rows = (rtk_rows){rows.first ? rows.first : line->row, line->row};
    }
    return rows;
}

bool rtk_screen_add(rtk_screen *screen, const rtk_take *take, size_t row) {
    bool ok = true;
    for (size_t i = 0; ok && i < take->ran.count; i++)
        ok = take->ran.items[i].row != row || rtk_map_put(screen, take->ran.items[i].site, 0);
    return ok;
}

void rtk_screen_remove(rtk_screen *screen, const rtk_take *take, size_t row) {
    for (size_t i = 0; i < take->ran.count; i++) {
        if (take->ran.items[i].row == row)
            rtk_map_remove(screen, take->ran.items[i].site);
    }
}

rtk_likeness rtk_screen_compare(const rtk_screen *screen, const rtk_take *take, size_t row) {
    rtk_likeness like = {0};
    for (const rtk_visit *line = take->ran.items; line < take->ran.items + take->ran.count;
         line++) {
        like.lines += line->row == row;
        like.shared += line->row == row && rtk_map_get(screen, line->site) != RTK_NOT_FOUND;
    }
    like.differs = rtk_is_far_less(like.shared, RTK_MAX(like.lines, screen->count));
    like.stalls = rtk_is_far_less(like.lines, screen->count);
    return like;
}
