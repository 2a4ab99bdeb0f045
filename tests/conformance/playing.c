/* Protocol 1, through retick itself. At 50 FPS, frame N ends at 20N ms. */
#include "tests/conformance/suite.h"
#include "tests/support/played.h"
#include "tests/support/scenario.h"

void write_source(const engine *e, const char *source) {
    write_file(e->file, source);
    if (e->build)
        shell_exits(0, "%s", e->build);
}

void write_small_game(const engine *e, small_game game) {
    write_source(e, text_of("%s%s%s%s%s", e->start, or_empty(game.set_up), e->middle,
                            or_empty(game.each_frame), e->end));
}

/* The fields lose their owner's name. */
static result play_named(const engine *e, const char *arguments) {
    result rows = play_game(arguments);
    if (e->owner) {
        write_file("rows", rows.out);
        rows.out = shell_exits(0, "sed 's/\"%s/\"/g' rows", e->owner).out;
    }
    return rows;
}

static result play(const engine *e, small_game game, const char *flags) {
    write_small_game(e, game);
    return play_named(e, text_of("%s %s", e->game, flags));
}

static void write_side_car(const engine *e, const char *settings) {
    write_file("side.lua", text_of("scenario { game = '%s', %s }", e->game, settings));
}

void every_clock_follows_the_frames(const engine *e) {
    const char *readings = "60";
    for (int i = 1; i < e->clock_count; i++)
        readings = text_of("%s,60", readings);
    expect_field(play(e, e->clock, "-f 50 -d 0.06"), 3, "text", text_of("\"%s\"", readings));
}

void a_sleep_spans_frames_until_it_is_due(const engine *e) {
    result r = play(e, e->sleeps, "-f 50 -d 0.12");
    expect_field(r, 5, "woke", "false");
    expect_field(r, 6, "woke", "true");
}

void input_arrives_as_events_and_is_held(const engine *e) {
    result r = play(e, e->input,
                    text_of("-f 50 -d 0.14 -i '0.02 press %s' -i '0.04 pointerdown 20 30' -i '0.06 "
                            "pointerup 20 30'",
                            e->key));
    expect_field(r, 1, "seen", "\"\"");
    expect_field(r, 1, "held", "false");
    expect_field(r, 2, "held", "true");
    expect_field(r, 2, "button", "false");
    expect_field(r, 3, "button", "true");
    expect_field(r, 5, "seen", text_of("\"%s\"", e->seen));
    expect_field(r, 7, "seen", text_of("\"%s\"", e->seen));
    expect_field(r, 7, "held", "false");
}

void text_and_all_of_the_mouse_arrive(const engine *e) {
    write_file("events",
               "0 text \" Zoë  \"\n0 text <b>\n0.02 wheel 0 3\n0.02 wheel 0 -1\n"
               "0.02 motion 12 5\n0.02 mousedown right 20 30\n0.04 mouseup right 20 30\n");
    result r = play(e, e->devices, "-f 50 -d 0.06 -i @events");
    expect_field(r, 1, "typed", "\" Zoë  <b>\"");
    expect_field(r, 1, "right", "false");
    expect_field(r, 2, "right", "true");
    expect_field(r, 3, "right", "false");
    expect_field(r, 3, "notches", "2");
    expect_field(r, 3, "travel", "32");
    expect_field(r, 3, "clicks", "1");
}

void a_gamepad_is_there_only_if_the_input_uses_one(const engine *e) {
    write_file("events",
               "0.02 paddown b\n0.02 padaxis righty -0.5\n0.02 padaxis triggerright 0.25\n"
               "0.04 padup b\n0.04 paddown dpup\n");
    result r = play(e, e->gamepad, "-f 50 -d 0.06 -i @events");
    expect_field(r, 1, "pads", "1");
    expect_field(r, 1, "fire", "false");
    expect_field(r, 2, "fire", "true");
    expect_field(r, 2, "up", "false");
    expect_field(r, 2, "stick", "-0.5");
    expect_field(r, 2, "trigger", "0.25");
    expect_field(r, 3, "fire", "false");
    expect_field(r, 3, "up", "true");
    expect_field(r, 3, "added", "1");
    expect_field(play(e, e->gamepad, "-f 50 -d 0.02"), 1, "pads", "0");
}

void chance_follows_the_seed_and_not_the_rate(const engine *e) {
    result fast = play(e, e->chance, "-f 50 -d 0.2"), slow = play(e, e->chance, "-f 10 -d 0.2");
    write_side_car(e, "seed = 7");
    result reseeded = play_named(e, "side.lua -f 10 -d 0.2");
    const char *fields[] = {"roll", "own"};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        const char *value = field_after(fast, 10, fields[i]);
        cr_expect_str_neq(value, "absent");
        expect_field(slow, 2, fields[i], value);
        cr_expect_str_neq(field_after(reseeded, 2, fields[i]), value);
    }
}

void fields_have_the_names_in_the_source(const engine *e) {
    result r = play(e, e->names, "-f 50 -d 0.02");
    expect_field(r, 1, "score", "3");
    expect_field(r, 1, "player.x", "1.5");
    expect_field(r, 1, "player.name", "\"Zoë\"");
    expect_field(r, 1, "player.alive", "true");
}

void a_fixed_step_is_compared_tick_by_tick(const engine *e) {
    write_small_game(e, e->ticks);
    write_side_car(e, "tick = 'step', duration = 0.5");
    expect_number(shell_exits(0, "retick diff side.lua -f 50,20 --json").out,
                  "runs/1/comparedTicks", 50);
}

void quitting_ends_the_run_well(const engine *e) {
    result r = play(e, e->quits, "-f 50 -d 1");
    expect_field(r, 2, "x", "14");
    expect_number(r.out, "summary/frames", 2);
}

void a_crash_shows_the_games_own_line(const engine *e) {
    write_small_game(e, e->crashes);
    const char *message = shell_exits(2, "retick run %s", e->game).err;
    expect_contains(message, e->error);
    expect_contains(message, e->place);
    expect_lacks(message, e->own_code);
}
