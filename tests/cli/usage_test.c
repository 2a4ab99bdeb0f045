#include "tests/support/scenario.h"

#include <string.h>

SCRATCH_SUITE(usage);

Test(usage, every_command_has_help_with_examples) {
    const char *const commands[] = {"run", "diff", "record", "verify", "trace", "clip", "hunt"};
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
