/* The web's key codes in each engine's numbers, on a US keyboard. */
#include "adapters/engines/native/engines/engines.h"

#include <ctype.h>
#include <stdio.h>

static const key named_keys[] = {
    {"Enter", "return enter", 40, 257, 58, '\r', 0},
    {"Escape", "escape", 41, 256, 36, 27, 0},
    {"Backspace", "backspace", 42, 259, 59, '\b', 0},
    {"Tab", "tab", 43, 258, 60, '\t', 0},
    {"Space", "space", 44, 32, 57, ' ', ' '},
    {"Minus", "minus hyphen", 45, 45, 56, '-', '_'},
    {"Equal", "equals equal", 46, 61, 55, '=', '+'},
    {"BracketLeft", "leftbracket left_bracket lbracket", 47, 91, 46, '[', '{'},
    {"BracketRight", "rightbracket right_bracket rbracket", 48, 93, 47, ']', '}'},
    {"Backslash", "backslash", 49, 92, 53, '\\', '|'},
    {"Semicolon", "semicolon", 51, 59, 48, ';', ':'},
    {"Quote", "apostrophe quote", 52, 39, 51, '\'', '"'},
    {"Backquote", "grave backquote grave_accent tilde", 53, 96, 54, '`', '~'},
    {"Comma", "comma", 54, 44, 49, ',', '<'},
    {"Period", "period", 55, 46, 50, '.', '>'},
    {"Slash", "slash", 56, 47, 52, '/', '?'},
    {"CapsLock", "capslock caps_lock", 57, 280, -1, 0, 0},
    {"Pause", "pause", 72, 284, 100, 0, 0},
    {"Insert", "insert", 73, 260, 65, 0, 0},
    {"Home", "home", 74, 268, 64, 0, 0},
    {"PageUp", "pageup page_up", 75, 266, 61, 0, 0},
    {"Delete", "delete", 76, 261, 66, 127, 0},
    {"End", "end", 77, 269, 63, 0, 0},
    {"PageDown", "pagedown page_down", 78, 267, 62, 0, 0},
    {"ArrowRight", "right", 79, 262, 72, 0, 0},
    {"ArrowLeft", "left", 80, 263, 71, 0, 0},
    {"ArrowDown", "down", 81, 264, 74, 0, 0},
    {"ArrowUp", "up", 82, 265, 73, 0, 0},
    {"NumpadDivide", "kp_divide divide", 84, 331, 70, '/', '/'},
    {"NumpadMultiply", "kp_multiply multiply", 85, 332, 69, '*', '*'},
    {"NumpadSubtract", "kp_minus kp_subtract subtract", 86, 333, 68, '-', '-'},
    {"NumpadAdd", "kp_plus kp_add add", 87, 334, 67, '+', '+'},
    {"NumpadEnter", "kp_enter", 88, 335, 58, 0, 0},
    {"ControlLeft", "lctrl left_control lcontrol", 224, 341, 37, 0, 0},
    {"ShiftLeft", "lshift left_shift", 225, 340, 38, 0, 0},
    {"AltLeft", "lalt left_alt", 226, 342, 39, 0, 0},
    {"MetaLeft", "lgui left_super lsystem", 227, 343, 40, 0, 0},
    {"ControlRight", "rctrl right_control rcontrol", 228, 345, 41, 0, 0},
    {"ShiftRight", "rshift right_shift", 229, 344, 42, 0, 0},
    {"AltRight", "ralt right_alt", 230, 346, 43, 0, 0},
    {"MetaRight", "rgui right_super rsystem", 231, 347, 44, 0, 0}};

static RTK_VECTOR(key) keys;

static void make_keys(void) {
    static const char *const digits[] = {"zero", "one", "two",   "three", "four",
                                         "five", "six", "seven", "eight", "nine"};
    INSIDE_ADAPTER;
    for (int i = 0; i < 26; i++)
        PUSH(&keys, (key){MUST(rtk_format("Key%c", 'A' + i)), MUST(rtk_format("%c", 'a' + i)),
                          4 + i, 'A' + i, i, 'a' + i, 'A' + i});
    for (int i = 0; i < 10; i++) {
        int place = (i + 9) % 10;
        PUSH(&keys,
             (key){MUST(rtk_format("Digit%d", i)), MUST(rtk_format("%d num%d %s", i, i, digits[i])),
                   30 + place, '0' + i, 26 + i, '0' + i, ")!@#$%^&*("[i]});
        PUSH(&keys, (key){MUST(rtk_format("Numpad%d", i)), MUST(rtk_format("kp_%d numpad%d", i, i)),
                          89 + place, 320 + i, 75 + i, '0' + i, '0' + i});
    }
    for (int i = 0; i < 12; i++)
        PUSH(&keys, (key){MUST(rtk_format("F%d", i + 1)), MUST(rtk_format("f%d", i + 1)), 58 + i,
                          290 + i, 85 + i, 0, 0});
    for (size_t i = 0; i < RTK_COUNT(named_keys); i++)
        PUSH(&keys, named_keys[i]);
}

const key *key_at(size_t index) {
    if (!keys.count)
        make_keys();
    return index < keys.count ? &keys.items[index] : NULL;
}

const key *key_of_code(const char *code) {
    size_t index = 0;
    while (key_at(index) && strcmp(key_at(index)->code, code) != 0)
        index++;
    return key_at(index);
}

const key *key_of_number(size_t numbering, int number) {
    size_t index = 0;
    while (key_at(index) && *(const int *)((const char *)key_at(index) + numbering) != number)
        index++;
    return number < 0 ? NULL : key_at(index);
}

static void find_names(const char *path, rtk_map *named) {
    static const char *const prefixes[] = {"SDLK_", "SDL_SCANCODE_", "KEY_", "Keyboard::", "Key::"};
    FILE *file = fopen(path, "r");
    char *line = NULL, name[32];
    for (size_t room = 0; file && getline(&line, &room, file) > 0;) {
        for (size_t i = 0; i < RTK_COUNT(prefixes); i++) {
            for (const char *at = line; (at = strstr(at, prefixes[i]));) {
                size_t length = 0;
                for (at += strlen(prefixes[i]);
                     length < sizeof name && (isalnum((unsigned char)*at) || *at == '_');)
                    name[length++] = (char)tolower(*at++);
                remember(named, hash_bytes(name, length), path);
            }
        }
    }
    free(line);
    if (file)
        fclose(file);
}

void keys_list(void) {
    rtk_map named = {0};
    for (size_t i = 0; i < sources.count; i++) {
        if (sources.items[i]->is_own)
            find_names(sources.items[i]->path, &named);
    }
    for (size_t i = 0; key_at(i); i++) {
        bool found = false;
        for (const char *name = key_at(i)->names; *name; name += *name == ' ') {
            found |= recall(&named, hash_bytes(name, strcspn(name, " "))) != NULL;
            name += strcspn(name, " ");
        }
        if (found)
            rtk_text_printf(&outbox, "key %s\n", key_at(i)->code);
    }
    rtk_map_free(&named);
}
