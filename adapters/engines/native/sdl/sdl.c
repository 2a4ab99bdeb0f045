/* SDL2 and SDL3. */
#include "adapters/engines/native/sdl/sdl.h"

#include "adapters/runtimes/native/fields/fields.h"

bool is_sdl3;

int sdl_succeed(void) {
    return is_sdl3;
}

bool sdl_is_true(int value) {
    return is_sdl3 ? (uint8_t)value : value;
}

/* Of SDL's types, only the plain shapes and colours can hold the game's state. */
static void describe_type(type *made, const char *scope) {
    (void)scope;
    const char *name = made->name;
    bool is_plain = strstr(name, "Rect") || strstr(name, "Point") || strstr(name, "Color");
    if (!is_plain && (rtk_starts_with(name, "SDL_") || rtk_starts_with(name, "Mix_")))
        type_make_opaque(made);
}

static bool open_sdl(void) {
    if (!symbol("SDL_GetKeyboardState"))
        return false;
    is_sdl3 = symbol("SDL_RenderTexture");
    sdl_window_open();
    sdl_input_open();
    sdl_mouse_open();
    sdl_timers_open();
    sdl_callbacks_open();
    if (settings.play) {
        sdl_play_open();
    } else {
        sdl_window_manager_open();
        sdl_desktop_open();
        sdl_sound_open();
        sdl_images_open();
        sdl_renderer_open();
    }
    return true;
}

const engine sdl = {.open = open_sdl,
                    .landmarks = NAMES("SDL_InitSubSystem_REAL"),
                    .files =
                        NAMES("*/include/SDL?(2|3|3_image|3_mixer|3_ttf)/*", "*/SDL[23]/SDL*.h",
                              "*/"
                              "SDL_@(atomic|audio|bits|endian|events|gamecontroller|guid|haptic|"
                              "joystick|keyboard|main_impl|"
                              "mixer|pixels|rect|render|rwops|stdinc|surface|ttf|version|video).h"),
                    .key_prefixes = NAMES("SDLK_", "SDL_SCANCODE_"),
                    .describe_type = describe_type};
