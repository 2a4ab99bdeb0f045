/* LÖVE 11.5, on the SDL2 that is a layer over SDL3, and with a newer LuaJIT. */
#include "tests/support/shell.h"

TODAY_SUITE(today_love);

Test(today_love, a_folder_is_judged) {
    result r = shell_exits(1, "retick diff $SOURCE/scenarios/games/love/wrong -d 1 -f 60,30");
    expect_contains(r.out, "main.puck.speed");
    expect_contains(r.out, "wrong/main.lua:");
    shell_exits(0, "retick diff $SOURCE/scenarios/games/love/right -d 1 -f 60,30");
}

Test(today_love, a_game_gets_text_a_cursor_and_a_new_size) {
    write_file("game/main.lua", "love.mouse.setCursor(love.mouse.getSystemCursor 'hand')\n"
                                "function love.textinput(text)\n"
                                "  love.window.setMode(320, 200)\n"
                                "  print('[' .. text .. ']', love.graphics.getDimensions())\n"
                                "end\n");
    expect_contains(shell_exits(0, "retick run game -d 0.2 -i '0.1 press Space'").err,
                    "[ ]\t320\t200");
}
