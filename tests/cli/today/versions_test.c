/* The other suites here mean something only if their commands really meet the newer engines. */
#include "tests/support/shell.h"

TODAY_SUITE(today_versions);

Test(today_versions, the_engines_are_those_of_debian_testing) {
    shell_exits(0, "pkgconf --exists 'raylib >= 6' 'sdl3 >= 3.4' 'sfml-graphics >= 3' glfw3 glew");
    shell_exits(0, "python3 -c 'import pyglet; assert pyglet.version >= \"2.1\"'");
}

Test(today_versions, sdl2_is_the_layer_over_sdl3) {
    shell_exits(0, "grep -q libSDL3 \"$(pkgconf --variable=libdir sdl2)/libSDL2-2.0.so.0\"");
}
