/* The calls that drew the picture on the screen. It stays until the game draws again. */
#include "adapters/runtimes/native/devices/devices.h"

#include <inttypes.h>
#include <math.h>

bool is_recording;
static rtk_text calls;
static bool is_complete;

/* In thousandths, so that the game's locale cannot change the decimal point. */
static void add_numbers(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (fabs(numbers[i]) < 1e15)
            rtk_text_printf(&calls, "%llde-3 ", llround(numbers[i] * 1000));
        else
            rtk_text_put(&calls, "nan ");
    }
}

static void add_manner(const drawing *call) {
    if (call->is_outline)
        rtk_text_put(&calls, " outline");
    if (call->blend == BLEND_BY_ADDING)
        rtk_text_put(&calls, " add");
    else if (call->blend)
        rtk_text_printf(&calls, " blend%u", call->blend - BLEND_OTHERWISE);
    rtk_text_put(&calls, "\t");
}

static void add_pen_and_surface(const drawing *call) {
    rtk_text_put(&calls, "\t");
    if (call->pen > 0 && call->pen < 1e15)
        rtk_text_printf(&calls, "%llde-3", llround(call->pen * 1000));
    if (call->has_depth)
        rtk_text_put(&calls, "\t-");
    else if (call->surface)
        rtk_text_printf(&calls, "\t%" PRIx64, call->surface);
}

void picture_add(const drawing *call, double window_width, double window_height) {
    if (is_complete)
        rtk_text_truncate(&calls, 0);
    is_complete = false;
    box at = call->box;
    double radius = hypot(at.width, at.height) / 2, reach = call->degrees ? 2 * radius : 0;
    rtk_text_printf(&calls, "drew %s", site_of_call());
    if (!(at.x - reach > window_width || at.y - reach > window_height ||
          at.x + at.width + reach < 0 || at.y + at.height + reach < 0)) {
        if (call->shape)
            rtk_text_printf(&calls, "\t%s", call->shape);
        else
            rtk_text_printf(&calls, "\t%" PRIx64, call->image);
        add_manner(call);
        if (call->text)
            say_text(call->text, strlen(call->text), &calls);
        rtk_text_put(&calls, "\t");
        const uint8_t *colour = call->colour;
        add_numbers((double[]){at.x, at.y, at.width, at.height, call->degrees * M_PI / 180 * radius,
                               colour[0], colour[1], colour[2], colour[3]},
                    9);
        add_numbers(call->more, RTK_COUNT(call->more));
        add_pen_and_surface(call);
    }
    rtk_text_put(&calls, "\n");
}

void picture_present(void) {
    is_complete = true;
    timeline_present();
}

void picture_send(void) {
    MUST(!calls.failed);
    if (is_recording)
        rtk_text_add(&outbox, calls.items, calls.count);
    else
        rtk_text_truncate(&calls, 0);
}

void drawing_add_point(drawing *call, double x, double y) {
    box *at = &call->box;
    if (!call->points++)
        *at = (box){call->more[0] = x, call->more[1] = y, 0, 0};
    double right = fmax(at->x + at->width, x), bottom = fmax(at->y + at->height, y);
    at->x = fmin(at->x, x), at->y = fmin(at->y, y);
    at->width = right - at->x, at->height = bottom - at->y;
    call->more[2] = x, call->more[3] = y;
}
