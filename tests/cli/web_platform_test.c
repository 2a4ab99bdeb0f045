/* What a page may ask of its browser, and how its files reach it. At 50 FPS, frame N ends at 20N
 * ms. */
#include "tests/support/played.h"
#include "tests/support/scenario.h"

SCRATCH_SUITE(web_platform);

static void expect_text(result r, int frame, const char *field, const char *text) {
    expect_field(r, frame, field, text_of("\"%s\"", text));
}

/* The page works out its own story, so that Chromium can tell it with no adapter too. */
Test(web_platform, messages_and_tasks_come_as_in_a_real_browser) {
    write_file(
        "index.html",
        "<script>var story = '';\n"
        "const say = word => console.log(story += word + '-');\n"
        "const heard = target => new Promise(go => target.onmessage = go);\n"
        "setTimeout(async () => {\n"
        "  const {port1, port2} = new MessageChannel(), parcel = {n: 1};\n"
        "  port2.postMessage(parcel), parcel.n++;\n"
        "  await scheduler.yield();\n"
        "  say((await heard(port1)).data.n);\n"
        "  postMessage('lost', 'https://other.example'), postMessage('sent', '*', [port1]);\n"
        "  const {data, source, ports} = await heard(window);\n"
        "  say(data), say(source === window), port2.postMessage('on');\n"
        "  say((await heard(ports[0])).data);\n"
        "  const [a, b] = [1, 2].map(() => new BroadcastChannel('room'));\n"
        "  a.onmessage = () => say('echo'), a.postMessage('all'), say((await heard(b)).data);\n"
        "  const stop = new AbortController(), {signal} = stop;\n"
        "  const tasks = ['background', 'user-visible', 'user-blocking'].map(\n"
        "    priority => scheduler.postTask(() => say(priority), {priority}));\n"
        "  tasks.push(scheduler.postTask(() => say('ran'), {signal}).catch(say));\n"
        "  stop.abort('stopped'), await Promise.all(tasks);\n"
        "  await new Promise(go => AbortSignal.timeout(500).onabort = go), say('timeout');\n"
        "}, 100)</script>");
    const char *story = "1-sent-true-on-all-stopped-user-blocking-user-visible-background-";
    result r = play_game("index.html -f 2 -d 1");
    expect_text(r, 1, "story", story);
    expect_text(r, 2, "story", text_of("%stimeout-", story));
    /* Chromium runs until its pipe is closed, which is once the story has been told. */
    result real = shell_exits(0, "mkfifo hold; chromium-headless-shell --no-sandbox "
                                 "--user-data-dir=profile --remote-debugging-pipe "
                                 "--enable-logging=stderr \"file://$PWD/index.html\" 2>&1 3<hold "
                                 "4>/dev/null | timeout 60 grep -m1 timeout- 5>hold");
    expect_contains(real.out, text_of("\"%stimeout-\"", story));
}

Test(web_platform, tasks_sound_and_the_screen_keep_to_the_clock) {
    write_file(
        "index.html",
        "<canvas id=c tabindex=0></canvas><script>\n"
        "var posted = 0, idle = 0, spun = 0, age, sang, halts = '', full, focused, read, saved;\n"
        "const work = new MessageChannel(), spin = new MessageChannel();\n"
        "const audio = new AudioContext(), song = audio.createBufferSource();\n"
        "work.port1.onmessage = () => posted++;\n"
        "spin.port1.onmessage = () => { spun = performance.now(); spin.port2.postMessage(0); };\n"
        "spin.port2.postMessage(0);\n"
        "song.buffer = audio.createBuffer(1, 400, 8000);\n"
        "song.onended = () => sang = Math.round(performance.now());\n"
        "song.start();\n"
        "audio.onstatechange = () => halts += audio.state[0];\n"
        "setTimeout(() => audio.suspend(), 30), setTimeout(() => audio.resume(), 70);\n"
        "document.onfullscreenchange = () => full = document.fullscreenElement?.id ?? 'none';\n"
        "c.onfocus = () => focused = document.hasFocus() && !document.hidden;\n"
        "setTimeout(() => {\n"
        "  c.requestFullscreen(), c.focus();\n"
        "  const reader = new FileReader();\n"
        "  reader.onload = () => read = reader.result, reader.readAsText(new Blob(['map']));\n"
        "  indexedDB.open('save').onsuccess = () => saved = true;\n"
        "}, 30), setTimeout(() => document.exitFullscreen(), 50);\n"
        "requestAnimationFrame(function frame() {\n"
        "  age = Math.round(audio.currentTime * 1000), work.port2.postMessage(0);\n"
        "  requestIdleCallback(time => {\n"
        "    let chores = 0;\n"
        "    while (time.timeRemaining() > 1) chores++;\n"
        "    idle += chores > 0;\n"
        "  });\n"
        "  requestAnimationFrame(frame);\n"
        "});</script>");
    result r = play_game("index.html -f 50 -d 0.1");
    const char *const second[][2] = {{"full", "\"c\""},
                                     {"focused", "true"},
                                     {"read", "\"map\""},
                                     {"saved", "true"},
                                     {"age", "30"}};
    /* The song has 20 ms left when the context is resumed at 70. */
    const char *const last[][2] = {{"posted", "5"},     {"idle", "5"},  {"spun", "100"},
                                   {"age", "60"},       {"sang", "90"}, {"halts", "\"sr\""},
                                   {"full", "\"none\""}};
    for (size_t i = 0; i < sizeof second / sizeof *second; i++)
        expect_field(r, 2, second[i][0], second[i][1]);
    for (size_t i = 0; i < sizeof last / sizeof *last; i++)
        expect_field(r, 5, last[i][0], last[i][1]);
}

static const char FRAME_STYLE[] = "position: absolute; left: 100px; top: 50px; border: 0";

Test(web_platform, a_frame_gets_the_clock_the_input_and_messages) {
    write_file(
        "index.html",
        text_of("<iframe id=f src=game.html sandbox=allow-scripts style='%s'></iframe><script>\n"
                "var score, spare = document.createElement('iframe');\n"
                "spare.src = 'http://absent.localhost/', document.body.append(spare), "
                "spare.contentWindow.name;\n"
                "setTimeout(() => spare.remove(), 90);\n"
                "onmessage = ({data, source}) => score = source === f.contentWindow && data;\n"
                "setTimeout(() => f.src = 'end.html', 70)</script>",
                FRAME_STYLE));
    write_file("game.html", "<script>class Map {}\n"
                            "let beats = 0, key, click, bag = new Set([7]);\n"
                            "addEventListener('keydown', event => key = event instanceof "
                            "KeyboardEvent && event.code);\n"
                            "onmousedown = event => click = `${event.clientX} ${event.clientY}`;\n"
                            "setInterval(() => parent.postMessage(++beats, '*'), 10)</script>");
    write_file("end.html", "<script>var shown = 0;\n"
                           "requestAnimationFrame(now => shown = now)</script>");
    result r =
        play_game("index.html -f 50 -d 0.12 -i '0.02 keydown KeyA' -i '0.04 pointerdown 110 70'");
    expect_text(r, 2, "key", "KeyA");
    expect_text(r, 3, "click", "10 20");
    expect_field(r, 3, "bag[0]", "7");
    expect_field(r, 3, "score", "6");
    /* The second document opens as frame 4 ends, and the first one's timer goes with it. */
    expect_field(r, 6, "score", "8");
    expect_field(r, 6, "shown", "20");
}

static void expect_only_fault(const char *file, int line) {
    result r = shell_exits(1, "retick diff index.html -d 0.1 -f 60,30 --no-autoplay --json");
    cr_expect_eq(json_array_size(json_at(r.out, "findings")), 1, "%s", r.out);
    cr_expect_str_eq(string_at(r.out, "findings/0/file"), file);
    expect_number(r.out, "findings/0/line", line);
}

Test(web_platform, a_fault_is_found_in_a_frame_and_in_a_loop_that_hands_its_state_on) {
    write_file("index.html", "<iframe src=game.html></iframe>");
    write_file("game.html", "<canvas id=c></canvas><script>\n"
                            "function fly(height) {\n"
                            "  c.getContext('2d').fillRect(9, height, 5, 5);\n"
                            "  requestAnimationFrame(() => fly(height + 1));\n"
                            "}\n"
                            "fly(0)</script>");
    expect_only_fault("game.html", 4);
}

Test(web_platform, a_game_that_reads_the_screen_finds_it_drawn) {
    write_file("index.html", "<canvas id=c></canvas><script>\n"
                             "const pen = c.getContext('2d');\n"
                             "let x = 0;\n"
                             "requestAnimationFrame(function frame() {\n"
                             "  pen.fillRect(x, 0, 5, 5);\n"
                             "  if (pen.getImageData(x + 1, 1, 1, 1).data[3]) x += 1;\n"
                             "  requestAnimationFrame(frame);\n"
                             "})</script>");
    expect_only_fault("index.html", 6);
}

Test(web_platform, a_script_means_the_same_in_each_encoding) {
    write_file("index.html", "<script src=a.js></script><script src=b.js></script>");
    write_file("a.js", "var höhe = 'é'.length;");
    shell_exits(0, "echo \"var größe = 'é€'.length;\" | iconv -f utf-8 -t utf-16 >b.js");
    result r = play_game("index.html -f 50 -d 0.02");
    expect_field(r, 1, "höhe", "1");
    expect_field(r, 1, "größe", "2");
}

Test(web_platform, a_page_is_named_with_its_query) {
    write_file("g/index.html", "<script>var asked = location.search + location.hash, x = 0;\n"
                               "requestAnimationFrame(() => x = asked.length)</script>");
    expect_text(play_game("'g/index.html?map=a/2.json#top' -f 50 -d 0.02"), 1, "asked",
                "?map=a/2.json#top");
    shell_exits(0, "retick record 'g/index.html?map=a/2' -f 50 -d 0.04 && retick verify "
                   "'g/index.html?map=a/2'");
    expect_contains(read_file("golden/index-map-a-2.golden"), "?map=a/2");
    expect_contains(shell_exits(2, "retick run 'g/other.html?map=1'").err, "no such file");
}

Test(web_platform, the_whole_of_chromium_starts_under_a_long_temporary_folder) {
    write_file("index.html", "<script>var x = 0; requestAnimationFrame(() => x = 7)</script>");
    expect_contains(shell_exits(0,
                                "export TMPDIR=$PWD/%080d; mkdir $TMPDIR; "
                                "RETICK_BROWSER=chromium retick run index.html -d 0.02 --watch x",
                                0)
                        .out,
                    "x=7");
}

Test(web_platform, a_source_above_the_page_is_named_by_its_own_path) {
    write_file("dist/index.html", "<canvas id=c></canvas><script src=../src/game.js></script>");
    write_file("src/game.js", "let x = 0;\n"
                              "requestAnimationFrame(function frame() {\n"
                              "  x += 5;\n"
                              "  c.getContext('2d').fillRect(x, 10, 5, 5);\n"
                              "  requestAnimationFrame(frame);\n"
                              "});\n");
    result found = shell_exits(1, "retick diff dist -d 0.1 -f 60,30 --no-autoplay --json");
    cr_expect_str_eq(string_at(found.out, "findings/0/file"), "src/game.js");
    expect_number(found.out, "findings/0/line", 3);
}
