/* pygame on the newest Python, over sdl2-compat. */
#include "tests/support/shell.h"

TODAY_SUITE(today_pygame);

static void write_game(const char *step) {
    write_file("game.py", text_of("import asyncio, pygame, time\n"
                                  "screen = pygame.display.set_mode((640, 64))\n"
                                  "pygame.mouse.set_cursor(pygame.SYSTEM_CURSOR_HAND)\n"
                                  "async def main(x=0, last=0):\n"
                                  "    while not pygame.event.get(pygame.QUIT):\n"
                                  "        dt, last = time.monotonic() - last, time.monotonic()\n"
                                  "        x += %s\n"
                                  "        screen.fill('red', (x, 0, 9, 9))\n"
                                  "        await asyncio.sleep(1 / 60)\n"
                                  "asyncio.run(main())\n",
                                  step));
}

Test(today_pygame, a_game_of_asyncio_is_judged) {
    write_game("2");
    expect_contains(shell_exits(1, "retick diff game.py -d 0.5 -f 60,30 --no-autoplay").out,
                    "game.py:7");
    write_game("120 * dt");
    shell_exits(0, "retick diff game.py -d 0.5 -f 60,30 --no-autoplay");
}
