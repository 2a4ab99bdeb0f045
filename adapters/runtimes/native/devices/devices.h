/* The keyboard, mouse, gamepad and screen, in no engine's terms. */
#pragma once

#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

/* ---- keys.c ---- */

enum { SCANCODES = 512 };

typedef struct key {
    const char *code;    /* The web's name. */
    const char *names;   /* In engines' constants, in any letter case. */
    int scancode;        /* USB's number. */
    char plain, shifted; /* What it types. */
} key;

/* Keys that an engine numbers one after another, with spaces between their codes. */
typedef struct key_run {
    int first;
    const char *codes;
} key_run;

#define LETTER_KEYS                                                                                \
    "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR "   \
    "KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ "
#define DIGIT_KEYS "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 "
#define NUMPAD_KEYS "Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 "
#define FUNCTION_KEYS "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 "

typedef struct numbering {
    int numbers[SCANCODES];     /* By scancode; -1 for a key that the engine lacks. */
    const key *keys[SCANCODES]; /* By number; the first, if two keys share one. */
} numbering;

void numbering_fill(numbering *into, const key_run *runs, size_t count);
const key *key_of_number(const numbering *in, int number); /* These give NULL for no key. */
const key *key_of_scancode(int scancode);
const key *key_of_code(const char *code);
void keys_named_by(const char *const *prefixes); /* The list ends with NULL, or is NULL. */
void keys_list(void);                            /* Those that the game's source names. */

/* ---- input.c ---- */

typedef enum event_kind { KEY, TEXT, BUTTON, MOTION, WHEEL, PAD_BUTTON, PAD_AXIS } event_kind;
enum { LEFT, RIGHT, MIDDLE, BACK, FORWARD };
enum { PAD_BUTTONS = 15, PAD_AXES = 6, FIRST_TRIGGER = 4 };
enum { SHIFT = 1, CONTROL = 2, ALT = 4, META = 8 };

typedef struct input_event {
    event_kind kind;
    const key *key;
    bool down, repeats;
    int index;           /* Of a button or an axis. A gamepad's are in SDL's order. */
    double x, y, dx, dy; /* An axis has its value in `x`. */
    char text[32];
} input_event;

typedef struct input_state {
    bool keys[SCANCODES], pad_buttons[PAD_BUTTONS];
    unsigned buttons, modifiers;
    double x, y, pad_axes[PAD_AXES];
    /* Some engines add a captured mouse's motion to the pointer's place. This is the sum so far. */
    double moved_x, moved_y;
    bool is_captured; /* The engine sets it. Of the pointer's moves, only the distance then counts.
                       */
} input_state;
extern input_state held;

extern const char *const button_names[];
void input_take(const char *verb, const char *rest);
void input_start_frame(int64_t end);
void input_warp(double x, double y); /* The game moves the pointer. That makes no event. */
bool input_next(input_event *event); /* Each event is given once. */
bool input_is_waiting(void);
uint32_t next_character(const char **text);

/* ---- joystick.c: the gamepad as Linux numbers an Xbox 360's, for engines that do not map it ----
 */

enum { JOYSTICK_BUTTONS = 11, JOYSTICK_AXES = 8, HAT_X = 6, HAT_Y = 7 };

bool joystick_is_plugged_in(int number);
bool joystick_button(int index);
double joystick_axis(int index); /* From -1 to 1. */

/* ---- picture.c ---- */

enum { REFRESH_RATE = 60 }; /* What the screen says of itself, whatever the frames are. */

typedef struct box {
    double x, y, width, height;
} box;

enum { BLEND_USUALLY, BLEND_BY_ADDING, BLEND_OTHERWISE }; /* Plus the engine's number for it. */

typedef struct drawing {
    const char *shape;
    uint64_t image; /* In place of a shape. */
    const char *text;
    box box;
    double degrees;
    uint8_t colour[4];
    double more[6];
    size_t points;
    double pen; /* The size of its font; or 0. */
    unsigned blend;
    bool is_outline;
    bool has_depth;   /* Then the order of the calls does not decide what it hides. */
    uint64_t surface; /* What it is drawn on. */
} drawing;

extern bool is_recording;
void picture_add(const drawing *call, double window_width, double window_height);
/* A call that is made of points counts by the box round them, and by the first and the last. */
void drawing_add_point(drawing *call, double x, double y);
void picture_present(void); /* Also tells the timeline. */
void picture_send(void);

/* ---- pixels.c ---- */

typedef struct window_pixels {
    const uint8_t *top_left; /* Four bytes for each pixel; or NULL. */
    int width, height, pitch;
    bool is_bgr;
    int drawn_width, drawn_height; /* Its size in the units of the drawing calls. */
} window_pixels;

/* Hooks drawing calls that return no more than a whole number. The engine's own functions are
 * skipped, unless pixels are wanted. */
void pixels_hook_all(const hook *hooks, size_t count);
#define HOOK_DRAWING(hooks) pixels_hook_all(hooks, RTK_COUNT(hooks))
/* Call it before picture_present. `read` is called only for a picture that is looked at. */
void pixels_present(window_pixels (*read)(void));
void pixels_send(void);

/* ---- player.c ---- */

/* In a replacement: the real window is told only when a player is there to see it. */
#define IN_PLAY(replacement, ...)                                                                  \
    if (settings.play) {                                                                           \
        WITH_REAL(replacement);                                                                    \
        real(__VA_ARGS__);                                                                         \
    }

extern void (*player_listen)(void); /* Looks at the real window, and calls those below. */
void player_wait(int64_t frame_start, int64_t length);
_Noreturn void player_quit(void);
void player_hear_key(const key *heard, bool down); /* Accepts NULL. */
void player_hear_button(int button, bool down, double x, double y);
void player_hear_pair(const char *verb, double x, double y);
