#include "tests/support/web_engines.h"

#include "tests/support/scenario.h"
#include "tests/support/shell.h"

#include <stdlib.h>

static result diff(const char *engine, const char *way, int code) {
    shell_exits(0, "$SOURCE/tests/engines/bundle.sh %s %s %s", engine, way, way);
    return shell_exits(code, "retick diff %s -d 0.1 -f 60,30 --no-autoplay --json", way);
}

void the_fault_is_found(const char *engine) {
    result line = shell_exits(0, "grep -n 'The fault' $SOURCE/tests/engines/%s.ts", engine);
    result wrong = diff(engine, "wrong", 1);
    cr_expect_eq(json_array_size(json_at(wrong.out, "findings")), 1, "%s", wrong.out);
    expect_contains(string_at(wrong.out, "findings/0/file"), text_of("engines/%s.ts", engine));
    expect_number(wrong.out, "findings/0/line", strtod(line.out, NULL));
}

void only_the_fault_is_found(const char *engine) {
    the_fault_is_found(engine);
    result right = diff(engine, "right", 0);
    cr_expect_eq(json_array_size(json_at(right.out, "findings")), 0, "%s", right.out);
}
