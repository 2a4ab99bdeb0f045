/* How the game's view differs from the real files, as a table that a branch's end winds back.
 *
 * An *item* is a file, link or folder. It is known by a real path, which stays as it is renamed:
 * the user's own, or a path in the store if the game made it. A *slot* is a name in a folder, and
 * is written "FOLDER'S ITEM/NAME". Where the table says nothing, a slot holds the item of the same
 * path. */
#pragma once

#include "sim/base/map.h"
#include "sim/base/text.h"

typedef enum rtk_fact {
    RTK_HOLDS,    /* From a slot to its item, or to "" if it has been emptied. */
    RTK_LIES_IN,  /* From an item to its slot. */
    RTK_COPY,     /* From an item of the user's to its copy in the store, */
    RTK_ORIGINAL, /* and back. */
    RTK_LINKED    /* An item that has been given a second name. */
} rtk_fact;

typedef struct rtk_override {
    rtk_fact fact;
    char *key, *value;
    int depth;       /* Of the branch that made it. */
    bool by_helper;  /* See RTK_ADAPTERS_OWN. */
    bool hidden;     /* By a change in a deeper branch. */
    size_t previous; /* The change that it hides, or RTK_NOT_FOUND. */
} rtk_override;

typedef struct rtk_overlay {
    RTK_VECTOR(rtk_override) list; /* By depth. */
    rtk_map latest;
    int depth; /* These two go into new changes. */
    bool by_helper;
} rtk_overlay;

const char *rtk_overlay_get(const rtk_overlay *overlay, rtk_fact fact,
                            const char *key); /* Or NULL. */
static inline const char *rtk_overlay_follow(const rtk_overlay *overlay, rtk_fact fact,
                                             const char *key) {
    const char *value = rtk_overlay_get(overlay, fact, key);
    return value ? value : key;
}

/* False if memory runs out. */
bool rtk_overlay_set(rtk_overlay *overlay, rtk_fact fact, const char *key, const char *value);
size_t rtk_overlay_count_to(const rtk_overlay *overlay, int depth); /* Those that are no deeper. */
void rtk_overlay_undo(rtk_overlay *overlay, size_t kept);
void rtk_overlay_free(rtk_overlay *overlay);
