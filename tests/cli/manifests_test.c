/* A new engine is a new folder: what the build makes of one, and how games are told apart. */
#include "tests/support/shell.h"

SCRATCH_SUITE(manifests);

#define READ_MANIFESTS                                                                             \
    "cmake -DADAPTERS=$PWD/in -DOUTPUT=table.c -P $SOURCE/replay/game/read_manifests.cmake"

static void write_manifest(const char *name, const char *rank, const char *more) {
    write_file(
        text_of("in/engines/%s/manifest.json", name),
        text_of(
            "{\"rank\": %s, \"entry\": \"%s.txt\", \"program\": \"go\", \"install\": \"it\", %s}",
            rank, name, more));
}

Test(manifests, each_folder_is_taken_whole_and_in_the_order_of_rank) {
    unsigned char bytes[512];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)i;
    write_manifest("ant", "10",
                   "\"arguments\": [\"é;\\\"[${x}\"], \"environment\": {\"A\": \"1;2\"}");
    write_bytes("in/engines/ant/a/b", bytes, sizeof bytes);
    write_file("in/engines/ant/empty", "");
    write_file("in/engines/ant/.hidden", "x");
    write_file("in/engines/ant/__pycache__/c.pyc", "x");
    write_manifest("bee", "9", "\"arguments\": [\"{game}\"], \"runtime\": \"hive\"");
    write_file("in/runtimes/hive/comb", "x");
    result r = shell_exits(0, READ_MANIFESTS
                           " && cc -I$SOURCE table.c $SOURCE/tests/fixtures/list_adapters.c && "
                           "./a.out 2>copy && cmp copy in/engines/ant/a/b");
    cr_expect_str_eq(r.out, "bee.txt|go|{game}|runtimes/hive/comb|\n"
                            "ant.txt|go|é;\"[${x}|A=1;2|engines/ant/a/b|engines/ant/empty|\n");
}

Test(manifests, a_mistake_in_one_stops_the_build) {
    static const char *const mistakes[][2] = {
        {"\"arguments\": [], \"sufixes\": []", "'sufixes'"},
        {"\"arguments\": \"{game}\"", "'arguments'"},
        {"\"suffixes\": []", "'arguments'"},
        {"\"arguments\": [1]", "strings"},
        {"\"arguments\": [], \"libraries\": [\"absent.js\"]", "absent.js"},
        {"\"arguments\": [], \"libraries\": [\"nodejs\"]", "folder"},
        {"\"arguments\": [], \"libraries\": [\"sh\"]", "install"},
        {"\"arguments\": [], \"runtime\": \"absent\"", "runtimes/"},
        {"\"arguments\": [", "Line"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        write_manifest("ant", "1", mistakes[i][0]);
        const char *message = shell_exits(1, READ_MANIFESTS).err;
        expect_contains(message, "in/engines/ant/manifest.json");
        expect_contains(message, mistakes[i][1]);
    }
}

Test(manifests, what_is_no_game_is_refused_with_what_would_be) {
    write_file("empty/notes.txt", "");
    const char *message = shell_exits(2, "retick run empty").err;
    expect_contains(message, "empty: a folder with no project.godot, main.lua, main.py");
    expect_contains(message, "index.html");
    write_file("s.lua", "scenario { game = 'empty/notes.txt' }");
    expect_contains(shell_exits(2, "retick run s.lua").err, "those are project.godot, .love, .py");
}
