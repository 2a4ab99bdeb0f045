#include "adapters/engines/native/sfml/sfml.h"

#include "adapters/engines/native/opengl/opengl.h"

static const key_run key_runs[] = {
    {0, LETTER_KEYS
     "Digit0 " DIGIT_KEYS
     "Escape ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight "
     "ContextMenu BracketLeft BracketRight Semicolon Comma Period Quote Slash Backslash Backquote "
     "Equal Minus Space Enter Backspace Tab PageUp PageDown End Home Insert Delete NumpadAdd "
     "NumpadSubtract NumpadMultiply NumpadDivide ArrowLeft ArrowRight ArrowUp ArrowDown "
     "Numpad0 " NUMPAD_KEYS FUNCTION_KEYS "F13 F14 F15 Pause"},
    {58, "NumpadEnter"}};

static const key_run scancode_runs[] = {
    {0, LETTER_KEYS DIGIT_KEYS
     "Digit0 Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash "
     "Semicolon Quote Backquote Comma Period Slash " FUNCTION_KEYS},
    {76, "CapsLock PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight "
         "ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd "
         "- NumpadEnter NumpadDecimal " NUMPAD_KEYS "Numpad0 - ContextMenu"},
    {127, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"}};

sfml_release sfml_version;
numbering sfml_keys, sfml_scancodes;

static void set_rate_limit(void *window, unsigned rate) {
    (void)window;
    timeline_cap(rate);
}

static void display(void *window) {
    if (settings.play) {
        INSIDE_ADAPTER;
        WITH_REAL(display);
        real(window);
    }
    if (settings.pixels)
        opengl_present(sfml_size_of(window).x, sfml_size_of(window).y);
    picture_present();
}

static bool open_sfml(void) {
    const hook hooks[] = {{"_ZN2sf6Window7displayEv", display},
                          {"_ZN2sf6Window17setFramerateLimitEj", set_rate_limit}};
    /* A game cannot tell whether these were done, and a branch cannot talk to the X server. */
    const hook headless[] = {{"_ZN2sf6Window22setVerticalSyncEnabledEb", return_zero},
                             WINDOW_METHOD("", "8setTitleERKNS_6StringE", return_zero),
                             WINDOW_METHOD("", "12requestFocusEv", return_zero),
                             WINDOW_METHOD("", "14setMouseCursorERKNS_6CursorE", return_zero),
                             WINDOW_METHOD("", "21setMouseCursorVisibleEb", return_zero),
                             WINDOW_METHOD("", "21setMouseCursorGrabbedEb", return_zero)};
    if (!symbol("_ZN2sf6Window7displayEv"))
        return false;
    sfml_version = symbol("_ZNK2sf4Text15getShapedGlyphsEv")            ? SFML_3_1
                   : symbol("_ZN2sf10WindowBase9pollEventEv")           ? SFML_3_0
                   : symbol("_ZN2sf10WindowBase9pollEventERNS_5EventE") ? SFML_2_6
                                                                        : SFML_2_5;
    numbering_fill(&sfml_keys, key_runs, RTK_COUNT(key_runs));
    numbering_fill(&sfml_scancodes, scancode_runs, RTK_COUNT(scancode_runs));
    HOOK_ALL(hooks);
    sfml_events_open();
    sfml_state_open();
    if (!settings.play) {
        HOOK_ALL(headless);
        sfml_picture_open();
    }
    return true;
}

const engine sfml = {.open = open_sfml,
                     .landmarks = NAMES("_ZN2sf6Window7displayEv", "_ZN2sf5ClockC1Ev",
                                        "_ZN2sf12RenderTarget9setActiveEb"),
                     .files = NAMES("*/SFML/@(Audio|Graphics|Network|System|Window)/*"),
                     .key_prefixes = NAMES("Keyboard::", "Key::", "Scan::", "Scancode::"),
                     .describe_type = sfml_describe_type};
