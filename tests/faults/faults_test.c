/* Whatever fails, a command gives the right result or a clear error, and loses nothing.
 * RETICK_FAULTS=all fails every allocation, and not only the first from each place. */
#include "replay/os/os.h"
#include "sim/base/map.h"
#include "tests/faults/attempt.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
/* Each attempt takes far longer, and ASan's own realpath allocates behind the saboteur's back. */
enum { STRIDE = 16, COUNTS_LEAKS = false };
#else
enum { STRIDE = 1, COUNTS_LEAKS = true };
#endif

SCRATCH_SUITE(faults);

#define GOLDEN "golden/game.golden"
#define PACINGS " --fps 60 --trace laptop.txt --jobs 1"

static void write_game(const char *callback) {
    write_file("laptop.txt", "seconds\n0.03\n0.04\n0.03\n");
    write_file("lib/speed.lua", "return 90");
    write_file("walk.esanim", "{\"fps\":30,\"frames\":[{\"texture\":\"a\"},{\"texture\":\"b\"}]}");
    write_file("game.lua",
               text_of("scenario { duration = 0.1, input = { { at = 0.05, press = 'Space' } },\n"
                       "  tolerance = { ['p.view.*'] = 5 } }\n"
                       "local speed = require 'lib.speed'\n"
                       "spawn('hero', { Body = { vx = 1 }, SpriteAnimator = { clip = "
                       "'walk.esanim' } })\n"
                       "system 'p' { state = { x = 0, log = {} }, view = { t = 0 },\n"
                       "  updateBefore = function(self, dt) self.view.t = self.view.t + dt end,\n"
                       "  %s = function(self)\n"
                       "    self.state.x = self.state.x + speed\n"
                       "    pcall(function() self.state.log[1] = 'at ' .. self.state.x end)\n"
                       "  end }\n"
                       "after(0.05, function() spawn('spark', { Emitter = { rate = 60 } }) end)\n",
                       callback));
}

/* A command, and what it gives when nothing goes wrong. */
typedef struct norm {
    const char *arguments, *old_golden, *new_golden;
    attempt clean;
    long calls, blocks_at_exit;
} norm;

/* Of a shorter run, so that a new one differs from it. */
static const char *write_old_golden(void) {
    shell_exits(0, "retick record game.lua --fps 60 --duration 0.02");
    return read_file(GOLDEN);
}

static norm count_calls(const char *arguments, int code, bool system) {
    norm usual = {.arguments = arguments,
                  .old_golden = rtk_file_exists(GOLDEN) ? read_file(GOLDEN) : write_old_golden()};
    usual.clean = run_sabotaged(arguments, &(sabotage){.system = system});
    cr_assert_eq(usual.clean.code, code, "%s%s", usual.clean.out, usual.clean.err);
    usual.new_golden = read_file(GOLDEN);
    usual.calls = usual.clean.seen->calls;
    usual.blocks_at_exit = usual.clean.seen->blocks_at_exit;
    cr_assert(usual.calls > 5 && usual.calls < MOST_CALLS);
    cr_assert_eq(usual.clean.seen->worker_leaks, 0);
    return usual;
}

static bool names_the_cause(const attempt *t, bool system) {
    const char *said = text_of("%s%s", t->out, t->err);
    if (!system)
        return strstr(said, "out of memory") || strstr(said, "Cannot allocate memory");
    return strstr(said, "No space left") || strstr(said, "Input/output error") ||
           strstr(said, "cannot start a worker");
}

static size_t count_goldens(void) {
    rtk_strings names = {0};
    rtk_error err;
    cr_assert(rtk_list_folder("golden", &names, &err));
    size_t count = names.count;
    rtk_strings_free(&names);
    return count;
}

/* A report may do without its quotes from the scenario, if it cannot read that again. */
static const char *without_quote(const char *report) {
    static const char *const quotes[] = {"     8 | ", "     9 | "};
    for (size_t i = 0; i < RTK_COUNT(quotes); i++) {
        const char *at = strstr(report, quotes[i]);
        if (at)
            report = text_of("%.*s%s", (int)(at - report), report, strchr(at, '\n') + 1);
    }
    return report;
}

/* NULL if nothing is wrong. */
static const char *find_fault(const norm *usual, const sabotage *plan, const attempt *t) {
    const char *golden = read_file(GOLDEN);
    bool is_new = strcmp(golden, usual->new_golden) == 0;
    if (!is_new && strcmp(golden, usual->old_golden) != 0)
        return "the golden is damaged";
    /* No call both names a file and replaces another, and SIGKILL cannot be held off. */
    if (plan->signal == SIGKILL && strcmp(t->seen->struck, "rename") == 0)
        shell_exits(0, "rm -f " GOLDEN ".*.tmp");
    if (count_goldens() != 1)
        return "a draft is left";
    if (plan->signal)
        return t->code == -plan->signal ? NULL : "it did not stop";
    if (COUNTS_LEAKS && (t->seen->worker_leaks || t->seen->blocks_at_exit > usual->blocks_at_exit))
        return "it leaked";
    if (t->code == 2)
        return names_the_cause(t, plan->system) ? NULL : "the cause is not named";
    if (t->code != usual->clean.code || !is_new ||
        strcmp(without_quote(t->out), without_quote(usual->clean.out)) != 0)
        return "the result is wrong";
    return NULL;
}

static void try_plan(const norm *usual, const sabotage *plan) {
    if (strcmp(usual->old_golden, usual->new_golden) != 0)
        write_file(GOLDEN, usual->old_golden);
    attempt t = run_sabotaged(usual->arguments, plan);
    const char *fault = find_fault(usual, plan, &t);
    cr_expect_null(fault, "%s after calls %ld to %ld (%s), signal %d: exit %d\n%.600s%.600s", fault,
                   (long)plan->first, (long)plan->last, t.seen->struck, plan->signal, t.code, t.out,
                   t.err);
}

static void fail_allocations(const char *arguments, int code) {
    norm usual = count_calls(arguments, code, false);
    bool all = getenv("RETICK_FAULTS") != NULL;
    rtk_map known = {0};
    RTK_VECTOR(long) calls = {0};
    for (long call = 1; call <= usual.calls; call++) {
        uint64_t stack = usual.clean.seen->stacks[call];
        if (all || rtk_map_get(&known, stack) != 1)
            cr_assert(rtk_map_put(&known, stack, 1) && RTK_PUSH(&calls, call));
    }
    cr_log_info("`%s`: failing %zu of %ld allocations", arguments, calls.count, usual.calls);
    for (size_t i = 0; i < calls.count; i += all ? 1 : STRIDE) {
        long call = calls.items[i];
        try_plan(&usual, &(sabotage){.first = call, .last = call});
        /* Lua collects its garbage and tries once more. */
        try_plan(&usual, &(sabotage){.first = call, .last = call + 1});
        if (i % 4 == 0)
            try_plan(&usual, &(sabotage){.first = call, .last = INT64_MAX});
    }
    rtk_map_free(&known);
    free(calls.items);
}

Test(faults, a_diff_that_agrees_survives_each_failed_allocation) {
    write_game("updateFixed");
    fail_allocations("diff game.lua" PACINGS, 0);
}

Test(faults, a_diff_that_explains_survives_each_failed_allocation) {
    write_game("update");
    write_file("known.txt", "hang-00000000 game.lua\n");
    fail_allocations("diff game.lua --baseline known.txt --sarif /dev/null" PACINGS, 1);
}

Test(faults, objects_as_keys_and_code_in_state_survive_each_failed_allocation) {
    write_game("updateFixed");
    write_file("game.lua",
               "local s, v = { set = setmetatable({ [{}] = 1 }, { __mode = 'k' }) }, {}\n"
               "s.step = coroutine.wrap(function() for i = 1, 9 do\n"
               "  s.set[function() return i, v end] = i coroutine.yield() end end)\n"
               "system 's' { state = s, view = v, updateFixed = function() s.step() end }");
    fail_allocations("run game.lua --duration 0.03", 0);
}

Test(faults, record_survives_each_failed_allocation) {
    write_game("updateFixed");
    fail_allocations("record game.lua" PACINGS, 0);
}

Test(faults, a_verify_that_differs_survives_each_failed_allocation) {
    write_game("updateFixed");
    shell_exits(0, "retick record game.lua" PACINGS);
    write_file("lib/speed.lua", "return 91");
    fail_allocations("verify game.lua --jobs 1", 1);
}

Test(faults, a_diff_against_another_version_survives_each_failed_allocation) {
    write_game("updateFixed");
    write_file("old.lua", "system 'p' { state = { x = 0, name = 'a' } }");
    write_file("new.lua", "system 'p' { state = { x = 0, name = 'a', hp = 1 },\n"
                          "  updateFixed = function(self) self.state.x = 1 end }");
    fail_allocations("diff new.lua --against old.lua --duration 0.02", 1);
}

static void fail_system_calls(const char *arguments, int code) {
    norm usual = count_calls(arguments, code, true);
    for (long call = 1; call <= usual.calls; call++)
        try_plan(&usual, &(sabotage){.system = true, .first = call, .last = call});
}

Test(faults, record_keeps_the_old_golden_wherever_the_disk_fills) {
    write_game("updateFixed");
    fail_system_calls("record game.lua" PACINGS, 0);
}

Test(faults, diff_gives_no_wrong_verdict_wherever_the_disk_fills) {
    write_game("update");
    fail_system_calls("diff game.lua" PACINGS, 1);
}

Test(faults, record_leaves_a_whole_golden_wherever_it_is_stopped) {
    write_game("updateFixed");
    norm usual = count_calls("record game.lua" PACINGS, 0, true);
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < RTK_COUNT(signals); i++) {
        for (long call = 1; call <= usual.calls; call++)
            try_plan(&usual, &(sabotage){.system = true,
                                         .first = call,
                                         .last = call,
                                         .signal = signals[i],
                                         .whole_group = signals[i] == SIGINT});
    }
}

Test(faults, a_cap_on_file_size_is_named) {
    write_game("updateFixed");
    const char *old = write_old_golden();
    result done = shell_exits(2, "ulimit -f 8; retick record game.lua --duration 60 2>&1");
    expect_contains(done.out, "File too large");
    cr_expect_str_eq(read_file(GOLDEN), old);
}

static const char *const printers[] = {"run game.lua --rows --duration 60",
                                       "diff game.lua --fps 30",
                                       "record game.lua",
                                       "verify game.lua --json",
                                       "trace laptop.txt",
                                       "clip walk.esanim",
                                       "--help",
                                       "--version"};

Test(faults, output_that_cannot_be_written_is_never_a_success) {
    write_game("updateFixed");
    for (size_t i = 0; i < RTK_COUNT(printers); i++) {
        expect_contains(shell_exits(2, "retick %s >/dev/full", printers[i]).err, "No space left");
        expect_contains(shell_exits(2, "retick %s >&-", printers[i]).err, "cannot write");
    }
}

Test(faults, a_closed_pipe_stops_a_command) {
    write_game("updateFixed");
    const char *closed = "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-";
    for (size_t i = 0; i < RTK_COUNT(printers); i++) {
        shell_exits(128 + SIGPIPE, "%s; env --default-signal=PIPE retick %s >&4; exit $?", closed,
                    printers[i]);
        expect_contains(shell_exits(2, "%s; trap '' PIPE; retick %s >&4", closed, printers[i]).err,
                        "Broken pipe");
    }
}
