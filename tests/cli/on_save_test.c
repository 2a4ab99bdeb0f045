#include "tests/support/shell.h"

SCRATCH_SUITE(on_save);

/* In `steps`, `hear NAME` keeps all up to the end of the next round in that file. */
static void watch(const char *arguments, const char *steps) {
    shell_exits(0,
                "mkfifo said; retick diff %s --on-save > said 2>&1 & trap \"kill $!\" EXIT\n"
                "exec 3< said; set -e\n"
                "hear() { while IFS= read -r line <&3; do echo \"$line\"\n"
                "  case $line in Waiting*) return ;; esac; done > \"$1\"; false; }\n%s",
                arguments, steps);
}

Test(on_save, a_scenario_is_checked_after_each_kind_of_save_and_after_a_slip) {
    write_file("s/a.lua",
               "system 's' { view = { x = 0 },\n"
               "update = function(self, dt) self.view.x = self.view.x + require 'step'(dt) end }");
    write_file("s/step.lua", "return function(dt) return 2 end");
    watch("s/a.lua -d 0.2 -f 60,30 --html s/out.html",
          "hear first\n"
          "echo 'return function(dt) return 120 * dt end' > s/.draft; mv s/.draft s/step.lua; hear "
          "renamed\n"
          "echo > s/notes.txt; echo > s/.a.lua; echo 'system {' > s/a.lua; hear broken\n"
          "echo \"system 's' { state = { x = 0 } }\" > s/a.lua; hear mended");
    expect_contains(read_file("first"), "per-frame-step");
    expect_contains(read_file("renamed"), "step.lua was saved.\n");
    expect_lacks(read_file("renamed"), "per-frame-step");
    expect_contains(read_file("broken"), "\na.lua was saved.\ns/a.lua:2:");
    expect_contains(read_file("mended"), "identical");
    expect_contains(shell_exits(2, "retick diff none.lua --on-save").err, "no such file");
    expect_contains(shell_exits(2, "retick diff s/a.lua --on-save --against HEAD").err,
                    "goes with none");
}

Test(on_save, a_game_keeps_its_input_and_hears_of_the_edited_line_first) {
    write_file("g/main.lua",
               "x, y, z = 0, 0, 0\n"
               "function love.keypressed(key) on = on or key == 'return' end\n"
               "function love.update(dt) if not on then return end\n"
               "  x = x + 2\n"
               "  y = y + 3\n"
               "  z = z + 99 * dt\n"
               "end\n"
               "function love.draw() love.graphics.circle('fill', x, y, 5 + z) end\n");
    watch("g -d 1 -f 60,30 --json",
          "hear first\n"
          "sed -i 's/y + 3/y + 180 * dt/' g/main.lua; hear mended\n"
          "sed -i 's/  z = z + 99 . dt/\\n  z = z + 4/' g/main.lua; hear broken\n"
          "sed -i \"s/'return'/'q'/\" g/main.lua; hear locked");
    expect_contains(read_file("mended"),
                    "saved.\ng/main.lua:5: first look: per-frame-step does not show again\n"
                    "g/main.lua:4: first look: still per-frame-step (error): x ");
    expect_contains(read_file("broken"),
                    "saved.\ng/main.lua:7: first look: now per-frame-step (error): z ");
    expect_lacks(read_file("broken"), "searches again");
    /* With the old input, the game would now pass on its title screen. */
    expect_contains(read_file("locked"), "searches again");
    expect_contains(read_file("locked"), "\"passed\":false");
}
