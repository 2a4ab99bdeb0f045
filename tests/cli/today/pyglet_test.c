/* Real pyglet games, beyond the conformance suite. At 50 FPS, frame N ends at 20N ms. */
#include "tests/support/played.h"

TODAY_SUITE(today_pyglet);

/* The text starts on line 3. */
static void write_game(const char *text) {
    write_file("game.py", text_of("import pyglet\nwindow = pyglet.window.Window(640, 64)\n%s\n"
                                  "pyglet.app.run()\n",
                                  text));
}

/* The timer's steps would be 120 ms apart if it were polled on frames. */
Test(today_pyglet, a_timer_fires_at_its_own_instants_unless_a_frame_outlasts_it) {
    write_game("steps = {0.11: [], 0.005: []}\n"
               "for every in steps:\n"
               "    pyglet.clock.schedule_interval(\n"
               "        lambda dt, seen: seen.append(round(1000 * dt)), every, steps[every])\n"
               "slow, fast = steps.values()");
    result r = play_game("game.py -f 50 -d 0.24");
    expect_field(r, 12, "slow[0]", "110");
    expect_field(r, 12, "slow[1]", "110");
    expect_field(r, 12, "fast[11]", "20");
    expect_field(r, 12, "fast[12]", "absent");
}

Test(today_pyglet, a_scheduled_update_gets_a_fixed_step) {
    write_game("ball = pyglet.shapes.Circle(0, 30, 5)\n"
               "window.on_draw = ball.draw\n"
               "def update(dt):\n"
               "    ball.x += 3\n"
               "pyglet.clock.schedule(update)");
    result done = shell_exits(0, "retick fix game.py -d 0.6 -f 60,30 --no-autoplay --write");
    expect_contains(done.out, "mended: 1 finding, by a fixed step\n");
    expect_contains(read_file("game.py"), "        step(STEP)\n");
}

static void write_mover(const char *step) {
    write_game(text_of("class Game:\n"
                       "    def __init__(self):\n"
                       "        self.ball = pyglet.shapes.Circle(0, 30, 5)\n"
                       "        window.push_handlers(self)\n"
                       "        pyglet.clock.schedule_interval(self.update, 1 / 60)\n"
                       "    def on_draw(self): self.ball.draw()\n"
                       "    def update(self, dt):\n"
                       "        self.ball.position = self.ball.x + %s, 30\n"
                       "        self.ball.visible = True\n"
                       "Game()",
                       step));
}

Test(today_pyglet, an_object_that_only_the_clock_holds_is_judged) {
    write_mover("2");
    result r = shell_exits(1, "retick diff game.py -d 0.3 -f 60,30 --no-autoplay --html r.html");
    expect_contains(r.out, "game.py:10: per-frame-step: Game#1.ball.x");
    write_mover("120 * dt");
    shell_exits(0, "retick diff game.py -d 0.3 -f 60,30 --no-autoplay");
}

Test(today_pyglet, a_loop_of_the_games_own_has_frames_and_input) {
    write_game("keys = pyglet.window.key.KeyStateHandler(); window.push_handlers(keys); x = 0\n"
               "while not window.has_exit:\n"
               "    dt = pyglet.clock.tick()\n"
               "    window.dispatch_events()\n"
               "    x += round(1000 * dt) * keys[pyglet.window.key.RIGHT]\n"
               "    window.flip()");
    result r = play_game("game.py -f 50 -d 0.1 -i '0.04 keydown ArrowRight'");
    expect_field(r, 2, "x", "0");
    expect_field(r, 5, "x", "60");
}

/* Two sounds of 45 ms, with a pause from 20 to 40 ms, end at 110. */
Test(today_pyglet, a_player_ends_when_its_sounds_have_been_played) {
    write_game(
        "import time; from pyglet.media import Player, synthesis\n"
        "player = Player(); player.queue([synthesis.Silence(0.045) for _ in 'ab'])\n"
        "player.on_player_eos = lambda: globals().update(end=round(1e3 * time.monotonic()))\n"
        "window.on_key_press = lambda *_: player.pause()\n"
        "window.on_key_release = lambda *_: player.play()\n"
        "player.play()");
    result r = play_game("game.py -f 50 -d 0.12 -i '0.02 keydown KeyP' -i '0.04 keyup KeyP'");
    expect_field(r, 5, "end", "absent");
    expect_field(r, 6, "end", "110");
}

Test(today_pyglet, a_window_keeps_its_settings) {
    write_game("sizes = []; window.on_resize = lambda *size: sizes.append(size)\n"
               "window.set_size(32, 16); window.set_caption('a'); window.set_location(3, 4)\n"
               "window.set_mouse_cursor(window.get_system_mouse_cursor(window.CURSOR_HAND))\n"
               "window.set_clipboard_text('b'); window.set_exclusive_mouse()\n"
               "text = f'{window.size} {window.caption} {window.get_location()}'\n"
               "window.set_fullscreen(); text += f' {window.get_clipboard_text()} {window.width}'");
    result r = play_game("game.py -f 50 -d 0.02");
    expect_field(r, 1, "text", "\"(32, 16) a (3, 4) b 1920\"");
    expect_field(r, 1, "sizes[2][1]", "1080");
}

static const char *replies(const char *orders) {
    write_file("orders", text_of("seed 1\noption study on\noption pixels on\nstart\nbranch 0\n%s"
                                 "leave\nresume\n",
                                 orders));
    return shell_exits(0, RETICK_BUILD "/tests/give_orders game.py orders").out;
}

/* The camera moves all by 5 to the right. The top left pixel is the sprite's. */
Test(today_pyglet, a_batch_is_in_the_picture_and_in_the_pixels) {
    write_game("batch = pyglet.graphics.Batch()\n"
               "red = pyglet.image.SolidColorImagePattern((255, 0, 0, 255)).create_image(8, 6)\n"
               "ship = pyglet.sprite.Sprite(red, -5, 58, batch=batch)\n"
               "gone = pyglet.sprite.Sprite(red, batch=batch); gone.delete()\n"
               "label = pyglet.text.Label('3 up', x=10, y=4, batch=batch)\n"
               "def on_draw():\n"
               "    window.view = pyglet.math.Mat4.from_translation(pyglet.math.Vec3(5, 0, 0))\n"
               "    window.clear(); batch.draw()\n"
               "window.push_handlers(on_draw)");
    const char *told = replies("look all\nframe 20000000\n");
    expect_contains(told, "drew game.py:5\t");
    expect_contains(told, "\t\t0 0 8 6 0 255 255 255 255\n");
    expect_lacks(told, "drew game.py:6");
    expect_contains(told, "drew game.py:7\ttext\t\"3 up\"\t15 60 ");
    expect_contains(told, "pixels 320 32 640 64 ff0000ff0000ff0000ff0000000000");
}

Test(today_pyglet, the_keys_that_the_source_names_are_listed) {
    write_game("from pyglet.window import key\nfire = key.SPACE, key._1, key.RETURN");
    expect_contains(replies("list\n"), "key Digit1\nkey Enter\nkey Space\ndone");
}

Test(today_pyglet, a_game_with_its_own_shaders_offers_no_picture) {
    write_game("from pyglet.graphics.shader import ShaderProgram");
    const char *told = replies("");
    expect_contains(told, " trace ");
    expect_lacks(told, " picture");
}

/* A nine-patch is a sprite that raises an error when it is asked for its scale. */
Test(today_pyglet, a_game_may_hold_a_nine_patch_and_ask_for_the_screens_rate) {
    write_game("import pyglet.gui\n"
               "red = pyglet.image.SolidColorImagePattern((255, 0, 0, 255)).create_image(9, 9)\n"
               "panel = pyglet.gui.NinePatch(red, width=20, height=20)\n"
               "rate = window.screen.get_mode().rate");
    expect_contains(replies("frame 20000000\n"), "rate\t60");
}
