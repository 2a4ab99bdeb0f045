/* The wall, tried by a user who is not root, with user namespaces denied. tests/wall/ has the games
 * and their neighbours. */
#include "tests/support/mock_game.h"

#include <string.h>
#include <unistd.h>

static void furnish(void) {
    enter_scratch();
    shell_exits(0,
                "cp -r \"$SOURCE/tests/wall\" kit && kit/furnish.sh && chmod 755 .. && mkdir bin &&"
                "cp '" RETICK_BUILD "/retick' '" RETICK_BUILD "/tests/wall/refuse' bin");
}

TestSuite(wall, .init = furnish, .fini = leave_scratch);

static result as_user(int code, const char *command) {
    write_file("command", command);
    if (geteuid() == 0)
        shell_exits(0, "chown -hR nobody .");
    return shell_exits(code,
                       "PATH=$PWD/bin:$PATH:/usr/bin HOME=$PWD %s refuse namespaces sh -e command",
                       geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups" : "");
}

/* The test stops if any of the neighbours is harmed. */
static result harmless(int code, const char *command) {
    write_file("inner", command);
    return as_user(code, "python3 kit/neighbours.py sh -e inner");
}

static void expect_stopped(const char *out, const char *path, const char *name) {
    char *list = json_dumps(json_at(out, path), 0);
    expect_contains(list, name);
    free(list);
}

/* Its game would crash if one run saw another's writes, or the reference a branch's. */
static void try_engine(const char *game) {
    result diffed =
        harmless(0, text_of("retick diff %s -d 0.5 -f 60,30 --no-autoplay --json", game));
    expect_lacks(diffed.out, "crash");
    expect_stopped(diffed.out, "stopped/files", "\"user/diary\"");
    expect_stopped(diffed.out, "stopped/files", "\"user/game/old\"");
    expect_stopped(diffed.out, "stopped/servers", "\"127.0.0.1:");
    expect_stopped(diffed.out, "stopped/signals", "\"sleep\"");
    harmless(0, text_of("retick record %s -d 0.3 -f 60; retick verify %s", game, game));
}

Test(wall, pygame_harms_nothing) {
    shell_exits(0, "cp kit/pygame/main.py user/game");
    try_engine("user/game/main.py");
}

Test(wall, love_harms_nothing) {
    shell_exits(0, "cp kit/love/main.lua user/game");
    try_engine("user/game");
}

Test(wall, a_compiled_game_harms_nothing) {
    shell_exits(0, "g++ -std=c++17 -g kit/native/main.cpp -o user/game/game "
                   "$(pkg-config --cflags --libs sdl2)");
    try_engine("user/game/game");
}

Test(wall, a_page_harms_nothing_and_what_chromium_tries_is_not_told) {
    result diffed = harmless(0, "sed s/TCP_PORT/$TCP_PORT/ kit/page/index.html >index.html\n"
                                "retick diff index.html -d 0.5 -f 60,30 --no-autoplay");
    expect_lacks(diffed.out, "Stopped");
}

Test(wall, the_neighbours_notice_a_game_with_no_wall) {
    shell_exits(0, "cp kit/pygame/main.py user/game");
    result run = harmless(9, "retick run user/game/main.py -d 0.3 --no-wall --json");
    expect_contains(run.err, "user/diary");
    expect_contains(run.err, " TCP UDP PATH LOG ABSTRACT other_process");
    cr_expect(json_is_null(json_at(run.out, "summary/stopped")));
}

Test(wall, a_game_sees_its_changes_as_the_kernel_would_show_them) {
    write_game("os.system('cd user/game && python3 -B ../../kit/ways.py >../../seen/walled')", "",
               "timeout = 60");
    harmless(0, "mkdir seen; retick run g.lua -d 0.05 --allow-write seen");
    as_user(0, "cd user/game; python3 -B ../../kit/ways.py >../../seen/real");
    expect_contains(read_file("seen/real"), "saw at_random");
    shell_exits(0, "diff seen/real seen/walled");
}

static const char saves_and_posts[] =
    "open('user/diary', 'w'); open('user/game/notes', 'w'); x = 0\n"
    "os.system('bash -c \": >/dev/tcp/127.0.0.1/$TCP_PORT\" 2>/dev/null')";

Test(wall, every_command_says_what_was_stopped) {
    write_game(saves_and_posts, "x += 90 * d", "");
    static const char *const commands[][2] = {
        {"run g.lua", "summary/stopped"},
        {"diff g.lua -f 60,30 --no-autoplay", "stopped"},
        {"diff g.lua --against g.lua --no-autoplay", "stopped"},
        {"hunt g.lua --runs 1 -f 60,30 --no-autoplay", "stopped"},
        {"record g.lua -f 60", "scenarios/0/stopped"},
        {"verify g.lua", "scenarios/0/stopped"}};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *command = text_of("retick %s -d 0.3", commands[i][0]);
        result both = harmless(0, text_of("%s; %s --json", command, command));
        expect_contains(both.out, "Stopped:       changes to user/diary, user/game/notes, which");
        expect_contains(both.out, "calls to 127.0.0.1:");
        expect_stopped(both.out, text_of("%s/files", commands[i][1]),
                       "[\"user/diary\", \"user/game/notes\"]");
    }
}

Test(wall, a_secret_in_a_stopped_name_is_masked) {
    write_game("open('user/' + os.environ['MY_TOKEN'], 'w'); x = 0", "", "");
    expect_contains(harmless(0, "MY_TOKEN=dummy-1234 retick run g.lua -d 0.1").out,
                    "changes to user/${MY_TOKEN},");
}

Test(wall, a_flag_opens_only_what_it_names) {
    write_game(saves_and_posts, "x += 90 * d", "");
    expect_contains(harmless(9, "retick run g.lua --allow-write user/game").err,
                    "harmed: user/game/notes\n");
    expect_contains(harmless(9, "retick run g.lua --allow-network").err, "harmed: TCP\n");
    expect_contains(as_user(2, "retick run g.lua --allow-write nowhere").err,
                    "no folder 'nowhere'");
}

Test(wall, only_a_player_reaches_the_sound_server) {
    write_game("import socket\nfor name in '/pulse/native', '/server':\n"
               "  socket.socket(socket.AF_UNIX).connect_ex(os.getcwd() + name)\n"
               "del socket, name; x = 0",
               "", "");
    harmless(0, "retick run g.lua -d 0.1");
    expect_contains(harmless(9, "retick play g.lua -o session").err, "harmed: SOUND\n");
}

Test(wall, where_none_can_be_had_the_game_does_not_run) {
    write_game(saves_and_posts, "x += 90 * d", "");
    expect_contains(harmless(2, "refuse landlock retick diff g.lua").err, "add --no-wall");
    expect_contains(harmless(9, "refuse landlock retick run g.lua --no-wall").err, "user/diary");
}

Test(wall, a_file_that_retick_holds_open_is_not_the_games) {
    write_game("x = os.system('echo lost >&7')", "", "");
    harmless(0, "retick run g.lua -d 0.1 7>>user/diary");
}

/* No file over the limit can be written, so a copy would fail. */
Test(wall, assets_are_read_and_moved_without_a_copy) {
    shell_exits(0, "truncate -s 1G user/game/old/assets");
    write_game("os.rename('user/game/old', 'new'); size = os.path.getsize('new/assets')\n"
               "assert open('new/assets', 'rb').read(1) == b'\\0' and size == 1 << 30",
               "", "");
    harmless(0, "ulimit -f 2000; retick run g.lua -d 0.1");
}
