/* The Lua names reach the kernel. Its own rules are tested in the folder above. */
#include "tests/sim/lua/play.h"

LUA_SUITE(lua_api);

Test(lua_api, scenario_fills_the_config) {
    load("\nscenario { duration = 3, seed = 9, tickRate = 50, maxDt = false, allowNaN = true,"
         "unscaled = { 'bodies', 'tweens' }, runs = { 60, 59.94, 'a.csv' }, game = 'main.py',"
         "tolerance = { ['a.*'] = 6, b = '2%' },"
         "input = { { tick = 30, press = 'Space' }, { at = 0.5, pointerdown = { 4, y = 8 } } } }");
    expect_outcome(outcome(), "");
    const rtk_config *config = rtk_sim_config(sim);
    rtk_settings settings = config->settings;
    cr_expect(settings.duration == 3 && settings.seed == 9 && settings.tick_rate == 50 &&
              settings.max_dt == 0 && settings.allow_nan &&
              settings.unscaled == (RTK_UNSCALED_BODIES | RTK_UNSCALED_TWEENS));
    for (size_t i = 0; i < config->options.count; i++)
        rtk_text_printf(&diary, "%s=%s@%d ", config->options.items[i].key,
                        config->options.items[i].value, (int)config->options.items[i].line);
    expect_diary("runs=60@2 runs=59.94@2 runs=a.csv@2 game=main.py@2 ");
    cr_expect(rtk_config_tolerance(config, "a.x")->amount == 6);
    cr_expect(rtk_config_tolerance(config, "b")->percent);
    cr_expect(config->ticked.items[0].tick == 30);
    const rtk_input_event *click = config->timed.items;
    cr_expect(click->at == RTK_SECOND / 2 && click->input.x == 4 && click->input.y == 8);
}

Test(lua_api, a_host_that_wants_declarations_only_stops_after_them) {
    load_as("game.lua", "pcall(scenario, { runs = 30 }) print 'went on' error 'x'", true);
    expect_outcome(outcome(), "");
    expect_diary("");
    cr_expect_str_eq(rtk_config_option(rtk_sim_config(sim), "runs"), "30");
}

Test(lua_api, callbacks_get_self_and_their_arguments) {
    load("local function say(word) return function(self, dt) print(self.id .. word, dt) end end "
         "local s = system 's' { id = 's', onAttach = say '+', updateBefore = say 'b', "
         "updateFixed = say 'f', update = say 'u', onDetach = say '-', onFinish = say '.' }"
         "scenario { tickRate = 25 } setTimeout(function() print(detach(s), detach(s)) end, 40)");
    frames(2, 40 * MS);
    rtk_sim_finish(sim);
    expect_diary("s+\tnil;sb\t0.04;sf\t0.04;su\t0.04;s-\tnil;true\tfalse;");
}

Test(lua_api, callbacks_may_be_inherited_or_defined_after_attaching) {
    play("local Base = {} Base.__index = Base function Base:update() print 'base' end "
         "system('a', setmetatable({}, Base)) local b = system 'b' {} "
         "function b:update() print(Time.frame) end",
         2);
    expect_diary("base;1;base;2;");
    play("after(0, function() local s = system 's' {} function s.onFinish() print 'end' end end)",
         2);
    expect_diary("end;");
}

Test(lua_api, input_is_handled_and_polled) {
    load("local function once(e) print(e.type, e.code, e.repeated) Input.off('keydown', once) end "
         "Input.on('keydown', once) Input.off(Input.on('keydown', error))"
         "Input.on('pointerdown', function(e) print(e.x, e.y) end)" EACH_FRAME(
             "print(Input.down 'A', Input.pressed 'A', Input.pointer())"));
    deliver(key(RTK_KEYDOWN, "A"));
    deliver(key(RTK_KEYDOWN, "B"));
    deliver((rtk_input){.type = RTK_POINTERDOWN, .x = 1, .y = 2});
    ticks(2);
    expect_diary(
        "keydown\tA\tfalse;1.0\t2.0;true\ttrue\t1.0\t2.0\ttrue;true\tfalse\t1.0\t2.0\ttrue;");
}

Test(lua_api, timers_count_seconds_or_milliseconds) {
    expect_printed("local function at(name) return function() print(name .. Time.tick) end end "
                   "after(0.05, at 'a') every(0.075, at 'e') setTimeout(at 't', 100)"
                   "setInterval(at 'i', 125) cancel(after(0, error)) cancel(nil)"
                   "clearTimeout(setTimeout(error)) clearInterval(setInterval(error, 1))",
                   "a3;e5;t6;i8;e9;");
}

Test(lua_api, an_entity_has_one_handle) {
    expect_printed("local e = spawn('e', { Transform = { x = 2 }, Sprite = {} }) spawn('e')"
                   "local t = spawn('t', { Body = {} }).Transform "
                   "for _ = 1, 50000 do local _ = {} end "
                   "for found, sprite, transform in query('Sprite', 'Transform') do "
                   "print(({ [e] = 'same' })[found], sprite.cell, transform.x, e.Body) end "
                   "for found in query 'Body' do print(found.Transform == t) end "
                   "for found in query() do print(found.name) despawn(found) end "
                   "despawn(e) print(e.alive, e.name, e.Transform)",
                   "same\t0\t2.0\tnil;true;e;e#2;t;false\tnil\tnil;");
    expect_error("local e = spawn('e', { Body = {} }) local b = e.Body despawn(e) print(b.vx)",
                 "game.lua:1: the entity is despawned");
}

Test(lua_api, a_spawn_that_fails_leaves_no_entity) {
    expect_printed("print((pcall(spawn, 'e', { SpriteAnimator = { clip = 'nope' } })), query()())",
                   "false;");
}

Test(lua_api, an_entity_may_be_view) {
    load("spawn('e', { view = true, Transform = { x = 3 } })");
    expect_field(RTK_VIEW, "e.Transform.x", "3");
    expect_field(RTK_STATE, "e.Transform.x", "nil");
}

Test(lua_api, bounds_go_by_position_or_by_name) {
    expect_printed(
        "local a = spawn('a', { Body = { bounds = { 1, 2, 3, 4 } } }).Body "
        "local b = spawn('b', { Body = {} }).Body print(a.maxX, a.bounds[2], b.bounds)"
        "b.bounds = a.bounds b.bounds.maxY = 9 print(b.minX, b.maxY, a.maxY)"
        "a.bounds = { minY = 0 } print(a.minX, a.bounds.minY) a.bounds = nil print(a.bounds)",
        "3.0\t2.0\tnil;1.0\t9.0\t4.0;-inf\t0.0;nil;");
}

Test(lua_api, clips_are_registered_copied_and_announce_events) {
    expect_printed(
        "registerAnimClip { name = 'c', fps = 30, loop = false, sheet = { texture = 's' },"
        "frames = { { cell = 4 }, { texture = 't', duration = 0.5 } },"
        "events = { { frame = 1, name = 'hit' } } }"
        "getAnimClip('c').fps = 1 local c = getAnimClip 'c' "
        "print(c.fps, c.loop, c.frames[1].texture, c.frames[1].cell, c.frames[2].duration,"
        "c.events[1].name, getAnimClip 'd')"
        "local e = spawn('e', { Sprite = {}, SpriteAnimator = { clip = 'c' } })"
        "system 's' { onAnimEvent = function(_, who, name) "
        "print(who == e, name, Time.tick, e.SpriteAnimator.frame) end }",
        "30.0\tfalse\ts\t4\t0.5\thit\tnil;true\thit\t2\t1;");
}

#define DOOR "local s = system 's' { state = { x = 0, y = 0 }, view = { x = 0 } } "

Test(lua_api, a_tween_moves_state_in_ticks_and_view_in_frames) {
    load(DOOR "local door = { x = 0 } animate(door, { x = 60 }) s.state.door = door "
              "animate(s.view, { x = 60 }) local e = spawn('e', { Transform = {} })"
              "animate(e.Transform, { y = 60 }) animate(s.state, { x = 1, y = 2 }, "
              "{ duration = 1 / 60, onDone = function() print(s.state.x, s.state.y) end })");
    frames(3, TICK / 2);
    expect_near(field(RTK_STATE, "s.state.door.x").number, 1);
    expect_near(field(RTK_STATE, "e.Transform.y").number, 1);
    expect_near(field(RTK_VIEW, "s.view.x").number, 1.5);
    expect_diary("1.0\t2.0;");
}

Test(lua_api, a_tween_can_be_cancelled_before_it_starts_or_outlive_its_entity) {
    expect_clean(DOOR "after(0, function() cancel(animate(s.view, { x = 1 }, { duration = 0, "
                      "onDone = error })) end)"
                      "local e = spawn('e', { Transform = {} }) "
                      "animate(e.Transform, { x = 1 }, { duration = 0.1 }) despawn(e)");
    expect_field(RTK_VIEW, "s.view.x", "0");
}

Test(lua_api, a_tween_needs_a_hashed_target_and_the_right_clock) {
    expect_error("after(0, function()\nanimate({ x = 0 }, { x = 1 })\nend)",
                 "game.lua:2: animate's target is in neither state nor view");
    expect_error(DOOR "animate(s.state, { x = 1 }, { clock = 'wall' })", "for view only");
    expect_error(DOOR "s.state.alias = s.view animate(s.view, { x = 1 }, { clock = 'wall' })",
                 "for view only");
    expect_error(DOOR "animate(s.state, { z = 1 })", "'z' is nil in the target");
}
