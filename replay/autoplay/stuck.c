/* Says where autoplay was stuck, if it was. */
#include "replay/autoplay/player.h"

#include "replay/text/style.h"

#include <stdio.h>

static void write_screen(rtk_text *out, const rtk_player *player) {
    const rtk_standing *standing = &player->standing;
    rtk_text_printf(out, "from %s on, it stayed on one screen",
                    rtk_time_text(standing->arrived).text);
    for (size_t i = 0, named = 0; i < RTK_COUNT(standing->drawn_at); i++) {
        const char *site =
            rtk_catalog_site_name(player->ahead.trunk->mirror.catalog, standing->drawn_at[i]);
        if (*site && !rtk_ends_with(site, ":0"))
            rtk_text_printf(out, "%s%s", named++ ? ", " : " (drawn at ", site);
        if (named && i + 1 == RTK_COUNT(standing->drawn_at))
            rtk_text_put(out, ")");
    }
}

/* A lobby may be steered too, so a crash beside it still counts while most of the game is unrun.
 * The pointer steers a shop or a list as it does a board, so it counts only if enough code ran. */
rtk_stuck rtk_where_stuck(const rtk_player *player) {
    const rtk_standing *standing = &player->standing;
    const char *crash = player->ahead.crash;
    rtk_stuck stuck = {0};
    bool only_pointer =
        standing->steers && standing->by_pointer && rtk_count_useful_keys(&player->knowledge) < 2;
    if (!*crash && !only_pointer && (standing->steers || !standing->listens))
        return stuck;
    stuck.least_unrun = *crash         ? (standing->steers ? RTK_MOST_CODE : 0)
                        : only_pointer ? 1 - RTK_MUCH_CODE
                                       : RTK_MUCH_CODE;
    rtk_text words = {0};
    write_screen(&words, player);
    if (*crash)
        rtk_text_printf(&words, ", as the only way on ends in %s", crash);
    else if (only_pointer)
        rtk_text_put(&words, ", where only the pointer does anything, as in a shop or a list");
    else if (standing->on_menu)
        rtk_text_put(&words, ", where its input only moves a menu's cursor or the pointer");
    else
        rtk_text_put(&words, ", where no input that it tried steers anything");
    snprintf(stuck.words, sizeof stuck.words, "%s", rtk_text_string(&words));
    rtk_lookahead_check(&player->ahead, !words.failed);
    rtk_text_free(&words);
    return stuck;
}
