/* Small Godot projects, in the folder "game". */
#pragma once

/* Makes one whose only node, Main, is a Node2D with the script game/main.gd. */
#define MAKE_GODOT_PROJECT "cp $SOURCE/tests/conformance/godot/* game"

void write_godot_game(const char *script);
