/* What a golden of format 2 can say of each field. */
#include "tests/support/shell.h"

SCRATCH_SUITE(goldens_fields);

static void write_player(const char *state, const char *step) {
    write_file("p.lua", text_of("system 'p' { state = { %s }, updateFixed = function(self)\n"
                                "  local s, t = self.state, Time.tick\n  %s\nend }",
                                state, step));
}

/* As compact JSON. */
static const char *verify_fields(const char *flags, const char *key) {
    const char *out = shell_exits(1, "retick verify p.lua --json %s", flags).out;
    char *text = json_dumps(json_at(out, text_of("scenarios/0/fields%s%s", *key ? "/" : "", key)),
                            JSON_COMPACT | JSON_ENCODE_ANY);
    const char *copy = text_of("%s", text);
    free(text);
    return copy;
}

static const char *change(const char *path, int tick) {
    return text_of("{\"path\":\"%s\",\"group\":%s,\"run\":\"60\",\"tick\":%d,\"latest\":%d,"
                   "\"atEnd\":false}",
                   path, strchr(path, '*') ? "true" : "false", tick, tick);
}

Test(goldens_fields, a_new_field_hides_no_change) {
    write_player("x = 0, y = 0, z = 0, old = 1", "s.x = t; s.y = 2 * t");
    shell_exits(0, "retick record p.lua -d 2");
    cr_expect_eq(json_array_size(json_at(shell_exits(0, "retick verify p.lua --json").out,
                                         "scenarios/0/fields/changed")),
                 0);
    write_player("x = 0, y = 0, z = 0, old = 1, hp = 3", "s.x = t; s.y = 2 * t");
    cr_expect_str_eq(verify_fields("", ""),
                     "{\"added\":[\"p.state.hp\"],\"removed\":[],\"changed\":[]}");
    expect_contains(shell_exits(1, "retick verify p.lua").out,
                    "  fields added: p.state.hp\n  no other field changed\n");

    /* z differs for one tick, which no checkpoint sees. */
    write_player("x = 0, y = 0, z = 0, hp = 3",
                 "s.x = t; s.y = 2 * t + (t >= 41 and 1 or 0); s.z = t == 17 and 1 or 0");
    cr_expect_str_eq(verify_fields("", ""),
                     text_of("{\"added\":[\"p.state.hp\"],\"removed\":[\"p.state.old\"],"
                             "\"changed\":[%s,%s]}",
                             change("p.state.z", 17), change("p.state.y", 41)));
    cr_expect_str_eq(verify_fields("-f 144", "changed/1/tick"), "41");
    const char *out = shell_exits(1, "retick verify p.lua").out;
    expect_contains(out, "    p.state.y  120 (golden), 121 (now)\n");
    expect_contains(out, "    p.state.z  from tick 17\n    p.state.y  from tick 41\n");
}

Test(goldens_fields, a_field_that_lives_between_checkpoints_is_followed) {
    const char *step = "s.flash = t >= 10 and t < %d and 1 or nil";
    write_player("x = 0", text_of(step, 20));
    shell_exits(0, "retick record p.lua -d 1");
    write_player("x = 0", text_of(step, 25));
    cr_expect_str_eq(verify_fields("", "changed"), text_of("[%s]", change("p.state.flash", 20)));
    write_player("x = 0", text_of(step, 0));
    cr_expect_str_eq(verify_fields("", ""),
                     "{\"added\":[],\"removed\":[\"p.state.flash\"],\"changed\":[]}");
}

Test(goldens_fields, a_run_that_fails_early_is_not_said_to_change_what_it_never_reached) {
    write_player("x = 0", "s.x = t; s.late = t > 30 or nil");
    shell_exits(0, "retick record p.lua -d 1");
    write_player("x = 0", "expect(t < 10, 'early'); s.x = t; s.late = t > 30 or nil");
    cr_expect_str_eq(verify_fields("", ""), "{\"added\":[],\"removed\":[],\"changed\":[]}");
    expect_lacks(shell_exits(1, "retick verify p.lua").out, "no field changed");
}

Test(goldens_fields, the_view_is_followed_by_frame_and_to_the_very_end) {
    const char *form = "system 'p' { view = { x = 0, score = 0 },\n"
                       "  update = function(self) self.view.x = Time.frame < %d and 0 or 1 end,\n"
                       "  onFinish = function(self) self.view.score = %d end }\n";
    write_file("p.lua", text_of(form, 10, 5));
    shell_exits(0, "retick record p.lua -d 1");
    write_file("p.lua", text_of(form, 40, 5));
    cr_expect_str_eq(verify_fields("", "changed/0/frame"), "10");
    for (int score = 0; score <= 6; score += 6) { /* With 0, onFinish changes nothing. */
        write_file("p.lua", text_of(form, 10, score));
        const char *out = shell_exits(1, "retick verify p.lua").out;
        expect_contains(out, text_of("p.view.score  5 (golden), %d (now)", score));
        expect_contains(out, "fields changed:\n    p.view.score  at the end of run 60\n  changed");
    }
}

Test(goldens_fields, among_many_the_family_and_the_tick_are_named) {
    const char *step = "for i = 1, 1000 do s.b[i] = s.b[i] or { x = i, y = 0, %s } end\n"
                       "s.b[700].y = t >= %d and 1 or 0; s.score = t";
    write_player("b = {}", text_of(step, "", 9));
    shell_exits(0, "retick record p.lua -d 0.2");
    write_player("b = {}", text_of(step, "hp = 1", 7));
    cr_expect_str_eq(verify_fields("", ""),
                     text_of("{\"added\":[\"p.state.b[*].hp\"],\"removed\":[],\"changed\":[%s]}",
                             change("p.state.b[*].y", 7)));
}

Test(goldens_fields, a_large_table_of_words_is_one_group_and_its_neighbours_keep_their_names) {
    const char *step = "for i = 1, 1500 do s.w[tostring(i):gsub('.', function(digit)\n"
                       "  return string.char(digit:byte() + 49) end)] = { i } end\n"
                       "s.w.b[1] = t >= %d; s.x = t >= %d";
    write_player("w = {}", text_of(step, 2, 2));
    shell_exits(0, "retick record p.lua -d 0.1 -f 60");
    cr_expect_lt(strlen(read_file("golden/p.golden")), 10000);
    write_player("w = {}", text_of(step, 1, 3));
    cr_expect_str_eq(verify_fields("", "changed"),
                     text_of("[%s,%s]", change("p.state.w.*", 1), change("p.state.x", 2)));
}

Test(goldens_fields, a_long_run_keeps_ranges_and_misses_nothing) {
    const char *step = "s.x = t; s.y = t == %d and -1 or t";
    write_player("x = 0, y = 0", text_of(step, 0));
    shell_exits(0, "retick record p.lua -d 5m && retick verify p.lua -f 60,144");
    cr_expect_leq(strlen(read_file("golden/p.golden")), 100000);
    write_player("x = 0, y = 0", text_of(step, 12346));
    const char *out = shell_exits(1, "retick verify p.lua --json").out;
    static const char *const places[] = {"fields/changed/0", "runs/0/firstTick"};
    for (int i = 0; i < 2; i++) {
        double first = number_at(out, text_of("scenarios/0/%s/tick", places[i])),
               latest = number_at(out, text_of("scenarios/0/%s/latest", places[i]));
        cr_expect(first <= 12346 && 12346 <= latest && first < latest && latest - first < 16);
    }
    cr_expect_eq(json_array_size(json_at(out, "scenarios/0/fields/changed")), 1);
    out = shell_exits(1, "retick verify p.lua").out;
    expect_contains(out, "state first differs between ticks 123");
    expect_contains(out, "retick diff p.lua --fps 60 --duration 300 --against HEAD\n");
}

Test(goldens_fields, values_come_first_and_a_change_leaves_other_fields_lines_alone) {
    write_player("x = 0, y = 0", "s.x = t");
    shell_exits(0, "retick record p.lua -d 1 && sed '/^hashes$/,$d' golden/p.golden > before");
    const char *x = shell_exits(0, "grep -A 3 '^field state p.state.x' golden/p.golden").out;
    write_player("x = 0, y = 0", "s.x = t; s.y = t == 60 and 7 or 0");
    shell_exits(0, "retick record p.lua -d 1 && sed '/^hashes$/,$d' golden/p.golden > after");
    cr_expect_str_eq(shell("diff before after | grep '^[<>]'").out, ">   p.state.y = 7\n");
    expect_contains(read_file("golden/p.golden"), x);
}

Test(goldens_fields, a_rebuilt_plugin_changes_nothing) {
    shell_exits(0, "mkdir a b; cp " RETICK_BUILD "/turret.so a; cp a/turret.so b\n"
                   "echo other bytes >> b/turret.so\n"
                   "retick record a/turret.so -d 0.5");
    expect_contains(shell_exits(0, "retick record b/turret.so -d 0.5").out, "unchanged");
}

Test(goldens_fields, a_file_of_input_is_found_from_any_folder_and_named_when_it_changes) {
    write_player("at = 0", "if Input.pressed('Space') then s.at = t end");
    write_file("in/keys.txt", "0.5 press Space\n");
    shell_exits(0, "retick record p.lua -d 1 -i '0.1 press KeyA' -i @in/keys.txt");
    shell_exits(0, "cd in && retick verify ../p.lua -g ../golden");
    write_file("in/keys.txt", "0.7 press Space\n");
    expect_contains(shell_exits(1, "retick verify p.lua").out, "recorded: the input in/keys.txt\n");
    const char *out = shell_exits(1, "cd in && retick verify ../p.lua -g ../golden --json "
                                     "-i '0.1 press KeyA' -i @./keys.txt")
                          .out;
    cr_expect_str_eq(string_at(out, "scenarios/0/changed/0/kind"), "input");
    cr_expect_str_eq(string_at(out, "scenarios/0/changed/0/what"), "keys.txt");
    expect_contains(shell_exits(2, "rm in/keys.txt; retick verify p.lua").err, "in/keys.txt");
}
