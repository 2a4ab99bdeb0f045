/* The worked examples, `retick init`, and the files that describe the API to editors. */
#include "sim/binding.h"
#include "tests/support/shell.h"

SCRATCH_SUITE(examples);

Test(examples, each_matches_its_golden) {
    shell_exits(0, "cd $SOURCE && retick verify scenarios");
}

Test(examples, diff_judges_each_as_the_list_says) {
    char *list = (char *)read_file(RETICK_SOURCE "/scenarios/README.md");
    int listed = 0;
    for (char *line; (line = strsep(&list, "\n"));) {
        char name[64];
        if (sscanf(line, "| [%63[a-z_.]]", name) != 1)
            continue;
        listed++;
        shell_exits(rtk_ends_with(line, "| fails |"), "retick diff $SOURCE/scenarios/%s", name);
    }
    cr_expect_str_eq(shell("ls $SOURCE/scenarios/*.lua | wc -l").out, text_of("%d\n", listed));
}

Test(examples, the_turret_has_the_same_hashes_in_c_and_in_lua) {
    const char *flags = "--rows --watch '*.shells[2].x' -f 47+jitter=3ms";
    const char *rows = shell_exits(0, "retick run $SOURCE/scenarios/turret.lua %s", flags).out;
    expect_contains(rows, "turret.state.shells[2].x=");
    cr_expect_str_eq(shell_exits(0, "retick run " RETICK_BUILD "/turret.so %s", flags).out, rows);
    shell_exits(0, "cd $SOURCE && retick verify " RETICK_BUILD "/turret.so");
}

static double last_value(const char *scenario, const char *flags, const char *path) {
    result run = shell_exits(0, "retick run %s %s --json --watch %s | grep '^{\"tick' | tail -1",
                             scenario, flags, path);
    json_t *value = json_at(run.out, text_of("fields/%s", path));
    return json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
}

Test(examples, one_wrong_bit_gives_chaos_another_end) {
    shell_exits(0,
                "sed 's/angle = 1.3,/angle = 1.3 + 2^-52,/' $SOURCE/scenarios/chaos.lua >off.lua");
    double right = last_value("$SOURCE/scenarios/chaos.lua", "-d 1", "rotors.state.west.angle");
    cr_expect_gt(fabs(last_value("off.lua", "-d 1", "rotors.state.west.angle") - right), 0.01);
}

Test(examples, the_crate_crashes_only_on_the_unscaled_host) {
    shell_exits(0, "sed 's/\"bodies\"//' $SOURCE/scenarios/unscaled_physics.lua >scaled.lua");
    cr_expect_eq(last_value("$SOURCE/scenarios/unscaled_physics.lua", "", "gate.state.crashed"), 1);
    cr_expect_eq(last_value("scaled.lua", "", "gate.state.crashed"), 0);
    cr_expect_gt(last_value("scaled.lua", "", "crate.Transform.x"), 300);
}

Test(examples, what_init_suggests_works_and_so_does_its_hint) {
    write_file("next.sh", shell_exits(0, "retick init").out);
    cr_expect_str_eq(shell("grep -c '^  retick' next.sh").out, "3\n");
    shell_exits(0, "grep '^  retick' next.sh | sh -e");
    shell_exits(0, "sed -i 's/\\* math.exp(-3 \\* dt)/* 0.95/' scenarios/first.lua");
    expect_contains(shell_exits(1, "retick diff scenarios/first.lua").out, "title.view.alpha");
    shell_exits(1, "retick verify scenarios");
}

Test(examples, init_overwrites_neither_a_scenario_nor_a_golden) {
    write_file("mine.lua", "mine");
    write_file("golden/other.golden", "mine too");
    expect_contains(shell_exits(2, "retick init mine.lua").err, "mine.lua: it exists already");
    expect_contains(shell_exits(2, "retick init other.lua").err, "other.golden: it exists already");
    cr_expect_str_eq(shell("cat mine.lua golden/*; ls").out, "minemine toogolden\nmine.lua\n");
}

Test(examples, init_starts_a_side_car_for_a_game) {
    write_file("my \"game\"/main.py", "");
    write_file("rocket/main.lua", "");
    shell_exits(0, "retick init 'my \"game\"/main.py' && retick init rocket/main.lua");
    expect_contains(read_file("main.retick.lua"), "game = \"my \\\"game\\\"/main.py\",");
    expect_contains(read_file("rocket.retick.lua"), "game = \"rocket\",");
    shell_exits(2, "retick init rocket/");
    expect_contains(shell_exits(2, "retick init nothing.py").err, "no such game");
}

static void expect_annotated(const char *annotations, const char *format,
                             const char *const *names) {
    for (; *names; names++)
        expect_contains(annotations, text_of(format, *names));
}

Test(examples, the_annotations_cover_the_whole_api) {
    const char *annotations = read_file(RETICK_SOURCE "/cli/package/annotations.lua");
    expect_annotated(annotations, "@field %s ", rtk_clock_names);
    expect_annotated(annotations, "@field %s? ", rtk_input_names);
    expect_annotated(annotations, "@class retick.%s", rtk_component_names);
    expect_annotated(annotations, "\"%s\"", rtk_ease_names);
    expect_annotated(annotations, "\"%s\"", rtk_unscaled_names);
    for (int i = 0; i < RTK_PROPERTIES; i++)
        expect_contains(annotations, text_of("@field %s? ", rtk_properties[i].name));

    write_file(
        "api.lua",
        "local LUA = ' assert error getmetatable ipairs load next pairs pcall print rawequal "
        "rawget rawlen rawset require select setmetatable tonumber tostring type unpack warn "
        "xpcall '\n"
        "for prefix, scope in pairs { [''] = _G, ['Input.'] = Input } do\n"
        "  for name, value in pairs(scope) do\n"
        "    if type(value) == 'function' and not LUA:find(' ' .. name .. ' ') then\n"
        "      print(prefix .. name) end end end");
    cr_expect_str_eq(
        shell("retick run api.lua -d 0.1 2>&1 >/dev/null | grep -v ' ' | sort").out,
        shell(
            "sed -nE 's/^function ([A-Za-z.]+).*/\\1/p' $SOURCE/cli/package/annotations.lua | sort")
            .out);
}
