#include "replay/game/trunk.h"

#include "replay/game/stepper.h"

#include <inttypes.h>
#include <stdlib.h>

enum { BETWEEN_PICTURES = 30 };

void rtk_trunk_fail(rtk_trunk *trunk, const rtk_error *cause) {
    if (trunk->broken)
        return;
    trunk->broken = true;
    if (cause)
        trunk->error = *cause;
    else
        rtk_error_set(&trunk->error, "out of memory");
}

bool rtk_trunk_hear_row(rtk_trunk *trunk) {
    if (trunk->broken || trunk->ending != RTK_PLAYED)
        return false;
    rtk_row row;
    rtk_step step;
    do
        step = trunk->stepper->next(trunk->stepper, &row, &trunk->error);
    while (step == RTK_STEP_ROW && row.kind == RTK_ROW_TICK);
    trunk->broken = step == RTK_STEP_BROKEN;
    if (step == RTK_STEP_QUIT)
        trunk->ending = RTK_QUIT;
    if (step == RTK_STEP_FAILED)
        trunk->ending = rtk_game_hung(trunk->stepper) ? RTK_HUNG : RTK_CRASHED;
    if (trunk->mirror.failed || trunk->mirror.catalog->failed)
        rtk_trunk_fail(trunk, NULL);
    return step == RTK_STEP_ROW && !trunk->broken;
}

void rtk_trunk_open(rtk_trunk *trunk, const rtk_run_spec *spec, rtk_catalog *catalog,
                    const char *setup) {
    *trunk = (rtk_trunk){
        .spec = rtk_spec_bare(spec), .pacer = rtk_spec_pacer(spec), .detail = RTK_SEE_FIELDS};
    rtk_mirror_init(&trunk->mirror, catalog);
    char *all_setup = rtk_format("option study on\n%s", setup);
    trunk->stepper = rtk_open_game(&trunk->spec, &trunk->heartbeat, &trunk->error);
    trunk->broken = !trunk->stepper;
    if (trunk->stepper && all_setup)
        rtk_game_set_handler(trunk->stepper, &trunk->mirror.handler, all_setup);
    else
        rtk_trunk_fail(trunk, NULL);
    rtk_trunk_hear_row(trunk);
    free(all_setup);
    trunk->mirror.changed.count = 0;
}

void rtk_trunk_drop_takes(rtk_trunk *trunk) {
    for (size_t i = 0; i < trunk->takes.count; i++) {
        rtk_take_free(trunk->takes.items[i]);
        free(trunk->takes.items[i]);
    }
    trunk->takes.count = 0;
    rtk_map_free(&trunk->played);
}

void rtk_trunk_close(rtk_trunk *trunk) {
    if (trunk->scout)
        rtk_trunk_close(trunk->scout);
    free(trunk->scout);
    if (trunk->stepper)
        trunk->stepper->close(trunk->stepper);
    rtk_trunk_drop_takes(trunk);
    free(trunk->takes.items);
    rtk_map_free(&trunk->touchy);
    rtk_mirror_free(&trunk->mirror);
}

size_t rtk_trunk_due(const rtk_trunk *trunk, const rtk_input_event **first) {
    const rtk_input_events *input = trunk->spec.input;
    size_t end = trunk->next_event;
    while (end < input->count && input->items[end].at <= trunk->now)
        end++;
    *first = end > trunk->next_event ? &input->items[trunk->next_event] : NULL;
    return end - trunk->next_event;
}

static void set_detail(rtk_trunk *trunk, rtk_detail detail) {
    static const char *const words[] = {"none", "followed", "fields", "all"};
    if (rtk_trunk_can(trunk, RTK_CAN_LOOK) && detail != trunk->detail)
        rtk_text_printf(rtk_game_orders(trunk->stepper), "look %s\n", words[detail]);
    trunk->detail = detail;
}

void rtk_trunk_order_frame(rtk_trunk *trunk, rtk_time end, rtk_detail detail) {
    set_detail(trunk, detail);
    rtk_game_order_frame(trunk->stepper, end);
}

/* As in any run, an event cuts the frame that it falls in. */
static rtk_time next_piece(const rtk_trunk *trunk) {
    const rtk_input_events *input = trunk->spec.input;
    for (size_t i = trunk->next_event; i < input->count && !trunk->spec.whole_frames; i++) {
        const rtk_input_event *event = &input->items[i];
        if (event->at >= RTK_MIN(trunk->now + trunk->left, trunk->spec.duration))
            break;
        if (rtk_input_cuts(&event->input))
            return event->at - trunk->now;
    }
    return trunk->left;
}

/* Gives the input that is due, and moves the clock on. False once the run is over. */
static bool begin_frame(rtk_trunk *trunk) {
    rtk_trunk_drop_takes(trunk);
    if (trunk->broken || trunk->ending != RTK_PLAYED ||
        (!trunk->left &&
         (trunk->now >= trunk->spec.duration || !rtk_pacer_next(&trunk->pacer, &trunk->left))))
        return false;
    const rtk_input_event *due;
    size_t count = rtk_trunk_due(trunk, &due);
    for (size_t i = 0; i < count; i++)
        trunk->stepper->input(trunk->stepper, &due[i].input);
    trunk->next_event += count;

    rtk_time piece = next_piece(trunk);
    trunk->left -= piece;
    trunk->now += piece;
    trunk->frame++;
    return true;
}

/* The trunk draws now and then, so that the adapter works out its images' digests once, and not
 * again in every branch. */
static void order_own_frame(rtk_trunk *trunk) {
    bool draws = rtk_trunk_can(trunk, RTK_CAN_BRANCH | RTK_CAN_PICTURE) &&
                 trunk->frame % BETWEEN_PICTURES == 2;
    trunk->told = trunk->now;
    rtk_trunk_order_frame(trunk, trunk->now, draws ? RTK_SEE_ALL : RTK_SEE_NOTHING);
}

static bool hear_own_frame(rtk_trunk *trunk, int64_t frame) {
    rtk_game_count_frame(trunk->stepper, frame);
    return rtk_trunk_hear_row(trunk);
}

bool rtk_trunk_advance(rtk_trunk *trunk) {
    rtk_time start = trunk->now;
    if (!begin_frame(trunk))
        return false;
    if (trunk->told > start && trunk->told >= trunk->now)
        return true;
    order_own_frame(trunk);
    return hear_own_frame(trunk, trunk->frame);
}

bool rtk_trunk_advance_to(rtk_trunk *trunk, rtk_time end) {
    int64_t heard = trunk->frame;
    while (trunk->now < end && begin_frame(trunk))
        order_own_frame(trunk);
    while (heard < trunk->frame) {
        if (!hear_own_frame(trunk, ++heard))
            return false;
    }
    return trunk->now >= end;
}

static void ask(rtk_trunk *trunk, unsigned ability, const char *order) {
    if (!trunk->stepper || !rtk_trunk_can(trunk, ability))
        return;
    rtk_text_put(rtk_game_orders(trunk->stepper), order);
    rtk_trunk_hear_row(trunk);
}

void rtk_trunk_report(rtk_trunk *trunk) {
    ask(trunk, RTK_CAN_LOOK, "report\n");
}

void rtk_trunk_list(rtk_trunk *trunk) {
    rtk_mirror_drop_list(&trunk->mirror);
    ask(trunk, RTK_CAN_COVER, "list\n");
}

double rtk_trunk_cap(const rtk_trunk *trunk) {
    return trunk->stepper ? rtk_game_transcript(trunk->stepper)->limit : 0;
}

const rtk_strings *rtk_trunk_notes(const rtk_trunk *trunk) {
    return &rtk_game_transcript(trunk->stepper)->notes;
}
