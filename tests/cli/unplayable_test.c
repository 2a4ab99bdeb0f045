/* Projects that retick knows and cannot play. */
#include "tests/support/shell.h"

SCRATCH_SUITE(unplayable);

static void write_project(const char *files) {
    shell_exits(0,
                "rm -rf p; for file in %s; do mkdir -p p/$(dirname $file); "
                "echo '{ not Lua }' > p/$file; done",
                files);
}

#define UNITY "ProjectSettings/ProjectVersion.txt Assets/Code/Ship.cs Game.csproj"

Test(unplayable, each_is_named_with_what_would_work) {
    /* The project's files; one of them; what it is; a part of the remedy. */
    static const char *const projects[][4] = {
        {UNITY, "Assets/Code/Ship.cs", "a Unity project", "protocol"},
        {UNITY, "Game.csproj", "a Unity project", "protocol"},
        {"Game.uproject Source/Ship.cpp", "Source/Ship.cpp", "an Unreal project", "protocol"},
        {"Game.yyp", "Game.yyp", "a GameMaker project", "protocol"},
        {"Game.sln Game/Game.csproj Game/Ship.cs", "Game.sln", "a .NET project", "protocol"},
        {"build.gradle.kts src/Ship.java", "src/Ship.java", "a Java or Kotlin project", "protocol"},
        {"Cargo.toml src/main.rs release.py", "Cargo.toml", "a Rust project", "target/debug"},
        {"CMakeLists.txt src/main.cpp", "src/main.cpp", "a CMake project", "BUILD_TYPE=Debug"},
        {"package.json server.js", "package.json", "a Node server", "index.html"},
        {"package.json vite.config.ts src/main.ts", "src/main.ts", "the source of a page",
         "npm run build"},
        {"package.json app.js", "app.js", "JavaScript, and not a page", "index.html"},
        {"premake5.lua main.c", "main.c", "C or C++ source", "-g -O0"}};
    for (size_t i = 0; i < sizeof projects / sizeof *projects; i++) {
        const char *const *project = projects[i];
        write_project(project[0]);
        const char *paths[] = {"p", text_of("p/%s", project[1])};
        for (size_t k = 0; k < 2; k++) {
            const char *message = shell_exits(2, "retick diff %s", paths[k]).err;
            expect_contains(message, text_of(": this is %s; ", project[2]));
            expect_contains(message, project[3]);
        }
    }
}

Test(unplayable, every_way_to_name_one_says_so) {
    write_project(UNITY);
    write_file("side/folder.lua", "scenario { game = '../p' }");
    write_file("side/file.lua", "scenario { game = '../p/Game.csproj' }");
    static const char *const commands[] = {"run p",
                                           "record p",
                                           "verify p",
                                           "hunt p",
                                           "run side/folder.lua",
                                           "run side/file.lua",
                                           "verify p/Game.csproj"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        expect_contains(shell_exits(2, "retick %s", commands[i]).err, "this is a Unity project");
}

Test(unplayable, a_game_or_a_scenario_in_such_a_project_is_still_played) {
    write_project("Cargo.toml package.json");
    write_file("p/ball.lua", "x = = 1");
    expect_contains(shell_exits(2, "retick run p/ball.lua").err, "ball.lua:1: unexpected symbol");
    write_file("p/game/main.py", "import pygame\nx = 1\nwhile True: pygame.time.wait(10)\n");
    expect_contains(shell_exits(0, "retick run p -d 0.05").out, "3 frames");
}

Test(unplayable, a_lone_script_is_played_if_what_it_imports_uses_an_engine) {
    write_project("dist/rocks.exe");
    write_file("p/rocks.py", "import lib.loop\n");
    write_file("p/lib/loop.py", "import pygame\nx = 1\nwhile True: pygame.time.wait(10)\n");
    expect_contains(shell_exits(0, "retick run p -d 0.05").out, "3 frames");
}

Test(unplayable, a_page_that_needs_its_server_is_told_so) {
    write_file("package.json", "{ \"dependencies\": { \"socket.io\": \"4\" } }");
    write_file("public/index.html",
               "<script src=/socket.io/socket.io.js></script><script>io()</script>");
    expect_contains(shell_exits(2, "retick run .").err, "without its Node server (socket.io)");
}
