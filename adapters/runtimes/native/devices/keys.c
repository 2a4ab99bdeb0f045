/* The keys of a US keyboard, and which of them a game names. */
#include "adapters/runtimes/native/devices/devices.h"

#include <ctype.h>
#include <stdio.h>

static const key named_keys[] = {
    {"Enter", "return enter", 40, '\r', 0},
    {"Escape", "escape", 41, 27, 0},
    {"Backspace", "backspace", 42, '\b', 0},
    {"Tab", "tab", 43, '\t', 0},
    {"Space", "space", 44, ' ', ' '},
    {"Minus", "minus hyphen", 45, '-', '_'},
    {"Equal", "equals equal", 46, '=', '+'},
    {"BracketLeft", "leftbracket left_bracket lbracket", 47, '[', '{'},
    {"BracketRight", "rightbracket right_bracket rbracket", 48, ']', '}'},
    {"Backslash", "backslash", 49, '\\', '|'},
    {"Semicolon", "semicolon", 51, ';', ':'},
    {"Quote", "apostrophe quote", 52, '\'', '"'},
    {"Backquote", "grave backquote grave_accent tilde", 53, '`', '~'},
    {"Comma", "comma", 54, ',', '<'},
    {"Period", "period", 55, '.', '>'},
    {"Slash", "slash", 56, '/', '?'},
    {"CapsLock", "capslock caps_lock", 57, 0, 0},
    {"PrintScreen", "printscreen print_screen", 70, 0, 0},
    {"ScrollLock", "scrolllock scroll_lock", 71, 0, 0},
    {"Pause", "pause", 72, 0, 0},
    {"Insert", "insert", 73, 0, 0},
    {"Home", "home", 74, 0, 0},
    {"PageUp", "pageup page_up", 75, 0, 0},
    {"Delete", "delete", 76, 127, 0},
    {"End", "end", 77, 0, 0},
    {"PageDown", "pagedown page_down", 78, 0, 0},
    {"ArrowRight", "right", 79, 0, 0},
    {"ArrowLeft", "left", 80, 0, 0},
    {"ArrowDown", "down", 81, 0, 0},
    {"ArrowUp", "up", 82, 0, 0},
    {"NumLock", "numlock numlockclear num_lock", 83, 0, 0},
    {"NumpadDivide", "kp_divide divide numpaddivide", 84, '/', '/'},
    {"NumpadMultiply", "kp_multiply multiply numpadmultiply", 85, '*', '*'},
    {"NumpadSubtract", "kp_minus kp_subtract subtract numpadminus", 86, '-', '-'},
    {"NumpadAdd", "kp_plus kp_add add numpadplus", 87, '+', '+'},
    {"NumpadEnter", "kp_enter numpadenter", 88, 0, 0},
    {"NumpadDecimal", "kp_period kp_decimal numpaddecimal", 99, '.', '.'},
    {"ContextMenu", "application kb_menu", 101, 0, 0},
    {"ControlLeft", "lctrl left_control lcontrol", 224, 0, 0},
    {"ShiftLeft", "lshift left_shift", 225, 0, 0},
    {"AltLeft", "lalt left_alt", 226, 0, 0},
    {"MetaLeft", "lgui left_super lsystem", 227, 0, 0},
    {"ControlRight", "rctrl right_control rcontrol", 228, 0, 0},
    {"ShiftRight", "rshift right_shift", 229, 0, 0},
    {"AltRight", "ralt right_alt", 230, 0, 0},
    {"MetaRight", "rgui right_super rsystem", 231, 0, 0}};

static RTK_VECTOR(key) keys;
static RTK_VECTOR(const char *) prefixes;

static void make_keys(void) {
    static const char *const digits[] = {"zero", "one", "two",   "three", "four",
                                         "five", "six", "seven", "eight", "nine"};
    INSIDE_ADAPTER;
    for (int i = 0; i < 26; i++)
        PUSH(&keys, (key){MUST(rtk_format("Key%c", 'A' + i)), MUST(rtk_format("%c", 'a' + i)),
                          4 + i, 'a' + i, 'A' + i});
    for (int i = 0; i < 10; i++) {
        int place = (i + 9) % 10;
        PUSH(&keys,
             (key){MUST(rtk_format("Digit%d", i)), MUST(rtk_format("%d num%d %s", i, i, digits[i])),
                   30 + place, '0' + i, ")!@#$%^&*("[i]});
        PUSH(&keys, (key){MUST(rtk_format("Numpad%d", i)), MUST(rtk_format("kp_%d numpad%d", i, i)),
                          89 + place, '0' + i, '0' + i});
    }
    for (int i = 0; i < 12; i++)
        PUSH(&keys,
             (key){MUST(rtk_format("F%d", i + 1)), MUST(rtk_format("f%d", i + 1)), 58 + i, 0, 0});
    for (size_t i = 0; i < RTK_COUNT(named_keys); i++)
        PUSH(&keys, named_keys[i]);
}

static const key *key_at(size_t index) {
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

const key *key_of_scancode(int scancode) {
    size_t index = 0;
    while (key_at(index) && key_at(index)->scancode != scancode)
        index++;
    return key_at(index);
}

/* A code that names no key here only takes up its number. */
void numbering_fill(numbering *into, const key_run *runs, size_t count) {
    memset(into->numbers, -1, sizeof into->numbers);
    for (const key_run *run = runs; run < runs + count; run++) {
        char *codes = MUST(rtk_copy(run->codes)), *rest = codes;
        for (int number = run->first; rest; number++) {
            const key *next = key_of_code(strsep(&rest, " "));
            if (next)
                into->numbers[next->scancode] = number;
            if (!into->keys[number])
                into->keys[number] = next;
        }
        free(codes);
    }
}

const key *key_of_number(const numbering *in, int number) {
    return number >= 0 && number < SCANCODES ? in->keys[number] : NULL;
}

void keys_named_by(const char *const *given) {
    for (; given && *given; given++)
        PUSH(&prefixes, *given);
}

static void find_names(const char *path, rtk_map *named) {
    FILE *file = fopen(path, "r");
    char *line = NULL, name[32];
    for (size_t room = 0; file && getline(&line, &room, file) > 0;) {
        for (size_t i = 0; i < prefixes.count; i++) {
            for (const char *at = line; (at = strstr(at, prefixes.items[i]));) {
                size_t length = 0;
                for (at += strlen(prefixes.items[i]);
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
