#include "tests/support/plugin.h"

SCRATCH_SUITE(against);

#define COMMIT "git init -q . && git add -A && git -c user.name=t -c user.email=t@t commit -qm one"

/* `step` starts on line 3. */
static void write_version(const char *path, const char *state, const char *step) {
    write_file(path, text_of("system 'p' { state = { %s }, updateFixed = function(self)\n"
                             "  local s, t = self.state, Time.tick\n%s\nend }",
                             state, step));
}

static const char *compare(int code, const char *flags) {
    return shell_exits(code, "retick diff new.lua --against old.lua -d 1 %s", flags).out;
}

Test(against, code_that_behaves_the_same_is_identical) {
    write_version("old.lua", "x = 0", "s.x = s.x + 2");
    write_version("new.lua", "x = 0", "s.x = 2 * t");
    cr_expect_str_eq(compare(0, "-f 30"),
                     "new.lua: identical to old.lua (run 30, 60 ticks, 30 frames)\n");
    expect_contains(shell_exits(2, "retick diff new.lua --against old.lua -f 60,30").err,
                    "one pacing");
    expect_contains(shell_exits(2, ": > e.lua; retick diff e.lua --against e.lua").err,
                    "nothing to compare");
}

Test(against, the_tick_the_fields_and_the_first_write_are_named) {
    const char *step = "s.z = t < 20 and 1 or %d\ns.a = s.a + s.z";
    write_version("old.lua", "a = 0, z = 0, gone = 1", text_of(step, 1));
    write_version("new.lua", "a = 0, z = 0, hp = 3", text_of(step, 4));
    const char *out = compare(1, "--json --junit out.xml");
    cr_expect_str_eq(string_at(out, "fields/added/0"), "p.state.hp");
    cr_expect_str_eq(string_at(out, "fields/removed/0"), "p.state.gone");
    cr_expect_eq(number_at(out, "runs/1/firstTick/tick"), 20);
    cr_expect_eq(json_array_size(json_at(out, "runs/1/firstTick/fields")), 2);
    cr_expect_eq(number_at(out, "runs/1/firstTick/fields/0/reference"), 20);
    cr_expect_eq(number_at(out, "runs/1/firstTick/fields/0/value"), 23);
    cr_expect_str_eq(string_at(out, "runs/1/cause/path"), "p.state.z");
    cr_expect_eq(number_at(out, "runs/1/cause/line"), 3);
    expect_contains(read_file("out.xml"), "failures=\"1\"");
    expect_lacks(compare(1, "--no-explain"), "is written");
}

Test(against, a_change_that_the_new_version_lacks_is_named_before_its_follower) {
    write_version("old.lua", "a = 0, z = 0", "s.z = math.min(t, 9)\ns.a = s.a + s.z");
    write_version("new.lua", "a = 0, z = 0", "s.z = math.min(t, 5)\ns.a = s.a + s.z");
    expect_contains(compare(1, ""), "p.state.z changes only in the old version, at old.lua:3:");
}

Test(against, a_new_field_alone_is_a_difference_and_one_more_item_is_behaviour) {
    write_version("old.lua", "b = { 1 }", "");
    write_version("new.lua", "b = { 1 }, hp = 3", "");
    expect_contains(compare(1, ""), "p.state.hp  nil (old), 3 (new)\n  no other field changed\n");
    write_version("new.lua", "b = { 1 }", "s.b[2] = t >= 7 and 5 or nil");
    const char *out = compare(1, "");
    expect_contains(out, "at tick 7 (116.7 ms):\n    p.state.b[2]  nil (old), 5 (new)\n");
    expect_lacks(out, "added");
}

Test(against, the_view_the_end_the_dice_and_a_failure_all_count) {
    const char *form = "system 'v' { view = { x = 0, score = 0 },\n"
                       "  update = function(self) self.view.x = Time.frame >= %d; %s end,\n"
                       "  onFinish = function(self) self.view.score = %d end }";
    write_file("old.lua", text_of(form, 9, "", 1));
    write_file("new.lua", text_of(form, 5, "", 1));
    const char *out = compare(1, "--json");
    cr_expect_eq(number_at(out, "runs/1/firstFrame/frame"), 5);
    cr_expect_eq(number_at(out, "runs/1/cause/line"), 2);
    write_file("new.lua", text_of(form, 9, "", 2));
    expect_contains(compare(1, ""), "at the end, after frame 60:\n    v.view.score  1 (old), 2 "
                                    "(new)\n  v.view.score is written at new.lua:3:");
    write_file("new.lua", text_of(form, 9, "math.random()", 1));
    expect_contains(compare(1, ""), "no field changed");
    write_file("new.lua", text_of(form, 9, "expect(Time.frame < 4, 'too late')", 1));
    expect_contains(compare(1, ""), "too late");
}

Test(against, a_revision_comes_with_its_modules_and_leaves_the_repository_alone) {
    write_file("s/speed.lua", "return 2");
    write_version("s/p.lua", "x = 0, v = require 'speed'", "if t == 9 then s.x = 1 end");
    shell_exits(0, COMMIT " && mkdir tmp && cksum .git/index > tmp/index");
    shell_exits(0, "cd s && retick diff p.lua --against HEAD -d 0.5");
    write_file("s/speed.lua", "return 3");
    expect_contains(shell_exits(1, "retick diff s/p.lua --against HEAD -d 0.5").out,
                    "at the start, after set-up:\n    p.state.v  2 (old), 3 (new)\n");
    write_version("s/p.lua", "x = 0, v = 2", "");
    expect_contains(
        shell_exits(1, "TMPDIR=tmp retick diff s/p.lua --against HEAD -d 0.5").out,
        "only in the old version, at HEAD:s/p.lua:3:\n    if t == 9 then s.x = 1 end\n");
    shell_exits(0, "cksum .git/index | cmp - tmp/index && test \"$(ls tmp)\" = index");

    expect_contains(shell_exits(2, "retick diff s/p.lua --against nowhere").err,
                    "'nowhere' is neither a file nor a git revision");
    expect_contains(shell_exits(2, "cp s/p.lua n.lua; retick diff n.lua --against HEAD").err,
                    "revision 'HEAD' does not have it");
    expect_contains(shell_exits(2, "rm -rf .git; export GIT_CEILING_DIRECTORIES=$PWD/..\n"
                                   "retick diff n.lua --against HEAD")
                        .err,
                    "git cannot give it");
}

Test(against, two_builds_of_a_plugin_are_compared) {
    write_file(
        "p.c",
        "#include <retick.h>\n"
        "static struct s { double x; } state;\n"
        "static const rtk_member members[] = {RTK_FIELD(struct s, x), RTK_END};\n"
        "static void step(rtk_sim *sim, void *user, double dt) {\n"
        "    state.x += state.x < 10 ? 1 : STEP; }\n"
        "static void setup(rtk_sim *sim) { rtk_attach(sim, &(rtk_system){\n"
        "    .name = \"p\", .state = &state, .state_members = members, .update_fixed = step}); }\n"
        "RTK_PLUGIN(setup);\n");
    shell_exits(0, "for n in 1 2; do cc -shared -fPIC " PUBLIC_HEADERS
                   " -DSTEP=$n p.c -o $n.so || exit; done");
    const char *out = shell_exits(1, "retick diff 2.so --against 1.so -d 1").out;
    expect_contains(out, "at tick 11 (183.3 ms):\n    p.state.x  11 (old), 12 (new)\n");
    expect_contains(out, "written in p's updateFixed\n");
    expect_contains(shell_exits(2, "retick diff 2.so --against HEAD").err, "build the old version");
}

Test(against, a_game_is_compared_with_its_revision_wherever_that_lies) {
    write_file("game.py", "import os, pygame\n"
                          "HOME = os.path.dirname(os.path.abspath(__file__))\n"
                          "pygame.display.set_mode((64, 64))\n"
                          "a, x, clock = 0, 0, pygame.time.Clock()\n"
                          "while True:\n"
                          "    x += 1 if x < 4 else 2\n"
                          "    a = 10 * x\n"
                          "    clock.tick(60)\n");
    shell_exits(0, COMMIT " && retick diff game.py --against HEAD -d 0.2 -f 60");
    const char *out = shell_exits(1, "sed -i 's/else 2/else 3/' game.py\n"
                                     "retick diff game.py --against HEAD -d 0.2 -f 60")
                          .out;
    expect_contains(out, "    a  60 (old), 70 (new)\n    x  6 (old), 7 (new)\n");
    expect_contains(out, "x is written at game.py:6:\n    x += 1 if x < 4 else 3\n");
}

Test(against, neither_version_of_a_game_reads_or_leaves_a_saved_file) {
    write_file("game.py", "import os, pygame\n"
                          "pygame.display.set_mode((64, 64))\n"
                          "x, clock = 100 * os.path.exists('saved.txt'), pygame.time.Clock()\n"
                          "open('saved.txt', 'w').close()\n"
                          "while True:\n"
                          "    x += 1\n"
                          "    clock.tick(60)\n");
    shell_exits(0, "cp game.py old.py && retick diff game.py --against old.py -d 0.2 -f 60 && "
                   "test ! -e saved.txt");
}

Test(against, a_game_with_no_input_is_played_in_both_versions) {
    static const char game[] = "local x = 0\n"
                               "function love.update(dt)\n"
                               "  if love.keyboard.isDown 'right' then\n"
                               "    x = x + %d * dt\n"
                               "  end\n"
                               "end\n"
                               "function love.draw() love.graphics.circle('fill', x, 40, 4) end\n";
    write_file("old/main.lua", text_of(game, 100));
    write_file("new/main.lua", text_of(game, 120));
    expect_contains(shell_exits(1, "retick diff new --against old -d 2").out, "main.lua:4");
}
