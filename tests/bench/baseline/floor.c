/* The limit: entities as C columns, updated and hashed with XXH3 each tick.
 * Columns are hashed as they lie (44 bytes per entity), with no care for -0, NaN or byte order.
 * Usage: floor ENTITIES TICKS */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <xxhash.h>

enum { CELS = 8, DOUBLE_COLUMNS = 5 };
static const double dt = 1.0 / 60, cel_time = 1.0 / 12;

typedef struct {
    double *x, *y, *vx, *vy, *timer;
    int32_t *frame;
} columns;

static void update(columns c, size_t count) {
    for (size_t i = 0; i < count; i++) {
        c.x[i] += c.vx[i] * dt;
        c.y[i] += c.vy[i] * dt;
        c.timer[i] += dt;
        if (c.timer[i] >= cel_time) {
            c.timer[i] -= cel_time;
            c.frame[i] = (c.frame[i] + 1) % CELS;
        }
    }
}

int main(int argc, char **argv) {
    long entities = argc == 3 ? atol(argv[1]) : 0, ticks = argc == 3 ? atol(argv[2]) : 0;
    if (entities < 1 || ticks < 1) {
        fputs("usage: floor ENTITIES TICKS\n", stderr);
        return 2;
    }

    size_t count = (size_t)entities, row_size = DOUBLE_COLUMNS * sizeof(double) + sizeof(int32_t);
    double *block = calloc(count, row_size);
    if (!block) {
        fputs("floor: out of memory\n", stderr);
        return 2;
    }
    columns c = {.x = block,
                 .y = block + count,
                 .vx = block + 2 * count,
                 .vy = block + 3 * count,
                 .timer = block + 4 * count,
                 .frame = (int32_t *)(block + DOUBLE_COLUMNS * count)};
    for (size_t i = 0; i < count; i++) {
        size_t n = i + 1;
        c.x[i] = (double)n * 0.5;
        c.y[i] = (double)n * 0.25;
        c.vx[i] = (double)(n % 7) - 2.5;
        c.vy[i] = (double)(n % 5) - 1.5;
        c.frame[i] = (int32_t)(n % CELS);
    }

    uint64_t sum = 0;
    clock_t start = clock();
    for (long tick = 0; tick < ticks; tick++) {
        update(c, count);
        sum = sum * 31 + XXH3_64bits(block, count * row_size);
    }
    double ns = (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / (double)count / (double)ticks;
    printf("%.2f ns per entity-tick, last x %.17g, hash %016" PRIx64 "\n", ns, c.x[count - 1], sum);
    free(block);
    return 0;
}
