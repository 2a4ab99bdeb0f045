#include "tests/support/rewriting.h"

#include "tests/support/shell.h"

#include <string.h>

enum { MOST_SLIPS = 8 };

static rtk_text side_of(const char *diff, const char *marks, const char *newline) {
    rtk_text text = {0};
    for (const char *line = diff; *line; line = strchr(line, '\n') + 1) {
        if (strchr(marks, *line))
            rtk_text_printf(&text, "%.*s%s", (int)strcspn(line + 1, "\n"), line + 1, newline);
    }
    return text;
}

static size_t find_slips(const example *one, const rtk_script *script, rtk_slip *slips) {
    size_t count = 0;
    int number = 0;
    for (const char *line = one->diff; *line; line = strchr(line, '\n') + 1) {
        number += *line != '+';
        if (strchr("!?", *line))
            slips[count++] =
                (rtk_slip){script, number, one->fault ? one->fault : RTK_PER_FRAME_STEP,
                           .variable = one->variable ? one->variable : ""};
    }
    return count;
}

static const rtk_adapter *adapter_of(const char *engine) {
    const rtk_adapter *adapter = rtk_adapters;
    while (engine && !rtk_starts_with(adapter->files->path, text_of("engines/%s/", engine)))
        adapter++;
    return engine ? adapter : NULL;
}

static void expect_with(const example *one, bool as_steps, int manner, const char *newline) {
    rtk_project project = {0};
    rtk_text old = side_of(one->diff, " -!?", newline), new = side_of(one->diff, " +?", newline);
    cr_assert(rtk_idioms_load(&project.idioms, adapter_of(one->engine)));
    cr_assert(rtk_project_add(&project, one->file, &old));
    if (one->other_file) {
        rtk_text other = {0};
        rtk_text_put(&other, one->other_text);
        cr_assert(rtk_project_add(&project, one->other_file, &other));
    }
    rtk_slip slips[MOST_SLIPS] = {0};
    size_t count = find_slips(one, project.scripts.items[0], slips);
    rtk_patch patch = {0};
    rtk_writer writer = {&project, &patch, .rate = 60};
    if (as_steps)
        rtk_rewrite_as_steps(&writer, slips, count, manner, RTK_PLAIN);
    for (size_t i = 0; !as_steps && i < count; i++)
        rtk_rewrite_line(&writer, &slips[i], manner);
    cr_assert(rtk_patch_finish(&patch));
    const rtk_text *got =
        patch.files.count ? &patch.files.items->text : &project.scripts.items[0]->text;
    cr_expect(strcmp(rtk_text_string(got), rtk_text_string(&new)) == 0, "of\n%s\nit made\n%s",
              one->diff, got->items);
    cr_expect_leq(patch.files.count, 1);
    if (one->obstacle)
        cr_expect_str_eq(writer.obstacle ? writer.obstacle : "", one->obstacle);
    rtk_patch_free(&patch);
    rtk_project_free(&project);
    rtk_text_free(&new);
}

void expect_lines(example one, rtk_wording wording) {
    expect_with(&one, false, wording, "\n");
    expect_with(&one, false, wording, "\r\n");
}

void expect_steps(example one, rtk_extent extent) {
    expect_with(&one, true, extent, "\n");
    expect_with(&one, true, extent, "\r\n");
}
