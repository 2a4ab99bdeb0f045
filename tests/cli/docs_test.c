/* Runs each command that the docs show, and checks the output and the links shown with it. */
#include "replay/os/os.h"
#include "tests/support/shell.h"

#include <criterion/parameterized.h>
#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

SCRATCH_SUITE(docs);

typedef struct page {
    char path[512];
} page;

enum { MOST_PAGES = 128 };

static bool holds(const char *path, const char *wanted) {
    rtk_text content = {0};
    rtk_error err;
    /* A page that cannot be read stays in, for its test to say so. */
    bool found = !rtk_read_file(path, SIZE_MAX / 2, &content, &err) ||
                 strstr(rtk_text_string(&content), wanted);
    rtk_text_free(&content);
    return found;
}

static struct criterion_test_params pages_with(const char *wanted, page pages[MOST_PAGES]) {
    glob_t found;
    glob(RETICK_SOURCE "/{README,CHANGELOG,docs/*,docs/*/*,scenarios/README,scenarios/*/README}.md",
         GLOB_BRACE, NULL, &found);
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc && count < MOST_PAGES; i++) {
        if (holds(found.gl_pathv[i], wanted))
            snprintf(pages[count++].path, sizeof pages->path, "%s", found.gl_pathv[i]);
    }
    globfree(&found);
    if (count == 0 || count == MOST_PAGES)
        abort();
    return cr_make_param_array(page, pages, count);
}

/* Shown lines must come in order, though others may lie between. "..." stands for a line's rest. */
static const char *find_shown(const char *output, const char *line) {
    size_t length = strlen(line);
    bool partial = length >= 3 && strcmp(line + length - 3, "...") == 0;
    const char *wanted =
        partial ? text_of("\n%.*s", (int)length - 3, line) : text_of("\n%s\n", line);
    const char *found = line[strspn(line, " .")] ? strstr(output, wanted) : output;
    return found && found != output ? found + 1 : found;
}

ParameterizedTestParameters(docs, commands_do_what_is_shown) {
    static page pages[MOST_PAGES];
    return pages_with("```console", pages);
}

ParameterizedTest(page *shown, docs, commands_do_what_is_shown) {
    shell_exits(0, "cp -r \"$SOURCE\"/scenarios \"$SOURCE\"/golden \"$SOURCE\"/docs .");
    char *rest = (char *)text_of("%s", read_file(shown->path));
    const char *output = NULL, *whole = NULL;
    bool in_console = false;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (rtk_starts_with(line, "```")) {
            in_console = strcmp(line, "```console") == 0;
        } else if (in_console && rtk_starts_with(line, "$ ")) {
            const char *exit = strstr(line, "# exit ");
            int code = exit ? exit[strlen("# exit ")] - '0' : 0;
            output = whole = text_of("\n%s", shell_exits(code, "exec 2>&1\n%s", line + 2).out);
        } else if (in_console) {
            cr_assert_not_null(output, "%s shows output with no command", shown->path);
            output = find_shown(output, line);
            cr_assert_not_null(output, "%s shows\n%s\nbut the output is%s", shown->path, line,
                               whole);
        }
    }
    cr_expect_not_null(whole, "%s has a console with no command", shown->path);
}

static bool has_heading(const char *path, const char *anchor) {
    char *rest = (char *)text_of("%s", read_file(path));
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *to = line;
        for (const char *from = line + strspn(line, "# "); line[0] && *from; from++) {
            if (isalnum((unsigned char)*from) || *from == '-' || *from == ' ')
                *to++ = *from == ' ' ? '-' : *from;
        }
        *to = '\0';
        if (rtk_same_word(line, anchor))
            return true;
    }
    return false;
}

ParameterizedTestParameters(docs, links_lead_somewhere) {
    static page pages[MOST_PAGES];
    return pages_with("](", pages);
}

ParameterizedTest(page *shown, docs, links_lead_somewhere) {
    const char *folder =
        text_of("%.*s", (int)(rtk_path_name(shown->path) - shown->path), shown->path);
    for (const char *at = read_file(shown->path); (at = strstr(at, "](")); at++) {
        int length = (int)strcspn(at + 2, "#)");
        if (rtk_starts_with(at + 2, "http"))
            continue;
        const char *target = length ? text_of("%s%.*s", folder, length, at + 2) : shown->path;
        cr_assert(rtk_file_exists(target), "%s links to %s", shown->path, target);
        const char *anchor = at + 3 + length;
        if (anchor[-1] == '#')
            cr_expect(has_heading(target, text_of("%.*s", (int)strcspn(anchor, ")"), anchor)),
                      "%s links to a heading that %s lacks: %.40s", shown->path, target, anchor);
    }
}
