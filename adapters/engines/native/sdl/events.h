/* The events of SDL2 and SDL3, as their ABIs lay them out. */
#pragma once

#include "adapters/engines/native/sdl/sdl.h"

enum { QUIT = 0x100, WINDOW_EVENT = 0x200 };
enum {
    KEY_DOWN = 0x300,
    TEXT_INPUT = 0x303,
    MOUSE_MOTION = 0x400,
    MOUSE_DOWN,
    MOUSE_WHEEL = 0x403
};
enum { INIT_JOYSTICK = 0x200, FIRST_KEYPAD = 84, NOT_A_CHARACTER = 1 << 30, GAMEPAD = 1 };

typedef union sdl2_event {
    struct {
        uint32_t type, time, window;
        union {
            struct {
                uint8_t down, repeats;
                int32_t scancode, code;
                uint16_t modifiers;
            } key;
            char text[32];
            int32_t news[3];
            struct {
                uint32_t mouse, buttons;
                int32_t x, y, dx, dy;
            } motion;
            struct {
                uint32_t mouse;
                uint8_t button, down, clicks;
                int32_t x, y;
            } button;
            struct {
                uint32_t mouse;
                int32_t dx, dy;
                uint32_t direction;
                float fine_dx, fine_dy;
                int32_t x, y;
            } wheel;
        };
    };
    uint64_t room[7];
} sdl2_event;

typedef union sdl3_event {
    struct {
        uint32_t type;
        uint64_t time;
        uint32_t window, device;
        union {
            struct {
                int32_t scancode, code;
                uint16_t modifiers, raw;
                bool down, repeats;
            } key;
            const char *text;
            int32_t second_datum; /* A window's first is in `device`. */
            struct {
                uint32_t buttons;
                float x, y, dx, dy;
            } motion;
            struct {
                uint8_t button, down, clicks;
                float x, y;
            } button;
            struct {
                float dx, dy;
                uint32_t direction;
                float x, y;
                int32_t whole_dx, whole_dy;
            } wheel;
        };
    };
    uint64_t room[16];
} sdl3_event;

static const uint8_t button_numbers[] = {
    [LEFT] = 1, [MIDDLE] = 2, [RIGHT] = 3, [BACK] = 4, [FORWARD] = 5};

/* As SDL2 numbers them. */
typedef enum window_news {
    WAS_EXPOSED = 3,
    WAS_MOVED,
    WAS_RESIZED,
    WAS_MINIMIZED = 7,
    WAS_MAXIMIZED,
    WAS_RESTORED,
    WAS_ENTERED,
    GAINED_FOCUS = 12,
} window_news;

extern bool is_pushing_input;
void sdl_push_input(const input_event *event);
void sdl_push_window_news(void *window, window_news news, int first, int second);

uint32_t sdl_buttons(void); /* Those that are held, as a mask. */
int sdl_modifiers(void);
bool sdl_is_mouse_relative(void);
void sdl_count_motion(const input_event *event);
