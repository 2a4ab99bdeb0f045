/* Bodies, a column at a time. A row with no body has no velocity, so no loop needs to skip it. */
#include "sim/kernel.h"

typedef struct axis {
    rtk_property position, velocity, low, high;
} axis;

static const axis axes[] = {{RTK_TRANSFORM_X, RTK_BODY_VX, RTK_BODY_MIN_X, RTK_BODY_MAX_X},
                            {RTK_TRANSFORM_Y, RTK_BODY_VY, RTK_BODY_MIN_Y, RTK_BODY_MAX_Y}};

static void mark(rtk_world *world, rtk_property column, bool has_nan) {
    world->stale |= RTK_COLUMN_BIT(column);
    world->doubtful |= has_nan ? RTK_COLUMN_BIT(column) : 0;
}

static void integrate(rtk_world *world, rtk_property sum, rtk_property rate, double dt) {
    mark(world, sum,
         rtk_fastest_loops()->integrate(world->columns[sum], world->columns[rate], world->count,
                                        dt));
}

static void damp(rtk_world *world, rtk_property velocity, double dt) {
    rtk_cell *velocities = world->columns[velocity];
    double damping = 0, factor = 1;
    uint64_t nan_flags = 0;
    for (size_t row = 0; row < world->count; row++) {
        if (world->columns[RTK_BODY_DAMPING][row].number != damping) {
            damping = world->columns[RTK_BODY_DAMPING][row].number;
            factor = rtk_exp(-damping * dt);
        }
        velocities[row].number = velocities[row].number * factor + 0.0; /* Never -0. */
        nan_flags |= rtk_nan_flag(velocities[row].bits);
    }
    mark(world, velocity, nan_flags >> 63);
}

static void confine(rtk_sim *sim, rtk_world *world, const axis *along) {
    for (size_t row = 0; row < world->count; row++) {
        double position = world->columns[along->position][row].number;
        double low = rtk_world_number(world, along->low, row);
        double high = rtk_world_number(world, along->high, row);
        if (!(position < low || position > high))
            continue;
        double velocity = rtk_world_number(world, along->velocity, row);
        rtk_world_put_number(sim, world, along->position, row, position < low ? low : high);
        if (position < low ? velocity < 0 : velocity > 0)
            rtk_world_put_number(sim, world, along->velocity, row,
                                 -velocity * rtk_world_number(world, RTK_BODY_BOUNCE, row));
    }
}

void rtk_bodies_step(rtk_sim *sim, rtk_part part, rtk_time dt) {
    rtk_world *world = &sim->worlds[part];
    double seconds = rtk_seconds(dt);
    if (world->columns[RTK_BODY_GRAVITY] && rtk_world_open_column(sim, world, RTK_BODY_VY))
        integrate(world, RTK_BODY_VY, RTK_BODY_GRAVITY, seconds);
    for (const axis *along = axes; along < axes + RTK_COUNT(axes); along++) {
        if (world->columns[along->velocity] && world->columns[RTK_BODY_DAMPING])
            damp(world, along->velocity, seconds);
        if (world->columns[along->velocity])
            integrate(world, along->position, along->velocity, seconds);
        if (world->columns[along->low] || world->columns[along->high])
            confine(sim, world, along);
    }
}
