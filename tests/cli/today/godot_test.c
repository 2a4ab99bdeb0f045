/* Godot games, on the real engine. Each start of it takes a second, so a test asks much of each. */
#include "tests/support/godot.h"
#include "tests/support/played.h"

#include <stdlib.h>

static void set_up(void) {
    enter_today();
    setenv("HOME", shell_exits(0, "printf %%s $PWD").out, 1);
    unsetenv("XDG_CACHE_HOME");
}

TestSuite(today_godot, .init = set_up, .fini = leave_scratch);

#define GAMES "$SOURCE/scenarios/games/godot/"
#define HOLD_RIGHT "-d 1 -f 60,30 -i '0 keydown ArrowRight'"

/* ---- Twins ---- */

/* Godot itself needs our Xvfb and xdotool, so it is started from outside. */
static void expect_twins(const char *name, const char *display, const char *flags) {
    write_godot_game(read_file(text_of(RETICK_SOURCE "/tests/twins/godot/%s/main.gd", name)));
    cr_assert_eq(system(text_of("%s " RETICK_SOURCE "/tests/today/inside.sh godot --no-header "
                                "--audio-driver Dummy %s --path game >real 2>errors",
                                display ? display : "", display ? "" : "--headless")),
                 0, "%s", read_file("errors"));
    const char *real = shell_exits(0, "sed -n '/^start$/,/^done$/p' real").out;
    expect_contains(real, "done\n");
    shell_exits(0, "retick run game -f 50 --whole-frames %s 2>said", flags);
    cr_expect_str_eq(shell_exits(0, "sed -n '/^start$/,/^done$/p' said").out, real);
}

Test(today_godot, twins_of_the_language) {
    expect_twins("language", NULL, "");
}

Test(today_godot, twins_of_the_window) {
    expect_twins("window", "xvfb-run -a -s '-screen 0 800x600x24' timeout 100", "");
}

Test(today_godot, twins_of_input) {
    write_file("events", "0.1 press KeyA\n0.11 keydown ShiftLeft\n0.12 press KeyB\n"
                         "0.25 keyup ShiftLeft\n0.26 press Digit1\n0.27 press Space\n"
                         "0.28 press Enter\n0.29 press Quote\n0.3 press NumpadAdd\n"
                         "0.5 pointerdown 20 30\n0.5 pointerup 20 30\n0.5 mousedown right 20 30\n"
                         "0.5 mouseup right 20 30\n0.5 wheel 0 1\n0.6 press ArrowLeft\n"
                         "0.7 press Escape\n");
    expect_twins("input",
                 RETICK_SOURCE "/tests/support/on_a_display.sh 'mousemove --window %1 20 30 "
                               "key --window 0 a Shift_L+b 10 space Return apostrophe 86 "
                               "click --window 0 1 click --window 0 3 click --window 0 4 "
                               "key --window 0 Left Escape'",
                 "-i @events");
}

/* ---- Verdicts ---- */

Test(today_godot, a_right_game_passes_and_a_wrong_one_is_filmed) {
    shell_exits(0, "retick diff " GAMES "right " HOLD_RIGHT);
    result r = shell_exits(1, "retick diff " GAMES "wrong " HOLD_RIGHT " --json --html page.html");
    cr_expect_eq(number_at(r.out, "findings/0/line"), 8);
    cr_expect_str_eq(string_at(r.out, "findings/0/path"), "Rink/Puck.speed");
    expect_contains(r.out, "60 * delta");
    expect_contains(read_file("page.html"), "\"pixels\":\"");
}

/* The faulty lines have their numbers beside them. */
static const char faulty_scene[] =
    "[gd_scene format=3]\n"
    "[sub_resource type=\"GDScript\" id=\"inner\"]\n"
    "script/source = \"extends Node2D\n"
    "var turn := func(node): node.get_node(\\\"Lambda\\\").position.y += 1\n"    /* 4 */
    "func _process(_delta): $OneLine.position.x += 2; turn.call(self); push()\n" /* 5 */
    "func push():\n"
    "\t$Body.apply_central_force(Vector2(90, 0))\n" /* 7 */
    "func _physics_process(_delta):\n"
    "\t$Right.position.x += 1\n"
    "\t$Right/Body.apply_central_force(Vector2(9, 0))\n"
    "\"\n"
    "[sub_resource type=\"CircleShape2D\" id=\"ball\"]\n"
    "[sub_resource type=\"PlaceholderTexture2D\" id=\"look\"]\n"
    "size = Vector2(9, 9)\n"
    "[node name=\"Main\" type=\"Node2D\"]\n"
    "script = SubResource(\"inner\")\n";

static const char *sprite(const char *name, const char *parent) {
    return text_of("[node name=\"%s\" type=\"Sprite2D\" parent=\"%s\"]\n"
                   "texture = SubResource(\"look\")\n",
                   name, parent);
}

static const char *body(const char *parent, const char *path, int y) {
    return text_of("[node name=\"Body\" type=\"RigidBody2D\" parent=\"%s\"]\n"
                   "position = Vector2(20, %d)\ngravity_scale = 0.0\n"
                   "[node name=\"Shape\" type=\"CollisionShape2D\" parent=\"%s\"]\n"
                   "shape = SubResource(\"ball\")\n%s",
                   parent, y, path, sprite("Look", path));
}

static const char *findings_of(const char *report) {
    const char *listed = "";
    for (int line = 1; line < 50; line++) {
        size_t index;
        json_t *one;
        json_array_foreach(json_at(report, "findings"), index, one) {
            if (json_integer_value(json_object_get(one, "line")) == line)
                listed = text_of("%s%d %s %s\n", listed, line,
                                 json_string_value(json_object_get(one, "severity")),
                                 json_string_value(json_object_get(one, "path")));
        }
    }
    return listed;
}

Test(today_godot, a_scenes_own_script_has_its_lines_named) {
    write_godot_game("");
    write_file("game/main.tscn", text_of("%s%s%s%s%s%s", faulty_scene, sprite("Lambda", "."),
                                         sprite("OneLine", "."), sprite("Right", "."),
                                         body(".", "Body", 99), body("Right", "Right/Body", 199)));
    const char *report = shell_exits(1, "retick diff game " HOLD_RIGHT " --json").out;
    cr_expect_str_eq(findings_of(report), "4 error Main/Lambda.position.y\n"
                                          "5 error Main/OneLine.position.x\n"
                                          "7 error Main/Body.force.x\n");
    expect_contains(report, "game/main.tscn");
    expect_contains(report, "apply the force in `_physics_process`");
}

Test(today_godot, a_lost_press_and_steps_in_hidden_places_are_named) {
    write_godot_game("extends Line2D\n"
                     "class Wind:\n"
                     "\tstatic var way := 0.0\n"
                     "var jumps := false\n"
                     "var ring := CollisionShape2D.new()\n"
                     "func _ready():\n"
                     "\tpoints = [Vector2(0, 0), Vector2(10, 50)]\n"
                     "\tring.shape = CircleShape2D.new()\n"
                     "\tadd_child(ring)\n"
                     "func _physics_process(_delta):\n"
                     "\tif jumps: position.y += 40\n" /* 11 */
                     "func stretch(_delta): points[1].x += 1\n"
                     "func _process(delta):\n"
                     "\tjumps = Input.is_action_just_pressed('ui_accept')\n"
                     "\tWind.way += 1\n" /* 15 */
                     "\tposition.x = Wind.way\n"
                     "\tring.shape.radius += 1\n"
                     "\tstretch(delta)\n");
    result r = shell_exits(1, "sed -i s/Node2D/Line2D/ game/main.tscn && "
                              "retick diff game -d 0.6 -f 60,144 -i '0.3 press Space' --json");
    cr_expect_str_eq(findings_of(r.out), "11 error Main.position.y\n"
                                         "12 error Main.points[1].x\n"
                                         "15 error main.gd.Wind.way\n"
                                         "17 warning Main/CollisionShape2D[0].shape.radius\n");
    expect_contains(r.out, "lost-input");
    expect_lacks(r.out, "a part of its step");
}

Test(today_godot, replays_find_what_forks_do) {
    result r = shell_exits(1, "RETICK_NO_FORK=1 retick diff " GAMES "wrong -d 0.2 -f 60,30 "
                              "--no-autoplay --json");
    cr_expect_str_eq(findings_of(r.out), "8 error Rink/Puck.speed\n");
}

/* The buttons share their code. */
Test(today_godot, autoplay_gets_through_a_menu_that_runs_no_lines) {
    write_godot_game("extends Node2D\n"
                     "func _ready():\n"
                     "\tset_process(false)\n"
                     "\tfor word in ['Play', 'Options', 'Nothing']:\n"
                     "\t\tvar button := Button.new()\n"
                     "\t\tbutton.text = word\n"
                     "\t\tbutton.position.y = 40 * get_child_count()\n"
                     "\t\tbutton.pressed.connect(choose.bind(word))\n"
                     "\t\tadd_child(button)\n"
                     "func choose(word):\n"
                     "\tassert(word != 'Options')\n"
                     "\tset_process(word == 'Play')\n"
                     "func _process(_delta):\n"
                     "\tposition.x += 1\n"
                     "\tposition.y = 0\n"
                     "\trotation = 0\n");
    result r = shell_exits(1, "retick diff game -d 1 -f 60,30 --json");
    cr_expect_str_eq(findings_of(r.out), "14 error Main.position.x\n");
    expect_lacks(r.out, "Assertion");
}

Test(today_godot, a_replay_has_the_players_state) {
    write_godot_game("extends Node2D\nvar trail := 0.0\n"
                     "func _ready(): print('ready')\n"
                     "func _process(delta):\n"
                     "\ttrail = fmod(trail * 31 + delta + randi() % 99, 1000003)\n"
                     "\tif Input.is_action_just_pressed('ui_cancel'):\n"
                     "\t\tprint('enough ', trail); get_tree().quit()\n");
    cr_assert_eq(system(RETICK_SOURCE "/tests/support/on_a_display.sh 'sleep 0.5 key --window 0 "
                                      "Escape' " RETICK_SOURCE "/tests/today/inside.sh retick play "
                                      "game -o session >played"),
                 0, "%s", read_file("played"));
    expect_contains(shell_exits(0, "retick run game --recording session").err,
                    shell_exits(0, "grep enough played").out);
}

/* ---- Projects ---- */

Test(today_godot, a_project_is_imported_once_and_never_touched) {
    write_godot_game("\xEF\xBB\xBF"
                     "extends Node2D\r\n"
                     "var width = preload('res://Art/Dot.svg').get_width()\r\n"
                     "var tune = preload('res://tune.ogg') != null\r\n"
                     "var speed = Rules.SPEED\r\n"
                     "func _ready():\r\n"
                     "  FileAccess.open('res://best.txt', FileAccess.WRITE).store_8(1)\r\n"
                     "  for n in 2: add_child(Rules.new())\r\n"
                     "  $Nobody.hide()\r\n"
                     "func _init(): load('res://gone.tscn')\r\n");
    write_file("game/override.cfg", "[application]\nrun/frame_delay_msec=1");
    shell_exits(0, "sed -i s/main.gd/Main.gd/ game/main.tscn");
    write_file("game/rules.gd", "class_name Rules extends Node\nconst SPEED = 3\n"
                                "static var made = 0\nvar number = 0\n"
                                "func _init(): made += 1; number = made\n");
    write_file("game/art/dot.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7'/>");
    write_file("game/tune.ogg", "version https://git-lfs.github.com/spec/v1\n");
    write_file("godot", "#!/bin/sh\necho \"$@\" >&2\nexec godot \"$@\"\n");
    write_file("side.lua", "scenario { game = 'game', interpreter = './godot', duration = 0.1 }");
    const char *listing = "chmod +x godot; find game -type f | sort | xargs md5sum";
    const char *before = shell_exits(0, "%s", listing).out;

    result r = play_game("side.lua");
    expect_contains(r.err, "importing");
    expect_contains(r.err, "tune.ogg is missing or cannot be imported");
    expect_contains(r.err, "Main.gd:8 fails, and Godot plays on");
    expect_contains(r.err, "a scene that it cannot load: gone.tscn");
    expect_contains(r.out, "\"best.txt\"");
    expect_field(r, 1, "Main.width", "7");
    expect_field(r, 1, "Main.tune", "true");
    expect_field(r, 1, "Main/Rules[1].number", "2");
    expect_field(r, 1, "rules.gd.made", "2");
    cr_expect_str_eq(shell_exits(0, "%s", listing).out, before);

    r = shell_exits(0, "retick record side.lua && sed -i 's/= 3/= 4/' game/rules.gd");
    expect_lacks(r.err, "importing");
    r = shell_exits(1, "retick verify side.lua");
    expect_lacks(r.err, "importing");
    expect_contains(r.out, "Main.speed");
}

Test(today_godot, what_cannot_be_loaded_is_named) {
    write_godot_game("extends Node2D\nfunc _ready():\n\tvar x = = 1\n");
    const char *message = shell_exits(2, "retick diff game").err;
    expect_contains(message, "Parse Error");
    expect_contains(message, "main.gd:3");
    write_file("game/main.gd", "extends Node2D # Caf\xE9\n");
    expect_contains(shell_exits(2, "retick run game").err, "main.gd' contains invalid unicode");
    expect_contains(shell_exits(2, "sed -i '1a a=]' game/project.godot; retick run game").err,
                    "Godot cannot read project.godot, at line ");
}
