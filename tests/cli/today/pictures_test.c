/* Each frame makes one change to the first, which a player can see or, where a letter comes again,
 * cannot. */
#include "tests/support/pictures.h"

#include "tests/support/godot.h"
#include "tests/support/shell.h"

#include <stdlib.h>

static void set_up(void) {
    enter_today();
    setenv("HOME", shell_exits(0, "printf %%s $PWD").out, 1);
    unsetenv("XDG_CACHE_HOME");
}

TestSuite(today_pictures, .init = set_up, .fini = leave_scratch);

Test(today_pictures, all_that_shows_in_pyglet) {
    write_file(
        "g.py",
        "import pyglet\n"
        "window, n = pyglet.window.Window(400, 400), 0\n"
        "def box(red, side): return pyglet.shapes.Rectangle(0, 0, side, side, (red, 0, 9))\n"
        "sky, ship, late_sky = box(0, 300), box(255, 20), box(0, 300)\n"
        "@window.event\n"
        "def on_draw():\n"
        "    global n; n += 1\n"
        "    for thing in {2: (late_sky, ship), 3: (ship, sky)}.get(n, (sky, ship)):\n"
        "        thing.draw()\n"
        "    pyglet.text.Label('Hi', 350, 9, font_size=12 + (n == 4), italic=n == 5).draw()\n"
        "    pyglet.shapes.Circle(350, 99, 9, blend_dest=1 if n == 6 else 0x303).draw()\n"
        "pyglet.app.run(0.02)\n");
    expect_pictures("g.py", "aabcde");
}

Test(today_pictures, all_that_shows_in_raylib) {
    write_file("g.c",
               "#include <raylib.h>\n"
               "void box(Color colour, int side) { DrawRectangle(0, 0, side, side, colour); }\n"
               "int main(void) {\n"
               "    InitWindow(99, 99, \"\"); SetTargetFPS(50);\n"
               "    RenderTexture other = LoadRenderTexture(99, 99);\n"
               "    while (!WindowShouldClose()) {\n"
               "        int n = (int)(50 * GetTime() + 1.5);\n"
               "        BeginDrawing(); ClearBackground(n == 4 ? WHITE : BLACK);\n"
               "        if (n == 2) BeginTextureMode(other), box(GREEN, 9), EndTextureMode();\n"
               "        if (n == 3) box(RED, 9), box(BLUE, 50); else box(BLUE, 50), box(RED, 9);\n"
               "        if (n != 2) BeginTextureMode(other), box(GREEN, 9), EndTextureMode();\n"
               "        BeginBlendMode(n == 5 ? BLEND_ADDITIVE : BLEND_ALPHA);\n"
               "        DrawText(\"Hi\", 70, 0, n == 6 ? 20 : 10, RED);\n"
               "        EndBlendMode(); EndDrawing();\n"
               "    }\n"
               "}\n");
    shell_exits(0, "gcc -g g.c -o g -lraylib");
    expect_pictures("./g", "aabcde");
}

Test(today_pictures, all_that_shows_in_godot) {
    write_godot_game(
        "extends Node2D\n"
        "var n := 0\n"
        "var sky := ColorRect.new()\n"
        "var ship := ColorRect.new()\n"
        "var label := Label.new()\n"
        "func _ready():\n"
        "\tsky.size = Vector2(99, 99); ship.size = Vector2(9, 9); ship.color = Color.RED\n"
        "\tlabel.text = 'Hi'; label.position = Vector2(200, 0); label.size = Vector2(99, 99)\n"
        "\tship.material = CanvasItemMaterial.new()\n"
        "\tsky.material = ShaderMaterial.new(); sky.material.shader = Shader.new()\n"
        "\tsky.material.shader.code = 'shader_type canvas_item; uniform vec4 tint : "
        "source_color;'\n"
        "\tfor node in [sky, ship, label]: node.hide(); add_child(node)\n"
        "func _process(_delta):\n"
        "\tn += 1; queue_redraw()\n"
        "\tfor node in get_children(): node.show()\n"
        "\tmove_child(ship, 0 if n in [2, 3] else 2)\n"
        "\tship.z_index = 1 if n == 2 else -1 if n == 4 else 0\n"
        "\tship.show_behind_parent = n == 5\n"
        "\ty_sort_enabled = n == 6; ship.position.y = -1\n"
        "\tship.material.blend_mode = int(n == 7)\n"
        "\tlabel.add_theme_font_size_override('font_size', 20 if n == 8 else 16)\n"
        "\tlabel.add_theme_color_override('font_color', Color.RED if n == 9 else Color.WHITE)\n"
        "\tsky.material.set_shader_parameter('tint', Color.BLUE if n == 12 else Color.BLACK)\n"
        "func _draw():\n"
        "\tif n: draw_rect(Rect2(120, 0, 9, 9), Color.RED, n != 10)\n"
        "\tif n: draw_line(Vector2(120, 50), Vector2(150, 50), Color.RED, 3 if n == 11 else 1)\n");
    expect_pictures("game", "aabbbbcdefgh");
}
