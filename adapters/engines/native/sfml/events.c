/* The window's queue of events. */
#include "adapters/engines/native/sfml/sfml.h"

#include <ctype.h>

/* As SFML 2 numbers them. SFML 3 has RAW_MOTION after MOUSE_MOVED, in place of WHEEL_MOVED. */
typedef enum sfml_kind {
    CLOSED,
    RESIZED,
    GAINED_FOCUS = 3,
    TEXT_ENTERED,
    KEY_PRESSED,
    KEY_RELEASED,
    WHEEL_MOVED,
    WHEEL_SCROLLED,
    BUTTON_PRESSED,
    BUTTON_RELEASED,
    MOUSE_MOVED,
    MOUSE_ENTERED,
    JOYSTICK_PRESSED = 14,
    JOYSTICK_RELEASED,
    JOYSTICK_MOVED,
    RAW_MOTION = -1,
} sfml_kind;

typedef union details {
    int numbers[4];
    struct {
        int which;
        float notches;
        int x, y;
    } wheel;
    struct {
        int joystick, which;
        float position;
    } axis;
} details;

typedef struct sfml2_event {
    sfml_kind kind;
    details of;
} sfml2_event;

/* A variant in an optional. libstdc++ has only the first byte of the index, and libc++ all four. */
typedef struct sfml3_event {
    details of;
    uint32_t index;
    bool is_there;
} sfml3_event;

static RTK_VECTOR(sfml2_event) queue;
static size_t given;
static bool repeats_keys = true;
void *sfml_window;

static void add(sfml_kind kind, details of) {
    INSIDE_ADAPTER;
    if (given == queue.count)
        given = queue.count = 0;
    PUSH(&queue, (sfml2_event){kind, of});
}

void sfml_tell_of_pointer(void) {
    add(MOUSE_MOVED, (details){{sfml_pointer().x, sfml_pointer().y}});
}

void sfml_tell_of_size(sfml_point size) {
    add(RESIZED, (details){{size.x, size.y}});
}

/* From version 2.6 a scancode comes before the modifiers. Enter and its like count as text. */
static void add_key(const input_event *in) {
    const bool modifiers[4] = {held.modifiers & ALT, held.modifiers & CONTROL,
                               held.modifiers & SHIFT, held.modifiers & META};
    details of = {
        {sfml_keys.numbers[in->key->scancode], sfml_scancodes.numbers[in->key->scancode]}};
    memcpy(&of.numbers[sfml_version == SFML_2_5 ? 1 : 2], modifiers, sizeof modifiers);
    if (repeats_keys || !in->repeats)
        add(in->down ? KEY_PRESSED : KEY_RELEASED, of);
    if (in->down && in->key->plain && iscntrl(in->key->plain))
        add(TEXT_ENTERED, (details){{in->key->plain}});
}

static void add_joystick_changes(void) {
    static bool buttons[JOYSTICK_BUTTONS];
    static float axes[JOYSTICK_AXES] = {0, 0, -100, -100};
    for (int i = 0; i < JOYSTICK_BUTTONS; i++) {
        if (buttons[i] != joystick_button(i))
            add(joystick_button(i) ? JOYSTICK_PRESSED : JOYSTICK_RELEASED, (details){{0, i}});
        buttons[i] = joystick_button(i);
    }
    for (int i = 0; i < JOYSTICK_AXES; i++) {
        if (axes[i] != sfml_axis(i))
            add(JOYSTICK_MOVED, (details){.axis = {0, i, sfml_axis(i)}});
        axes[i] = sfml_axis(i);
    }
}

static void add_input(const input_event *in) {
    int x = (int)(in->x + held.moved_x), y = (int)(in->y + held.moved_y);
    if (in->kind == KEY) {
        add_key(in);
    } else if (in->kind == TEXT) {
        for (const char *text = in->text; *text;)
            add(TEXT_ENTERED, (details){{(int)next_character(&text)}});
    } else if (in->kind == BUTTON) {
        add(in->down ? BUTTON_PRESSED : BUTTON_RELEASED, (details){{in->index, x, y}});
    } else if (in->kind == MOTION) {
        if (sfml_version >= SFML_3_0)
            add(RAW_MOTION, (details){{(int)in->dx, (int)in->dy}});
        add(MOUSE_MOVED, (details){{x, y}});
    } else if (in->kind == WHEEL) {
        if (sfml_version < SFML_3_0 && in->dy)
            add(WHEEL_MOVED, (details){{(int)in->dy, x, y}});
        add(WHEEL_SCROLLED, (details){.wheel = {!in->dy, (float)(in->dy ? in->dy : in->dx), x, y}});
    } else {
        add_joystick_changes();
    }
}

static bool poll_sfml2(void *window, sfml2_event *out) {
    if (!sfml_window) {
        add(GAINED_FOCUS, (details){0});
        add(MOUSE_ENTERED, (details){0});
    }
    sfml_window = window;
    timeline_poll();
    for (input_event in; given == queue.count && input_next(&in);)
        add_input(&in);
    if (given == queue.count)
        return false;
    *out = queue.items[given++];
    return true;
}

static bool wait_sfml2(void *window, sfml2_event *out) {
    while (!poll_sfml2(window, out))
        timeline_wait();
    return true;
}

static uint32_t index_of(sfml_kind kind) {
    return kind == RAW_MOTION ? MOUSE_MOVED
                              : (uint32_t)(kind - (kind > WHEEL_MOVED && kind <= MOUSE_MOVED));
}

static sfml_kind kind_of(uint8_t index) {
    return index == MOUSE_MOVED ? RAW_MOTION
                                : index + (index >= WHEEL_MOVED && index < MOUSE_MOVED);
}

static sfml3_event *poll_sfml3(sfml3_event *out, void *window) {
    sfml2_event event = {0};
    bool is_there = poll_sfml2(window, &event);
    *out = (sfml3_event){event.of, index_of(event.kind), is_there};
    return out;
}

/* A timeout of 0 is none. */
static sfml3_event *wait_sfml3(sfml3_event *out, void *window, int64_t microseconds) {
    int64_t start = now;
    while (!poll_sfml3(out, window)->is_there &&
           (!microseconds || (now - start) / 1000 < microseconds))
        timeline_wait();
    return out;
}

static void set_key_repeat(void *window, bool on) {
    (void)window;
    repeats_keys = on;
}

static bool poll_real_window(sfml2_event *out) {
    if (sfml_version < SFML_3_0) {
        WITH_REAL(poll_sfml2);
        return real(sfml_window, out);
    }
    sfml3_event event = {0};
    WITH_REAL(poll_sfml3);
    real(&event, sfml_window);
    *out = (sfml2_event){kind_of((uint8_t)event.index), event.of};
    return event.is_there;
}

static void listen_to_window(void) {
    static bool is_down[128];
    for (sfml2_event event; sfml_window && poll_real_window(&event);) {
        const int *numbers = event.of.numbers;
        bool down = event.kind == KEY_PRESSED || event.kind == BUTTON_PRESSED;
        if (event.kind == CLOSED)
            player_quit();
        else if ((event.kind == KEY_PRESSED || event.kind == KEY_RELEASED) &&
                 is_down[*numbers & 127] != down)
            player_hear_key(key_of_number(&sfml_keys, *numbers), is_down[*numbers & 127] = down);
        else if (event.kind == BUTTON_PRESSED || event.kind == BUTTON_RELEASED)
            player_hear_button(numbers[0], down, numbers[1], numbers[2]);
        else if (event.kind == MOUSE_MOVED)
            player_hear_pair("pointermove", numbers[0], numbers[1]);
        else if (event.kind == WHEEL_SCROLLED && !event.of.wheel.which)
            player_hear_pair("wheel", 0, event.of.wheel.notches);
    }
}

void sfml_events_open(void) {
    const hook hooks[] = {WINDOW_METHOD("", "9pollEventERNS_5EventE", poll_sfml2),
                          WINDOW_METHOD("", "9waitEventERNS_5EventE", wait_sfml2),
                          {"_ZN2sf10WindowBase9pollEventEv", poll_sfml3},
                          {"_ZN2sf10WindowBase9waitEventENS_4TimeE", wait_sfml3},
                          WINDOW_METHOD("", "19setKeyRepeatEnabledEb", set_key_repeat)};
    HOOK_ALL(hooks);
    if (settings.play)
        player_listen = listen_to_window;
}
