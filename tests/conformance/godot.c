#include "tests/support/godot.h"
#include "tests/conformance/engine.h"

const engine godot_engine = {
    .file = "game/main.gd",
    .game = "game",
    .build = MAKE_GODOT_PROJECT,
    .owner = "Main.",
    .start = "extends Node2D\n",
    .middle = "\nfunc _process(delta):\n\t",
    .end = "\n",
    .clock = {"var text = ''",
              "text = '%d,%d,%.0f' % [Time.get_ticks_msec(), Time.get_ticks_usec() / 1000, "
              "1000 * (Time.get_unix_time_from_system() - 946728000)]"},
    .clock_count = 3,
    .sleeps = {"var woke = false\nfunc _ready():\n"
               "\tawait get_tree().create_timer(0.11).timeout\n\twoke = true",
               "pass"},
    .input = {"var seen = ''\nvar held\nvar button\n"
              "func _input(e):\n"
              "\tif e is InputEventKey and e.pressed: seen += e.as_text_keycode()\n"
              "\telif e.is_pressed(): seen += '%d%d' % [e.position.x, e.position.y]",
              "held = Input.is_action_pressed('ui_accept')\n"
              "\tbutton = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)"},
    .key = "Enter",
    .seen = "Enter2030",
    .devices = {"var typed = ''\nvar notches = 0\nvar travel = 0\nvar clicks = 0\nvar right\n"
                "func _unhandled_input(e):\n"
                "\tif e is InputEventMouseMotion: travel += int(e.relative.x)\n"
                "\telif not e.pressed: return\n"
                "\telif e is InputEventKey: typed += char(e.unicode)\n"
                "\telse: match e.button_index:\n"
                "\t\tMOUSE_BUTTON_RIGHT: clicks += 1\n"
                "\t\tMOUSE_BUTTON_WHEEL_UP: notches += 1\n"
                "\t\tMOUSE_BUTTON_WHEEL_DOWN: notches -= 1",
                "right = Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT)"},
    .gamepad = {"var added = 0\nvar pads\nvar fire\nvar up\nvar stick\nvar trigger\n"
                "func _ready(): Input.joy_connection_changed.connect(func(_a, _b): added += 1)",
                "pads = Input.get_connected_joypads().size()\n"
                "\tfire = Input.is_joy_button_pressed(0, JOY_BUTTON_B)\n"
                "\tup = Input.is_action_pressed('ui_up')\n"
                "\tstick = Input.get_joy_axis(0, JOY_AXIS_RIGHT_Y)\n"
                "\ttrigger = Input.get_joy_axis(0, JOY_AXIS_TRIGGER_RIGHT)"},
    .chance = {"var roll\nvar own\nvar dice := RandomNumberGenerator.new()",
               "if roll == null and Time.get_ticks_msec() > 50:\n"
               "\t\trandomize(); dice.randomize(); roll = randf(); own = dice.randf()"},
    .names = {"class Player:\n\tvar x = 1.5\n\tvar name = 'Zoë'\n\tvar alive = true\n"
              "var score = 3\nvar player = Player.new()",
              "pass"},
    .ticks = {"var x = 0\nvar lag = 0.005\nfunc step(): x = x * 0.5 + 1",
              "lag += delta\n\twhile lag >= 0.01: lag -= 0.01; step()"},
    .flies = {"var x = 10.0\nfunc _draw():\n\tdraw_rect(Rect2(x, 20, 8, 6), Color.RED)",
              "x += 2\n\tqueue_redraw()"},
    .quits = {"var x = 0", "x += 7\n\tif x == 14: get_tree().quit()"},
    .crashes = {"", "assert(false, 'out of fuel')"},
    .error = "out of fuel",
    .place = "main.gd:4",
    .own_code = ".retick"};

const runtime gdscript_runtime = {.engine = &godot_engine,
                                  .moves =
                                      "extends Node\n"
                                      "func wish(dt, way):\n"
                                      "\tdt = dt * 2\n"
                                      "\treturn dt * way.x\n"
                                      "\n"
                                      "func update():\n"
                                      "\tvar wx = wish(3, Vector2(4, 5)); var wy = 7\n"
                                      "\tvar step = Vector2(wx, 1)\n"
                                      "\tat.x = at.x + step.x\n"
                                      "func _ready(): get_tree().process_frame.connect(update)\n"
                                      "var timer = 0\n"
                                      "var at = Vector2()\n",
                                  .rolls = "extends Node\n"
                                           "func update():\n"
                                           "\ta = randf()\n"
                                           "\tif Time.get_ticks_msec() > 30: b = dice.randf()\n"
                                           "\n"
                                           "func _process(_delta): update()\n"
                                           "var a = 0\n"
                                           "var b = 0\n"
                                           "var dice = RandomNumberGenerator.new()\n",
                                  .moves_caller = ""};
