#include "tests/support/shell.h"

SCRATCH_SUITE(trace_command);

static const char LOG[] = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n"
                          "<g>&,1,0x1,10\n<g>&,1,0x1,20\n<g>&,1,0x1,80\n<g>&,1,0x1,15\n";

Test(trace_command, it_describes_a_log) {
    write_file("a.csv", LOG);
    const char *text = shell_exits(0, "retick trace a.csv").out;
    expect_contains(text, "4 frames in 125 ms");
    expect_contains(text, "1 frame over 50 ms, losing 30 ms");
    expect_contains(text, "80 ms at 0.030 s (frame 3)");
    expect_contains(text, "█");

    const char *json = shell_exits(0, "retick trace a.csv --json --max-dt 15ms").out;
    cr_expect_str_eq(string_at(json, "stream"), "<g>&:1:0x1");
    cr_expect_eq(number_at(json, "averageFps"), 32);
    cr_expect_eq(number_at(json, "medianMs"), 17.5);
    cr_expect_eq(number_at(json, "low1PercentFps"), 12.5);
    cr_expect_eq(number_at(json, "lostMs"), 70);
}

Test(trace_command, a_stretch_keeps_the_times_of_the_whole_log) {
    write_file("a.csv", LOG);
    expect_contains(shell_exits(0, "retick trace a.csv --from 5ms").out,
                    "80 ms at 0.030 s (frame 3)");
}

Test(trace_command, packing_encoding_and_pipes_change_nothing) {
    write_file("a.csv", LOG);
    const char *clean = shell_exits(0, "retick trace a.csv --json").out;
    const char *filters[] = {"cat",
                             "gzip",
                             "iconv -t UTF-16",
                             "iconv -t UTF-16 | gzip",
                             "(printf '\\376\\377'; iconv -t UTF-16BE)",
                             "(head -n 2 a.csv | gzip; tail -n +3 a.csv | gzip)"};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
        cr_expect_str_eq(shell_exits(0, "cat a.csv | %s | retick trace - --json", filters[i]).out,
                         clean, "%s", filters[i]);
}

Test(trace_command, a_long_packed_utf16_log_streams_with_no_progress_in_a_pipe) {
    result done = shell_exits(0, "seq -f '%%040.0f' 1000 16 2000000 | iconv -t UTF-16 | gzip -1 | "
                                 "retick trace - --json --kind timestamps --unit ms");
    cr_expect_eq(number_at(done.out, "frames"), (2000000 - 1000 - 8) / 16.0);
    cr_expect_str_empty(done.err);
}

Test(trace_command, what_is_no_log_is_named) {
    write_file("a.csv", LOG);
    const char *cases[][2] = {{"gzip <a.csv | head -c 50", "damaged or cut short"},
                              {"iconv -t UTF-16LE a.csv", "no byte order mark"},
                              {"printf 'PK\\003\\004'", "zip archive"},
                              {"true", "empty"},
                              {"echo Dear developer", "no rows of numbers"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_contains(shell_exits(2, "%s | retick trace -", cases[i][0]).err, cases[i][1]);
    expect_contains(shell_exits(2, "retick trace .").err, "cannot read it");
    expect_contains(shell_exits(2, "retick trace nope.csv").err, "nope.csv: cannot open it");
    expect_contains(shell_exits(2, "retick trace a.csv --kind length").err,
                    "did you mean 'lengths'");
}

Test(trace_command, a_converted_log_replays_to_the_same_hashes) {
    write_file("c.lua",
               "system 'c' { view = { t = 0 }, update = function(self, dt) self.view.t = dt end }");
    shell_exits(
        0, "cp \"$SOURCE/scenarios/traces/glxgears.csv\" a.csv && retick trace a.csv -o a.trace");
    cr_expect_str_eq(
        string_at(shell_exits(0, "retick run c.lua --json -t a.csv").out, "summary/hash"),
        string_at(shell_exits(0, "retick run c.lua --json -t a.trace").out, "summary/hash"));
    cr_expect_lt(strlen(read_file("a.trace")), strlen(read_file("a.csv")) / 5);
}

Test(trace_command, a_short_log_can_loop) {
    write_file("c.lua", "system 'c' { state = { n = 0 } }");
    write_file("a.txt", "ms\n10\n40\n");
    const char *json = shell_exits(0, "retick run c.lua --json -t a.txt --loop -d 1").out;
    cr_expect_eq(number_at(json, "summary/frames"), 40);
}

Test(trace_command, the_log_is_never_overwritten) {
    write_file("a.csv", LOG);
    shell_exits(2, "retick trace a.csv -o ./a.csv");
    shell_exits(2, "retick trace a.csv --svg a.csv");
    cr_expect_str_eq(read_file("a.csv"), LOG);
}

Test(trace_command, the_picture_is_xml_and_keeps_text_as_text) {
    write_file("a.csv", LOG);
    shell_exits(0, "retick trace a.csv --svg a.svg");
    expect_contains(shell_exits(0, "python3 -c \"import xml.etree.ElementTree as t; "
                                   "print(*t.parse('a.svg').getroot().itertext())\"")
                        .out,
                    "<g>&:1:0x1");
}

Test(trace_command, each_spike_shows_among_a_million_frames) {
    write_file("a.trace",
               "retick trace 1\n250000 x 4 ms\n60 ms\n500000 x 4 ms\n55 ms\n250000 x 4 ms\n");
    shell_exits(0, "retick trace a.trace --svg a.svg");
    /* A quarter and three quarters of the way along 860 columns that start at 72. */
    const char *spikes = shell_exits(0, "grep 'id=\"clamped\"' a.svg").out;
    expect_contains(spikes, "M286.5 ");
    expect_contains(spikes, "M717.5 ");
    cr_expect_lt(strlen(read_file("a.svg")), 50000);
}
