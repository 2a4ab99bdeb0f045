#include "tests/support/shell.h"

SCRATCH_SUITE(outputs);

static void write_project(void) {
    write_file("s/a.lua", "require 'lib.speed' system 'p' { state = { x = 0 } }");
    write_file("s/b.lua", "scenario { runs = { 60, 'old.trace' } } system 'p' { state = { 0 } }");
    write_file("s/lib/speed.lua", "return 3");
    write_file("s/old.trace", "retick trace 1\n20 ms\n");
    write_file("keys.txt", "0.5 press Space\n");
    write_file("log.csv", "seconds\n0.02\n");
    write_file("index.html", "<title>retick: a game</title><canvas></canvas>");
    write_file("level.xml", "<map></map>");
    write_file("hero.svg", "<svg></svg>");
    write_file("w.esanim", "{\"fps\": 12, \"frames\": [{\"texture\": \"hero.svg\"}]}");
    shell_exits(0, "retick record s -d 0.1 && ln -s s/a.lua link.xml");
}

Test(outputs, no_flag_replaces_an_input_a_source_or_a_golden) {
    static const char *const commands[] = {"verify --junit s/*.lua",
                                           "record --junit s/*.lua",
                                           "verify s --html s/b.lua",
                                           "verify s --junit link.xml",
                                           "verify s --junit golden/a.golden",
                                           "record s -g . --junit a.golden",
                                           "diff s/a.lua --junit s/lib/speed.lua",
                                           "diff s/a.lua -i @keys.txt --html keys.txt",
                                           "diff s/a.lua --html index.html",
                                           "diff s/a.lua --junit level.xml",
                                           "hunt s/a.lua -o log.csv",
                                           "hunt s/a.lua -t s/old.trace -o ./s/old.trace",
                                           "hunt s/b.lua -o s/old.trace",
                                           "trace s/old.trace -o s/old.trace",
                                           "trace log.csv -o s/a.lua",
                                           "trace log.csv --svg hero.svg",
                                           "clip w.esanim --html hero.svg",
                                           "clip w.esanim -t log.csv --html log.csv"};
    write_project();
    const char *listing = "find . -type f ! -name '.*' | sort | xargs cksum";
    const char *before = shell_exits(0, "%s", listing).out;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        expect_contains(shell_exits(2, "retick %s", commands[i]).err, "would be lost");
    cr_expect_str_eq(shell_exits(0, "%s", listing).out, before);
}

Test(outputs, an_earlier_output_an_empty_file_and_a_device_are_written) {
    write_project();
    shell_exits(0, ": > empty; echo stale > old.xml; for twice in 1 2; do\n"
                   "retick verify s/a.lua --junit empty --html page || exit\n"
                   "retick clip w.esanim --html page || exit\n"
                   "retick trace log.csv -o converted --svg plot || exit; done\n"
                   "retick verify s/a.lua --junit old.xml &&\n"
                   "retick verify s/a.lua --junit /dev/null --html /dev/null");
    expect_contains(read_file("empty"), "<testsuites");
    expect_contains(read_file("old.xml"), "<testsuites");
}

Test(outputs, two_flags_cannot_share_a_file) {
    write_project();
    expect_contains(shell_exits(2, "retick verify s --junit out --html ./out").err, "two flags");
}

Test(outputs, printed_commands_run_when_a_name_starts_with_a_dash) {
    write_file("-my.lua", "system '-p' { view = { x = 0 },\n"
                          "  update = function(self) self.view.x = self.view.x + 1 end }");
    write_file("-log.csv", "seconds\n0.04\n0.04\n");
    const char *follow = "| grep -o 'retick [a-z]* \\./.*' > next; test -s next && sh next";
    shell_exits(0, "retick diff -d 1 --loop -t -log.csv -- -my.lua %s", follow);
    shell_exits(1, "retick hunt -d 0.5 -o -found.trace -- -my.lua | grep -o 'retick diff .*' | sh");
    shell_exits(0, "retick record -d 0.1 -- -my.lua && sed -i 's/+ 1/+ 2/' ./-my.lua");
    shell_exits(0, "retick verify -- -my.lua %s", follow);
    shell_exits(0, "retick init -- -new.lua | grep -o 'retick verify.*' > next && sh next");
}
