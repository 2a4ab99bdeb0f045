/* Each frame's input, the game's polls and waits, and the keys' state, which pushed events leave
 * as it is. */
#include "adapters/engines/native/sdl/events.h"

#include <math.h>

static void *pad;

static void move_pad(const input_event *event) {
    typedef int setter(void *, int, int);
    double axis = event->index >= FIRST_TRIGGER ? 2 * event->x - 1 : event->x;
    setter *set_button =
        ENGINE(int, is_sdl3 ? "SDL_SetJoystickVirtualButton" : "SDL_JoystickSetVirtualButton",
               void *, int, int);
    setter *set_axis =
        ENGINE(int, is_sdl3 ? "SDL_SetJoystickVirtualAxis" : "SDL_JoystickSetVirtualAxis", void *,
               int, int);
    if (event->kind == PAD_BUTTON)
        set_button(pad, event->index, event->down);
    else
        set_axis(pad, event->index, (int)fmin(axis * 32768, 32767));
}

static void plug_in_pad(void) {
    struct {
        uint32_t size;
        uint16_t type, padding, vendor, product, axes, buttons;
        char rest[120];
    } description = {sizeof description, GAMEPAD, .axes = PAD_AXES, .buttons = PAD_BUTTONS};
    if (pad || !settings.gamepad || !ENGINE(uint32_t, "SDL_WasInit", uint32_t)(INIT_JOYSTICK))
        return;
    int number = is_sdl3 ? ENGINE(int, "SDL_AttachVirtualJoystick", void *)(&description)
                         : ENGINE(int, "SDL_JoystickAttachVirtual", int, int, int,
                                  int)(GAMEPAD, PAD_AXES, PAD_BUTTONS, 0);
    pad = ENGINE(void *, is_sdl3 ? "SDL_OpenJoystick" : "SDL_JoystickOpen", int)(number);
    for (int axis = FIRST_TRIGGER; pad && axis < PAD_AXES; axis++)
        move_pad(&(input_event){PAD_AXIS, .index = axis});
}

/* SDL drops a motion of no length. */
static void deliver(void) {
    for (input_event event; sdl_window && input_next(&event);) {
        sdl_count_motion(&event);
        if (event.kind >= PAD_BUTTON && pad)
            move_pad(&event);
        else if (event.kind < PAD_BUTTON && (event.kind != MOTION || event.dx || event.dy))
            sdl_push_input(&event);
    }
}

static int init(uint32_t flags) {
    WITH_REAL(init);
    int result = real(flags);
    plug_in_pad();
    return result;
}

static int init_subsystem(uint32_t flags) {
    WITH_REAL(init_subsystem);
    int result = real(flags);
    plug_in_pad();
    return result;
}

static int poll_event(void *event) {
    timeline_poll();
    WITH_REAL(poll_event);
    return (uint8_t)real(event);
}

static void pump_events(void) {
    timeline_poll();
    sdl_pump_events();
}

void sdl_pump_events(void) {
    WITH_REAL(pump_events);
    real();
}

/* The first poll after a frame may only find the mark that ends the last round of events. */
static int wait_event_until(void *event, int milliseconds) {
    for (int64_t due = now + milliseconds * MILLISECOND;; timeline_wait()) {
        /* NOLINTNEXTLINE(misc-redundant-expression): each poll moves the queue on */
        if (poll_event(event) || poll_event(event))
            return 1;
        if (milliseconds >= 0 && now >= due)
            return 0;
    }
}

static int wait_event(void *event) {
    return wait_event_until(event, -1);
}

static bool *keyboard_state(int *count) {
    if (count)
        *count = SCANCODES;
    return held.keys;
}

void sdl_input_open(void) {
    const hook hooks[] = {{"SDL_Init", init},
                          {"SDL_InitSubSystem", init_subsystem},
                          {"SDL_PollEvent", poll_event},
                          {"SDL_PumpEvents", pump_events},
                          {"SDL_WaitEvent", wait_event},
                          {"SDL_WaitEventTimeout", wait_event_until},
                          {"SDL_GetKeyboardState", keyboard_state},
                          {"SDL_GetModState", sdl_modifiers}};
    HOOK_ALL(hooks);
    timeline_on_frame(deliver);
}
