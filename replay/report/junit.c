#include "replay/report/junit.h"

#include "replay/os/output.h"
#include "replay/text/markup.h"

#include <inttypes.h>
#include <string.h>

static void write_attribute(rtk_text *out, const char *name, const char *value) {
    if (!value || !*value)
        return;
    rtk_text_printf(out, " %s=\"", name);
    rtk_write_markup(out, value, true);
    rtk_text_put(out, "\"");
}

void rtk_junit_add(rtk_junit *junit, const rtk_junit_case *test) {
    rtk_text *out = &junit->cases;
    junit->counts[test->status]++;
    junit->seconds += test->seconds;

    rtk_text_put(out, "    <testcase");
    write_attribute(out, "classname", test->group);
    write_attribute(out, "name", test->name);
    write_attribute(out, "file", test->file);
    if (test->line)
        rtk_text_printf(out, " line=\"%" PRId64 "\"", test->line);
    rtk_text_printf(out, " time=\"%.3f\"", test->seconds);
    if (test->status == RTK_CASE_PASSED) {
        rtk_text_put(out, "/>\n");
        return;
    }
    const char *tag = test->status == RTK_CASE_FAILED ? "failure" : "error";
    rtk_text_printf(out, ">\n      <%s", tag);
    write_attribute(out, "message", test->message);
    rtk_text_put(out, ">");
    rtk_write_markup(out, test->details ? test->details : "", false);
    rtk_text_printf(out, "</%s>\n    </testcase>\n", tag);
}

static void open_totals(rtk_text *out, const char *tag, const char *name, const rtk_junit *junit) {
    size_t failed = junit->counts[RTK_CASE_FAILED], broken = junit->counts[RTK_CASE_BROKEN];
    rtk_text_put(out, tag);
    write_attribute(out, "name", name);
    rtk_text_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n",
                    junit->counts[RTK_CASE_PASSED] + failed + broken, failed, broken,
                    junit->seconds);
}

bool rtk_junit_save(const rtk_junit *junit, const char *suite, const char *path, rtk_error *err) {
    rtk_text page = {.failed = junit->cases.failed};
    rtk_text_put(&page, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_totals(&page, "<testsuites", "retick", junit);
    open_totals(&page, "  <testsuite", suite, junit);
    rtk_text_put(&page, rtk_text_string(&junit->cases));
    rtk_text_put(&page, "  </testsuite>\n</testsuites>\n");
    bool ok = rtk_output_save(path, RTK_OUTPUT_JUNIT, &page, err);
    rtk_text_free(&page);
    return ok;
}

void rtk_junit_free(rtk_junit *junit) {
    rtk_text_free(&junit->cases);
    *junit = (rtk_junit){0};
}
