/* `diff` in a team's CI: baselines, SARIF, annotations, and several subjects at once. */
#include "tests/support/scenario.h"

#include <string.h>

SCRATCH_SUITE(ci);

#define DIFF "retick diff -d 0.5 -f 30 "
#define STEP "v.x = v.x + 2\n"
#define FIRST_URI "runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri"
#define SQUARE "v.y = v.y + 900 * dt * dt\n"

/* `body` starts on line 3. */
static void write_game(const char *path, const char *body) {
    write_file(path, text_of("system 's' { view = { x = 0, y = 0, t = 0 },\n"
                             "update = function(self, dt) local v = self.view\n%s"
                             "v.t = Time.now end }\n",
                             body));
}

static const char *key_of(const char *path) {
    return string_at(shell_exits(1, DIFF "%s --json", path).out, "findings/0/key");
}

Test(ci, only_findings_that_are_not_in_the_baseline_fail) {
    write_game("game.lua", STEP);
    expect_contains(shell_exits(2, DIFF "game.lua --baseline known.txt").err, "add --accept");
    shell_exits(0, DIFF "game.lua --baseline known.txt --accept");
    expect_contains(read_file("known.txt"),
                    text_of("\n%s  game.lua  # game.lua: v.x = v.x + 2\n", key_of("game.lua")));
    write_game("game.lua", "\n\n   v.x=v.x + 2\n");
    const char *out = shell_exits(0, DIFF "game.lua --baseline known.txt --junit out.xml").out;
    expect_contains(out, "the baseline accepts 1 of 1");
    expect_lacks(out, "per-frame-step");
    expect_contains(read_file("out.xml"), "failures=\"0\"");

    write_game("game.lua", STEP SQUARE);
    out =
        shell_exits(1, "mkdir sub; cd sub; " DIFF "../game.lua --baseline ../known.txt --json").out;
    for (int i = 0; i < 2; i++)
        cr_expect_eq(json_is_true(json_at(out, text_of("findings/%d/accepted", i))),
                     number_at(out, text_of("findings/%d/line", i)) == 3);
    cr_expect(json_is_false(json_at(out, "passed")));
}

Test(ci, a_stale_entry_is_pointed_out_and_accepting_keeps_what_people_wrote) {
    write_game("game.lua", SQUARE);
    const char *square = key_of("game.lua");
    write_game("game.lua", STEP);
    write_game("other.lua", STEP);
    const char *step = key_of("game.lua");
    const char *kept =
        text_of("# retick baseline\n%s game.lua # Ask Sam.\nhang-00000000 other.lua\n", step);
    write_file("known.txt", text_of("%s%s game.lua\ncrash-00000000 gone.lua", kept, square));
    result run = shell_exits(0, DIFF "game.lua --baseline known.txt --json");
    expect_contains(run.err, text_of("known.txt:4: note: %s no longer occurs", square));
    cr_expect_eq(count_at(run.out, "stale"), 2);
    expect_string(run.out, "stale/1", "crash-00000000");
    shell_exits(0, DIFF "game.lua --baseline known.txt --accept");
    cr_expect_str_eq(read_file("known.txt"), kept);

    write_game("game.lua", "");
    write_file("known.txt", text_of("Our faults\n%s game.lua\n", step));
    shell_exits(0, DIFF "game.lua --baseline known.txt --accept");
    cr_expect_str_eq(read_file("known.txt"), "# Our faults\n");
}

Test(ci, one_games_entry_does_not_excuse_the_same_line_in_another) {
    write_game("a b/game.lua", STEP);
    write_game("c/game.lua", STEP);
    shell_exits(0, DIFF "'a b/game.lua' --baseline known.txt --accept");
    shell_exits(0, DIFF "'a b/game.lua' --baseline known.txt");
    shell_exits(1, DIFF "c/game.lua --baseline known.txt");
}

Test(ci, a_baseline_is_read_as_people_save_it) {
    write_game("game.lua", STEP);
    const char *key = key_of("game.lua");
    const char *const forms[] = {"\xEF\xBB\xBF%s game.lua\r\n",
                                 "Our faults\n\n\"%s\";\".\\game.lua\"\r;;\r", "\t%s,GAME.LUA",
                                 "%s# Anywhere."};
    for (size_t i = 0; i < 4; i++) {
        const char *mark = strstr(forms[i], "%s");
        write_file("known.txt",
                   text_of("%.*s%s%s", (int)(mark - forms[i]), forms[i], key, mark + 2));
        expect_lacks(shell_exits(0, DIFF "game.lua --baseline known.txt").err, "note");
    }
    shell_exits(0, "iconv -t utf-16 known.txt > wide.txt && " DIFF "game.lua --baseline wide.txt");
    const char *const mistakes[][2] = {{"per-frame-step", "known.txt:2: 'per-frame-step' is no"},
                                       {"<<<<<<< HEAD", "known.txt:2: a merge left a conflict"},
                                       {"hang-00000000 my game.lua", "known.txt:2: there is more"}};
    for (size_t i = 0; i < 3; i++) {
        const char *text = text_of("%s\n%s\n", key, mistakes[i][0]);
        write_file("known.txt", text);
        expect_contains(shell_exits(2, DIFF "game.lua --baseline known.txt --accept").err,
                        mistakes[i][1]);
        cr_expect_str_eq(read_file("known.txt"), text);
    }
}

Test(ci, flags_that_would_lose_a_file_or_mean_nothing_are_refused) {
    write_game("game.lua", STEP);
    write_file("lib.lua", "return 1\n");
    shell_exits(2, DIFF "game.lua --baseline lib.lua --accept");
    shell_exits(2, DIFF "game.lua --sarif lib.lua");
    cr_expect_str_eq(read_file("lib.lua"), "return 1\n");
    shell_exits(2, DIFF "game.lua --baseline known.txt --accept --sarif known.txt");
    expect_contains(shell_exits(2, DIFF "game.lua --accept").err, "--baseline");
    expect_contains(shell_exits(2, DIFF "game.lua --baseline k --accept --no-explain").err,
                    "lines");
    expect_contains(shell_exits(2, DIFF "game.lua --fail-on all").err, "error or warning");
    expect_contains(shell_exits(2, DIFF ". --html page.html").err, "one scenario");
}

Test(ci, sarif_holds_to_its_schema) {
    write_game("old.lua", STEP);
    shell_exits(0, DIFF "old.lua --baseline known.txt --accept");
    write_file("new #1.lua",
               "system '{0} [a](b)' { state = { x = 0 }, updateFixed = function(self)\n"
               "local dt = Time.dt\nself.state.x = self.state.x + dt end }");
    write_file("broken.lua", "x = = 1");
    for (int again = 0; again < 2; again++)
        shell_exits(2, DIFF ". --baseline known.txt --sarif out.sarif");
    shell_exits(0,
                "/usr/bin/python3 -m jsonschema -i out.sarif \"$SOURCE/build/sarif-schema.json\"");
    const char *out = read_file("out.sarif");
    cr_expect(json_is_false(json_at(out, "runs/0/invocations/0/executionSuccessful")));
    expect_string(out, "runs/0/results/0/ruleId", "tick-reads-frame");
    expect_contains(string_at(out, "runs/0/results/0/message/text"), "{{0}} [a\\](b)");
    expect_number(out, "runs/0/results/0/locations/0/physicalLocation/region/startLine", 3);
    expect_number(out, "runs/0/results/0/relatedLocations/0/physicalLocation/region/startLine", 2);
    expect_string(out, FIRST_URI, "new%20%231.lua");
    expect_contains(string_at(out, "$schema"), "sarif-2.1.0");
    cr_expect_eq(count_at(out, "runs/0/results"), 1, "an accepted finding would open an alert");
}

Test(ci, paths_for_github_count_from_the_root_of_the_repository) {
    static const char *const layouts[][3] = {
        /* What holds .git; the workspace; the path. */
        {"a", "", "b/c/game.lua"},  {"a a/b", "", "c/game.lua"}, {"a a/b", "a", "b/c/game.lua"},
        {"a/b", "a", "c/game.lua"}, {"", "a/b", "c/game.lua"},   {"", "", "game.lua"}};
    write_game("a/b/c/game.lua", STEP);
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        const char *workspace = *layouts[i][1] ? text_of("$PWD/%s", layouts[i][1]) : "";
        result r = shell_exits(1,
                               "rm -rf a/.git a/b/.git; for top in %s; do mkdir $top/.git; done; "
                               "export GITHUB_ACTIONS=true GITHUB_WORKSPACE=%s; cd a/b/c; " DIFF
                               "game.lua --sarif out.sarif",
                               layouts[i][0], workspace);
        expect_contains(r.out, text_of("::error file=%s,line=3", layouts[i][2]));
        expect_string(read_file("a/b/c/out.sarif"), FIRST_URI, layouts[i][2]);
    }
}

Test(ci, the_tenth_annotation_lists_what_github_would_drop) {
    const char *annotations =
        "GITHUB_ACTIONS=true " DIFF ". | grep ^::error | sed 's,\\./,,g' | tail -n +9";
    for (int i = 0; i < 10; i++)
        write_game(text_of("%c.lua", 'a' + i), STEP);
    expect_contains(shell_exits(0, "%s", annotations).out, "\n::error file=j.lua,line=3");
    write_game("k.lua", STEP);
    const char *out = shell_exits(0, "%s", annotations).out;
    expect_contains(out, "::error file=i.lua,line=3");
    cr_expect_str_eq(
        strchr(out, '\n'),
        "\n::error title=2 more errors::j.lua:3: per-frame-step%0Ak.lua:3: per-frame-step\n");
}

Test(ci, under_github_actions_findings_are_annotations) {
    write_game("a,b/game.lua", STEP);
    const char *command =
        "export GITHUB_WORKSPACE=$PWD; cd a,b; GITHUB_ACTIONS=%s " DIFF "game.lua %s";
    const char *start = "::error file=a%2Cb/game.lua,line=3,title=per-frame-step::30: s.view.x is "
                        "off by 30 (50%25 of its range) at 0.5 s%0AIt changes by 2";
    expect_contains(shell_exits(1, command, "true", "").out, text_of("\n%s", start));
    result json = shell_exits(1, command, "true", "--json");
    expect_contains(json.err, start);
    expect_lacks(json.out, "::error");
    expect_lacks(shell_exits(1, command, "", "").out, "::error");
    expect_lacks(shell_exits(0, command, "true", "--baseline k --accept").out, "::error");
}

Test(ci, several_subjects_share_one_verdict_and_one_junit_file) {
    write_game("all/a.lua", "");
    write_game("all/b.lua", STEP);
    write_game("c.lua", "");
    const char *out = shell_exits(1, DIFF "c.lua all all/a.lua --junit out.xml").out;
    expect_contains(out, "all/a.lua: identical: 30 agrees");
    expect_contains(out, "\nall/b.lua:3: per-frame-step");
    expect_contains(out, "\n3 scenarios: 2 passed, 1 failed\n");
    expect_contains(read_file("out.xml"), "tests=\"6\" failures=\"1\" errors=\"0\"");

    out = shell_exits(0, DIFF "c.lua all --shard 1/2 --json").out;
    cr_expect_eq(count_at(out, "scenarios"), 2);
    expect_string(out, "verdict", "identical");
    expect_string(out, "scenarios/1/scenario", "c.lua");
    expect_string(shell_exits(1, DIFF "c.lua all --shard 2/2 --json").out, "verdict", "different");

    write_file("all/a.lua", "x = = 1");
    out = shell_exits(2, DIFF "all --json").out;
    expect_string(out, "scenarios/0/verdict", "error");
    expect_number(out, "scenarios/1/findings/0/line", 3);
}

Test(ci, a_comment_accepts_the_findings_of_its_own_line) {
    write_game("game.lua", "v.x = v.x + 2 --[[ Retick:ignore, as it is meant ]]\n" SQUARE);
    const char *out = shell_exits(1, DIFF "game.lua").out;
    expect_contains(out, "`retick: ignore` accepts 1 of 2");
    expect_lacks(out, "per-frame-step");
    write_game("game.lua", "v.x = v.x + 2 -- retick: ignore\n");
    cr_expect(
        json_is_true(json_at(shell_exits(0, DIFF "game.lua --json").out, "findings/0/accepted")));
    const char *const idle[] = {"v.x = v.x + #'-- retick: ignore'\n", ("-- retick: ignore\n" STEP),
                                "v.x = v.x + 2 -- retick: ignored\n"};
    for (size_t i = 0; i < sizeof idle / sizeof *idle; i++) {
        write_game("game.lua", idle[i]);
        shell_exits(1, DIFF "game.lua");
    }
}

Test(ci, a_comment_accepts_no_crash) {
    write_file("g/main.lua", "x = 0\nfunction love.update(dt)\n"
                             "  x = x + (dt < 0.03 and dt) -- retick: ignore\nend\n");
    const char *out = shell_exits(1, "retick diff g -d 0.1 -f 60,30 --no-autoplay --json").out;
    expect_string(out, "findings/0/kind", "crash");
    expect_number(out, "findings/0/line", 3);
}

static void expect_after_edit(int code, const char *script) {
    shell_exits(code, "sed '%s' first.lua > game.lua; " DIFF "game.lua --baseline known.txt",
                script);
}

Test(ci, an_entry_follows_its_line_through_comments_and_renames_and_to_no_other_fault) {
    write_game("game.lua", "v.x = v.x + 2\t-- drift\nv.y = v.y + 120 * dt\n");
    shell_exits(0, "cp game.lua first.lua; " DIFF "game.lua --baseline known.txt --accept\n"
                   "sed -i '$s/$/ (meant)/' known.txt");
    expect_after_edit(0, "s/drift/it drifts/");
    expect_after_edit(0, "s/-- drift//; s/\\bx\\b/left/g; s/\\bv\\b/own/g");
    expect_after_edit(1, "s/+ 2/+ 3/");
    expect_after_edit(1, "s/+ 2/+ 120 * dt/; s/v.y + 120 . dt/v.y + 2/");
    expect_after_edit(1, "s/\\bx\\b/left/g; s/v.y + 120 . dt/v.y + 2/");
    /* There is no v.x any more, but v has not been renamed. */
    expect_after_edit(1, "s/v.x = v.x + 2/w = v; w.x = w.x + 2/; s/w = v; /local w = v\\n/");

    /* With nothing but the key to go by, a new comment is still no change. */
    write_game("game.lua", STEP);
    write_file("known.txt", text_of("%s\n", key_of("game.lua")));
    expect_after_edit(0, "");
}
