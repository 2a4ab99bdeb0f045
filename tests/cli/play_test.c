/* A person plays: real windows on a display of the test's own, with real keys from xdotool. */
#include "tests/support/played.h"

#include <stdlib.h>
#include <string.h>

static void set_up(void) {
    enter_scratch();
    /* Both engines' sound goes to a file. */
    const char *here = shell_exits(0, "printf %%s $PWD").out;
    setenv("SDL_AUDIODRIVER", "disk", 1);
    write_file("speaker/heard", "");
    setenv("SDL_DISKAUDIOFILE", text_of("%s/speaker/heard", here), 1);
    write_file("openal.conf", text_of("drivers = wave\n[wave]\nfile = %s/speaker/heard\n", here));
    setenv("ALSOFT_CONF", text_of("%s/openal.conf", here), 1);
}

TestSuite(play, .init = set_up, .fini = leave_scratch);

/* In both, `trail` depends on every frame's length, input, roll and state of the sound. */
static const char *write_pygame(void) {
    write_file(
        "game.py",
        "import pygame, random\n"
        "pygame.init()\n"
        "screen = pygame.display.set_mode((0, 0))\n"
        "beep = pygame.mixer.Sound(buffer=b'\\x55\\x55' * 8000)\n"
        "clock, x, trail, seen = pygame.time.Clock(), 0, screen.get_width(), ''\n"
        "pygame.display.flip(); clock.tick(); print('ready', flush=True)\n"
        "while True:\n"
        "    dt = clock.tick(60)\n"
        "    for e in pygame.event.get():\n"
        "        trail += e.type\n"
        "        if e.type == pygame.TEXTINPUT: seen += e.text\n"
        "        if e.type == pygame.MOUSEBUTTONDOWN: seen += '%d,%d' % e.pos\n"
        "        if e.type == pygame.KEYUP and e.key == pygame.K_RIGHT:\n"
        "            print('enough', seen, x > 0, x, trail, flush=True)\n"
        "        if e.type == pygame.KEYDOWN and e.key == pygame.K_ESCAPE: raise SystemExit\n"
        "        if e.type == pygame.KEYDOWN and e.key == pygame.K_F1: x // 0\n"
        "    x += dt * pygame.key.get_pressed()[pygame.K_RIGHT]\n"
        "    if not pygame.mixer.get_busy(): beep.play(); trail += 1\n"
        "    trail = (trail * 31 + dt + x + random.randrange(99)) % 1000003\n"
        "    screen.fill('red', (0, 0, 9, 9))\n"
        "    pygame.display.flip()\n");
    return "game.py";
}

static const char *write_love(void) {
    write_file("game/conf.lua", "function love.conf(t) t.window.width = 99 end");
    write_file("game/main.lua",
               "io.stdout:setvbuf 'line'\n"
               "local data = love.sound.newSoundData(4000, 44100, 16, 1)\n"
               "for i = 0, 3999 do data:setSample(i, math.sin(i / 9)) end\n"
               "local beep, x, trail, seen = love.audio.newSource(data), 0, 0, ''\n"
               "print 'ready'\n"
               "function love.textinput(text) seen = seen .. text end\n"
               "function love.mousepressed(x, y) seen = seen .. x .. ',' .. y end\n"
               "function love.keyreleased(key)\n"
               "  if key == 'right' then print(('enough %s %s %a %a'):format(seen, x > 0 and "
               "'True', x, trail)) end\n"
               "end\n"
               "function love.keypressed(key)\n"
               "  if key == 'escape' then love.event.quit() end\n"
               "  if key == 'f1' then error 'by zero' end\n"
               "end\n"
               "function love.update(dt)\n"
               "  if love.keyboard.isDown 'right' then x = x + dt end\n"
               "  if not beep:isPlaying() then beep:play(); trail = trail + 1 end\n"
               "  trail = (trail * 31 + dt + x + love.math.random(99)) % 1000003\n"
               "end\n"
               "function love.draw() love.graphics.circle('fill', x, 9, 9) end\n");
    return "game";
}

/* Returns all that was printed. */
static const char *play(int code, const char *game, const char *ending) {
    return shell_exits(
               code,
               "$SOURCE/tests/support/on_a_display.sh 'mousemove --window %%1 20 30 sleep 0.1 "
               "key --window 0 h Shift_L+i click --window 0 3 "
               "keydown --window 0 Right sleep 0.4 keyup --window 0 Right %s' "
               "retick play %s -o session --allow-write speaker",
               ending, game)
        .out;
}

static void expect_the_same_state(const char *played, const char *replayed) {
    const char *line = strstr(played, "enough hI20,30 ");
    cr_assert_not_null(line, "%s", played);
    expect_contains(replayed, text_of("%.*s\n", (int)strcspn(line, "\n"), line));
}

static void a_replay_has_the_players_state(const char *game) {
    const char *played = play(0, game, "key --window 0 Escape");
    expect_contains(played,
                    text_of("retick diff %s --recording session --allow-write speaker\n", game));
    cr_expect_gt(
        atoi(shell_exits(0, "tail -c +99 speaker/heard | tr -d '\\0\\1\\377' | wc -c").out), 1000);
    /* The side-car's own input, seed and duration give way. */
    write_file("side.lua", text_of("scenario { game = '%s', duration = 0.01, seed = -1, "
                                   "input = { { at = 0, press = 'KeyZ' } } }",
                                   game));
    expect_the_same_state(played, shell_exits(0, "retick run side.lua --recording session").err);
}

static void a_crash_keeps_what_was_played(const char *game) {
    const char *played = play(1, game, "key --window 0 F1");
    expect_contains(played, "by zero");
    const char *replayed = shell_exits(2, "retick run %s --recording session.input", game).err;
    expect_the_same_state(played, replayed);
    expect_contains(replayed, "by zero");
}

static void an_interrupt_keeps_what_was_played(const char *game) {
    const char *played = play(0, game, "interrupt");
    expect_contains(played, "saved session.trace");
    expect_the_same_state(played, shell_exits(0, "retick run %s --recording session", game).err);
}

#define TRY(behaviour)                                                                             \
    Test(play, pygame_##behaviour) {                                                               \
        behaviour(write_pygame());                                                                 \
    }                                                                                              \
    Test(play, love_##behaviour) {                                                                 \
        behaviour(write_love());                                                                   \
    }

TRY(a_replay_has_the_players_state)
TRY(a_crash_keeps_what_was_played)
TRY(an_interrupt_keeps_what_was_played)

Test(play, a_session_at_the_references_rate_still_shows_a_fault) {
    write_file("game/main.lua", "local y = 0\nfunction love.update()\n  y = y + 3\nend\n");
    write_file("s.trace", "retick trace 1\n20 x 1/60 s\n");
    write_file("s.input", "duration trace\n");
    const char *report = shell_exits(1, "retick diff game --recording s --json").out;
    cr_expect_eq(number_at(report, "findings/0/line"), 3);
    cr_expect_str_eq(string_at(report, "runs/1/name"), "s.trace");
}

Test(play, every_command_takes_a_recording) {
    write_file("s.trace", "retick trace 1\n10 x 20 ms\n300 ms\n10 x 20 ms\n");
    write_file("s.input", "duration trace\r\ninput only\r\nseed 7\r\n0.1 keydown Space\r\n");
    write_file(
        "game.lua",
        "scenario { duration = 9 }\n"
        "system 's' { state = { roll = math.random(1e9) }, view = { x = 0 },\n"
        "  update = function(s) if Input.down 'Space' then s.view.x = s.view.x + 1 end end }");
    result r = shell_exits(1, "retick diff game.lua --recording s --json");
    cr_expect_str_eq(string_at(r.out, "runs/1/name"), "s.trace");
    shell_exits(1, "retick hunt game.lua --recording s");
    shell_exits(0, "retick record game.lua --recording s && retick verify game.lua");
    shell_exits(1, "sed -i 's/seed 7/seed 8/' s.input && retick verify game.lua");
    expect_contains(shell_exits(2, "echo seed x >>s.input; retick run game.lua --recording s").err,
                    "s.input:5: the seed");
    expect_contains(shell_exits(2, "rm s.input; retick run game.lua --recording s").err,
                    "no 's.input'");
}

Test(play, what_cannot_be_played_is_refused_and_nothing_is_lost) {
    const char *game = write_pygame();
    expect_contains(shell_exits(2, "retick play %s", game).err, "-o session");
    expect_contains(shell_exits(2, "SDL_VIDEODRIVER=dummy retick play %s -o s", game).err,
                    "no display");
    write_file("mute.lua", "scenario { command = { 'sh', '-c', "
                           "'(echo hello 1 mute; echo done) >$RETICK_OUT; cat $RETICK_IN' } }");
    expect_contains(shell_exits(2, "retick play mute.lua -o s").err, "cannot open a window");
    write_file("plain.lua", "system 's' { state = { x = 1 } }");
    expect_contains(shell_exits(2, "retick play plain.lua -o s").err, "name a game");
    shell_exits(0, "! ls s.* && echo mine >s.input");
    expect_contains(shell_exits(2, "retick play %s -o s", game).err, "s.input: this would be lost");
    cr_expect_str_eq(read_file("s.input"), "mine\n");
}

Test(play, a_page_is_replayed_with_the_players_state) {
    write_file("index.html",
               "<script>let x = 0, trail = innerHeight, seen = '', held = false, frames = 0;\n"
               "onkeypress = e => { seen += e.key; };\n"
               "onmousedown = e => { seen += e.clientX; trail += e.clientY; };\n"
               "onkeydown = e => { held = e.key == 'ArrowRight'; e.key == 'Escape' && close(); };\n"
               "onkeyup = () => { if (held) console.log('enough', seen, x > 0, x, trail); };\n"
               "requestAnimationFrame(function frame(now) {\n"
               "  if (++frames == 5) console.log('ready');\n"
               "  if (held && ++x == 1) console.log('moving');\n"
               "  trail = (trail * 31 + now + x + Math.random()) % 1000003;\n"
               "  requestAnimationFrame(frame);\n"
               "});</script>");
    /* The window has a frame of its own, so where the click lands is not known. */
    const char *keys =
        "mousemove --window %1 200 300 sleep 0.1 key --window 0 h click --window 0 1 "
        "keydown --window 0 Right await moving keyup --window 0 Right key --window 0 Escape";
    result played = shell_exits(
        0, "$SOURCE/tests/support/on_a_display.sh '%s' retick play index.html -o session", keys);
    const char *line = strstr(played.out, "enough h");
    cr_assert_not_null(line, "%s", played.out);
    cr_expect_geq(strtol(line + strlen("enough h"), NULL, 10), 150, "%s", line);
    expect_contains(line, " true ");
    expect_contains(shell_exits(0, "retick run index.html --recording session").err,
                    text_of("%.*s\n", (int)strcspn(line, "\n"), line));
}
