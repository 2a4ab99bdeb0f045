/* The events of SDL2 and SDL3, as their ABIs lay them out. */
#pragma once

#include "adapters/engines/native/sdl/sdl.h"

enum { QUIT = 0x100 };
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

extern void *sdl_window;
extern bool is_pushing_input;
