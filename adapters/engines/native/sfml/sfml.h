/* SFML 2 and 3, by the mangled names of their methods. */
#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine sfml;

typedef enum sfml_release { SFML_2_5, SFML_2_6, SFML_3_0, SFML_3_1 } sfml_release;
extern sfml_release sfml_version;
extern numbering sfml_keys, sfml_scancodes;

/* Version 2.6 moved most of Window to WindowBase. `kind` is "K" for a const method. */
#define WINDOW_METHOD(kind, name, replacement)                                                     \
    {"_ZN" kind "2sf6Window" name, replacement}, {                                                 \
        "_ZN" kind "2sf10WindowBase" name, replacement                                             \
    }

typedef struct sfml_point {
    int x, y;
} sfml_point;

/* ---- events.c ---- */

extern void *sfml_window; /* The last that the game polled, or NULL. */
void sfml_events_open(void);
void sfml_tell_of_pointer(void);
void sfml_tell_of_size(sfml_point size);

/* ---- state.c ---- */

void sfml_state_open(void);
sfml_point sfml_pointer(void);
sfml_point sfml_size_of(void *window);
float sfml_axis(int axis); /* From -100 to 100. */

void sfml_picture_open(void);
void sfml_describe_type(struct type *made, const char *scope);
