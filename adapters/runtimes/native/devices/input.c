/* retick's orders as a queue of events, and what is held down. */
#include "adapters/runtimes/native/devices/devices.h"
#include "sim/base/names.h"
#include "sim/pad_names.h"

#include <stdio.h>

static const int64_t FIRST_REPEAT = SECOND / 2, NEXT_REPEAT = SECOND / 30;
enum { FIRST_MODIFIER = 224 };

const char *const button_names[] = {"left", "right", "middle", "back", "forward", NULL};
input_state held;
static RTK_VECTOR(input_event) events;
static size_t given;
static const key *repeating;
static int64_t frame_start, repeat_due;

static void add(input_event event) {
    if (given == events.count)
        given = events.count = 0;
    PUSH(&events, event);
}

static void add_key(const key *pressed, bool down, bool repeats) {
    const bool *modifiers = held.keys + FIRST_MODIFIER;
    held.keys[pressed->scancode] = down;
    held.modifiers = CONTROL * (modifiers[0] || modifiers[4]) |
                     SHIFT * (modifiers[1] || modifiers[5]) | ALT * (modifiers[2] || modifiers[6]) |
                     META * (modifiers[3] || modifiers[7]);
    add((input_event){KEY, pressed, .down = down, .repeats = repeats});
    if (down && pressed->shifted && !(held.modifiers & ~SHIFT))
        add((input_event){TEXT, .text = {held.modifiers ? pressed->shifted : pressed->plain}});
}

static void take_key(const char *code, bool down) {
    const key *pressed = key_of_code(code);
    if (!pressed) {
        note("retick knows no key %s in a C or C++ game", code);
        return;
    }
    add_key(pressed, down, false);
    if (down && pressed->scancode < FIRST_MODIFIER)
        repeating = pressed, repeat_due = frame_start + FIRST_REPEAT;
    else if (pressed == repeating)
        repeating = NULL;
}

void input_warp(double x, double y) {
    if (!held.is_captured)
        held.x = x, held.y = y;
    held.moved_x = x - held.x, held.moved_y = y - held.y;
}

static void move_to(double x, double y) {
    bool has_strayed = !held.is_captured && (held.moved_x || held.moved_y);
    if (has_strayed)
        held.moved_x = held.moved_y = 0;
    if (has_strayed || x != held.x || y != held.y)
        add((input_event){MOTION, .x = x, .y = y, .dx = x - held.x, .dy = y - held.y});
    held.x = x, held.y = y;
}

static void take_button(int button, bool down, double x, double y) {
    if (button < 0)
        return;
    move_to(x, y);
    held.buttons = (held.buttons & ~(1u << button)) | (unsigned)down << button;
    add((input_event){BUTTON, .down = down, .index = button, .x = x, .y = y});
}

static void take_pad(const char *name, bool down, double value) {
    int button = rtk_name_index(name, pad_buttons), axis = rtk_name_index(name, pad_axes);
    if (button >= 0)
        add((input_event){PAD_BUTTON, .index = button, .down = held.pad_buttons[button] = down});
    if (axis >= 0)
        add((input_event){PAD_AXIS, .index = axis, .x = held.pad_axes[axis] = value});
}

void input_take(const char *verb, const char *rest) {
    bool down = rtk_ends_with(verb, "down");
    char name[32] = "", *end;
    size_t length = *verb == 'k' || rtk_starts_with(verb, "mouse") || rtk_starts_with(verb, "pad")
                        ? strcspn(rest, " ")
                        : 0;
    snprintf(name, sizeof name, "%.*s", (int)length, rest);
    double x = strtod(rest + length, &end), y = strtod(end, NULL);
    if (strcmp(verb, "keydown") == 0 || strcmp(verb, "keyup") == 0) {
        take_key(name, down);
    } else if (strcmp(verb, "pointermove") == 0) {
        move_to(x, y);
    } else if (rtk_starts_with(verb, "pointer") || rtk_starts_with(verb, "mouse")) {
        take_button(length ? rtk_name_index(name, button_names) : LEFT, down, x, y);
    } else if (strcmp(verb, "wheel") == 0) {
        add((input_event){WHEEL, .x = held.x, .y = held.y, .dx = x, .dy = y});
    } else if (strcmp(verb, "motion") == 0) {
        held.moved_x += x, held.moved_y += y;
        add((input_event){MOTION, .x = held.x, .y = held.y, .dx = x, .dy = y});
    } else if (strcmp(verb, "text") == 0) {
        input_event typed = {.kind = TEXT};
        snprintf(typed.text, sizeof typed.text, "%s", rest);
        add(typed);
    } else if (rtk_starts_with(verb, "pad")) {
        take_pad(name, down, x);
    }
}

void input_start_frame(int64_t end) {
    for (; repeating && repeat_due <= frame_start; repeat_due += NEXT_REPEAT)
        add_key(repeating, true, true);
    frame_start = end;
}

bool input_is_waiting(void) {
    return given < events.count;
}

bool input_next(input_event *event) {
    if (!input_is_waiting())
        return false;
    *event = events.items[given++];
    return true;
}

uint32_t next_character(const char **text) {
    size_t length = rtk_utf8_length(*text, strlen(*text));
    uint32_t character = (unsigned char)*(*text)++ & (length > 1 ? 0x7Fu >> length : 0xFF);
    for (; length > 1; length--)
        character = character << 6 | (*(*text)++ & 0x3F);
    return character;
}
