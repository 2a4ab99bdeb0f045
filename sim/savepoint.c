/* The savepoint keeps the kernel's own memory, and the sim plays on with a copy. So addresses that
 * the game holds, such as an entity's name, are good again afterwards. */
#include "sim/savepoint.h"

#include "sim/kernel.h"

#include <stdlib.h>

#define KEPT_START offsetof(rtk_sim, clock)
#define KEPT_SIZE (offsetof(rtk_sim, reels) - KEPT_START)

typedef struct piece {
    char *address;
    size_t size;
    const char *span; /* If set, the piece is that member's pointer, which must not change. */
} piece;

struct rtk_savepoint {
    char kernel[KEPT_SIZE];
    RTK_VECTOR(piece) pieces; /* A span's pointer comes before what it points to. */
    rtk_text bytes;
};

static bool keep(rtk_savepoint *point, char *address, size_t size, const char *span) {
    rtk_text_add(&point->bytes, address, size);
    return RTK_PUSH(&point->pieces, (piece){address, size, span}) && !point->bytes.failed;
}

static bool keep_struct(rtk_savepoint *point, const rtk_member *members, char *base, bool in_use);

/* A list's spare room is kept too, as a copy of the struct would keep it, but spans there lead
 * nowhere. The last walk has checked the lengths and the depth. */
static bool keep_member(rtk_savepoint *point, const rtk_member *member, char *base, bool in_use) {
    char *first = base + member->offset;
    size_t count = rtk_member_extent(member) / member->size, used = count;
    if (rtk_member_has_length(member)) {
        used = rtk_member_length(member, base);
        if (!keep(point, base + member->length_offset, member->length_size, NULL))
            return false;
    }
    if (member->shape == RTK_SHAPE_SPAN) {
        count = in_use ? used : 0;
        if (count && !keep(point, first, sizeof first, member->name))
            return false;
        memcpy(&first, (const void *)first, sizeof first);
    }
    if (member->type != RTK_TYPE_STRUCT)
        return count == 0 || keep(point, first, count * member->size, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = keep_struct(point, member->members, first + i * member->size, in_use && i < used);
    return ok;
}

static bool keep_struct(rtk_savepoint *point, const rtk_member *members, char *base, bool in_use) {
    bool ok = true;
    for (const rtk_member *member = members; ok && member && member->name; member++)
        ok = member->shape == RTK_SHAPE_IGNORED || keep_member(point, member, base, in_use);
    return ok;
}

static bool keep_systems(rtk_savepoint *point, const rtk_sim *sim) {
    bool ok = true;
    for (size_t i = 0; i < sim->systems.count; i++) {
        for (rtk_part part = RTK_STATE; ok && part <= RTK_VIEW && !sim->systems.items[i].gone;
             part++) {
            rtk_described described = rtk_described_part(&sim->systems.items[i].system, part);
            ok = keep_struct(point, described.members, described.data, true);
        }
    }
    return ok;
}

rtk_savepoint *rtk_sim_save(rtk_sim *sim) {
    rtk_savepoint *point = calloc(1, sizeof *point);
    if (!point) {
        rtk_refuse_memory(sim);
        return NULL;
    }
    memcpy(point->kernel, (char *)sim + KEPT_START, KEPT_SIZE);
    /* Each of these leaves nothing shared, even if it fails. */
    bool ok = RTK_UNSHARE(&sim->systems);
    for (size_t i = 0; i < sim->systems.count; i++)
        sim->systems.items[i].system.release = NULL;
    ok &= rtk_input_unshare(sim);
    ok &= rtk_timers_unshare(&sim->game_timers);
    ok &= rtk_timers_unshare(&sim->wall_timers);
    ok &= rtk_tweens_unshare(sim);
    ok &= rtk_world_unshare(&sim->worlds[RTK_STATE]);
    ok &= rtk_world_unshare(&sim->worlds[RTK_VIEW]);
    ok &= rtk_map_unshare(&sim->reel_by_name);
    if (ok && keep_systems(point, sim))
        return point;
    point->pieces.count = 0;
    rtk_sim_restore(sim, point);
    rtk_refuse_memory(sim);
    return NULL;
}

void rtk_sim_restore(rtk_sim *sim, rtk_savepoint *savepoint) {
    rtk_sim_free_contents(sim);
    memcpy((char *)sim + KEPT_START, savepoint->kernel, KEPT_SIZE);
    rtk_touch(sim);
    const char *bytes = savepoint->bytes.items;
    for (size_t i = 0; i < savepoint->pieces.count; i++) {
        const piece *kept = &savepoint->pieces.items[i];
        if (kept->span && memcmp(kept->address, bytes, kept->size) != 0) {
            rtk_sim_refuse(
                sim,
                "the span '%s' has moved, so it cannot be rolled back; reserve its room in set-up",
                kept->span);
            break;
        }
        memcpy(kept->address, bytes, kept->size);
        bytes += kept->size;
    }
    free(savepoint->pieces.items);
    rtk_text_free(&savepoint->bytes);
    free(savepoint);
}
