/* The window's own pixels, for a report. Only then is anything drawn. */
#include "adapters/runtimes/native/devices/devices.h"

enum { LARGEST_IMAGE = 512, BYTES_OF_A_PIXEL = 4 };

static window_pixels (*read_screen)(void);
static rtk_text line;
static bool is_up_to_date;

void pixels_hook_all(const hook *hooks, size_t count) {
    (settings.pixels ? listen_to_all : hook_all)(hooks, count);
}

static void add_row(const window_pixels *shown, const uint8_t *pixels, int step) {
    static const char hex[] = "0123456789abcdef";
    char digits[6 * LARGEST_IMAGE], *end = digits;
    for (int x = 0; x < shown->width; x += step) {
        for (int channel = 0; channel < 3; channel++) {
            uint8_t value = pixels[BYTES_OF_A_PIXEL * x + (shown->is_bgr ? 2 - channel : channel)];
            *end++ = hex[value >> 4];
            *end++ = hex[value & 15];
        }
    }
    rtk_text_add(&line, digits, (size_t)(end - digits));
}

static void capture(void) {
    INSIDE_ADAPTER;
    window_pixels shown = read_screen();
    is_up_to_date = true;
    rtk_text_truncate(&line, 0);
    if (!shown.top_left || shown.width < 1 || shown.height < 1)
        return;
    int step = (RTK_MAX(shown.width, shown.height) + LARGEST_IMAGE - 1) / LARGEST_IMAGE;
    rtk_text_printf(&line, "pixels %d %d %d %d ", (shown.width + step - 1) / step,
                    (shown.height + step - 1) / step, shown.drawn_width, shown.drawn_height);
    for (int y = 0; y < shown.height; y += step)
        add_row(&shown, shown.top_left + (ptrdiff_t)y * shown.pitch, step);
    rtk_text_put(&line, "\n");
    MUST(!line.failed);
}

void pixels_present(window_pixels (*read)(void)) {
    if (!settings.pixels)
        return;
    read_screen = read;
    is_up_to_date = false;
    if (is_recording)
        capture();
}

/* A frame with nothing presented in it shows what was presented last. */
void pixels_send(void) {
    if (!read_screen || !is_recording)
        return;
    if (!is_up_to_date)
        capture();
    rtk_text_add(&outbox, line.items, line.count);
}
