/* What each type of input event holds, for all that read, check or write one. */
#pragma once

#include "sim/base/error.h"

#include <retick/sim.h>

typedef struct rtk_input_form {
    bool has_code;
    int numbers;              /* How many of `x` and `y` it has. */
    bool glides;              /* It samples something continuous, so no frame is cut at it. */
    const char *const *codes; /* All that it may have, ended by NULL; or NULL for any. */
    const char *noun;         /* "a position" */
    const char *in_lua;       /* An example of its value. */
} rtk_input_form;

/* Both are indexed by rtk_input_type. The names are "keydown" and so on, and end with NULL. */
extern const rtk_input_form rtk_input_forms[];
extern const char *const rtk_input_names[];

static inline bool rtk_input_cuts(const rtk_input *input) {
    return !rtk_input_forms[input->type].glides;
}

/* The type of the event that lets go of a key or button; its own, if it presses none. */
static inline rtk_input_type rtk_release_type(const rtk_input *input) {
    rtk_input_type type = input->type;
    return type == RTK_KEYDOWN       ? RTK_KEYUP
           : type == RTK_POINTERDOWN ? RTK_POINTERUP
           : type == RTK_MOUSEDOWN   ? RTK_MOUSEUP
           : type == RTK_PADDOWN     ? RTK_PADUP
                                     : type;
}

static inline bool rtk_is_pad_input(const rtk_input *input) {
    return input->type == RTK_PADDOWN || input->type == RTK_PADUP || input->type == RTK_PADAXIS;
}

/* The message names no place. */
bool rtk_input_check(const rtk_input *input, rtk_error *err);
/* Whether events of this type may have that code. */
bool rtk_input_check_code(rtk_input_type type, const char *code, rtk_error *err);
