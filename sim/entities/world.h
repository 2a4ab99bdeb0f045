/* The entities of one part, as columns, with a row each in the order spawned. A column that holds
 * only its initial value takes no memory and no time, and one that has not changed is not hashed
 * again. */
#pragma once

#include "sim/base/map.h"
#include "sim/binding.h"

/* The columns that follow the properties'. */
enum {
    RTK_COLUMN_ID = RTK_PROPERTIES,
    RTK_COLUMN_NAME,
    RTK_COLUMN_COMPONENTS, /* With RTK_ALIVE; 0 for a row that waits to be removed. */
    RTK_COLUMN_ELAPSED,    /* In the current cel, in the reel's fine units. */
    RTK_COLUMN_CARRY,      /* What applying the speed left over. */
    RTK_COLUMN_ENTERING,   /* The current cel's events have yet to fire. */
    RTK_COLUMN_PHASE,      /* Towards the next particle. */
    RTK_COLUMN_EMITTED,
    RTK_HASHED_COLUMNS,

    RTK_COLUMN_NAME_TEXT = RTK_HASHED_COLUMNS,
    RTK_COLUMN_REEL,
    RTK_COLUMN_STEP,  /* What a step adds to ELAPSED, */
    RTK_COLUMN_LIMIT, /* and the sum at which it needs a closer look. 0 voids the step. */
    RTK_COLUMN_CLOUD,
    RTK_COLUMNS
};

#define RTK_COLUMN_BIT(column) (UINT64_C(1) << (column))

/* Numbers and flags are doubles, with no -0. Text is its hash, or 0 if it is empty. */
typedef union rtk_cell {
    uint64_t bits;
    int64_t integer;
    double number;
    void *pointer;
} rtk_cell;

typedef struct rtk_world {
    rtk_part part;
    rtk_cell *columns[RTK_COLUMNS];
    size_t count, capacity, despawned;
    size_t last_row; /* Scripts mostly ask for this one again, or for the next. */
    uint64_t spawned;
    unsigned used;       /* The components that some entity has had. */
    rtk_map by_name;     /* From a name's hash to the id. */
    rtk_time planned_dt; /* What the STEP column is for. */

    uint64_t doubtful; /* A bit for each column that may have gained a NaN. */
    uint64_t stale;    /* A bit for each column that has changed. */
    uint64_t terms[RTK_HASHED_COLUMNS], cloud_term, sum;
} rtk_world;

static inline rtk_cell rtk_column_initial(int column) {
    return (rtk_cell){.number = column < RTK_PROPERTIES ? rtk_properties[column].initial : 0};
}

static inline rtk_cell rtk_world_cell(const rtk_world *world, int column, size_t row) {
    return world->columns[column] ? world->columns[column][row] : rtk_column_initial(column);
}

static inline double rtk_world_number(const rtk_world *world, int column, size_t row) {
    return rtk_world_cell(world, column, row).number;
}

static inline unsigned rtk_world_components(const rtk_world *world, size_t row) {
    return (unsigned)world->columns[RTK_COLUMN_COMPONENTS][row].bits;
}

static inline rtk_cell rtk_number_cell(rtk_world *world, int column, double number) {
    if (isnan(number))
        world->doubtful |= RTK_COLUMN_BIT(column);
    return (rtk_cell){.bits = rtk_number_value(number).bits};
}

bool rtk_world_open_column(rtk_sim *sim, rtk_world *world, int column);

/* For a column that is open. */
static inline void rtk_world_store(rtk_world *world, int column, size_t row, rtk_cell cell) {
    if (world->columns[column][row].bits != cell.bits) {
        world->columns[column][row] = cell;
        world->stale |= RTK_COLUMN_BIT(column);
    }
}

/* False, with the run broken, if memory runs out. */
static inline bool rtk_world_put(rtk_sim *sim, rtk_world *world, int column, size_t row,
                                 rtk_cell cell) {
    if (!world->columns[column] && cell.bits == rtk_column_initial(column).bits)
        return true;
    if (!world->columns[column] && !rtk_world_open_column(sim, world, column))
        return false;
    rtk_world_store(world, column, row, cell);
    return true;
}

static inline bool rtk_world_put_number(rtk_sim *sim, rtk_world *world, int column, size_t row,
                                        double number) {
    return rtk_world_put(sim, world, column, row, rtk_number_cell(world, column, number));
}

size_t rtk_world_row(rtk_world *world, uint64_t id); /* RTK_NOT_FOUND unless it is alive. */
void rtk_world_compact(rtk_world *world);            /* Rows move; ids do not. */
bool rtk_world_unshare(rtk_world *world); /* As RTK_UNSHARE; on failure it is fit only to free. */
void rtk_world_free(rtk_world *world);

bool rtk_world_rehash(rtk_world *world); /* Brings `sum` up to date. True if it met a NaN. */
void rtk_world_list(rtk_sim *sim, rtk_world *world);
bool rtk_world_peek(rtk_sim *sim, rtk_world *world, const char *path, rtk_value *value);
const char *rtk_component_name(unsigned component);

void rtk_bodies_step(rtk_sim *sim, rtk_part part, rtk_time dt);

typedef struct rtk_particle {
    double x, y, vx, vy;
    rtk_time left;
} rtk_particle;

typedef RTK_VECTOR(rtk_particle) rtk_cloud;

void rtk_particles_step(rtk_sim *sim, rtk_part part, rtk_time dt);

/* A clip, ready to play. Its times are in units so fine that 1/fps is a whole number of them. */
typedef struct rtk_reel {
    rtk_clip clip;
    int64_t fineness, total;
    struct rtk_reel_cel {
        int64_t length;
        rtk_cell texture, frame, cell;   /* What it puts in those columns. */
        const struct rtk_reel_cel *next; /* NULL at the clip's end, or if that cel has events. */
        size_t first_event, end_event;   /* In clip.events, which are sorted by cel. */
    } cels[];
} rtk_reel;

const rtk_reel *rtk_require_reel(rtk_sim *sim, const char *name); /* Refuses an unknown clip. */
bool rtk_text_cell(rtk_sim *sim, const char *text, rtk_cell *cell);

void rtk_animators_step(rtk_sim *sim, rtk_part part, rtk_time dt);
/* Sets one of an animator's properties, with all that follows from it. */
bool rtk_animator_set(rtk_sim *sim, rtk_world *world, size_t row, rtk_property property,
                      rtk_cell cell);
void rtk_animator_replan(rtk_world *world, size_t row);
