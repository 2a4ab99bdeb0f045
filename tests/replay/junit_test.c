#include "replay/report/junit.h"
#include "tests/support/shell.h"

SCRATCH_SUITE(junit);

Test(junit, an_xml_parser_reads_back_the_counts_and_the_text) {
    rtk_junit junit = {0};
    rtk_error err;
    rtk_junit_add(&junit, &(rtk_junit_case){.group = "a.lua", .name = "60"});
    rtk_junit_add(&junit, &(rtk_junit_case){.group = "a.lua",
                                            .name = "<b>&\"",
                                            .status = RTK_CASE_FAILED,
                                            .message = "one\ntwo",
                                            .details = "]]> \x01 \xFF \xEF\xBF\xBF é"});
    rtk_junit_add(&junit, &(rtk_junit_case){.group = "b", .name = "c", .status = RTK_CASE_BROKEN});
    cr_assert(rtk_junit_save(&junit, "diff", "out.xml", &err));
    rtk_junit_free(&junit);

    write_file("read.py", "import xml.etree.ElementTree as tree\n"
                          "suite = tree.parse('out.xml').find('testsuite')\n"
                          "print(*map(suite.get, ['tests', 'failures', 'errors']))\n"
                          "print(suite[1].get('name'), suite[1][0].get('message'))\n"
                          "print(suite[1][0].text, suite[2][0].tag)\n");
    cr_expect_str_eq(shell_exits(0, "python3 read.py").out,
                     "3 1 1\n<b>&\" one\ntwo\n]]> \\x01 \\xFF \\xEF\\xBF\\xBF é error\n");
}
