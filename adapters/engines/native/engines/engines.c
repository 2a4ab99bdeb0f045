/* Finds out which engines the game has. */
#include "adapters/engines/native/engines/engines.h"

bool is_sdl3;

void *engine_function(const char *name) {
    INSIDE_ADAPTER;
    void *found = symbol(name);
    if (!found)
        give_up("the game's engine has no %s, which retick needs; link it with a newer or a shared "
                "build",
                name);
    return found;
}

int return_zero(void) {
    return 0;
}

int return_one(void) {
    return 1;
}

void engines_open(void) {
    bool has_sdl = symbol("SDL_GetKeyboardState"), has_glfw = symbol("glfwPollEvents");
    bool has_sfml = symbol("_ZN2sf6Window7displayEv");
    if (has_sdl) {
        is_sdl3 = symbol("SDL_RenderTexture");
        sdl_input_open();
        sdl_timers_open();
    }
    if (has_sdl && settings.play) {
        sdl_window_open();
    } else if (has_sdl) {
        sdl_sound_open();
        sdl_images_open();
        sdl_renderer_open();
    }
    if (has_glfw)
        glfw_open();
    if (has_sfml)
        sfml_open();
    if (has_sfml && !settings.play)
        sfml_picture_open();
    if (symbol("rlglInit") && (has_sdl || has_glfw))
        raylib_open();
    if (symbol("rlglInit") && !settings.play)
        raylib_picture_open();
    if (!settings.play)
        opengl_open();
    if (!has_sdl && !has_glfw && !has_sfml)
        note("retick found none of SDL2, SDL3, GLFW and SFML in the game, so it gets no input, and "
             "only its waits end a frame; if it has one, link that without stripping it");
}
