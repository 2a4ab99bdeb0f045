/* Does a pause stop everything? */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_pause);

Test(experiments_pause, a_pause_must_stop_a_deadline) {
    expect_marked_findings(
        "game/main.lua",
        "local due, x, paused, size, rested, since = 2, 0, false, 5, 0, 0\n"
        "function love.keypressed()\n"
        "  paused = not paused\n"
        "  if paused then since = love.timer.getTime() else rested = rested + love.timer.getTime() "
        "- since end\n"
        "end\n"
        "function love.update()\n"
        "  if paused then return end\n"
        "  x = 40 * (love.timer.getTime() - rested)\n"
        "  if love.timer.getTime() > due then size = 50 end -- error: ignores-pause\n"
        "end\n"
        "function love.draw() love.graphics.circle(\"fill\", x, 90, size) end\n",
        "-d 0.2 -f 60,30 --pause KeyP --no-autoplay");
}

#define PAUSED_SCENARIO(BURN)                                                                      \
    "local s = system 'bomb' { state = { paused = false, fuse = 9, clock = 0, x = 0 } }\n"         \
    "Input.on('keydown', function(e)\n"                                                            \
    "  if e.code == 'KeyP' then s.state.paused = not s.state.paused end end)\n"                    \
    "function s:updateFixed(dt)\n"                                                                 \
    "  self.state.clock = self.state.clock + dt\n" BURN                                            \
    "  if not self.state.paused then self.state.x = self.state.x + 9 * dt end\n"                   \
    "end\n"

Test(experiments_pause, a_scenarios_pause_must_stop_its_state) {
    expect_marked_findings(
        "s.lua",
        PAUSED_SCENARIO("  self.state.fuse = self.state.fuse - dt -- error: ignores-pause\n"),
        "-d 2 -f 60,30 --pause KeyP");
    expect_contains(shell_exits(0, "retick diff s.lua -d 2 -f 60,30 --pause KeyQ").out,
                    "KeyQ paused nothing");
    const char *report = expect_marked_findings(
        "s.lua",
        PAUSED_SCENARIO(
            "  if self.state.paused then self.state.fuse = (self.state.fuse + 1) % 40 end\n"),
        "-d 2 -f 60,30 --pause KeyP");
    cr_expect(!strstr(report, "paused nothing"), "%s", report);
}
