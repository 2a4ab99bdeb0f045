/* Input and the picture in no engine's terms, and each engine's hooks. */
#pragma once

#include "adapters/engines/native/process/process.h"
#include "adapters/engines/native/program/program.h"

/* Calls a function of the engine's, as in ENGINE(int, "SDL_WasInit", uint32_t)(flags). The adapter
 * declares the little that it needs of each engine, so that it builds with none of them. */
#define ENGINE(result, name, ...)                                                                  \
    ((result(*)(__VA_ARGS__))({                                                                    \
        static void *known;                                                                        \
        known ? known : (known = engine_function(name));                                           \
    }))

void engines_open(void);
void *engine_function(const char *name);
/* Stand-ins for functions that need only return. */
int return_zero(void);
int return_one(void);

/* ---- keys.c ---- */

typedef struct key {
    const char *code;
    const char *names; /* In the engines' constants, in any letter case. */
    int scancode, glfw, sfml;
    char plain, shifted; /* What it types. */
} key;

const key *key_of_code(const char *code);
const key *key_at(size_t index);                        /* NULL past the last. */
const key *key_of_number(size_t numbering, int number); /* By the offset of a member of `key`. */
void keys_list(void);                                   /* Those that the game's source names. */

/* ---- input.c ---- */

typedef enum event_kind { KEY, TEXT, BUTTON, MOTION, WHEEL, PAD_BUTTON, PAD_AXIS } event_kind;
enum { LEFT, RIGHT, MIDDLE, BACK, FORWARD };
enum { SCANCODES = 512, PAD_BUTTONS = 15, PAD_AXES = 6, FIRST_TRIGGER = 4 };
enum { SHIFT = 1, CONTROL = 2, ALT = 4 };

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
    double moved_x, moved_y; /* By a captured mouse, in all. */
} input_state;
extern input_state held;

extern const char *const button_names[];
void input_take(const char *verb, const char *rest);
void input_start_frame(int64_t end);
bool input_next(input_event *event); /* Each event is given once. */
bool input_is_waiting(void);
uint32_t next_character(const char **text);

/* ---- picture.c ---- */

typedef struct box {
    double x, y, width, height;
} box;

typedef struct drawing {
    const char *shape;
    uint64_t image; /* In place of a shape. */
    const char *text;
    box box;
    double degrees;
    uint8_t colour[4];
    double more[6];
    size_t points;
} drawing;

extern bool is_recording;
void picture_add(const drawing *call, double window_width, double window_height);
/* A call that is made of points counts by the box round them, and by the first and the last. */
void drawing_add_point(drawing *call, double x, double y);
void picture_present(void); /* Also tells the timeline. */
void picture_send(void);

/* ---- player.c ---- */

extern void (*player_listen)(void); /* Looks at the real window, and calls those below. */
void player_wait(int64_t frame_start, int64_t length);
_Noreturn void player_quit(void);
void player_hear_key(size_t numbering, int number, bool down);
void player_hear_button(int button, bool down, double x, double y);
void player_hear_pair(const char *verb, double x, double y);

/* ---- The engines ---- */

extern bool is_sdl3;
void sdl_input_open(void);
void sdl_timers_open(void);
void sdl_sound_open(void);
void sdl_images_open(void);
void sdl_renderer_open(void);
void sdl_window_open(void);
void glfw_open(void);
void raylib_open(void);
void raylib_picture_open(void);
void sfml_open(void);
void sfml_picture_open(void);
void opengl_open(void);
void *opengl_function(const char *name, void *real);

typedef struct sdl_rect {
    int x, y, w, h;
} sdl_rect;

/* What an SDL surface or texture shows: the digest of its pixels, or else a text. */
void sdl_describe_image(const void *image, drawing *call);
box sdl_size_of_texture(void *texture);
