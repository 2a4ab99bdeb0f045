/* What needs no Godot. The engine itself is tried in today/godot_test.c. */
#include "tests/support/godot.h"
#include "tests/support/shell.h"

#include <criterion/logging.h>

SCRATCH_SUITE(godot);

/* With only the programs of bin/ on PATH. */
static const char *refusal_of(const char *game) {
    return shell_exits(2, "XDG_CACHE_HOME=$PWD PATH=$PWD/bin " RETICK_BUILD "/retick diff %s", game)
        .err;
}

static void write_engine(const char *path, const char *version) {
    write_file(path, text_of("#!/bin/sh\n[ \"$1\" = --version ] && echo %s && exit\n"
                             "echo %s was started >&2; exit 3\n",
                             version, path));
    shell_exits(0, "chmod +x '%s'", path);
}

Test(godot, an_engine_that_will_do_is_found_or_asked_for) {
    write_godot_game("extends Node2D\n");
    expect_contains(refusal_of("game"),
                    "game/project.godot: this game needs 'godot', which is not");
    write_engine("bin/godot", "3.5.2.stable");
    expect_contains(refusal_of("game"),
                    "is Godot 3.5.2.stable, which is too old; install Godot 4.2");
    write_engine("bin/godot", "4.1.3.stable");
    expect_contains(refusal_of("game/project.godot"), "4.1.3.stable, which is too old");
    write_engine("bin/godot4", "4.2.stable");
    expect_contains(refusal_of("game"), "bin/godot4 was started");
    write_engine("side/My Godot", "4.4.stable");
    write_file("side/car.lua", "scenario { game = '../game', interpreter = './My Godot' }");
    expect_contains(refusal_of("side/car.lua"), "side/My Godot was started");
}

Test(godot, a_project_that_cannot_be_played_is_told_why) {
    write_godot_game("extends Node2D\n");
    expect_contains(refusal_of("game/main.gd"), "name the folder that holds its project.godot");
    write_file("game/code/Ship.cs", "class Ship { int x; }\n");
    expect_contains(refusal_of("game"), "this game needs 'godot'");
    write_file("game/main.gd", "extends Node2D\nvar ship = load('res://code/Ship.cs')\n");
    expect_contains(refusal_of("game"), "has C# code, such as code/Ship.cs");
    shell_exits(0, "rm game/main.gd");
    expect_contains(refusal_of("game"), "has C# code, such as code/Ship.cs");
    shell_exits(0, "rm game/code/Ship.cs; sed -i '/main_scene/s/^/;/' game/project.godot");
    expect_contains(refusal_of("game"), "has no main scene");
    write_file("game/project.godot", "config_version=\nrun/main_scene=\"\"\n");
    expect_contains(refusal_of("game"), "has no main scene");
    write_file("game/project.godot", "run/main_scene=\"a\"\nrun/main_loop_type = \"Mine\"\n");
    expect_contains(refusal_of("game"), "has a main loop of its own");
    write_file("game/project.godot", "config_version = 4\r\n");
    expect_contains(refusal_of("game"), "this is a Godot 3 project");
}

Test(godot, the_machines_own_engine_plays_a_game) {
    if (shell("godot --version | grep -E '^4[.]([2-9]|[1-9][0-9])'").code != 0) {
        cr_log_warn("skipped the games for Godot, which is not on PATH; ./dev today plays them");
        cr_skip_test();
    }
    result r = shell_exits(0, "retick run $SOURCE/scenarios/games/godot/right -d 0.5 --fields");
    expect_contains(r.out, "Rink/Puck.speed");
}
