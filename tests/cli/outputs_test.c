#include "replay/run/recording.h"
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
    shell_exits(0, ": > empty; for twice in 1 2; do\n"
                   "retick verify s/a.lua --junit empty --html page || exit\n"
                   "retick clip w.esanim --html page || exit\n"
                   "retick trace log.csv -o converted --svg plot || exit; done\n"
                   "retick verify s/a.lua --junit /dev/null --html /dev/null");
    expect_contains(read_file("empty"), "<testsuites");
}

Test(outputs, two_flags_cannot_share_a_file) {
    write_project();
    expect_contains(shell_exits(2, "retick verify s --junit out --html ./out").err, "two flags");
    expect_contains(shell_exits(2, "retick diff s/a.lua --save-input out --html out").err,
                    "two flags");
    expect_contains(shell_exits(2, "retick hunt s/a.lua --save-input out -o out").err, "two flags");
}

/* Each writes to the name that is put after it. */
static const char *const writers[] = {"diff s/a.lua -d 0.1 --junit",
                                      "diff s/a.lua -d 0.1 --html",
                                      "diff s/a.lua -d 0.1 --sarif",
                                      "diff s/a.lua -d 0.1 -i '0 press KeyA' --save-input",
                                      "diff s/a.lua -d 0.1 --against s/a.lua --junit",
                                      "hunt steps.lua -d 0.2 -o",
                                      "hunt steps.lua -d 0.2 --html",
                                      "hunt steps.lua -d 0.2 --junit",
                                      "record s/a.lua -d 0.1 --junit",
                                      "verify s/a.lua --html",
                                      "trace log.csv -o",
                                      "trace log.csv --svg",
                                      "clip w.esanim --html"};

static void write_faulty(const char *path) {
    write_file(path, "system 'p' { view = { x = 0 },\n"
                     "  update = function(self) self.view.x = self.view.x + 1 end }");
}

Test(outputs, an_output_is_replaced_whatever_became_of_its_line_endings) {
    write_project();
    write_faulty("steps.lua");
    for (size_t i = 0; i < sizeof writers / sizeof *writers; i++) {
        result first = shell("rm -f out; retick %s out", writers[i]);
        cr_assert_lt(first.code, 2, "%s", first.err);
        shell_exits(first.code, "sed 's/$/\\r/' out > moved && retick %s moved", writers[i]);
        expect_lacks(read_file("moved"), "\r");
    }
}

Test(outputs, an_edited_output_is_kept) {
    static const char *const edits[] = {"2s/^/ /;1s/$/ /", "$a mine", "$s/[0-9a-f]\\{16\\}//"};
    write_project();
    write_faulty("steps.lua");
    for (size_t i = 0; i < sizeof writers / sizeof *writers; i++) {
        shell("rm -f out; retick %s out", writers[i]);
        for (size_t n = 0; n < sizeof edits / sizeof *edits; n++) {
            const char *edited = shell_exits(0, "sed '%s' out | tee edited", edits[n]).out;
            result refused = shell_exits(2, "retick %s edited", writers[i]);
            expect_contains(refused.err, "edited: this has been edited since retick wrote it");
            cr_expect_str_empty(refused.out);
            cr_expect_str_eq(read_file("edited"), edited);
        }
    }
}

Test(outputs, a_file_that_only_looks_like_an_output_is_kept) {
    write_project();
    write_faulty("steps.lua");
    write_file("phpunit.xml", "<phpunit><testsuites><testsuite name='a'/></testsuites></phpunit>");
    write_file("notes.html", "buy milk");
    write_file("played.trace", "retick trace 1\n16.7 ms\n");
    shell_exits(0, "retick trace log.csv -o converted.trace && ln -s gone/report.xml dangling");
    shell_exits(1, "retick hunt steps.lua -d 0.2 -o found.trace");
    static const char *const cases[][2] = {
        {"verify s --junit phpunit.xml", "not a JUnit report with retick's seal"},
        {"verify s --html notes.html", "not a page"},
        {"verify s --junit dangling", "a link to nothing"},
        {"hunt steps.lua -o played.trace", "not a hunt's find"},
        {"trace log.csv -o played.trace", "not a converted trace"},
        {"hunt steps.lua -o converted.trace", "is a converted trace, not a hunt's find"},
        {"trace log.csv -o found.trace", "is a hunt's find, not a converted trace"}};
    const char *listing = "cksum *.trace phpunit.xml notes.html; readlink dangling";
    const char *before = shell_exits(0, "%s", listing).out;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_contains(shell_exits(2, "retick %s", cases[i][0]).err, cases[i][1]);
    cr_expect_str_eq(shell_exits(0, "%s", listing).out, before);
}

/* The command waits for its log, which comes from a pipe once `meanwhile` has run. */
static result while_it_runs(const char *command, const char *meanwhile) {
    return shell("rm -f pipe; mkfifo pipe; retick %s -t pipe & exec 9> pipe\n"
                 "(%s) 9>&-; printf 'retick trace 1\\n9 x 50 ms\\n' >&9; exec 9>&-; wait $!",
                 command, meanwhile);
}

Test(outputs, a_file_that_appears_during_the_check_is_kept) {
    write_project();
    result late = while_it_runs("diff s/a.lua --junit out.xml", "echo mine > out.xml");
    cr_expect_eq(late.code, 2);
    expect_contains(late.err, "would be lost");
    cr_expect_str_eq(read_file("out.xml"), "mine\n");
}

Test(outputs, a_players_session_is_not_saved_over_one_that_appeared_meanwhile) {
    write_file("s.trace", "mine");
    rtk_recording recording = {.only_new = true};
    rtk_error err;
    cr_expect_not(rtk_recording_open(&recording, "s", &err));
    cr_expect(rtk_recording_close(&recording, &err));
    cr_expect_str_eq(read_file("s.trace"), "mine");
}

Test(outputs, two_runs_that_accept_at_once_keep_both_entries_and_double_none) {
    write_faulty("a.lua");
    write_faulty("b.lua");
    write_file("known.txt", "per-frame-step-00000000  a.lua\n");
    result slow = while_it_runs("diff a.lua --baseline known.txt --accept",
                                "retick diff a.lua b.lua -d 0.5 --baseline known.txt --accept; "
                                "echo '# a remark' >> known.txt");
    cr_expect_eq(slow.code, 0, "%s", slow.err);
    cr_expect_str_eq(shell_exits(0, "awk '{ print $2 }' known.txt").out, "a.lua\nb.lua\na\n");

    shell_exits(0, "for n in 1 2 3 4 5 6; do cp a.lua $n.lua\n"
                   "retick diff $n.lua -d 0.2 -f 30 --baseline all.txt --accept & done; wait");
    cr_expect_str_eq(shell_exits(0, "grep -c ^per-frame-step all.txt").out, "6\n");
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
