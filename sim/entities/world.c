/* Spawning, despawning and finding entities. */
#include "sim/kernel.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_ENTITIES = 1 << 24 };

#define VIEW_BIT (UINT64_C(1) << 52)
#define ALL_COLUMNS (RTK_COLUMN_BIT(RTK_COLUMNS) - 1)

rtk_part rtk_entity_part(rtk_entity entity) {
    return entity.id & VIEW_BIT ? RTK_VIEW : RTK_STATE;
}

bool rtk_world_open_column(rtk_sim *sim, rtk_world *world, int column) {
    if (world->columns[column])
        return true;
    rtk_cell *cells = malloc(world->capacity * sizeof *cells);
    if (!cells)
        return rtk_refuse_memory(sim);
    for (size_t row = 0; row < world->count; row++)
        cells[row] = rtk_column_initial(column);
    world->columns[column] = cells;
    return true;
}

static bool make_room(rtk_sim *sim, rtk_world *world) {
    if (world->despawned > world->count / 2)
        rtk_world_compact(world);
    if (world->count - world->despawned >= MAX_ENTITIES)
        return rtk_refuse(sim, "there are %d entities, the most there can be; despawn some",
                          MAX_ENTITIES);
    if (world->count < world->capacity)
        return true;
    size_t capacity = world->capacity * 2 + 16;
    for (int column = 0; column < RTK_COLUMNS; column++) {
        if (!world->columns[column])
            continue;
        rtk_cell *cells = realloc(world->columns[column], capacity * sizeof *cells);
        if (!cells)
            return rtk_refuse_memory(sim);
        world->columns[column] = cells;
    }
    world->capacity = capacity;
    return true;
}

/* Those that the kernel reads and writes in place. */
static bool open_columns(rtk_sim *sim, rtk_world *world, unsigned components) {
    static const struct {
        unsigned component;
        int column;
    } needs[] = {
        {RTK_ALIVE, RTK_COLUMN_ID},         {RTK_ALIVE, RTK_COLUMN_NAME},
        {RTK_ALIVE, RTK_COLUMN_COMPONENTS}, {RTK_ALIVE, RTK_COLUMN_NAME_TEXT},
        {RTK_BODY, RTK_TRANSFORM_X},        {RTK_BODY, RTK_TRANSFORM_Y},
        {RTK_ANIMATOR, RTK_COLUMN_ELAPSED}, {RTK_ANIMATOR, RTK_COLUMN_REEL},
        {RTK_ANIMATOR, RTK_COLUMN_STEP},    {RTK_ANIMATOR, RTK_COLUMN_LIMIT},
        {RTK_ANIMATOR, RTK_ANIMATOR_FRAME}, {RTK_ANIMATOR, RTK_SPRITE_TEXTURE},
        {RTK_ANIMATOR, RTK_SPRITE_CELL},    {RTK_EMITTER, RTK_COLUMN_CLOUD},
    };
    for (size_t i = 0; i < RTK_COUNT(needs) && components & ~world->used; i++) {
        if (components & needs[i].component && !rtk_world_open_column(sim, world, needs[i].column))
            return false;
    }
    world->used |= components;
    return true;
}

/* Returns the name that it took, for the world to free, or NULL. */
static char *claim_name(rtk_world *world, const char *wanted, uint64_t id, uint64_t *hash) {
    char *name = rtk_copy(wanted);
    while (name && rtk_map_get(&world->by_name, *hash = rtk_hash_string(name)) != RTK_NOT_FOUND) {
        char *numbered = rtk_format("%s#%" PRIu64, name, id & ~VIEW_BIT);
        free(name);
        name = numbered;
    }
    if (name && rtk_map_put(&world->by_name, *hash, id))
        return name;
    free(name);
    return NULL;
}

rtk_entity rtk_spawn(rtk_sim *sim, const char *name, unsigned components, rtk_part part) {
    rtk_world *world = &sim->worlds[part == RTK_VIEW];
    components &= RTK_TRANSFORM | RTK_SPRITE | RTK_ANIMATOR | RTK_BODY | RTK_EMITTER;
    components |= RTK_ALIVE | (components & RTK_BODY ? RTK_TRANSFORM : 0);
    if (!name || !name[0]) {
        rtk_sim_refuse(sim, "an entity needs a name");
        return (rtk_entity){0};
    }
    if (!make_room(sim, world) || !open_columns(sim, world, components))
        return (rtk_entity){0};
    uint64_t id = ++world->spawned | (part == RTK_VIEW ? VIEW_BIT : 0), hash = 0;
    char *claimed = claim_name(world, name, id, &hash);
    if (!claimed) {
        rtk_refuse_memory(sim);
        return (rtk_entity){0};
    }

    size_t row = world->last_row = world->count++;
    for (int column = 0; column < RTK_COLUMNS; column++) {
        if (world->columns[column])
            world->columns[column][row] = rtk_column_initial(column);
    }
    world->columns[RTK_COLUMN_ID][row].bits = id;
    world->columns[RTK_COLUMN_NAME][row].bits = hash;
    world->columns[RTK_COLUMN_NAME_TEXT][row].pointer = claimed;
    world->columns[RTK_COLUMN_COMPONENTS][row].bits = components;
    world->stale = ALL_COLUMNS;
    return (rtk_entity){id};
}

/* The first row, alive or not, whose id is `id` or above. */
static size_t seek(rtk_world *world, uint64_t id) {
    const rtk_cell *ids = world->columns[RTK_COLUMN_ID];
    size_t low = 0, high = world->count;
    for (size_t near = world->last_row; near < high && near <= world->last_row + 1; near++) {
        if (ids[near].bits >= id && (near == 0 || ids[near - 1].bits < id))
            return world->last_row = near;
    }
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ids[middle].bits < id)
            low = middle + 1;
        else
            high = middle;
    }
    return world->last_row = low;
}

size_t rtk_world_row(rtk_world *world, uint64_t id) {
    size_t row = seek(world, id);
    bool found = row < world->count && world->columns[RTK_COLUMN_ID][row].bits == id;
    return found && rtk_world_components(world, row) ? row : RTK_NOT_FOUND;
}

static void release_row(rtk_world *world, size_t row) {
    rtk_cloud *cloud = rtk_world_cell(world, RTK_COLUMN_CLOUD, row).pointer;
    if (cloud)
        free(cloud->items);
    free(cloud);
    free(world->columns[RTK_COLUMN_NAME_TEXT][row].pointer);
}

void rtk_despawn(rtk_sim *sim, rtk_entity entity) {
    rtk_world *world = &sim->worlds[rtk_entity_part(entity)];
    size_t row = rtk_world_row(world, entity.id);
    if (row == RTK_NOT_FOUND)
        return;
    rtk_map_remove(&world->by_name, world->columns[RTK_COLUMN_NAME][row].bits);
    release_row(world, row);
    world->columns[RTK_COLUMN_COMPONENTS][row].bits = 0;
    rtk_animator_replan(world, row);
    world->despawned++;
    world->stale = ALL_COLUMNS;
}

static void compact_column(rtk_world *world, int column) {
    rtk_cell *cells = world->columns[column];
    for (size_t row = 0, kept = 0; cells && row < world->count; row++) {
        bool alive = rtk_world_components(world, row);
        cells[kept] = cells[row];
        kept += alive;
    }
}

void rtk_world_compact(rtk_world *world) {
    if (!world->despawned)
        return;
    for (int column = 0; column < RTK_COLUMNS; column++) {
        if (column != RTK_COLUMN_COMPONENTS)
            compact_column(world, column);
    }
    compact_column(world, RTK_COLUMN_COMPONENTS);
    world->count -= world->despawned;
    world->despawned = 0;
}

static bool unshare_row(rtk_world *world, size_t row) {
    rtk_cell *name = &world->columns[RTK_COLUMN_NAME_TEXT][row];
    name->pointer = rtk_copy(name->pointer);
    const rtk_cloud *shared = rtk_world_cell(world, RTK_COLUMN_CLOUD, row).pointer;
    if (!shared)
        return name->pointer;
    rtk_cloud *own = world->columns[RTK_COLUMN_CLOUD][row].pointer = malloc(sizeof *own);
    if (own)
        *own = *shared;
    return own && RTK_UNSHARE(own) && name->pointer;
}

bool rtk_world_unshare(rtk_world *world) {
    bool ok = rtk_map_unshare(&world->by_name);
    for (int column = 0; column < RTK_COLUMNS; column++) {
        size_t count = world->capacity, capacity;
        if (world->columns[column])
            ok &= rtk_unshare(&world->columns[column], &count, &capacity, sizeof(rtk_cell));
    }
    world->count = ok ? world->count : 0;
    for (size_t row = 0; row < world->count; row++)
        ok &= !rtk_world_components(world, row) || unshare_row(world, row);
    return ok;
}

void rtk_world_free(rtk_world *world) {
    for (size_t row = 0; row < world->count; row++) {
        if (rtk_world_components(world, row))
            release_row(world, row);
    }
    for (int column = 0; column < RTK_COLUMNS; column++)
        free(world->columns[column]);
    rtk_map_free(&world->by_name);
}

unsigned rtk_components(rtk_sim *sim, rtk_entity entity) {
    rtk_world *world = &sim->worlds[rtk_entity_part(entity)];
    size_t row = rtk_world_row(world, entity.id);
    return row == RTK_NOT_FOUND ? 0 : rtk_world_components(world, row);
}

const char *rtk_entity_name(rtk_sim *sim, rtk_entity entity) {
    rtk_world *world = &sim->worlds[rtk_entity_part(entity)];
    size_t row = rtk_world_row(world, entity.id);
    return row == RTK_NOT_FOUND ? NULL : world->columns[RTK_COLUMN_NAME_TEXT][row].pointer;
}

/* How many view entities came before one may follow the frame, so state sees them all alike. */
rtk_value rtk_entity_value(rtk_sim *sim, rtk_entity entity, rtk_part part) {
    if (part == RTK_STATE && rtk_entity_part(entity) == RTK_VIEW)
        return (rtk_value){.kind = RTK_ENTITY, .text = "a view entity", .length = 13};
    const char *name = rtk_entity_name(sim, entity);
    return (rtk_value){.kind = RTK_ENTITY,
                       .bits = entity.id,
                       .text = name,
                       .length = name ? (uint32_t)strlen(name) : 0};
}

bool rtk_query(rtk_sim *sim, unsigned components, rtk_entity *entity) {
    components |= RTK_ALIVE;
    for (int part = rtk_entity_part(*entity); part <= RTK_VIEW; part++) {
        rtk_world *world = &sim->worlds[part];
        for (size_t row = seek(world, entity->id + 1); row < world->count; row++) {
            if ((rtk_world_components(world, row) & components) == components) {
                entity->id = world->columns[RTK_COLUMN_ID][world->last_row = row].bits;
                return true;
            }
        }
    }
    return false;
}
