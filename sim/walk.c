#include "sim/walk.h"

void rtk_walk_restart(rtk_walk *walk) {
    walk->top = walk->levels;
    *walk->top = (rtk_walk_level){.id = 0};
    walk->leaves = 0;
    walk->saw_nan = false;
    if (walk->fields)
        rtk_fields_begin(walk->fields);
}

const char *rtk_walk_path(rtk_walk *walk, rtk_value key) {
    rtk_text_truncate(&walk->path, 0);
    for (const rtk_walk_level *level = walk->levels + 1; level <= walk->top; level++)
        rtk_path_extend(&walk->path, level->key);
    rtk_path_extend(&walk->path, key);
    return rtk_text_string(&walk->path);
}

void rtk_walk_add_field(rtk_walk *walk, uint64_t id, rtk_value key, rtk_value value) {
    rtk_fields_add(walk->fields, id, rtk_walk_path(walk, key), value);
    walk->fields->failed |= walk->path.failed;
}
