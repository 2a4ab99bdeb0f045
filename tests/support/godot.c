#include "tests/support/godot.h"

#include "tests/support/shell.h"

void write_godot_game(const char *script) {
    write_file("game/main.gd", script);
    shell_exits(0, MAKE_GODOT_PROJECT);
}
