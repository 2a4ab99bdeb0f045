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

Test(input_files, events_are_put_in_order_and_ties_stay_as_written) {
    write_file(
        "keys.lua",
        "scenario { duration = 1, input = { { at = 0.5, press = 'C' }, { tick = 50, press = 'H' "
        "},\n"
        "  { at = 0.1, press = 'A' }, { at = 0.5, press = 'D' }, { tick = 45, press = 'G' } } }\n"
        "system 's' { state = { 0 } }\n"
        "Input.on('keydown', function(event) print(event.code) end)");
    write_file("events", "0.9 press I\n0.5 press E\n0.2 press B\n0.5 press F\n");
    cr_expect_str_eq(
        shell_exits(0, "retick run keys.lua -i @events 2>&1 >/dev/null | grep -x .").out,
        "A\nB\nC\nD\nE\nF\nG\nH\nI\n");
}

static const char *heard_by_a_scenario(const char *input, const char *flags) {
    write_file(
        "game.lua",
        text_of("scenario { duration = 0.1, input = { %s } }\n"
                "for type in ('mousedown wheel motion text paddown padaxis'):gmatch '%%S+' do\n"
                "  Input.on(type, function(e) print(type, e.code or e.text, e.value or e.y) end)\n"
                "end\n"
                "system 's' { state = { n = 0 }, update = function()\n"
                "  if Input.pressed 'pad:a' then print('jump', Input.axis 'leftx') end\n"
                "end }",
                input));
    return shell_exits(0, "retick run game.lua %s", flags).err;
}

Test(input_files, every_device_reaches_a_scenario_from_a_file_or_its_own_list) {
    const char *expected =
        "mousedown\tmiddle\t4.5\nwheel\tnil\t-1.5\nmotion\tnil\t2.5\n"
        "text\t\"a\" #b \tnil\npadaxis\tleftx\t-0.25\npaddown\ta\tnil\njump\t-0.25\n";
    write_file("events", "0 mousedown middle 3, 4.5\n0 wheel 0 -1.5\n0 motion 1 2.5\n"
                         "0 text \"\"a\" #b \"\n0 padaxis leftx -0.25\n0 paddown a\n");
    cr_expect_str_eq(heard_by_a_scenario("", "-i @events"), expected);
    cr_expect_str_eq(
        heard_by_a_scenario(
            "{ at = 0, mousedown = { 'middle', 3, 4.5 } }, { at = 0, wheel = { 0, -1.5 } },"
            "{ at = 0, motion = { x = 1, y = 2.5 } }, { at = 0, text = '\"a\" #b ' },"
            "{ tick = 1, padaxis = { 'leftx', -0.25 } }, { tick = 2, paddown = 'a' }",
            ""),
        expected);
}

Test(input_files, a_wrong_button_axis_or_text_is_explained) {
    static const char *const mistakes[][3] = {
        {"mousedown left 1 2", "mousedown = { 'left', 1, 2 }", "left button is pointerdown"},
        {"mousedown right", "mousedown = 'right'", "a button and a position"},
        {"paddown A", "paddown = 'A'", "or dpright, not 'A'"},
        {"padaxis triggerleft -1", "padaxis = { 'triggerleft', -1 }", "from 0 to 1"},
        {"text 12345678901234567890123456789012", "text = ('a'):rep(32)", "1 to 31 bytes"},
        {"text \xff", "text = 'a\\nframe 9'", "printable UTF-8"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        write_file("game.lua", "scenario {}");
        expect_contains(shell_exits(2, "retick run game.lua -i '1 %s'", mistakes[i][0]).err,
                        mistakes[i][2]);
        write_file("game.lua", text_of("scenario { input = { { at = 1, %s } } }", mistakes[i][1]));
        expect_contains(shell_exits(2, "retick run game.lua").err, mistakes[i][2]);
    }
}
