#include "sim/input_forms.h"

#include "sim/base/names.h"
#include "sim/base/text.h"
#include "sim/pad_names.h"

#include <math.h>
#include <string.h>

const char *const rtk_input_names[] = {
    "keydown", "keyup",  "press", "pointerdown", "pointerup", "pointermove", "mousedown", "mouseup",
    "wheel",   "motion", "text",  "paddown",     "padup",     "padaxis",     NULL};

static const char *const mouse_buttons[] = {"right", "middle", "back", "forward", NULL};

#define KEY                                                                                        \
    { true, 0, false, NULL, "a key code", "\"Space\"" }
#define POINTER(glides)                                                                            \
    { false, 2, glides, NULL, "a position", "{ 440, 180 }" }
#define MOUSE                                                                                      \
    { true, 2, false, mouse_buttons, "a button and a position", "{ \"right\", 440, 180 }" }
#define PAD                                                                                        \
    { true, 0, false, pad_buttons, "a button", "\"a\"" }

const rtk_input_form rtk_input_forms[] = {
    [RTK_KEYDOWN] = KEY,
    [RTK_KEYUP] = KEY,
    [RTK_PRESS] = KEY,
    [RTK_POINTERDOWN] = POINTER(false),
    [RTK_POINTERUP] = POINTER(false),
    [RTK_POINTERMOVE] = POINTER(true),
    [RTK_MOUSEDOWN] = MOUSE,
    [RTK_MOUSEUP] = MOUSE,
    [RTK_WHEEL] = {false, 2, false, NULL, "notches to the right and up", "{ 0, 1 }"},
    [RTK_MOTION] = {false, 2, true, NULL, "pixels to the right and down", "{ 12, -3 }"},
    [RTK_TYPED_TEXT] = {true, 0, false, NULL, "some text", "\"Zoë\""},
    [RTK_PADDOWN] = PAD,
    [RTK_PADUP] = PAD,
    [RTK_PADAXIS] = {true, 1, true, pad_axes, "an axis and its value", "{ \"leftx\", -1 }"}};

static bool is_printable(const char *text) {
    for (size_t left = strlen(text), length; left; text += length, left -= length) {
        length = rtk_utf8_length(text, left);
        if (!length || (unsigned char)*text < ' ' || *text == 0x7f)
            return false;
    }
    return true;
}

bool rtk_input_check_code(rtk_input_type type, const char *code, rtk_error *err) {
    const char *const *codes = rtk_input_forms[type].codes;
    size_t most = sizeof((rtk_input){0}.code) - 1;
    if (type == RTK_TYPED_TEXT && (!*code || strlen(code) > most || !is_printable(code)))
        return rtk_fail(
            err,
            "text takes 1 to %zu bytes of printable UTF-8; split a longer one, and press "
            "keys such as Enter",
            most);
    if (!codes || rtk_name_index(code, codes) >= 0)
        return true;
    rtk_error_set(err, "%s takes ", rtk_input_names[type]);
    for (; *codes; codes++)
        rtk_error_append(err, "%s%s, ", codes[1] ? "" : "or ", *codes);
    rtk_error_append(err, "not '%s'", code);
    if (rtk_input_forms[type].codes == mouse_buttons)
        rtk_error_append(err, "; the left button is pointerdown and pointerup");
    return false;
}

bool rtk_input_check(const rtk_input *input, rtk_error *err) {
    if ((size_t)input->type >= RTK_COUNT(rtk_input_forms))
        return rtk_fail(err, "an input event has an unknown type");
    const rtk_input_form *form = &rtk_input_forms[input->type];
    const char *name = rtk_input_names[input->type];
    bool ends = memchr(input->code, '\0', sizeof input->code) != NULL;
    if (form->has_code && (!ends || (!input->code[0] && input->type != RTK_TYPED_TEXT)))
        return rtk_fail(err, "%s needs a code, as in %s", name, form->in_lua);
    if (form->has_code && !rtk_input_check_code(input->type, input->code, err))
        return false;
    if (!isfinite(input->x) || !isfinite(input->y))
        return rtk_fail(err, "%s needs a finite position or amount", name);
    double least = input->type == RTK_PADAXIS && rtk_starts_with(input->code, "trigger") ? 0 : -1;
    return input->type != RTK_PADAXIS || (input->x >= least && input->x <= 1) ||
           rtk_fail(err, "%s goes from %g to 1, not to %g", input->code, least, input->x);
}
