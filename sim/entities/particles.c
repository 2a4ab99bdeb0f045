/* Emitters. A particle is born at its exact instant within the step, and flies a parabola. */
#include "sim/kernel.h"

#include <stdlib.h>

enum { MAX_PARTICLES = 1 << 22 };

#define ONE_PARTICLE (RTK_SECOND * RTK_RATE_STEPS) /* Of phase: time multiplied by the rate. */

static double tidy(double number) {
    return rtk_number_value(number).number;
}

static void fly(rtk_particle *particle, double gravity, rtk_time dt) {
    double seconds = rtk_seconds(dt);
    particle->x = tidy(particle->x + particle->vx * seconds);
    particle->y = tidy(particle->y + (particle->vy + gravity * seconds / 2) * seconds);
    particle->vy = tidy(particle->vy + gravity * seconds);
    particle->left -= dt;
}

/* The direction depends on the seed, the emitter's name and the particle's number, and nothing
 * else. */
static rtk_particle launch(const rtk_sim *sim, const rtk_world *world, size_t row, int64_t number) {
    uint64_t stream = rtk_hash_pair((uint64_t)sim->config.settings.seed,
                                    world->columns[RTK_COLUMN_NAME][row].bits);
    double chance = (double)(rtk_hash_pair(stream, (uint64_t)number) >> 11) * 0x1p-53;
    double angle = (chance - 0.5) * rtk_world_number(world, RTK_EMITTER_SPREAD, row);
    double speed = rtk_world_number(world, RTK_EMITTER_SPEED, row);
    rtk_particle particle = {rtk_world_number(world, RTK_TRANSFORM_X, row),
                             rtk_world_number(world, RTK_TRANSFORM_Y, row),
                             tidy(speed * rtk_sin(angle)), speed * rtk_cos(angle),
                             RTK_LONGEST_TIME};
    rtk_time_from_seconds(rtk_world_number(world, RTK_EMITTER_LIFE, row), &particle.left);
    return particle;
}

static bool emit(rtk_sim *sim, rtk_world *world, size_t row, rtk_cloud *cloud, rtk_time dt) {
    int64_t rate = rtk_rate_steps(rtk_world_number(world, RTK_EMITTER_RATE, row));
    int64_t phase = rtk_world_cell(world, RTK_COLUMN_PHASE, row).integer;
    int64_t emitted = rtk_world_cell(world, RTK_COLUMN_EMITTED, row).integer;
    int64_t born = rtk_scale_exactly(dt, rate, ONE_PARTICLE, &phase);
    if (born > MAX_PARTICLES - (int64_t)cloud->count)
        return rtk_refuse(sim, "emitter '%s' would hold over %d particles; lower its rate or life",
                          (const char *)world->columns[RTK_COLUMN_NAME_TEXT][row].pointer,
                          MAX_PARTICLES);
    for (int64_t younger = born - 1; younger >= 0; younger--) {
        int64_t rest = phase;
        rtk_particle particle = launch(sim, world, row, emitted++);
        fly(&particle, rtk_world_number(world, RTK_EMITTER_GRAVITY, row),
            rtk_scale_exactly(younger, ONE_PARTICLE, rate, &rest));
        if (particle.left > 0 && !RTK_PUSH(cloud, particle))
            return rtk_refuse_memory(sim);
    }
    return rtk_world_put(sim, world, RTK_COLUMN_PHASE, row, (rtk_cell){.integer = phase}) &&
           rtk_world_put(sim, world, RTK_COLUMN_EMITTED, row, (rtk_cell){.integer = emitted});
}

static bool step_emitter(rtk_sim *sim, rtk_world *world, size_t row, rtk_time dt) {
    rtk_cell *cell = &world->columns[RTK_COLUMN_CLOUD][row];
    if (!cell->pointer)
        cell->pointer = calloc(1, sizeof(rtk_cloud));
    rtk_cloud *cloud = cell->pointer;
    if (!cloud)
        return rtk_refuse_memory(sim);

    double gravity = rtk_world_number(world, RTK_EMITTER_GRAVITY, row);
    size_t kept = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        fly(&cloud->items[i], gravity, dt);
        if (cloud->items[i].left > 0)
            cloud->items[kept++] = cloud->items[i];
    }
    cloud->count = kept;
    if (rtk_world_number(world, RTK_EMITTER_EMITTING, row) != 0 &&
        !emit(sim, world, row, cloud, dt))
        return false;
    return rtk_world_put_number(sim, world, RTK_EMITTER_COUNT, row, (double)cloud->count);
}

void rtk_particles_step(rtk_sim *sim, rtk_part part, rtk_time dt) {
    rtk_world *world = &sim->worlds[part];
    for (size_t row = 0; row < world->count; row++) {
        if (rtk_world_components(world, row) & RTK_EMITTER && !step_emitter(sim, world, row, dt))
            break;
    }
    world->stale |= RTK_COLUMN_BIT(RTK_COLUMN_CLOUD);
}
