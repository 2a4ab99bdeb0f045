#include "tests/support/scenario.h"

#include <string.h>

SCRATCH_SUITE(usage);

Test(usage, every_command_has_help_with_examples) {
    const char *const commands[] = {"run",   "diff", "record", "verify",
                                    "trace", "clip", "hunt",   "play"};
    const char *overview = shell_exits(0, "retick --help").out;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        expect_contains(overview, text_of("\n  %s ", commands[i]));
        const char *examples =
            strstr(shell_exits(0, "retick %s --help", commands[i]).out, "Examples:");
        expect_contains(examples, text_of("retick %s ", commands[i]));
    }
    cr_expect_str_eq(shell_exits(0, "retick --version").out, "retick " RTK_VERSION "\n");
}

Test(usage, options_may_be_spelt_in_the_usual_ways) {
    write_scenario(.state = "n = 0");
    const char *plain = shell_exits(0, "retick run game.lua --fps 30 --duration 2").out;
    expect_contains(plain, "60 frames, 120 ticks");
    cr_expect_str_eq(shell_exits(0, "retick run --fps=30 --duration=2s game.lua").out, plain);
    cr_expect_str_eq(shell_exits(0, "retick run -f30 game.lua -d 2000ms").out, plain);
    cr_expect_str_eq(shell_exits(0, "mv game.lua ./-g.lua && retick run -f 30 -d 2 -- -g.lua").out,
                     plain);
}

Test(usage, a_key_that_does_not_exist_is_refused) {
    write_file("g/main.lua", "");
    expect_contains(shell_exits(2, "retick diff g --pause zz").err,
                    "--pause: no key has the code 'zz'; use the web's");
    expect_contains(shell_exits(2, "retick fix g --pause p").err, "did you mean 'KeyP'?");
    expect_contains(
        shell_exits(2, "retick run g -i '0 press F12' -i '1 keyup escape'").err,
        "--input '1 keyup escape': no key has the code 'escape'; did you mean 'Escape'?");
}

Test(usage, c_source_is_told_to_be_built_first) {
    write_file("game.c", "/* A game. */\nint main(void) { return 0; }\n");
    expect_contains(shell_exits(2, "retick diff game.c").err, "build it with -g");
    expect_contains(shell_exits(2, "mv game.c Game.CPP && retick run Game.CPP").err,
                    "build it with -g");
}

Test(usage, a_mistake_exits_2_with_its_cause_on_standard_error) {
    write_scenario(.view = "x = 0");
    const char *const mistakes[][2] = {
        {"", "Usage:"},
        {"dif game.lua", "did you mean 'diff'?"},
        {"game.lua", "retick diff game.lua"},
        {"diff", "name a scenario"},
        {"diff gaem.lua", "did you mean 'game.lua'?"},
        {"diff game", "did you mean 'game.lua'?"},
        {"diff game.lua log.csv", "--trace"},
        {"diff game.lua --fsp 30", "--fsp"},
        {"diff game.lua --fps fast", "fast"},
        {"diff game.lua --fps 0", "0"},
        {"diff game.lua --trace gone.csv", "gone.csv"},
        {"diff game.lua --duration -1", "--duration"},
        {"diff game.lua --jobs 0", "--jobs"},
        {"diff game.lua --tolerance 6", "camera.view.*=6"},
        {"diff game.lua --tolerance s.view.x=-1", "--tolerance"},
        {"diff game.lua --input 'soon press A'", "0.5 press Enter"},
        {"diff game.lua --input '1 pres A'", "did you mean 'press'?"},
        {"diff game.lua --html game.lua", "would be lost"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        result refused = shell_exits(2, "retick %s", mistakes[i][0]);
        expect_contains(refused.err, mistakes[i][1]);
        cr_expect_str_eq(refused.out, "", "%s", mistakes[i][0]);
    }
}

Test(usage, colour_is_for_terminals_that_want_it) {
    write_scenario(.state = "n = 0");
    const char *diff = "retick diff game.lua -d 1 -f 30";
    const char *in_terminal = "env -u NO_COLOR %s script -qec '%s 2>/dev/null' /dev/null";
    expect_contains(shell_exits(0, in_terminal, "TERM=xterm", diff).out, "\033[");
    expect_lacks(shell_exits(0, in_terminal, "TERM=xterm NO_COLOR=1", diff).out, "\033");
    expect_lacks(shell_exits(0, in_terminal, "TERM=dumb", diff).out, "\033");
    expect_lacks(shell_exits(0, "TERM=xterm %s", diff).out, "\033");
}

Test(usage, a_log_or_a_rate_in_the_wrong_place_is_told_the_right_flag) {
    static const char *const cases[][2] = {
        {"run frames.txt", "put the log after --trace"},
        {"diff odd.csv", "put the log after --trace"},
        {"record frames.txt", "put the log after --trace"},
        {"verify frames.txt", "put the log after --trace"},
        {"hunt frames.txt", "put the log after --trace"},
        {"run s.lua --fps frames.txt", "'frames.txt' goes after --trace"},
        {"diff s.lua --fps 60,odd.csv", "'odd.csv' goes after --trace"},
        {"clip a.esanim --fps odd.csv", "'odd.csv' goes after --trace"},
        {"diff s.lua --fps 60 30", "several are joined by commas"},
        {"run s.lua 30", "a rate goes after --fps"},
        {"diff s.lua --trace 60,30", "a rate goes after --fps"},
        {"record s.lua --trace 60+jitter=2ms", "a rate goes after --fps"},
        {"clip a.esanim --trace 59.94", "a rate goes after --fps"}};
    write_file("s.lua", "system 's' { state = { x = 0 } }");
    write_file("frames.txt", "16.6\n16.7\n");
    write_file("odd.csv", "a,b\n1,2\n");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_contains(shell_exits(2, "retick %s", cases[i][0]).err, cases[i][1]);
    shell_exits(0, "cp frames.txt 30; retick run s.lua --trace 30 && retick run s.lua --fps 30");
}
