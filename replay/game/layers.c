#include "replay/game/layers.h"

#include "sim/base/hash.h"

rtk_drew rtk_drew_read(rtk_words line) {
    rtk_drew call;
    rtk_words *const columns[] = {&call.site,    &call.what, &call.text,
                                  &call.numbers, &call.pen,  &call.surface};
    for (size_t i = 0; i < RTK_COUNT(columns); i++)
        *columns[i] = rtk_words_split(&line, '\t');
    call.manner = call.what;
    call.name = rtk_words_split(&call.manner, ' ');
    return call;
}

static bool is_among(rtk_words word, const char *const *names) {
    while (*names && !(word.length && word.at[0] == **names && rtk_words_are(word, *names)))
        names++;
    return *names != NULL;
}

rtk_coat rtk_coat_of(const rtk_drew *call, const double box[4]) {
    static const char *const lines[] = {"line",     "lines",  "aaline", "aalines",
                                        "polyline", "points", NULL};
    static const char *const shapes[] = {"rectangle", "rect",    "fill", "circle", "aacircle",
                                         "ellipse",   "polygon", "arc",  "path",   NULL};
    rtk_coat coat = {.surface = (uint32_t)rtk_hash_bytes(call->surface.at, call->surface.length)};
    bool is_hollow = is_among(call->name, lines);
    coat.is_flat = is_hollow || is_among(call->name, shapes);
    for (rtk_words rest = call->manner; rest.length;) {
        rtk_words word = rtk_words_split(&rest, ' ');
        is_hollow |= rtk_words_are(word, "outline");
        coat.is_added |= rtk_words_are(word, "add");
        coat.is_flat &= rtk_words_are(word, "outline");
    }
    coat.is_flat |= rtk_words_are(call->name, "text");
    if (rtk_words_are(call->surface, "-"))
        coat.spread = RTK_NOWHERE;
    else if (rtk_words_are(call->name, "clear"))
        coat.spread = call->text.length ? RTK_NOWHERE : RTK_EVERYWHERE;
    else if (is_hollow)
        coat.spread = RTK_HOLLOW;
    else
        coat.spread = box[2] != 0 || box[3] != 0 || call->text.length ? RTK_SOLID : RTK_NOWHERE;
    return coat;
}

/* Boxes that only graze may have nothing in their corners, so a solid thing is held by its middle.
 * A hollow one may have nothing there either, and is held only as a whole. */
bool rtk_box_holds(rtk_coated_box outer, rtk_coated_box inner) {
    if (outer.coat.surface != inner.coat.surface || outer.coat.spread < RTK_SOLID ||
        inner.coat.spread == RTK_NOWHERE || inner.coat.spread == RTK_EVERYWHERE)
        return false;
    for (size_t axis = 0; outer.coat.spread == RTK_SOLID && axis < 2; axis++) {
        double half = outer.box[axis + 2] / 2, inner_half = inner.box[axis + 2] / 2;
        double gap = fabs(inner.box[axis] + inner_half - outer.box[axis] - half);
        bool is_held = inner.coat.spread == RTK_HOLLOW ? gap + fabs(inner_half) <= fabs(half)
                       : inner_half != 0               ? gap < fabs(half)
                                                       : gap <= fabs(half);
        if (!is_held || half == 0)
            return false;
    }
    return true;
}
