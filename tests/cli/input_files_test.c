#include "tests/support/shell.h"

SCRATCH_SUITE(input_files);

static const char *run_with(const char *flags) {
    write_file("game.lua",
               "scenario { duration = 1 }\n"
               "local log = system 'log' { state = { text = '' } }\n"
               "local function add(e) log.state.text = log.state.text .. (e.code or e.y) end\n"
               "Input.on('keydown', add) Input.on('pointerdown', add)");
    return shell_exits(0, "retick run game.lua %s", flags).out;
}

Test(input_files, a_file_as_people_save_it_is_the_same_as_the_flags) {
    const char *typed = run_with("-i '0.5 press Enter' -i '0.25 pointerdown 1 2.5'");
    cr_expect_str_neq(typed, run_with(""));
    const char *const forms[] = {
        "0.5 press Enter\n0.25 pointerdown 1 2.5",
        "\xEF\xBB\xBF# A title\r\n\r\n  0.5\tpress\tEnter \r\n0.25s pointerdown 1, 2.5\r\n",
        "0.25 pointerdown 1 2.5\r0.5 press Enter\r"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        write_file("events", forms[i]);
        cr_expect_str_eq(run_with("--input @events"), typed);
    }
}

Test(input_files, a_bad_line_is_named) {
    run_with("");
    write_file("events", "# fine\r\n\r\n1 pres Enter\r\n");
    const char *message = shell_exits(2, "retick run game.lua -i @events").err;
    expect_contains(message, "events:3: ");
    expect_contains(message, "did you mean 'press'?");
    expect_contains(shell_exits(2, ": >events; retick run game.lua -i @events").err, "is empty");
    expect_contains(shell_exits(2, "retick run game.lua -i @missing").err, "missing");
}
