/* Tests from outside: a scratch folder, files in it, and commands run there. Whatever these return
 * lasts until the test's process ends. */
#pragma once

#include <criterion/criterion.h>
#include <jansson.h>

/* Declares a suite whose tests each start in an empty folder of their own. */
#define SCRATCH_SUITE(name) TestSuite(name, .init = enter_scratch, .fini = leave_scratch)
void enter_scratch(void);
void leave_scratch(void);

/* The same, for tests/cli/today. Commands see Debian testing's /usr in place of this machine's: its
 * gcc, g++, pkgconf, python3 and love, and the libraries that tests/today/unpack.sh lists. With
 * RETICK_TEST_TODAY set, those of every suite do. */
#define TODAY_SUITE(name) TestSuite(name, .init = enter_today, .fini = leave_scratch)
void enter_today(void);

void write_file(const char *path, const char *text); /* Makes its folders. */
void write_bytes(const char *path, const void *bytes, size_t length);
const char *read_file(const char *path);
__attribute__((__format__(printf, 1, 2))) const char *text_of(const char *format, ...);

/* Put it before a command that fills its memory, which is much quicker in huge pages. */
#define IN_HUGE_PAGES "GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "

typedef struct result {
    int code;
    const char *out, *err;
} result;

/* Runs a shell command with the built retick first on PATH, and $SOURCE set to the checkout. */
__attribute__((__format__(printf, 1, 2))) result shell(const char *format, ...);
/* The same, but the test stops unless it exits with `code`. */
__attribute__((__format__(printf, 2, 3))) result shell_exits(int code, const char *format, ...);

/* Looks up "runs/1/gaps/0/gap" in the last line of `text`. The test stops if it is not there. */
json_t *json_at(const char *text, const char *path);
#define number_at(text, path) json_number_value(json_at(text, path))
#define string_at(text, path) json_string_value(json_at(text, path))

void expect_contains_at(const char *text, const char *part, bool wanted, const char *file,
                        int line);
#define expect_contains(text, part) expect_contains_at(text, part, true, __FILE__, __LINE__)
#define expect_lacks(text, part) expect_contains_at(text, part, false, __FILE__, __LINE__)
