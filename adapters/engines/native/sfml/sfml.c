/* SFML 2, by the mangled names of its methods. Version 2.6 moved most of Window to WindowBase. */
#include "adapters/engines/native/sfml/sfml.h"

enum {
    CLOSED,
    TEXT_ENTERED = 4,
    KEY_PRESSED,
    KEY_RELEASED,
    WHEEL_SCROLLED = 8,
    BUTTON_PRESSED,
    BUTTON_RELEASED,
    MOUSE_MOVED
};

typedef struct sfml_event {
    int type;
    union {
        int numbers[4];
        struct {
            int wheel;
            float notches;
            int x, y;
        } wheel;
    };
} sfml_event;

static const key_run key_runs[] = {
    {0, LETTER_KEYS
     "Digit0 " DIGIT_KEYS
     "Escape ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight "
     "ContextMenu BracketLeft BracketRight Semicolon Comma Period Quote Slash Backslash Backquote "
     "Equal Minus Space Enter Backspace Tab PageUp PageDown End Home Insert Delete NumpadAdd "
     "NumpadSubtract NumpadMultiply NumpadDivide ArrowLeft ArrowRight ArrowUp ArrowDown "
     "Numpad0 " NUMPAD_KEYS FUNCTION_KEYS "F13 F14 F15 Pause"},
    {58, "NumpadEnter"}};
static numbering keys;

/* From version 2.6 a key's event has a scancode before its modifiers. */
static bool has_scancodes;

static void describe_key(const input_event *in, sfml_event *out) {
    const bool modifiers[4] = {held.modifiers & ALT, held.modifiers & CONTROL,
                               held.modifiers & SHIFT};
    *out = (sfml_event){in->down ? KEY_PRESSED : KEY_RELEASED,
                        .numbers = {keys.numbers[in->key->scancode], -1}};
    memcpy(&out->numbers[1 + has_scancodes], modifiers, sizeof modifiers);
}

static bool repeats_keys = true;
static void *polled_window;

static bool poll_event(void *window, sfml_event *out) {
    static input_event in;
    static const char *text = "";
    polled_window = window;
    timeline_poll();
    while (!*text && input_next(&in)) {
        int x = (int)(in.x + held.moved_x), y = (int)(in.y + held.moved_y);
        text = in.text;
        if (in.kind == KEY && (repeats_keys || !in.repeats))
            describe_key(&in, out);
        else if (in.kind == BUTTON)
            *out = (sfml_event){in.down ? BUTTON_PRESSED : BUTTON_RELEASED,
                                .numbers = {in.index, x, y}};
        else if (in.kind == MOTION)
            *out = (sfml_event){MOUSE_MOVED, .numbers = {x, y}};
        else if (in.kind == WHEEL)
            *out = (sfml_event){WHEEL_SCROLLED,
                                .wheel = {!in.dy, (float)(in.dy ? in.dy : in.dx), x, y}};
        else
            continue;
        return true;
    }
    if (!*text)
        return false;
    *out = (sfml_event){TEXT_ENTERED, .numbers = {(int)next_character(&text)}};
    return true;
}

static bool wait_event(void *window, sfml_event *out) {
    while (!poll_event(window, out))
        timeline_wait();
    return true;
}

static void set_key_repeat(void *window, bool on) {
    (void)window;
    repeats_keys = on;
}

static bool is_key_pressed(int code) {
    bool pressed = false;
    for (int i = 0; code >= 0 && i < SCANCODES; i++)
        pressed |= keys.numbers[i] == code && held.keys[i];
    return pressed;
}

static bool is_button_pressed(int button) {
    return button >= 0 && button <= FORWARD && held.buttons >> button & 1;
}

typedef struct point {
    int x, y;
} point;

static point mouse_position(void) {
    return (point){(int)(held.x + held.moved_x), (int)(held.y + held.moved_y)};
}

static void move_mouse(const point *to) {
    held.moved_x = to->x - held.x, held.moved_y = to->y - held.y;
}

static void set_rate_limit(void *window, unsigned rate) {
    (void)window;
    timeline_cap(rate);
}

static void listen_to_window(void) {
    static bool is_down[128];
    WITH_REAL(poll_event);
    for (sfml_event event; polled_window && real(polled_window, &event);) {
        const int *numbers = event.numbers;
        bool down = event.type == KEY_PRESSED || event.type == BUTTON_PRESSED;
        if (event.type == CLOSED)
            player_quit();
        else if ((event.type == KEY_PRESSED || event.type == KEY_RELEASED) &&
                 is_down[*numbers & 127] != down)
            player_hear_key(key_of_number(&keys, *numbers), is_down[*numbers & 127] = down);
        else if (event.type == BUTTON_PRESSED || event.type == BUTTON_RELEASED)
            player_hear_button(numbers[0], down, numbers[1], numbers[2]);
        else if (event.type == MOUSE_MOVED)
            player_hear_pair("pointermove", numbers[0], numbers[1]);
        else if (event.type == WHEEL_SCROLLED && !event.wheel.wheel)
            player_hear_pair("wheel", 0, event.wheel.notches);
    }
}

static void display(void *window) {
    if (settings.play) {
        INSIDE_ADAPTER;
        WITH_REAL(display);
        real(window);
    }
    picture_present();
}

#define METHOD(name, replacement)                                                                  \
    {"_ZN2sf6Window" name, replacement}, {                                                         \
        "_ZN2sf10WindowBase" name, replacement                                                     \
    }

static bool open_sfml(void) {
    const hook hooks[] = {
        {"_ZN2sf6Window7displayEv", display},
        {"_ZN2sf6Window17setFramerateLimitEj", set_rate_limit},
        {"_ZNK2sf6Window8hasFocusEv", return_one},
        {"_ZNK2sf10WindowBase8hasFocusEv", return_one},
        {"_ZN2sf8Keyboard12isKeyPressedENS0_3KeyE", is_key_pressed},
        {"_ZN2sf5Mouse15isButtonPressedENS0_6ButtonE", is_button_pressed},
        {"_ZN2sf5Mouse11getPositionEv", mouse_position},
        {"_ZN2sf5Mouse11getPositionERKNS_6WindowE", mouse_position},
        {"_ZN2sf5Mouse11getPositionERKNS_10WindowBaseE", mouse_position},
        {"_ZN2sf5Mouse11setPositionERKNS_7Vector2IiEERKNS_6WindowE", move_mouse},
        {"_ZN2sf5Mouse11setPositionERKNS_7Vector2IiEERKNS_10WindowBaseE", move_mouse},
        METHOD("9pollEventERNS_5EventE", poll_event),
        METHOD("9waitEventERNS_5EventE", wait_event),
        METHOD("19setKeyRepeatEnabledEb", set_key_repeat)};
    const hook headless[] = {{"_ZN2sf6Window22setVerticalSyncEnabledEb", return_zero},
                             METHOD("8setTitleERKNS_6StringE", return_zero),
                             METHOD("21setMouseCursorVisibleEb", return_zero),
                             METHOD("21setMouseCursorGrabbedEb", return_zero)};
    if (!symbol("_ZN2sf6Window7displayEv"))
        return false;
    numbering_fill(&keys, key_runs, RTK_COUNT(key_runs));
    if (symbol("_ZN2sf10WindowBase9pollEventEv"))
        give_up("retick cannot give input to SFML 3; it knows SFML 2.5 and 2.6");
    has_scancodes = symbol("_ZN2sf10WindowBase9pollEventERNS_5EventE");
    HOOK_ALL(hooks);
    if (settings.play) {
        player_listen = listen_to_window;
    } else {
        HOOK_ALL(headless);
        sfml_picture_open();
    }
    if (settings.gamepad)
        note("retick gives SFML no gamepad; use keys in its place");
    return true;
}

const engine sfml = {.open = open_sfml,
                     .landmarks = NAMES("_ZN2sf6Window7displayEv", "_ZN2sf5ClockC1Ev",
                                        "_ZN2sf12RenderTarget9setActiveEb"),
                     .key_prefixes = NAMES("Keyboard::", "Key::"),
                     .describe_type = sfml_describe_type};
