/* The check behind `./dev lint` that keeps includes running one way. */
#include "tests/support/shell.h"

#define CHECK "python3 -B $SOURCE/tests/lint/order.py"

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

#define ENGINE "adapters/engines/one/"
#define RUNTIME "adapters/runtimes/one/"

/* In each language, the engine has `a`, which uses the runtime's `b`. */
static void write_adapters(void) {
    write_file(ENGINE "a.h", "#include \"runtimes/one/b.h\"\n#include \"sim/base/a.h\"\n");
    write_file(ENGINE "a.py", "import json\nfrom ...runtimes.one.b import x\n");
    write_file(ENGINE "a.lua", "local b, ffi = require 'runtimes.one.b', require 'ffi'\n");
    write_file(ENGINE "a.js", "const {b} = retick;\nretick.a = b;\n");
    shell_exits(0, "mkdir -p sim/base " RUNTIME "; touch sim/base/a.h; cd " RUNTIME
                   "; touch b.h b.py b.lua; echo 'retick.b = 1;' > b.js");
    shell_exits(0, CHECK);
}

Test(order, a_runtime_uses_no_engine_and_an_engine_no_other) {
    static const char *const uses[][2] = {
        {"c", "#include \"engines/one/a.h\""},     {"c", "#include \"../../engines/one/a.h\""},
        {"py", "from ...engines.one import a"},    {"py", "def f(): import engines.one.a"},
        {"lua", "require(\"engines.one.a\").f()"}, {"js", "retick.a.f();"},
        {"js", "const {b, a: mine} = retick;"}};
    static const char *const users[][2] = {{RUNTIME, "a runtime may use no engine"},
                                           {"adapters/engines/two/", "an engine may use no other"}};
    write_adapters();
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        for (size_t k = 0; k < 2; k++)
            write_file(text_of("%sc%zu.%s", users[k][0], i, uses[i][0]),
                       text_of("\n%s\n", uses[i][1]));
    }
    const char *problems = shell_exits(1, CHECK).err;
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        for (size_t k = 0; k < 2; k++)
            expect_contains(problems,
                            text_of("%sc%zu.%s:2: %s", users[k][0], i, uses[i][0], users[k][1]));
    }
}

Test(order, adapters_have_no_cycle_and_keep_to_themselves) {
    write_adapters();
    write_file(RUNTIME "b.h", "#include \"runtimes/one/deep/c.h\"\n#include \"replay/run/a.h\"\n");
    write_file(RUNTIME "deep/c.h", "");
    write_file(RUNTIME "deep/c.c", "#include \"runtimes/one/b.h\"\n");
    write_file(RUNTIME "b.py", "from . import c\n");
    write_file(RUNTIME "c.py", "from .b import x\n");
    write_file(RUNTIME "b.lua", "require 'runtimes.one.c'\n");
    write_file(RUNTIME "c.lua", "require 'runtimes.one.b'\n");
    write_file(RUNTIME "b.js", "retick.b = () => retick.c;\n");
    write_file(RUNTIME "c.js", "retick.c = retick.b;\n");
    write_file("adapters/stray.py", "");
    const char *problems = shell_exits(1, CHECK).err;
    static const char *const units[] = {"deep", "c.py", "c.lua", "c.js"};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        expect_contains(problems, text_of("-> " RUNTIME "%s", units[i]));
    expect_contains(problems, "b.h:2: an adapter may not use replay/run/a.h");
    expect_contains(problems, "stray.py:1: it belongs to no runtime and no engine");
}
