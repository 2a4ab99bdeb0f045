#include "tests/replay/log_rig.h"

#define PRESENTMON "Application,ProcessID,SwapChainAddress,"

Test(trace_formats, presentmon_takes_the_first_length_column_that_exists) {
    expect_frames(PRESENTMON "FrameTime,msBetweenPresents\ng,1,0x1,9,16.5\n",
                  "presentmon g:1:0x1: 16.5");
    expect_frames(PRESENTMON "MsBetweenAppStart,FrameTime\ng,1,0x1,9,17\n",
                  "presentmon g:1:0x1: 17");
    expect_frames(PRESENTMON "CPUBusy,MsBetweenAppStart\n,1,0x1,2,9\n", "presentmon :1:0x1: 9");
    expect_frames(PRESENTMON "CPUBusy,CPUWait\ng,1,0x1,1.0000005,2.0000005\n",
                  "presentmon g:1:0x1: 3.000002");
    expect_refusal(PRESENTMON "Dropped\ng,1,0x1,0\n", "log:1: this PresentMon log has no");
}

Test(trace_formats, presentmon_skips_only_rows_with_no_length) {
    expect_frames("//GameName=g\n" PRESENTMON "Dropped,MsBetweenPresents,Other,Board\n"
                  "g,1,0x1,1,10,NA,\"Co., "
                  "Ltd.\"\ng,1,0x1,0,NA,1\ng,1,0x1,0,,1\ng,1,0x1,0,0,1\ng,1,0x1,0,11,1\n",
                  "presentmon g:1:0x1: 10 11");
}

static const char STREAMS[] =
    PRESENTMON "MsBetweenPresents\n"
               "dwm.exe,2,0x2,1\nb.exe,3,0x3,5\ndwm.exe,2,0x2,2\na.exe,4,0x4,7\n"
               "dwm.exe,2,0x2,3\na.exe,4,0x4,8\nb.exe,3,0x3,6\na.exe,4,0x5,9\n";

Test(trace_formats, the_busiest_stream_that_is_not_the_compositor_is_taken) {
    expect_frames(STREAMS, "presentmon b.exe:3:0x3: 5 6");
    expect_note(STREAMS, "dwm.exe:2:0x2 (3 frames)\n  a.exe:4:0x4 (2 frames)");
    expect_frames(PRESENTMON "FrameTime\nDWM.exe,2,0x2,4\n", "presentmon DWM.exe:2:0x2: 4");
}

Test(trace_formats, a_stream_is_chosen_by_any_part_of_its_name) {
    expect_frames(STREAMS, "presentmon a.exe:4:0x4: 7 8", .stream = "A.EXE");
    expect_frames(STREAMS, "presentmon a.exe:4:0x5: 9", .stream = "0x5");
    expect_frames(STREAMS, "presentmon dwm.exe:2:0x2: 1 2 3", .stream = "dwm");
    expect_refusal(STREAMS, "no stream's name holds 'c.exe'", .stream = "c.exe");
}

Test(trace_formats, generated_frames_get_a_warning) {
    expect_note(PRESENTMON "FrameType,FrameTime\ng,1,0x1,AMD AFMF,1\n", "generated frames");
    expect_note(PRESENTMON "FrameTime,Frame Gen Multiplier\ng,1,0x1,1,3\n", "generated frames");
    cr_expect_str_empty(read_log(PRESENTMON "FrameType,FrameTime,Frame Gen Multiplier\n"
                                            "g,1,0x1,Application,1,1\n")
                            .notes);
}

Test(trace_formats, presentmon_keeps_its_streams_under_another_column) {
    const char *log = PRESENTMON "Time,FrameTime,MsBetweenDisplayChange\n"
                                 "g,1,0x1,1,5,6\nh,2,0x2,1.1,5,99\ng,1,0x1,1.5,5,7\n";
    expect_frames(log, "presentmon g:1:0x1: 6 7", .column = "MsBetweenDisplayChange");
    expect_refusal(log, "pass --kind and --unit", .column = "Time");
    expect_frames(log, "presentmon g:1:0x1: 500", .column = "Time", .kind = "timestamps",
                  .unit = "s");
}

Test(trace_formats, each_capframex_run_is_a_stream) {
    const char *log =
        "{\"Info\":{\"A\":null},\"Runs\":[{\"CaptureData\":{\"MsBetweenPresents\":[5]}},"
        "{\"Sensors\":{\"MsBetweenPresents\":[1]},\"CaptureData\":{\"Dropped\":[true],"
        "\"MsBetweenPresents\":[16.5,1.7e1]}},{\"CaptureData\":null}]}";
    expect_frames(log, "capframex 2: 16.5 17");
    expect_frames(log, "capframex 1: 5", .stream = "1");
}

#define MANGOHUD "os,cpu,gpu,ram,kernel\nLinux,,,,\nfps,frametime,cpu_load,elapsed\n"

Test(trace_formats, mangohud_gives_its_unit_away_by_fps_times_frametime) {
    expect_frames(MANGOHUD "50,20,0,20000000\n40,25,0,45000000\n", "mangohud: 20 25");
    expect_frames(MANGOHUD "50,20000,0,20000000\n40,25000,0,45000000\n", "mangohud: 20 25");
}

Test(trace_formats, mangohud_drops_an_uptime_and_a_cut_row) {
    expect_frames(MANGOHUD "0.001,999999,0,5000000\n50,20,0,25000000\n", "mangohud: 20");
    expect_frames(MANGOHUD "50,20,0,20000000\n40,2", "mangohud: 20");
    expect_frames(MANGOHUD "50,20,0,20000000\n40,25,0,450", "mangohud: 20");
}

Test(trace_formats, samples_and_averages_are_named_with_the_remedy) {
    expect_refusal(MANGOHUD "50,20,0,100000000\n50,20,0,200000000\n", "cover 20% of the time");
    expect_refusal("os,cpu,gpu,ram,kernel\nLinux,,,,\n60,10,20,100\n", "0.6 or later");
    expect_refusal("0.1% Min FPS,1% Min FPS,Average FPS\n1,2,3\n", "without _summary");
    expect_refusal("Application,Log Name,Avg FPS\ng,x,60\n", "FrameView summary");
    expect_refusal("0, 01-01-2026, Hardware monitoring log v1.6\n2,x,Frametime\n", "PresentMon");
    expect_refusal("Frames, Time (ms), Min, Max, Avg\n600, 10000, 1, 2, 3\n", "frametimes.csv");
    expect_refusal("FPS\n30\n31\n", "--kind rates");
    expect_refusal("Applications Graphics Acceleration Info:\nDraw\tProcess\n1.5\t2\n",
                   "framestats");
    expect_refusal("16666667\n\n", "--list");
    expect_refusal("frame,frametime\n1,16.5\n", "--column: 'frame', 'frametime'");
}

Test(trace_formats, fraps_holds_timestamps) {
    expect_frames("Frame, Time (ms)\n  1,   0.000\n  2,  16.500\n  3,  16.500\n  4,  40.000\n",
                  "fraps: 16.5 23.5");
    const char *falling = "Frame, Time (ms)\n1,17\n2,16\n";
    expect_refusal(falling, "log:3: the timestamp 16 is earlier");
    expect_frames(falling, "fraps: 17 16", .kind = "lengths");
}

Test(trace_formats, unreal_goes_by_its_closing_header) {
    const char *end = "[HasHeaderRowAtEnd],1,[commandline],\" -a=\"b\" \"\n";
    expect_frames(text_of("EVENTS,MaxFrameTime,FrameTime\n,1,16\n#boss,1,17,4\n"
                          "EVENTS,MaxFrameTime,FrameTime,Late\n%s",
                          end),
                  "unreal: 16 17");
    expect_frames(text_of("EVENTS,Early\n,1\n,1,16\nEVENTS,Early,FrameTime\n%s", end),
                  "unreal: 16");
    expect_frames("EVENTS,FrameTime,GPU\n,16,1\n,17,1\n,1", "unreal: 16 17");
}

#define WINDOW(name, rows)                                                                         \
    "\t" name "/android.view.ViewRootImpl@1 (visibility=0)\n---PROFILEDATA---\n"                   \
    "Flags,IntendedVsync,Vsync,FrameCompleted,\n" rows "---PROFILEDATA---\nView hierarchy:\n"

Test(trace_formats, gfxinfo_joins_repeated_dumps_of_a_window) {
    const char *log = "Applications Graphics Acceleration Info:\n" WINDOW(
        "a/Popup", "0,1,1000000,9,\n0,1,2000000,9,\n")
        WINDOW("a/Main", "0,1,10000000,9,\n1,2,26000000,9,\n")
            WINDOW("a/Main", "1,2,26000000,9,\n0,3,59000000,9,\n");
    expect_frames(log, "gfxinfo a/Main: 16 33");
    expect_note(log, "idle time");
    expect_refusal(WINDOW("a", "0,1,3.14857E+14,9,\n"), "a spreadsheet has rounded");
}

Test(trace_formats, surfaceflinger_takes_the_time_shown) {
    expect_frames(
        "16666667\r\r\n0\t0\t0\n"
        "1\t2000000000010000000\t3\n1\t2000000000026000000\t3\n1\t9223372036854775807\t3\n\n"
        "16666667\n1\t2000000000026000000\t3\n1\t2000000000059000000\t3\n",
        "surfaceflinger: 16 33");
}

Test(trace_formats, surfaceflinger_passes_over_labels_between_dumps) {
    const char *labels[] = {"=== dump 2 ===",
                            "2",
                            "1714557601",
                            "2024-05-01 12:00:01",
                            "1 of 10",
                            "dump 2 of 9",
                            "Wed May  1 12:00:01 UTC 2024\n---"};
    for (size_t i = 0; i < RTK_COUNT(labels); i++) {
        char log[400];
        snprintf(log, sizeof log,
                 "%s\n16666667\n1\t5010000000\t3\n1\t5026000000\t3\n\n"
                 "%s\n16666667\n1\t5026000000\t3\n1\t5059000000\t3\ndone\n",
                 labels[i], labels[i]);
        expect_frames(log, "surfaceflinger: 16 33");
    }
    expect_refusal("16666667\n1\t5010000000\t3\n1\toops\t3\n1\t5059000000\t3\n",
                   "log:3: expected a frame's three timestamps");
}

#define EVENT(name, tid, ts) "{\"name\":\"" name "\",\"pid\":7,\"tid\":" #tid ",\"ts\":" #ts "}"
#define FRAME(tid, ts) EVENT("BeginMainThreadFrame", tid, ts)
#define EVENTS                                                                                     \
    FRAME(8, 50000)                                                                                \
    "," FRAME(9, 5) "," EVENT("BeginFrame", 8, 9) "," FRAME(8, 1000) "," FRAME(8, 17500.5)

Test(trace_formats, chrome_events_are_sorted_by_time) {
    const char *expected = "chrome 7:8: 16.5005 32.4995";
    expect_frames("[" EVENTS "]", expected);
    expect_frames("{\"metadata\":{\"a\":[1,\"]\"]},\n\"traceEvents\":[" EVENTS "]}", expected);
    expect_frames("[" EVENTS ",\n{\"name\":\"Beg", expected);
    expect_note("[" EVENTS ",", "cut short");
    expect_refusal("[" EVENT("Paint", 1, 1) "]", "devtools.timeline.frame");
    expect_refusal("{\"a\":1}", "array of numbers");
    expect_refusal("[" FRAME(8, 1) ",\n{\"ts\":nope},\n" FRAME(8, 2) "]", "log:2: not valid JSON");
}

Test(trace_formats, a_plain_list_is_guessed_and_the_guess_is_told) {
    const char *lists[] = {"0.016\n0.02\n",          "# c\n16\n\n20", "16000\n20000\n",
                           "16,000,000\n20000000\n", "[16, 20]",      "\"16,0\";;\n20;;\n"};
    for (size_t i = 0; i < RTK_COUNT(lists); i++)
        expect_frames(lists[i], "plain: 16 20");
    expect_note("16\n20\n", "read as lengths in ms: 2 frames, 36 ms, 56 FPS");
    expect_frames("[1,11,21,31,41,51,61,81]", "plain: 10 10 10 10 10 10 20");
    expect_frames("1\n11\n21\n31\n41\n51\n61\n81\n9", "plain: 10 10 10 10 10 10 20");
    expect_frames("1\n2\n3\n4\n5\n6\n7\n", "plain: 1 2 3 4 5 6 7");
    expect_frames("9\n9\n9\n9\n9\n9\n9\n10\n", "plain: 9 9 9 9 9 9 9 10");
    expect_frames("1700000000000000001\n1700000000016000002\n", "plain: 16.000001",
                  .kind = "timestamps");
}

Test(trace_formats, a_header_or_a_flag_beats_the_guess) {
    expect_frames("Seconds\n1\n2\n", "plain: 1000 2000");
    expect_frames("frame time (ms)\n60\n", "plain: 60");
    expect_frames("Boss fight second\n16\n", "plain: 16");
    expect_frames("seconds\n16\n", "plain: 0.016", .unit = "us");
    expect_frames("fps\n50\n60\n", "plain: 20 16.666667", .kind = "rates");
}

Test(trace_formats, an_ambiguous_list_names_the_flag_that_settles_it) {
    expect_refusal("60\n59\n61\n", "--kind rates or --kind lengths");
    expect_frames("60\n59\n61\n", "plain: 60 59 61", .kind = "lengths");
    expect_refusal("1,16\n2,17\n3,16\n4,18\n", "--column 2 or --format plain");
    expect_refusal("frame,ms\n1,16\n5,17\n", "--column");
    expect_refusal("16.5\n1,250\n17.5\n", "log:2: in '1,250'");
}

Test(trace_formats, timestamps_that_fall_once_are_not_taken_for_lengths) {
    const char *log = "";
    for (int i = 1; i <= 40; i++)
        log = text_of("%s%d\n", log, i == 30 ? 5 : 1000 + 16 * i);
    expect_refusal(log, "log:30: the timestamp 5 is earlier");
}

Test(trace_formats, any_csv_opens_with_a_column) {
    const char *log = "My run\nframe;t;dt_ms\n1;0;16,5\n2;0,5;17\n";
    expect_frames(log, "csv: 16.5 17", .column = "DT_ms");
    expect_frames(log, "csv: 500", .column = "2", .kind = "timestamps", .unit = "s");
    expect_frames("1,16\n2,17\n", "csv: 16 17", .column = "2");
    expect_frames("1  16.5\n2  17\n", "csv: 16.5 17", .column = "2");
    expect_refusal(log, "did you mean 'dt_ms'", .column = "dt_m");
    expect_refusal(log, "no column '4'", .column = "4");
}

Test(trace_formats, the_own_format_keeps_zeros_and_runs) {
    expect_frames("retick trace 1\n2 x 1/50 s # steady\n\n0 ms\nunit us\n38\n2X5\n",
                  "retick: 20 20 0 0.038 0.005 0.005");
    expect_refusal("retick trace 1\n38\n", "log:2: expected a length such as");
    expect_refusal("retick trace 2\n38 ms\n", "use a later one");
    expect_refusal("retick trace 1\n", "holds no frames");
}

Test(trace_formats, a_format_can_be_insisted_on) {
    expect_frames("16666667\n", "plain: 16.666667", .format = "plain");
    expect_refusal("16\n", "found no header with 'SwapChainAddress'", .format = "presentmon");
    expect_refusal("16\n", "did you mean 'mangohud'", .format = "mangohd");
}
