/* Games start as their authors start them: the entry point, the folder and the arguments. */
#include "tests/support/played.h"

SCRATCH_SUITE(starting);

static void write_game(const char *path, const char *set_up) {
    write_file(path, text_of("import pygame, sys\n%s\n"
                             "pygame.display.set_mode((8, 8))\n"
                             "clock, x = pygame.time.Clock(), 0\n"
                             "while True: x += 3 * clock.tick()\n",
                             set_up));
}

static void expect_who(const char *arguments, const char *who) {
    expect_field(play_game(text_of("-f 50 -d 0.02 %s", arguments)), 1, "who",
                 text_of("\"%s\"", who));
}

Test(starting, a_folder_runs_its_most_evident_entry_point) {
    write_file("g/setup.py", "import pygame\nif __name__ == '__main__': pass");
    write_file("g/colours.py", "");
    write_game("g/tests/main.py", "who = 'a test'");
    const char *const better_and_better[] = {"lib/shooter.py", "a/b/main.py", "src/main.py",
                                             "shooter.py",     "run_game.py", "main.py"};
    for (size_t i = 0; i < sizeof better_and_better / sizeof *better_and_better; i++) {
        const char *name = better_and_better[i];
        write_game(text_of("g/%s", name), text_of("who = '%s'", name));
        expect_who("g", name);
    }
}

Test(starting, several_entry_points_are_listed) {
    write_game("g/editor.py", "");
    write_game("g/shooter.py", "");
    write_file("g/colours.py", "");
    expect_contains(shell_exits(2, "retick diff g").err, "them: g/editor.py, g/shooter.py\n");
    expect_contains(shell_exits(2, "retick record g").err, "them: g/editor.py, g/shooter.py");
}

Test(starting, a_love_game_may_lie_one_folder_down) {
    write_file("g/src/main.lua", "function love.load(words) who = words[2] end");
    expect_who("g -- one two", "two");
}

Test(starting, a_packages_main_imports_its_package_and_no_name_of_it_hides_a_library) {
    write_file("g/rocks/__init__.py", "first = 'a'");
    write_file("g/rocks/csv.py", "second = 'b'");
    write_game("g/rocks/__main__.py", "import csv, rocks\nfrom .csv import second\n"
                                      "who = rocks.first + second + csv.excel.delimiter");
    expect_who("g", "ab,");
    expect_who("g/rocks", "ab,");
    expect_field(play_game("g -f 50 -d 0.02"), 1, "rocks.first", "\"a\"");
}

Test(starting, a_file_one_folder_up_brings_a_hint_that_works) {
    write_file("my game/data/who.txt", "me");
    write_file("my game/rules.py", "lives = 3");
    write_game("my game/src/main.py", "who = open('data/who.txt').read()\nimport rules");
    expect_contains(shell_exits(2, "retick run 'my game/src/main.py'").err, "--cwd 'my game';");
    expect_contains(shell_exits(2, "cd my*; retick run src").err, "--cwd .;");
    expect_field(play_game("my*/src/main.py --cwd 'my game' -f 50 -d 0.02"), 1, "rules.lives", "3");
    expect_who("'my game'", "me");
    expect_lacks(shell_exits(2, "rm -r my*/data; retick run my*/src").err, "--cwd");
    expect_contains(shell_exits(2, "retick run my* --cwd nowhere").err, "nowhere: there is no");
}

Test(starting, what_follows_two_dashes_is_the_games) {
    write_game("-g.py", "who = '|'.join(sys.argv[1:])");
    expect_who("./-g.py -- --fps 'a b' --", "--fps|a b|--");
    expect_who("-- -g.py", "");
    write_file("side.lua", "scenario { game = '-g.py', args = { 'old' } }");
    expect_who("side.lua -- new", "new");
    write_file("plain.lua", "system 's' { state = { x = 1 } }");
    expect_contains(shell_exits(2, "retick run plain.lua -- new").err, "only for games");
    shell_exits(0, "cp plain.lua ./-b.lua; retick record plain.lua -- -b.lua && ls golden/-b.*");
}

Test(starting, record_and_verify_take_a_folder_and_arguments) {
    write_game("g/run_game.py", "who = open('who.txt').read() + sys.argv[1]");
    write_file("data/who.txt", "me");
    shell_exits(0, "retick record g -f 50 -d 0.1 --cwd data -- 'o ne'");
    shell_exits(0, "cd g && retick verify . --golden ../golden");
    expect_contains(shell_exits(1, "retick verify g -- two").out, " --arg two ");
}

/* This interpreter only says which engine it is given. */
static void expect_engine(const char *game, const char *engine) {
    write_file("python", "#!/bin/sh\necho \"engine $2.\" >&2; exit 127\n");
    write_file("side.lua", text_of("scenario { game = '%s', interpreter = './python' }", game));
    expect_contains(shell_exits(2, "chmod +x python; retick run side.lua").err,
                    text_of("engine %s.", engine));
}

Test(starting, a_python_games_engine_is_told_from_what_it_imports) {
    write_file("g/main.py", "from src import app\r\napp.start()");
    write_file("g/src/__init__.py", "from .view import View");
    write_file("g/src/view.py",
               "import arcade\nclass View(arcade.View):\n def on_draw(self): pass");
    write_file("g/other.py", "import pygame\npygame.display.set_mode(); pygame.event.get()\n"
                             "import pyglet.media # Only for its sound, unlike main.\n");
    expect_engine("g", "pyglet");
    expect_engine("g/other.py", "pygame");

    write_file("h/shooter.py", "import pygame.mixer\nimport pyglet\npyglet.app.run()");
    write_file("h/colours.py", "");
    expect_engine("h", "pyglet");
    expect_engine("h/colours.py", "pygame");
}

Test(starting, a_suffix_in_capitals_hides_none_of_a_games_fields) {
    write_game("G.PY", "who = 'me'");
    expect_who("G.PY", "me");
}
