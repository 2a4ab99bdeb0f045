#include "tests/support/played.h"

#include <string.h>

result play_game(const char *arguments) {
    return shell_exits(0, "retick run --json --watch '*' %s", arguments);
}

const char *field_after(result rows, int frame, const char *path) {
    const char *row = strstr(rows.out, text_of("{\"frame\":%d,", frame));
    cr_assert_not_null(row, "no frame %d in: %.2000s", frame, rows.out);
    json_t *fields = json_at(text_of("%.*s", (int)strcspn(row, "\n"), row), "fields");
    json_t *value = json_object_get(fields, path);
    if (json_is_number(value))
        return text_of("%.9g", json_number_value(value));
    if (json_is_string(value))
        return text_of("\"%s\"", json_string_value(value));
    return !value ? "absent" : json_is_true(value) ? "true" : "false";
}
