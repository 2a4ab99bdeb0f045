#include "tests/support/shell.h"

SCRATCH_SUITE(clip_command);

/* In ticks, the cels start at 0, 3 and 4 of 6. At 30 FPS only even ticks are drawn. */
static void write_clip(const char *more) {
    write_file("a.esanim",
               text_of("{\"fps\":60,%s\"frames\":[{\"texture\":\"a.png\",\"duration\":0.05},"
                       "{\"texture\":\"b.png\"},{\"texture\":\"c.png\"},{\"texture\":\"c.png\"}],"
                       "\"events\":[{\"frame\":1,\"name\":\"hit\"}]}",
                       more));
}

Test(clip_command, the_timeline_follows_the_speed) {
    write_clip("");
    write_file("a.png", "");
    result done = shell_exits(0, "retick clip a.esanim --speed 2");
    expect_contains(done.out, "4 cels in 0.05 s at speed 2, looping");
    expect_contains(done.out, "1       25.000        8.333  b.png, event hit");
    expect_contains(done.err, "warning: the texture 'b.png' is missing");
    expect_lacks(done.err, "a.png");
}

Test(clip_command, it_says_which_cels_are_never_on_screen) {
    write_clip("");
    const char *json = shell_exits(0, "retick clip a.esanim --fps 60,30,20 --json").out;
    const char *expected[] = {"[]", "[1,3]", "[2,3]"};
    for (int i = 0; i < 3; i++) {
        char *never = json_dumps(json_at(json, text_of("runs/%d/neverShown", i)), JSON_COMPACT);
        cr_expect_str_eq(never, expected[i]);
        free(never);
    }
    const char *text = shell_exits(0, "retick clip a.esanim -f 60 -f 30").out;
    expect_contains(text, "at 60, over 10 s:\n  every cel is on screen in every pass");
    expect_contains(text, "cel 1 (b.png) is never on screen");
}

Test(clip_command, a_log_can_hide_a_cel_in_one_pass) {
    write_clip("");
    write_file("a.trace", "retick trace 1\n8 x 1/60 s\n1/30 s\n7 x 1/60 s\n");
    expect_contains(shell_exits(0, "retick clip a.esanim -t a.trace").out,
                    "cel 1 (b.png) is on screen in only 2 of 3 passes");
    expect_contains(shell_exits(0, "retick clip a.esanim -t a.trace --to 10ms").out,
                    "it ends before cel 1 is reached");
}

Test(clip_command, a_clip_that_does_not_loop_is_played_once) {
    write_clip("\"loop\":false,");
    const char *json = shell_exits(0, "retick clip a.esanim --fps 30 --json").out;
    cr_expect_eq(number_at(json, "runs/0/duration"), 0.1);
    cr_expect_eq(number_at(json, "runs/0/cels/3/shown"), 1);
    cr_expect_eq(number_at(json, "runs/0/neverShown/0"), 1);
}

Test(clip_command, bad_input_exits_2) {
    write_clip("\"loop\":3,");
    expect_contains(shell_exits(2, "retick clip a.esanim").err, "a.esanim:1: 'loop'");
    write_clip("");
    expect_contains(shell_exits(2, "retick clip a.esanim --speed 0").err, "--speed takes");
    expect_contains(shell_exits(2, "retick clip a.esanim --fps 60,x").err, "bad pacing 'x'");
    expect_contains(shell_exits(2, "retick clip a.esanim --html a.esanim").err, "would be lost");
}

/* A bitmap of two pixels, red and blue, that a clip in a sister folder names by its UUID. */
static void write_project(void) {
    const unsigned char bitmap[62] = {
        'B',      'M',      62,        [10] = 54,  [14] = 40, [18] = 2,
        [22] = 1, [26] = 1, [28] = 24, [56] = 255, [57] = 255};
    write_file("assets/art/two.bmp.meta", "{\"uuid\":\"1234\"}");
    write_bytes("assets/art/two.bmp", bitmap, sizeof bitmap);
    write_file("assets/notes.txt", "a secret");
    write_file("assets/clips/a.esanim",
               "{\"fps\":60,\"sheet\":{\"texture\":\"@uuid:1234\",\"cellWidth\":1,\"cellHeight\":1,"
               "\"pageWidth\":2,\"pageHeight\":1},\"frames\":[{\"cell\":0},{\"cell\":1},"
               "{\"texture\":\"assets/notes.txt\"},{\"cell\":2}],"
               "\"events\":[{\"frame\":0,\"name\":\"</script><img src=x>\"}]}");
}

Test(clip_command, textures_are_found_by_uuid_and_from_the_root_and_only_images_are_embedded) {
    write_project();
    result done = shell_exits(0, "retick clip assets/clips/a.esanim --html a.html");
    expect_lacks(done.err, "missing");
    expect_contains(done.err, "cel 3 names cell 2, but the sheet has cells 0 to 1");
    expect_contains(done.err, "notes.txt: warning: not an image");
    expect_contains(read_file("a.html"), text_of("data:image/bmp;base64,%s\"",
                                                 shell("base64 -w0 assets/art/two.bmp").out));
    expect_lacks(read_file("a.html"), "YSBzZWNyZXQ");
}

Test(clip_command, the_page_shows_each_pacing_its_own_cel) {
    write_project();
    shell_exits(0, "retick clip assets/clips/a.esanim --html a.html");
    write_file("probe.html",
               "<script>setTimeout(() => document.body.append('pixels ' + screens.map("
               "s => s.picture.getContext('2d').getImageData(234, 144, 1, 1).data).join(' ')), "
               "500)</script>");
    /* Between ticks 5 and 6, 60 FPS shows cel 1. 30 FPS still shows tick 4, which is cel 0. */
    const char *page =
        shell_exits(0,
                    "cat probe.html >>a.html && chromium-headless-shell --no-sandbox --disable-gpu "
                    "--user-data-dir=profile --virtual-time-budget=2000 --dump-dom "
                    "\"file://$PWD/a.html#t=0.09\"")
            .out;
    expect_contains(page, "pixels 0,0,255,255 255,0,0,255");
    expect_contains(page, "FPS: never on screen</div>");
    expect_contains(page, "event &lt;/script&gt;&lt;img src=x&gt;</small>");
}

Test(clip_command, the_schema_agrees_with_the_loader) {
    const char *clips[] = {
        "{\"frames\":[{\"texture\":\"a\",\"duration\":0.1}],\"pivot\":1}",
        "{\"sheet\":{\"texture\":\"s\"},\"frames\":[{\"cell\":1}],\"events\":[]}",
        "{\"frames\":[]}",
        "{\"frames\":[{\"cell\":1}]}",
        "{\"frames\":[{\"texture\":\"a\",\"duration\":0}]}",
        "{\"fps\":0,\"frames\":[{\"texture\":\"a\"}]}",
        "{\"frames\":[{\"texture\":\"a\"}],\"events\":[{\"frame\":0}]}"};
    for (int i = 0; i < 7; i++) {
        write_file(text_of("%d.esanim", i), clips[i]);
        shell_exits(i < 2 ? 0 : 2, "retick clip %d.esanim", i);
    }
    write_file(
        "check.py",
        "import json, sys, jsonschema\n"
        "schema = jsonschema.Draft7Validator(json.load(open(sys.argv[1])))\n"
        "print(*(int(schema.is_valid(json.load(open(f'{i}.esanim')))) for i in range(7)))\n");
    cr_expect_str_eq(
        shell_exits(0, "/usr/bin/python3 check.py \"$SOURCE/docs/reference/esanim.schema.json\"")
            .out,
        "1 1 0 0 0 0 0\n");
}
