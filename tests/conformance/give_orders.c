/* usage: give_orders GAME FILE
 * Starts a game's adapter as its manifest says, gives it the orders in FILE, and prints its replies
 * until it is back from the last branch or, if there is none, until the last frame is done. */
#include "replay/game/engine.h"
#include "replay/os/os.h"

#include <stdio.h>

enum { MOST_ORDER_BYTES = 1 << 20, PATIENCE_SECONDS = 60 };

static void pass_on(void *user, bool is_error, const char *bytes, size_t length) {
    (void)user, (void)is_error;
    fwrite(bytes, 1, length, stderr);
}

static bool converse(rtk_process *process, const char *orders, rtk_error *err) {
    rtk_text_put(rtk_process_outbox(process), orders);
    double deadline = rtk_process_clock(process) + PATIENCE_SECONDS;
    bool has_branch = strstr(orders, "\nbranch ") != NULL;
    const char *order = has_branch ? "\nbranch " : "\nframe ",
               *reply = has_branch ? "back " : "done";
    for (const char *awaited = strstr(orders, has_branch ? order : "\nstart\n"); awaited;) {
        const char *line;
        size_t length;
        if (rtk_process_read(process, deadline, &line, &length) != RTK_WAIT_LINE)
            return rtk_fail(err, "the adapter ended or hung before it had carried out the orders");
        printf("%.*s\n", (int)length, line);
        if (length >= strlen(reply) && strncmp(line, reply, strlen(reply)) == 0)
            awaited = strstr(awaited + 1, order);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    rtk_subject subject = {.path = argv[1]};
    rtk_program program = {0};
    rtk_text orders = {0};
    rtk_error err;
    rtk_process *process = rtk_process_create(&err);
    bool ok = process && rtk_read_file(argv[2], MOST_ORDER_BYTES, &orders, &err) &&
              rtk_program_find(&program, &subject, &err) &&
              rtk_program_start(&program, &subject.config, process,
                                (rtk_command){.printed = pass_on}, &err) &&
              converse(process, rtk_text_string(&orders), &err);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    rtk_process_destroy(process);
    rtk_program_free(&program);
    rtk_text_free(&orders);
    return ok ? 0 : 1;
}
