#include "tests/support/shell.h"

#include "replay/os/os.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/retick-test-XXXXXX";
static bool in_today;
static RTK_VECTOR(void *) kept; /* Reachable to the end, so that LeakSanitizer is content. */

static void *keep(void *block) {
    cr_assert(RTK_PUSH(&kept, block));
    return block;
}

static const char *format_and_keep(const char *format, va_list arguments) {
    rtk_text text = {0};
    rtk_text_vprintf(&text, format, arguments);
    return keep(text.items);
}

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_and_keep(format, arguments);
    va_end(arguments);
    return text;
}

void enter_scratch(void) {
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0 && mkdir("work", 0777) == 0 &&
              chdir("work") == 0);
    in_today |= getenv("RETICK_TEST_TODAY") != NULL;
    setenv("PATH", text_of("%s:%s", RETICK_BUILD, in_today ? "/usr/bin" : getenv("PATH")), 1);
    setenv("SOURCE", RETICK_SOURCE, 1);
}

void enter_today(void) {
    in_today = true;
    enter_scratch();
}

void leave_scratch(void) {
    cr_expect_eq(system(text_of("rm -rf %s", scratch)), 0);
}

void write_bytes(const char *path, const void *bytes, size_t length) {
    rtk_error err;
    cr_assert(rtk_make_folder(keep(rtk_path_folder(path)), &err), "%s", err.message);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

void write_file(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

const char *read_file(const char *path) {
    rtk_text content = {0};
    rtk_error err;
    cr_assert(rtk_read_file(path, SIZE_MAX / 2, &content, &err), "%s", err.message);
    keep(content.items);
    return rtk_text_string(&content);
}

static result run(const char *command) {
    const char *out = text_of("%s/out", scratch), *err = text_of("%s/err", scratch);
    if (in_today) {
        write_file(text_of("%s/command", scratch), command);
        command = text_of("\"$SOURCE/tests/today/inside.sh\" sh %s/command", scratch);
    }
    int status = system(text_of("(%s\n) </dev/null >%s 2>%s", command, out, err));
    return (result){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(err)};
}

result shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_and_keep(format, arguments);
    va_end(arguments);
    return run(command);
}

result shell_exits(int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_and_keep(format, arguments);
    va_end(arguments);
    result done = run(command);
    cr_assert_eq(done.code, code, "`%s` gave exit %d, not %d:\n%.3000s%.3000s", command, done.code,
                 code, done.out, done.err);
    return done;
}

/* A report may be megabytes long, and is asked many questions, so the last one is parsed once. */
static json_t *parse_line(const char *line) {
    static const char *last_line;
    static json_t *parsed;
    if (!last_line || strcmp(line, last_line) != 0) {
        last_line = keep(rtk_copy(line));
        parsed = keep(json_loads(line, JSON_ALLOW_NUL, NULL));
    }
    return parsed;
}

json_t *json_at(const char *text, const char *path) {
    const char *line = text;
    for (const char *end; (end = strchr(line, '\n')) && end[1];)
        line = end + 1;
    json_t *value = parse_line(line);
    char *rest = keep(rtk_copy(path));
    for (const char *key; value && (key = strsep(&rest, "/")) && *key;)
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
    cr_assert_not_null(value, "no %s in: %.3000s", path, line);
    return value;
}

void expect_contains_at(const char *text, const char *part, bool wanted, const char *file,
                        int line) {
    cr_expect(text && (strstr(text, part) != NULL) == wanted, "%s:%d: '%s' is %sin: %.3000s", file,
              line, part, wanted ? "not " : "", text ? text : "NULL");
}
