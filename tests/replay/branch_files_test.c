/* What a program does to files in a branch is undone, at any depth. A shell stands for the game. */
#include "replay/os/os.h"
#include "replay/os/process.h"
#include "tests/support/shell.h"

static rtk_process *process;

static void start_shell(void) {
    enter_scratch();
    write_file("save", "0");
    write_file("old/slot", "47");
    rtk_error err;
    process = rtk_process_create(&err);
    char *words[] = {"sh", "-c",
                     "while read -r line; do eval \"$line\"; echo; done <\"$0/in\" >\"$0/out\"",
                     (char *)rtk_process_folder(process), NULL};
    rtk_command command = {
        .words = words, .folder = ".", .wall = &(rtk_wall_plan){.window = false}};
    cr_assert(rtk_process_start(process, &command, &err), "%s", err.message);
}

static void end_shell(void) {
    rtk_process_destroy(process);
    leave_scratch();
}

TestSuite(branch_files, .init = start_shell, .fini = end_shell);

/* Returns what it prints, which has no line feed. */
static const char *obey(const char *order) {
    rtk_text_printf(rtk_process_outbox(process), "%s\n", order);
    const char *line;
    size_t length;
    cr_assert_eq(rtk_process_read(process, rtk_stopwatch() + 60, &line, &length), RTK_WAIT_LINE);
    return text_of("%.*s", (int)length, line);
}

Test(branch_files, nested_branches_are_undone_one_by_one) {
    obey("exec 5>>log; printf a >&5; printf 1 >save");
    rtk_process_begin_branch(process);
    obey("printf b >&5; printf 2 >>save; mv old new; exec 6>>late; printf x >&6");
    rtk_process_begin_branch(process);
    cr_expect_str_eq(obey("printf c >&5; printf y >&6; rm save; printf 1 >new/slot;"
                          "cat log late new/slot"),
                     "abcxy1");
    rtk_process_end_branch(process);
    cr_expect_str_eq(obey("cat log late save new/slot"), "abx1247");
    rtk_process_end_branch(process);
    cr_expect_str_eq(obey("cat log save old/slot; printf ' %s' *"), "a147 log old save");
    cr_expect_str_eq(read_file("save"), "0");
}

Test(branch_files, modes_and_times_are_undone) {
    const char *look = "stat --printf '%a %y ' save own old made";
    obey("printf 1 >own; mkdir made");
    const char *before = obey(look);
    rtk_process_begin_branch(process);
    obey("touch -d 2001-01-01 save own old made; chmod 0 save own old made");
    expect_contains(obey(look), "0 2001-01-01");
    rtk_process_end_branch(process);
    cr_expect_str_eq(obey(look), before);
}

Test(branch_files, a_branch_after_an_idle_one_is_undone_too) {
    rtk_process_begin_branch(process);
    rtk_process_end_branch(process);
    obey("printf 1 >save");
    for (int i = 0; i < 2; i++) {
        rtk_process_begin_branch(process);
        cr_expect_str_eq(obey("printf 2 >>save; cat save"), "12");
        rtk_process_end_branch(process);
    }
}

static const char *leave_running(const char *name) {
    obey(text_of("%s=$(setsid sh -c 'sleep 600; :' >/dev/null & echo $!)", name));
    return obey(text_of("printf $%s", name));
}

static bool is_running(const char *process_id) {
    return rtk_is_folder(text_of("/proc/%s", process_id));
}

Test(branch_files, a_branch_ends_the_processes_that_it_left_and_no_others) {
    const char *before = leave_running("a");
    rtk_process_begin_branch(process);
    const char *outer = leave_running("b");
    rtk_process_begin_branch(process);
    const char *inner = leave_running("c");
    rtk_process_end_branch(process);
    cr_expect(is_running(before) && is_running(outer) && !is_running(inner));
    rtk_process_end_branch(process);
    cr_expect(is_running(before) && !is_running(outer));
}
