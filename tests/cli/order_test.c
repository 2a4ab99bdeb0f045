/* The check behind `./dev lint` that keeps includes running one way. */
#include "tests/support/shell.h"

#define CHECK "python3 $SOURCE/tests/lint/order.py"

static void write_tree(void) {
    enter_scratch();
    const char *headers[] = {"sim/a.h",         "replay/include/retick.h", "replay/run/a.h",
                             "replay/game/a.h", "replay/report/a.h",       "tests/a.h"};
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        write_file(headers[i], "");
}

TestSuite(order, .init = write_tree, .fini = leave_scratch);

Test(order, the_project_keeps_to_it) {
    shell_exits(0, "cd $SOURCE && " CHECK);
}

Test(order, a_folder_may_include_itself_and_those_before_it) {
    write_file("replay/game/deeper/b.c",
               "#include \"replay/game/a.h\"\n#include \"replay/run/a.h\"\n"
               "#include \"sim/a.h\"\n#include <retick.h>\n#include <stdio.h>\n");
    shell_exits(0, CHECK);
}

Test(order, a_breach_is_named_with_its_line) {
    static const char *const breaches[][3] = {
        {"replay/run/b.c", "#include \"replay/report/a.h\"", "replay/run/ may not include"},
        {"replay/run/b.h", "#  include <replay/game/a.h>", "replay/run/ may not include"},
        {"replay/scenario/b.c", "#include \"replay/game/a.h\"", "replay/scenario/ may not include"},
        {"sim/b.c", "#include <retick.h>", "sim/ may not include"},
        {"cli/b.c", "#include \"tests/a.h\"", "cli/ may not include"},
        {"replay/run/b.c", "#include \"../report/a.h\"", "name ../report/a.h from the top"},
        {"replay/report/b.c", "rtk_tape_record(spec);", "replay/report/ may not start a run"},
        {"replay/new/b.c", "", "its folder has no place"}};
    for (size_t i = 0; i < sizeof breaches / sizeof *breaches; i++) {
        const char *path = breaches[i][0];
        write_file(path, breaches[i][1]);
        expect_contains(shell_exits(1, CHECK).err, text_of("%s:1: %s", path, breaches[i][2]));
        shell_exits(0, "rm %s", path);
    }
}
