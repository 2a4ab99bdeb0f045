#include "replay/autoplay/impasse.h"

#include "replay/text/style.h"

#include <stdio.h>

static void write_screen(rtk_text *out, const rtk_mind *mind) {
    const rtk_standing *standing = &mind->standing;
    rtk_text_printf(out, "from %s on, it stayed on one screen",
                    rtk_time_text(standing->arrived).text);
    for (size_t i = 0, named = 0; i < RTK_COUNT(standing->drawn_at); i++) {
        const char *site =
            rtk_catalog_site_name(mind->tryouts.trunk->mirror.catalog, standing->drawn_at[i]);
        if (*site && !rtk_ends_with(site, ":0"))
            rtk_text_printf(out, "%s%s", named++ ? ", " : " (drawn at ", site);
        if (named && i + 1 == RTK_COUNT(standing->drawn_at))
            rtk_text_put(out, ")");
    }
}

/* A menu's cursor steers too, so a crash beside it still counts while most of the game is unrun. */
rtk_impasse rtk_describe_impasse(const rtk_mind *mind) {
    const rtk_standing *standing = &mind->standing;
    const char *crash = mind->tryouts.crash;
    rtk_impasse impasse = {0};
    if (!*crash && (standing->steers || !standing->listens))
        return impasse;
    impasse.least_unrun = !*crash ? RTK_MUCH_CODE : standing->steers ? RTK_MOST_CODE : 0;
    rtk_text words = {0};
    write_screen(&words, mind);
    if (*crash)
        rtk_text_printf(&words, ", as the only way on ends in %s", crash);
    else
        rtk_text_put(&words, ", where no input that it tried steers anything");
    snprintf(impasse.words, sizeof impasse.words, "%s", rtk_text_string(&words));
    if (words.failed)
        rtk_trunk_fail(mind->tryouts.trunk, NULL);
    rtk_text_free(&words);
    return impasse;
}
