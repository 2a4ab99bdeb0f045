#include "replay/os/os.h"
#include "tests/support/shell.h"

#include <stdlib.h>

SCRATCH_SUITE(paths);

Test(paths, a_straight_path_drops_a_folder_only_where_it_names_the_same_file) {
    shell_exits(0, "mkdir -p game/dist && ln -s game/dist link");
    static const char *const cases[][3] = {
        {"game/dist/index.html", "main.js", "game/dist/main.js"},
        {"game/dist/index.html", "../src/a.ts", "game/src/a.ts"},
        {"game/dist/index.html", "../../../a.ts", "../a.ts"},
        {"index.html", "../a.ts", "../a.ts"},
        {"../index.html", "../a.ts", "../../a.ts"},
        {"link/index.html", "../src/a.ts", "link/../src/a.ts"},
    };
    for (size_t i = 0; i < RTK_COUNT(cases); i++) {
        char *path = rtk_path_straight_beside(cases[i][0], cases[i][1]);
        cr_expect_str_eq(path, cases[i][2]);
        free(path);
    }
}
