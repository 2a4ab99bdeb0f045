/* The suite of tests/conformance, on the engines that Debian stable has. */
#include "tests/conformance/suite.h"

SCRATCH_SUITE(conformance);

CONFORM(conformance, browser)
CONFORM(conformance, love)
CONFORM(conformance, native)
CONFORM(conformance, pygame)

Test(conformance, no_engine_is_left_out) {
    const char *named = "sed -n 's/^CONFORM(.*, \\(.*\\))/\\1/p' $(find $SOURCE/tests/cli -name "
                        "conformance_test.c) | sort -u";
    cr_expect_str_eq(shell_exits(0, "%s", named).out,
                     shell_exits(0, "ls $SOURCE/adapters/engines").out);
}

#define TRY_RUNTIME(name, language, behaviour)                                                     \
    Test(conformance, name##_##behaviour) {                                                        \
        behaviour(&language##_runtime);                                                            \
    }

#define IN_EACH_SCRIPT(behaviour)                                                                  \
    TRY_RUNTIME(browser, javascript, behaviour)                                                    \
    TRY_RUNTIME(love, lua, behaviour)                                                              \
    TRY_RUNTIME(pygame, python, behaviour)

IN_EACH_SCRIPT(arguments_and_locals_are_told_in_order)
IN_EACH_SCRIPT(a_write_under_another_name_is_the_write)
IN_EACH_SCRIPT(a_whole_number_can_be_nudged_to_a_fraction)
IN_EACH_SCRIPT(each_site_can_have_dice_of_its_own)
TRY_RUNTIME(native, native, each_site_can_have_dice_of_its_own)
TRY_RUNTIME(love, lua, only_a_frame_that_spins_or_blocks_has_hung)
TRY_RUNTIME(native, native, only_a_frame_that_spins_or_blocks_has_hung)
TRY_RUNTIME(pygame, python, only_a_frame_that_spins_or_blocks_has_hung)

/* ---- What is particular to one language ---- */

Test(conformance, browser_a_frame_that_spins_has_hung) {
    cr_expect_str_eq(
        replies_of(&javascript_runtime,
                   "<script>var mode = 0; setInterval(() => { while (mode); }, 20);</script>",
                   "branch 0.5\nnudge mode\t1\nframe 20000000\nleave\nresume\n", "^back "),
        "back -14\n");
}

Test(conformance, pygame_the_timeout_leaves_out_the_wait_for_a_core) {
    write_file("game.py", python_runtime.stalls);
    const char *run = "sed -i 's/mode = ./mode = %d/' game.py; retick run game.py -f 50 -d 0.04 "
                      "--timeout 0.5";
    shell_exits(0, "%s", in_a_crowd(text_of(run, 1)));
    for (int mode = 2; mode <= 3; mode++)
        expect_contains(shell("%s", text_of(run, mode)).err, "in frame 1: the game hung");
}

/* The sort of code that a probe must not disturb: results of any number, loops, and jumps. */
Test(conformance, love_each_line_that_runs_is_told_once) {
    const char *game = "local function some(...) return ... end\n"
                       "function love.update()\n"
                       "  local list, sum = { some(1, 2,\n"
                       "    some(3, 4)) }, 0\n"
                       "  for _, n in pairs(list) do\n"
                       "    if n > 9 then\n"
                       "      sum = 0\n"
                       "    elseif n > 1 then\n"
                       "      sum = sum + (function() return n end)()\n"
                       "    end\n"
                       "  end\n"
                       "  total = sum .. tostring(pcall(function() return true ^ 2 end))\n"
                       "end\n";
    cr_expect_str_eq(
        replies_of(&lua_runtime, game,
                   "branch 0\ncover on\nframe 20000000\nframe 40000000\nleave\nresume\n",
                   "^(ran|set total)"),
        "ran 3\nran 4\nran 1\nran 5\nran 6\nran 8\nran 10\nran 9\nran 12\nran 13\n"
        "set total \"9false\"\n");
}

/* The first frame makes the loop hot, so LuaJIT has compiled it before each branch. */
Test(conformance, love_compiled_code_is_nudged_covered_and_traced) {
    const char *game = "local step = 1; sum = 0\n"
                       "function love.update()\n"
                       "  for i = 1, 1000 do\n"
                       "    sum = sum + (i == 500 and step or 0)\n"
                       "    if i > 500 then sum = sum + step - 1 end\n"
                       "  end\n"
                       "end\n";
    cr_expect_str_eq(
        replies_of(&lua_runtime, game,
                   "frame 1000\nbranch 0\nnudge main.step\t2\nframe 2000\nleave\nresume\n"
                   "branch 0\nlook none\ncover on\nframe 2000\nleave\nresume\n"
                   "branch 0\nlook none\nfollow sum\ntrace on\nframe 2000\nleave\nresume\n",
                   "^(ran|wrote|set sum)"),
        "set sum 0\nset sum 1\nset sum 503\nran 3\nran 4\nran 5\nran 7\nwrote 0 1 2 4 \n");
}

Test(conformance, pygame_a_member_of_a_set_is_traced) {
    cr_expect_str_eq(
        replies_of(&python_runtime,
                   "import pygame; clock = pygame.time.Clock()\n"
                   "class Rock: x = 0\n"
                   "rocks = {Rock()}; next(iter(rocks)).x = 1\n"
                   "while True:\n"
                   "    clock.tick()\n"
                   "    for rock in rocks: rock.x = 5\n",
                   "branch 0\nfollow rocks[0].x\ntrace on\nframe 20000000\nleave\nresume\n",
                   "^wrote "),
        "wrote 0 1 5 6 \n");
}

Test(conformance, browser_a_setter_is_called_by_the_line_that_assigns) {
    cr_expect_str_eq(replies_of(&javascript_runtime,
                                "<script>var ship = {at: 0, set x(to) {\n  this.at = to; }};\n"
                                "setInterval(() => {\n  ship.x = 3;\n}, 20);</script>",
                                "branch 0\nfollow ship.at\ntrace on\ninspect on\nframe 20000000\n"
                                "leave\nresume\n",
                                "^(given|held|wrote) "),
                     "given 1 4 to 3\nwrote 0 0 3 2 4\n");
}
