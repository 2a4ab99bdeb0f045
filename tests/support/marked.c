#include "tests/support/marked.h"

#include <string.h>

static const char *marks_of(const char *source) {
    const char *marks = "";
    char *rest = (char *)text_of("%s", source);
    int number = 1;
    for (const char *line; (line = strsep(&rest, "\n")); number++) {
        const char *mark = strstr(line, " error: ");
        mark = mark ? mark : strstr(line, " warning: ");
        marks = mark ? text_of("%s%d%s\n", marks, number, mark) : marks;
    }
    return marks;
}

static const char *findings_by_line(const char *report, int last_line) {
    const char *listed = "";
    json_t *findings = json_at(report, "findings");
    for (int line = 0; line <= last_line; line++) {
        size_t index;
        json_t *finding;
        json_array_foreach(findings, index, finding) {
            if (json_integer_value(json_object_get(finding, "line")) == line)
                listed = text_of("%s%d %s: %s\n", listed, line,
                                 json_string_value(json_object_get(finding, "severity")),
                                 json_string_value(json_object_get(finding, "kind")));
        }
    }
    return listed;
}

const char *expect_marked_findings(const char *file, const char *source, const char *arguments) {
    write_file(file, source);
    const char *marks = marks_of(source);
    result run = shell("retick diff %s %s --json", file, arguments);
    cr_assert_neq(run.code, 2, "%s", run.err);
    const char *found = findings_by_line(run.out, 200);
    cr_expect_str_eq(found, marks, "found\n%sbut the marks are\n%s", found, marks);
    cr_expect_eq(run.code, strstr(marks, "error") != NULL);
    return run.out;
}
