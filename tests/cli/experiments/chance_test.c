/* Is chance fair? */
#include "tests/support/marked.h"

SCRATCH_SUITE(experiments_chance);

Test(experiments_chance, chance_for_each_frame_is_unfair_and_chance_for_each_second_is_not) {
    expect_marked_findings("game.py",
                           "import pygame, random\n"
                           "clock, raids, gifts = pygame.time.Clock(), 0, 0\n"
                           "while True:\n"
                           "    dt = clock.tick() / 1000\n"
                           "    if random.random() < 0.05:  # error: random-per-frame\n"
                           "        raids += 1\n"
                           "    if random.random() < 3 * dt:\n"
                           "        gifts += 1\n",
                           "-d 0.6 -f 60,20 --no-autoplay");
}

Test(experiments_chance, a_helper_that_rolls_is_not_blamed_for_its_callers) {
    expect_marked_findings("game/main.lua",
                           "local raids, gifts = 0, 0\n"
                           "local function roll()\n"
                           "  return 100 * math.random()\n"
                           "end\n"
                           "function love.update(dt)\n"
                           "  if roll() < 300 * dt then gifts = gifts + 1 end\n"
                           "  if roll() < 5 then raids = raids + 1 end -- error: random-per-frame\n"
                           "end\n",
                           "-d 0.3 -f 60,20 --no-autoplay");
}
