#include "replay/game/branch.h"

#include "replay/game/stepper.h"
#include "replay/input/input_event.h"
#include "sim/base/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum { ALARM_SIGNAL = 14, PATIENT_HANGS = 2 };
enum { FORK_WORK = 20, LOOK_WORK = 5 }; /* Roughly, as frames that report nothing. */

typedef struct rtk_branch_frame {
    size_t orders_end; /* The orders up to here come before it. */
    rtk_time end;
    rtk_detail detail;
} frame;

static const char *path_of(const rtk_branch *branch, size_t field) {
    return branch->trunk->mirror.catalog->fields.items[field].path;
}

void rtk_branch_follow(rtk_branch *branch, size_t field) {
    branch->failed |= !RTK_PUSH(&branch->followed, field);
    if (rtk_trunk_can(branch->trunk, RTK_CAN_LOOK))
        rtk_text_printf(&branch->orders, "follow %s\n", path_of(branch, field));
}

void rtk_branch_trace(rtk_branch *branch) {
    branch->traces = !branch->trunk->skip_lines;
    if (rtk_trunk_can(branch->trunk, RTK_CAN_TRACE))
        rtk_text_put(&branch->orders, "trace on\n");
}

void rtk_branch_nudge(rtk_branch *branch, size_t field, rtk_value value) {
    const char *truth = value.bits ? "true" : "false";
    if (rtk_trunk_can(branch->trunk, RTK_CAN_NUDGE) &&
        (value.kind == RTK_BOOLEAN || (value.kind == RTK_NUMBER && isfinite(value.number))))
        rtk_text_printf(&branch->orders, "nudge %s\t%s\n", path_of(branch, field),
                        value.kind == RTK_BOOLEAN ? truth : rtk_number_text(value.number).text);
    branch->nudged = value.kind == RTK_ABSENT ? branch->nudged : field + 1;
}

void rtk_branch_reseed(rtk_branch *branch, int seed, const rtk_roll *only) {
    const rtk_catalog *catalog = branch->trunk->mirror.catalog;
    size_t site = only ? only->site : RTK_NO_SITE, caller = site ? only->caller : RTK_NO_SITE;
    if (rtk_trunk_can(branch->trunk, RTK_CAN_DICE))
        rtk_text_printf(&branch->orders, "reseed %d %s%s%s%s\n", seed, site ? "" : "*",
                        rtk_catalog_site_name(catalog, site), caller ? "\t" : "",
                        rtk_catalog_site_name(catalog, caller));
}

void rtk_branch_inspect(rtk_branch *branch) {
    if (rtk_trunk_can(branch->trunk, RTK_CAN_INSPECT))
        rtk_text_put(&branch->orders, "inspect on\n");
}

void rtk_branch_start_clock(rtk_branch *branch) {
    branch->origin = branch->length;
}

void rtk_branch_hurry(rtk_branch *branch) {
    if (rtk_trunk_can(branch->trunk, RTK_CAN_LOOK))
        rtk_text_put(&branch->orders, "hurry\n");
}

void rtk_branch_cover(rtk_branch *branch, bool on) {
    if (rtk_trunk_can(branch->trunk, RTK_CAN_COVER))
        rtk_text_put(&branch->orders, on ? "cover on\n" : "cover off\n");
}

void rtk_branch_input(rtk_branch *branch, const rtk_input *input) {
    rtk_input_write_order(&branch->orders, input);
}

void rtk_branch_due_input(rtk_branch *branch) {
    const rtk_input_event *due;
    for (size_t i = 0, count = rtk_trunk_due(branch->trunk, &due); i < count; i++)
        rtk_branch_input(branch, &due[i].input);
}

void rtk_branch_frames(rtk_branch *branch, size_t count, rtk_time length, rtk_detail detail) {
    if (detail == RTK_SEE_ALL && !rtk_trunk_can(branch->trunk, RTK_CAN_PICTURE))
        detail = RTK_SEE_FIELDS;
    while (count-- > 0) {
        branch->length += length;
        branch->failed |=
            !RTK_PUSH(&branch->frames, (frame){branch->orders.count, branch->length, detail});
    }
}

/* All the orders go out at once, so that the game need not wait for any. */
static void play_in(const rtk_branch *branch, rtk_trunk *host, const char *last_order,
                    rtk_take *take) {
    rtk_text *orders = rtk_game_orders(host->stepper);
    branch->trunk->work += FORK_WORK;
    for (size_t i = 0; i < branch->frames.count; i++)
        branch->trunk->work += branch->frames.items[i].detail >= RTK_SEE_FIELDS ? LOOK_WORK : 1;
    if (rtk_trunk_can(host, RTK_CAN_COVER))
        rtk_text_put(orders, "cover off\n");
    for (size_t i = 0, sent = 0; i < branch->frames.count; i++) {
        const frame *next = &branch->frames.items[i];
        rtk_text_add(orders, rtk_text_string(&branch->orders) + sent, next->orders_end - sent);
        rtk_trunk_order_frame(host, host->told + next->end, next->detail);
        sent = next->orders_end;
    }
    rtk_text_put(orders, last_order);
    rtk_mirror_begin(&host->mirror, take, &branch->followed);
    if (take->times.count)
        take->times.items[0] = -rtk_seconds(branch->origin);
    for (size_t i = 0; i < branch->frames.count && rtk_trunk_hear_row(host) && !host->mirror.back;
         i++) {
        if (branch->frames.items[i].detail != RTK_SEE_NOTHING)
            rtk_mirror_end_row(&host->mirror,
                               rtk_seconds(branch->frames.items[i].end - branch->origin));
        take->ending = i + 1 == branch->frames.count ? RTK_PLAYED : RTK_QUIT;
    }
}

/* A fork's time limit is shorter than the run's, so that its hang does not end the run. A hang in a
 * glance or after a nudge is no finding, so those get less time in a game that keeps hanging. */
static void play_in_fork(const rtk_branch *branch, rtk_take *take) {
    rtk_trunk *trunk = branch->trunk;
    rtk_detail detail = trunk->detail;
    bool hasty = trunk->hangs >= PATIENT_HANGS && (branch->glance || branch->nudged);
    double patience = trunk->spec.subject->timeout / (hasty ? 10 : 2);
    rtk_game_begin_branch(trunk->stepper);
    rtk_text_printf(rtk_game_orders(trunk->stepper), "branch %g\n", patience);
    play_in(branch, trunk, "leave\n", take);
    while (!trunk->mirror.back && rtk_trunk_hear_row(trunk)) {
    }
    if (!trunk->mirror.back)
        rtk_trunk_fail(trunk, &trunk->error);
    rtk_game_end_branch(trunk->stepper);
    rtk_text_put(rtk_game_orders(trunk->stepper), "\nresume\n");
    rtk_mirror_end(&trunk->mirror, true);
    trunk->detail = detail;
    if (trunk->mirror.status)
        take->ending = trunk->mirror.status == -ALARM_SIGNAL ? RTK_HUNG : RTK_CRASHED;
    trunk->hangs += take->ending == RTK_HUNG;
    trunk->forks++;
    if (take->ending == RTK_CRASHED && !take->crash_site && !trunk->lost_forks++)
        snprintf(trunk->lost_because, sizeof trunk->lost_because, "%s",
                 *take->crash ? take->crash : "it gave no reason");
}

static void catch_up_and_play(const rtk_branch *branch, rtk_trunk *host, rtk_take *take) {
    while (host->frame < branch->trunk->frame && rtk_trunk_advance(host)) {
    }
    rtk_trunk_report(host);
    if (!host->broken && host->ending == RTK_PLAYED) {
        rtk_game_count_frame(host->stepper, host->frame + 1);
        play_in(branch, host, "", take);
        rtk_mirror_end(&host->mirror, false);
        host->told += branch->length;
        host->mirror.changed.count = 0;
    }
    if (host->ending != RTK_PLAYED)
        take->ending = host->ending;
    if (host->broken || host->mirror.failed)
        rtk_trunk_fail(branch->trunk, host->broken ? &host->error : NULL);
}

static void play_in_replay(const rtk_branch *branch, rtk_take *take) {
    rtk_text setup = {0};
    for (size_t i = 0; branch->traces && !rtk_trunk_can(branch->trunk, RTK_CAN_TRACE) &&
                       i < branch->followed.count;
         i++)
        rtk_text_printf(&setup, "option trace %s\n", path_of(branch, branch->followed.items[i]));
    rtk_trunk replay;
    rtk_trunk_open(&replay, &branch->trunk->spec, branch->trunk->mirror.catalog,
                   rtk_text_string(&setup));
    if (setup.failed)
        rtk_trunk_fail(&replay, NULL);
    catch_up_and_play(branch, &replay, take);
    rtk_trunk_close(&replay);
    rtk_text_free(&setup);
}

/* A scout that has come to an end is replaced. */
static void play_in_scout(const rtk_branch *branch, rtk_take *take) {
    rtk_trunk *trunk = branch->trunk;
    if (trunk->scout && trunk->scout->ending != RTK_PLAYED) {
        rtk_trunk_close(trunk->scout);
        free(trunk->scout);
        trunk->scout = NULL;
    }
    if (!trunk->scout && (trunk->scout = malloc(sizeof *trunk->scout)))
        rtk_trunk_open(trunk->scout, &trunk->spec, trunk->mirror.catalog, "");
    if (trunk->scout)
        catch_up_and_play(branch, trunk->scout, take);
    else
        rtk_trunk_fail(trunk, NULL);
}

static const rtk_take *play(const rtk_branch *branch) {
    rtk_trunk *trunk = branch->trunk;
    rtk_take *take = branch->failed || branch->orders.failed ? NULL : malloc(sizeof *take);
    if (!take || !RTK_PUSH(&trunk->takes, take)) {
        free(take);
        take = NULL;
        rtk_trunk_fail(trunk, NULL);
    } else {
        *take = (rtk_take){.ending = RTK_QUIT, .start = &trunk->mirror.values};
    }
    if (take && branch->nudged && rtk_map_get(&trunk->touchy, branch->nudged) != RTK_NOT_FOUND) {
        take->ending = RTK_HUNG;
    } else if (take && !trunk->broken) {
        if (rtk_trunk_can(trunk, RTK_CAN_BRANCH))
            play_in_fork(branch, take);
        else
            (branch->glance ? play_in_scout : play_in_replay)(branch, take);
        if (take->ending == RTK_HUNG && branch->nudged &&
            !rtk_map_put(&trunk->touchy, branch->nudged, 0))
            rtk_trunk_fail(trunk, NULL);
    }
    if (trunk->mirror.failed)
        rtk_trunk_fail(trunk, NULL);
    return take;
}

static uint64_t identity_of(const rtk_branch *branch) {
    uint64_t hash = rtk_hash_string(rtk_text_string(&branch->orders));
    hash = rtk_hash_pair(hash, 2 * (uint64_t)branch->origin + branch->traces);
    for (size_t i = 0; i < branch->followed.count; i++)
        hash = rtk_hash_pair(hash, branch->followed.items[i]);
    for (size_t i = 0; i < branch->frames.count; i++) {
        const frame *one = &branch->frames.items[i];
        hash = rtk_hash_pair(rtk_hash_pair(hash, (uint64_t)one->end),
                             4 * one->orders_end + one->detail);
    }
    return hash;
}

const rtk_take *rtk_branch_play(rtk_branch *branch) {
    static const rtk_take nothing = {.ending = RTK_QUIT};
    rtk_trunk *trunk = branch->trunk;
    uint64_t identity = identity_of(branch);
    size_t known = rtk_map_get(&trunk->played, identity);
    const rtk_take *take = known == RTK_NOT_FOUND ? play(branch) : trunk->takes.items[known];
    if (take && known == RTK_NOT_FOUND &&
        !rtk_map_put(&trunk->played, identity, trunk->takes.count - 1))
        rtk_trunk_fail(trunk, NULL);
    rtk_text_free(&branch->orders);
    free(branch->frames.items);
    free(branch->followed.items);
    return take ? take : &nothing;
}
