/* Entities as fields with paths, such as hero.Transform.x. */
#include "sim/kernel.h"

/* An open side of a body's bounds is no field. Nor is a view emitter's count, which flickers
 * between frames and which no script can get wrong. */
static rtk_value property_value(const rtk_sim *sim, const rtk_world *world, size_t row,
                                int property) {
    const rtk_property_info *info = &rtk_properties[property];
    rtk_cell cell = rtk_world_cell(world, property, row);
    if (!(rtk_world_components(world, row) & info->component) ||
        (isinf(info->initial) && cell.number == info->initial) ||
        (property == RTK_EMITTER_COUNT && world->part == RTK_VIEW))
        return (rtk_value){0};
    if (info->kind == RTK_TEXT)
        return rtk_string_value(rtk_interned(sim, cell.bits));
    return info->kind == RTK_BOOLEAN ? rtk_boolean_value(cell.number != 0)
                                     : rtk_number_value(cell.number);
}

static void list_particles(rtk_walk *walk, const rtk_cloud *cloud) {
    rtk_walk_enter(walk, rtk_string_value("particles"));
    for (size_t i = 0; cloud && i < cloud->count; i++) {
        const rtk_particle *particle = &cloud->items[i];
        rtk_walk_enter(walk, rtk_integer_value((int64_t)i + 1));
        rtk_walk_number(walk, "x", particle->x);
        rtk_walk_number(walk, "y", particle->y);
        rtk_walk_number(walk, "vx", particle->vx);
        rtk_walk_number(walk, "vy", particle->vy);
        rtk_walk_number(walk, "life", rtk_seconds(particle->left));
        rtk_walk_leave(walk);
    }
    rtk_walk_leave(walk);
}

/* What the engines keep for themselves. State can differ in these alone, and must then be named. */
static void list_workings(rtk_walk *walk, const rtk_world *world, size_t row, unsigned component) {
    const rtk_reel *reel = rtk_world_cell(world, RTK_COLUMN_REEL, row).pointer;
    if (component == RTK_ANIMATOR && reel)
        rtk_walk_number(walk, "elapsed",
                        rtk_seconds(world->columns[RTK_COLUMN_ELAPSED][row].integer) /
                            (double)reel->fineness);
    if (component == RTK_EMITTER) {
        double phase = rtk_seconds(rtk_world_cell(world, RTK_COLUMN_PHASE, row).integer);
        rtk_walk_number(walk, "emitted",
                        (double)rtk_world_cell(world, RTK_COLUMN_EMITTED, row).integer +
                            phase / (double)RTK_RATE_STEPS);
        list_particles(walk, world->columns[RTK_COLUMN_CLOUD][row].pointer);
    }
}

static void list_component(rtk_sim *sim, rtk_world *world, size_t row, unsigned component) {
    rtk_walk *walk = &sim->walk;
    rtk_walk_enter(walk, rtk_string_value(rtk_component_name(component)));
    for (int property = 0; property < RTK_PROPERTIES; property++) {
        if (rtk_properties[property].component != component)
            continue;
        rtk_value value = property_value(sim, world, row, property);
        const rtk_value *poked =
            value.kind
                ? rtk_walk_value(walk, rtk_string_value(rtk_properties[property].name), value)
                : NULL;
        if (poked && poked->kind == value.kind && value.kind != RTK_TEXT &&
            component != RTK_ANIMATOR && component != RTK_EMITTER)
            rtk_world_put_number(sim, world, property, row,
                                 value.kind == RTK_BOOLEAN ? (double)poked->bits : poked->number);
    }
    if (world->part == RTK_STATE)
        list_workings(walk, world, row, component);
    rtk_walk_leave(walk);
}

void rtk_world_list(rtk_sim *sim, rtk_world *world) {
    for (size_t row = 0; row < world->count; row++) {
        unsigned components = rtk_world_components(world, row);
        if (!components)
            continue;
        rtk_walk_enter(&sim->walk,
                       rtk_string_value(world->columns[RTK_COLUMN_NAME_TEXT][row].pointer));
        if (world->part == RTK_STATE)
            rtk_walk_number(&sim->walk, "id", (double)world->columns[RTK_COLUMN_ID][row].bits);
        else if (components == RTK_ALIVE)
            rtk_walk_value(&sim->walk, rtk_string_value("alive"), rtk_boolean_value(true));
        for (unsigned component = RTK_TRANSFORM; component <= RTK_EMITTER; component <<= 1) {
            if (components & component)
                list_component(sim, world, row, component);
        }
        rtk_walk_leave(&sim->walk);
    }
}

/* If `path` ends in ".component.name", the length of what comes before; else 0. */
static size_t owner_length(const char *path, const rtk_property_info *info) {
    const char *words[] = {info->name, rtk_component_name(info->component)};
    size_t length = strlen(path);
    for (size_t i = 0; i < RTK_COUNT(words); i++) {
        size_t size = strlen(words[i]);
        if (length <= size || path[length - size - 1] != '.' ||
            memcmp(path + length - size, words[i], size) != 0)
            return 0;
        length -= size + 1;
    }
    return length;
}

bool rtk_world_peek(rtk_sim *sim, rtk_world *world, const char *path, rtk_value *value) {
    for (int property = 0; world->count && property < RTK_PROPERTIES; property++) {
        size_t length = owner_length(path, &rtk_properties[property]);
        size_t id =
            length ? rtk_map_get(&world->by_name, rtk_hash_bytes(path, length)) : RTK_NOT_FOUND;
        if (id != RTK_NOT_FOUND) {
            *value = property_value(sim, world, rtk_world_row(world, id), property);
            return true;
        }
    }
    return false;
}
