/* The engines of the preloaded library. A game may have several, each before those that it rests
 * on. */
#include "adapters/engines/native/glfw/glfw.h"
#include "adapters/engines/native/opengl/opengl.h"
#include "adapters/engines/native/raylib/raylib.h"
#include "adapters/engines/native/sdl/sdl.h"
#include "adapters/engines/native/sfml/sfml.h"

__attribute__((constructor)) static void start(void) {
    conversation_start((const engine *const[]){&raylib, &sdl, &glfw, &sfml, &opengl, NULL});
}
