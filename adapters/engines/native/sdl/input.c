/* Input for SDL2 and SDL3, as pushed events and as the state that those do not update. */
#include "adapters/engines/native/sdl/events.h"

#include <math.h>

void *sdl_window;
static void *pad;
static double moved_x, moved_y;

static uint32_t buttons(void) {
    uint32_t mask = 0;
    for (size_t i = 0; i < RTK_COUNT(button_numbers); i++)
        mask |= (held.buttons >> i & 1) << (button_numbers[i] - 1);
    return mask;
}

static int modifiers(void) {
    static const uint16_t masks[] = {0x40, 0x1, 0x100, 0x400, 0x80, 0x2, 0x200, 0x800};
    uint16_t mask = 0;
    for (size_t i = 0; i < RTK_COUNT(masks); i++)
        mask |= held.keys[224 + i] ? masks[i] : 0;
    return mask;
}

static int32_t code_of(const key *of) {
    return of->plain && of->scancode < FIRST_KEYPAD ? of->plain : of->scancode | NOT_A_CHARACTER;
}

static uint32_t type_of_event(const input_event *event) {
    static const uint32_t types[] = {[KEY] = KEY_DOWN,
                                     [TEXT] = TEXT_INPUT,
                                     [BUTTON] = MOUSE_DOWN,
                                     [MOTION] = MOUSE_MOTION,
                                     [WHEEL] = MOUSE_WHEEL};
    return types[event->kind] + ((event->kind == KEY || event->kind == BUTTON) && !event->down);
}

#define FILL(part, ...) ((part) = (__typeof__(part)){__VA_ARGS__})

static void push_sdl2(const input_event *in, uint32_t window_id) {
    sdl2_event out = {.room = {0}};
    out.type = type_of_event(in), out.window = window_id;
    int x = (int)in->x, y = (int)in->y, dx = (int)in->dx, dy = (int)in->dy;
    if (in->kind == KEY)
        FILL(out.key, in->down, in->repeats, in->key->scancode, code_of(in->key), modifiers());
    else if (in->kind == TEXT)
        memcpy(out.text, in->text, sizeof out.text);
    else if (in->kind == BUTTON)
        FILL(out.button, 0, button_numbers[in->index], in->down, 1, x, y);
    else if (in->kind == MOTION)
        FILL(out.motion, 0, buttons(), x, y, dx, dy);
    else
        FILL(out.wheel, 0, dx, dy, 0, (float)in->dx, (float)in->dy, x, y);
    if (in->kind != TEXT || ENGINE(int, "SDL_IsTextInputActive", void)())
        ENGINE(int, "SDL_PushEvent", void *)(&out);
}

/* An event holds its text by a pointer, so the text stays for a while. */
static const char *keep_text(const input_event *in) {
    static char texts[64][sizeof in->text];
    static size_t next;
    return memcpy(texts[next++ % RTK_COUNT(texts)], in->text, sizeof in->text);
}

static void push_sdl3(const input_event *in, uint32_t window_id) {
    sdl3_event out = {.room = {0}};
    out.type = type_of_event(in), out.window = window_id;
    float x = (float)in->x, y = (float)in->y, dx = (float)in->dx, dy = (float)in->dy;
    if (in->kind == KEY)
        FILL(out.key, in->key->scancode, code_of(in->key), modifiers(), 0, in->down, in->repeats);
    else if (in->kind == TEXT)
        out.text = keep_text(in);
    else if (in->kind == BUTTON)
        FILL(out.button, button_numbers[in->index], in->down, 1, x, y);
    else if (in->kind == MOTION)
        FILL(out.motion, buttons(), x, y, dx, dy);
    else
        FILL(out.wheel, dx, dy, 0, x, y, (int)dx, (int)dy);
    if (in->kind != TEXT || ENGINE(bool, "SDL_TextInputActive", void *)(sdl_window))
        ENGINE(bool, "SDL_PushEvent", void *)(&out);
}

static void move_pad(const input_event *event) {
    double axis = event->index >= FIRST_TRIGGER ? 2 * event->x - 1 : event->x;
    if (event->kind == PAD_BUTTON)
        ENGINE(int, is_sdl3 ? "SDL_SetJoystickVirtualButton" : "SDL_JoystickSetVirtualButton",
               void *, int, uint8_t)
    (pad, event->index, event->down);
    else ENGINE(int, is_sdl3 ? "SDL_SetJoystickVirtualAxis" : "SDL_JoystickSetVirtualAxis", void *,
                int, int16_t)(pad, event->index, (int16_t)fmin(axis * 32768, 32767));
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

static void deliver(void) {
    is_pushing_input = true;
    for (input_event event; sdl_window && input_next(&event);) {
        if (event.kind >= PAD_BUTTON) {
            if (pad)
                move_pad(&event);
            continue;
        }
        if (event.kind == MOTION)
            moved_x += event.dx, moved_y += event.dy;
        (is_sdl3 ? push_sdl3 : push_sdl2)(&event,
                                          ENGINE(uint32_t, "SDL_GetWindowID", void *)(sdl_window));
    }
    is_pushing_input = false;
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

/* Both versions take at most six whole arguments. */
static void *create_window(const char *title, long a, long b, long c, long d, long e) {
    WITH_REAL(create_window);
    return sdl_window = real(title, a, b, c, d, e);
}

static void *create_window_with_properties(uint32_t properties) {
    WITH_REAL(create_window_with_properties);
    return sdl_window = real(properties);
}

static int create_window_and_renderer(void *a, void *b, void *c, void *d, void *e, void *f) {
    WITH_REAL(create_window_and_renderer);
    int result = real(a, b, c, d, e, f);
    sdl_window = *(void **)(is_sdl3 ? e : d);
    return result;
}

static void *focus(void) {
    return sdl_window;
}

static int poll_event(void *event) {
    timeline_poll();
    WITH_REAL(poll_event);
    return (uint8_t)real(event);
}

static void pump_events(void) {
    timeline_poll();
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

static void give(void *into, double value) {
    if (into)
        memcpy(into, is_sdl3 ? (void *)&(float){(float)value} : (void *)&(int){(int)value}, 4);
}

static uint32_t mouse_state(void *x, void *y) {
    give(x, held.x), give(y, held.y);
    return buttons();
}

static uint32_t relative_mouse_state(void *x, void *y) {
    give(x, moved_x), give(y, moved_y);
    moved_x = moved_y = 0;
    return buttons();
}

void sdl_input_open(void) {
    const hook hooks[] = {{"SDL_Init", init},
                          {"SDL_InitSubSystem", init_subsystem},
                          {"SDL_CreateWindow", create_window},
                          {"SDL_CreateWindowWithProperties", create_window_with_properties},
                          {"SDL_CreateWindowAndRenderer", create_window_and_renderer},
                          {"SDL_GetKeyboardFocus", focus},
                          {"SDL_GetMouseFocus", focus},
                          {"SDL_PollEvent", poll_event},
                          {"SDL_PumpEvents", pump_events},
                          {"SDL_WaitEvent", wait_event},
                          {"SDL_WaitEventTimeout", wait_event_until},
                          {"SDL_GetMouseState", mouse_state},
                          {"SDL_GetGlobalMouseState", mouse_state},
                          {"SDL_GetRelativeMouseState", relative_mouse_state},
                          {"SDL_GetKeyboardState", keyboard_state},
                          {"SDL_GetModState", modifiers}};
    HOOK_ALL(hooks);
    timeline_on_frame(deliver);
}
