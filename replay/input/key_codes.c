/* The web's codes for the keys of a keyboard. */
#include "replay/input/input_event.h"

#include "sim/base/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const named_keys[] = {"AltLeft",
                                         "AltRight",
                                         "ArrowDown",
                                         "ArrowLeft",
                                         "ArrowRight",
                                         "ArrowUp",
                                         "Backquote",
                                         "Backslash",
                                         "Backspace",
                                         "BracketLeft",
                                         "BracketRight",
                                         "CapsLock",
                                         "Comma",
                                         "ContextMenu",
                                         "ControlLeft",
                                         "ControlRight",
                                         "Delete",
                                         "End",
                                         "Enter",
                                         "Equal",
                                         "Escape",
                                         "Home",
                                         "Insert",
                                         "IntlBackslash",
                                         "IntlRo",
                                         "IntlYen",
                                         "MetaLeft",
                                         "MetaRight",
                                         "Minus",
                                         "NumLock",
                                         "NumpadAdd",
                                         "NumpadComma",
                                         "NumpadDecimal",
                                         "NumpadDivide",
                                         "NumpadEnter",
                                         "NumpadEqual",
                                         "NumpadMultiply",
                                         "NumpadSubtract",
                                         "PageDown",
                                         "PageUp",
                                         "Pause",
                                         "Period",
                                         "PrintScreen",
                                         "Quote",
                                         "ScrollLock",
                                         "Semicolon",
                                         "ShiftLeft",
                                         "ShiftRight",
                                         "Slash",
                                         "Space",
                                         "Tab",
                                         NULL};

static bool is_one_of(const char *code, const char *start, char first, char last) {
    size_t at = strlen(start);
    return rtk_starts_with(code, start) && code[at] >= first && code[at] <= last && !code[at + 1];
}

bool rtk_check_key_code(const char *code, rtk_error *err) {
    if (rtk_name_index(code, named_keys) >= 0 || is_one_of(code, "Key", 'A', 'Z') ||
        is_one_of(code, "Digit", '0', '9') || is_one_of(code, "Numpad", '0', '9') ||
        is_one_of(code, "F", '1', '9') || is_one_of(code, "F1", '0', '9') ||
        is_one_of(code, "F2", '0', '4'))
        return true;
    rtk_guess guess = rtk_guess_among(code, named_keys);
    char own[16];
    if (isalnum((unsigned char)code[0]) && !code[1]) {
        snprintf(own, sizeof own, "%s%c", isdigit((unsigned char)*code) ? "Digit" : "Key",
                 toupper((unsigned char)*code));
        guess.best = own;
    }
    return rtk_fail(err, "no key has the code '%s'%s", code,
                    guess.best
                        ? rtk_guess_hint(guess).text
                        : "; use the web's, such as KeyP, Digit1, ArrowLeft, Enter or Escape");
}
