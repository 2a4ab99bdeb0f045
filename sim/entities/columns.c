/* Hashing a world column by column. */
#include "sim/kernel.h"

/* The hashed columns that are no property. Their names are part of the hash. */
static const char *const inner_names[][2] = {
    {"Entity", "id"},
    {"Entity", "name"},
    {"Entity", "components"},
    {"SpriteAnimator", "elapsed"},
    {"SpriteAnimator", "carry"},
    {"SpriteAnimator", "entering"},
    {"Emitter", "phase"},
    {"Emitter", "emitted"},
};

static uint64_t term(const char *component, const char *name, uint64_t hash) {
    return rtk_hash_pair(rtk_hash_pair(rtk_hash_string(component), rtk_hash_string(name)), hash);
}

/* Arithmetic makes NaNs whose bits differ between processors. */
static bool unify_nans(rtk_cell *cells, size_t count) {
    bool found = false;
    for (size_t row = 0; row < count; row++) {
        found |= isnan(cells[row].number) != 0;
        cells[row].bits = rtk_number_value(cells[row].number).bits;
    }
    return found;
}

/* A column that is all initial values adds nothing, so a new property leaves old hashes alone. */
static uint64_t column_term(const rtk_world *world, int column) {
    const rtk_cell *cells = world->columns[column];
    if (world->count == 0 || (cells[0].bits == rtk_column_initial(column).bits &&
                              memcmp(cells, cells + 1, (world->count - 1) * sizeof *cells) == 0))
        return 0;
    uint64_t hash = rtk_fastest_loops()->hash(cells, world->count * sizeof *cells);
    if (column >= RTK_PROPERTIES)
        return term(inner_names[column - RTK_PROPERTIES][0],
                    inner_names[column - RTK_PROPERTIES][1], hash);
    return term(rtk_component_name(rtk_properties[column].component), rtk_properties[column].name,
                hash);
}

static uint64_t cloud_term(const rtk_world *world) {
    uint64_t sum = 0;
    for (size_t row = 0; world->columns[RTK_COLUMN_CLOUD] && row < world->count; row++) {
        const rtk_cloud *cloud = world->columns[RTK_COLUMN_CLOUD][row].pointer;
        if (cloud && cloud->count)
            sum += rtk_hash_pair(
                world->columns[RTK_COLUMN_ID][row].bits,
                rtk_fastest_loops()->hash(cloud->items, cloud->count * sizeof *cloud->items));
    }
    return sum;
}

bool rtk_world_rehash(rtk_world *world) {
    rtk_world_compact(world);
    if (world->stale & RTK_COLUMN_BIT(RTK_COLUMN_CLOUD))
        world->cloud_term = cloud_term(world);
    world->sum = world->cloud_term;
    bool saw_nan = false;
    for (int column = 0; column < RTK_HASHED_COLUMNS; column++) {
        if (world->stale & RTK_COLUMN_BIT(column) && world->columns[column]) {
            if (world->doubtful & RTK_COLUMN_BIT(column))
                saw_nan |= unify_nans(world->columns[column], world->count);
            world->terms[column] = column_term(world, column);
        }
        world->sum += world->terms[column];
    }
    world->stale = world->doubtful = 0;
    return saw_nan;
}
