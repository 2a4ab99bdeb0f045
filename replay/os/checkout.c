#include "replay/os/checkout.h"

#include "replay/os/os.h"

#include <math.h>
#include <stdlib.h>

/* $1 is the revision and $2 the temporary folder. With an index of its own, git runs no hook and
 * changes nothing of the user's. */
static char script[] =
    "top=$(git rev-parse --show-toplevel) || exit\n"
    "tree=$(git rev-parse --verify --quiet --end-of-options \"$1^{tree}\") || exit 3\n"
    "export GIT_INDEX_FILE=\"$2/index\"\n"
    "cd \"$top\" && git -c core.splitIndex=false read-tree \"$tree\" &&\n"
    "git checkout-index --all --prefix=\"$2/tree/\" && printf %s \"$top\"";
enum { NO_REVISION = 3 };

static void collect(void *user, bool is_error, const char *bytes, size_t length) {
    rtk_text_add((rtk_text *)user + is_error, bytes, length);
}

static bool run_git(rtk_checkout *checkout, const char *folder, const char *revision,
                    rtk_error *err) {
    rtk_text printed[2] = {0};
    char *words[] = {
        "sh", "-c", script, "sh", (char *)revision, (char *)rtk_process_folder(checkout->owner),
        NULL};
    rtk_command command = {.words = words, .folder = folder, .printed = collect, .user = printed};
    const char *line;
    size_t length;
    bool ok = rtk_process_start(checkout->owner, &command, err) &&
              (rtk_process_read(checkout->owner, INFINITY, &line, &length) == RTK_WAIT_ENDED ||
               rtk_fail_memory(err));
    int status = rtk_process_status(checkout->owner);
    const char *said = rtk_text_string(&printed[1]);
    if (ok && status == NO_REVISION)
        ok = rtk_fail(err,
                      "'%s' is neither a file nor a git revision; check its spelling, and in a "
                      "shallow clone, fetch it first",
                      revision);
    else if (ok && status != 0)
        ok = rtk_fail(err, "there is no file '%s', and git cannot give it as a revision: %.*s",
                      revision, (int)strcspn(said, "\n"), said);
    checkout->work_tree = ok ? rtk_path_resolve(rtk_text_string(&printed[0])) : NULL;
    ok = ok && ((checkout->work_tree && !printed[0].failed) || rtk_fail_memory(err));
    rtk_text_free(&printed[0]);
    rtk_text_free(&printed[1]);
    return ok;
}

bool rtk_checkout_make(rtk_checkout *checkout, const char *path, const char *revision,
                       rtk_error *err) {
    *checkout = (rtk_checkout){.owner = rtk_process_create(err)};
    if (!checkout->owner)
        return false;
    char *whole = rtk_path_resolve(path);
    char *folder = !whole ? NULL : rtk_is_folder(whole) ? rtk_copy(whole) : rtk_path_folder(whole);
    bool ok = folder ? run_git(checkout, folder, revision, err) : rtk_fail_memory(err);
    if (ok && !rtk_starts_with(whole, checkout->work_tree))
        ok = rtk_fail_at(err, path, 0, "it lies outside git's work tree, %s", checkout->work_tree);
    if (ok) {
        checkout->top = rtk_format("%s/tree", rtk_process_folder(checkout->owner));
        if (checkout->top)
            checkout->path = rtk_format("%s%s", checkout->top, whole + strlen(checkout->work_tree));
        ok = checkout->path || rtk_fail_memory(err);
    }
    if (ok && !rtk_file_exists(checkout->path))
        ok = rtk_fail_at(err, path, 0,
                         "revision '%s' does not have it; name a later one, or a copy", revision);
    free(whole);
    free(folder);
    return ok;
}

void rtk_checkout_free(rtk_checkout *checkout) {
    free(checkout->work_tree);
    free(checkout->top);
    free(checkout->path);
    rtk_process_destroy(checkout->owner);
    *checkout = (rtk_checkout){0};
}
