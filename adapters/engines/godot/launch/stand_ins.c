/* GDScript cannot replace a method of the engine's, so its callers are rewritten. The stand-ins are
 * in scripts/main_loop.gd. */
#include "adapters/engines/godot/launch/launch.h"

/* Each text starts a chain. */
static const char *const replacements[][2] = {
    {"randomize", "dice.randomize_all"},
    {"RandomNumberGenerator.new", "dice.new_generator"},
    {"Input.mouse_mode", "devices.mouse_mode"},
    {"Input.get_mouse_mode", "devices.get_mouse_mode"},
    {"Input.set_mouse_mode", "devices.set_mouse_mode"},
    {"DisplayServer.mouse_get_mode", "devices.get_display_mouse_mode"},
    {"DisplayServer.mouse_set_mode", "devices.set_mouse_mode"},
    {"Input.get_connected_joypads", "devices.get_connected_joypads"},
    {"Engine.get_frames_drawn", "desktop.get_frames_drawn"},
    {"DisplayServer.window_get_size", "desktop.window_get_size"},
    {"DisplayServer.window_is_focused", "desktop.window_is_focused"},
    {"DisplayServer.screen_get_size", "desktop.screen_get_size"},
    {"DisplayServer.get_name", "desktop.get_display_name"}};

/* In a statement that sets a seed. */
static const char *const clocks[] = {"Time.get_ticks_msec", "Time.get_ticks_usec",
                                     "Time.get_unix_time_from_system", NULL};

/* Methods whose calls the adapter must see. Their results are not used. */
static const char *const relayed[] = {"randomize",
                                      "apply_central_force",
                                      "apply_force",
                                      "apply_torque",
                                      "draw_arc",
                                      "draw_circle",
                                      "draw_colored_polygon",
                                      "draw_dashed_line",
                                      "draw_line",
                                      "draw_multiline",
                                      "draw_multiline_string",
                                      "draw_polygon",
                                      "draw_polyline",
                                      "draw_polyline_colors",
                                      "draw_primitive",
                                      "draw_rect",
                                      "draw_set_transform",
                                      "draw_set_transform_matrix",
                                      "draw_string",
                                      "draw_style_box",
                                      "draw_texture",
                                      "draw_texture_rect",
                                      "draw_texture_rect_region",
                                      NULL};

/* The call of a method at `at` starts with its receiver as an argument. Returns false, and changes
 * nothing, if the method is the script's own or its parent's. */
static bool pass_receiver(gd_script *script, size_t at, const char *call, const char *after) {
    const char *mask = script->mask;
    span name = {at, past_word(mask, at)};
    size_t start = start_of_chain(mask, at);
    if (mask[name.end] != '(' || word_is(mask, start, "super") ||
        (start == at && find_function(mask, name)) || (start < at && mask[at - 1] != '.'))
        return false;
    script_edit(script, empty_at(start), ADAPTER ".%s%s", call, start == at ? "self" : "");
    script_edit(script, (span){start == at ? at : at - 1, name.end + 1}, "%s", after);
    return true;
}

static void relay(gd_script *script, span statement, size_t at) {
    const char *mask = script->mask;
    span name = {at, past_word(mask, at)};
    if (start_of_chain(mask, at) != statement.start ||
        past_brackets(mask, name.end) != statement.end ||
        (at == statement.start && word_is(mask, at, "randomize")))
        return;
    rtk_text call = {0}, site = {0};
    rtk_text_printf(&site, "%s:%d", script->file, script_line(script, at));
    rtk_text_put(&call, "relay(");
    say_text(site.items, site.count, &call);
    rtk_text_printf(&call, ", &\"%.*s\", ", SPAN_TEXT(script, name));
    if (pass_receiver(script, at, rtk_text_string(&call), ", ["))
        script_edit(script, (span){statement.end - 1, statement.end}, "])");
}

/* As in `seed(a)` or `dice.seed = a`, and not in `seed.planted_at = a`. */
static bool sets_a_seed(const char *mask, span text) {
    size_t at = RTK_MIN(find_word(mask, text, "seed"), find_word(mask, text, "set_seed"));
    const char *next = mask + past_spaces(mask, past_word(mask, at));
    return at < text.end && (*next == '(' || (*next == '=' && next[1] != '='));
}

static void rewrite_statement(gd_script *script, span text) {
    const char *mask = script->mask;
    bool sets_seed = sets_a_seed(mask, text);
    for (size_t at = text.start; at < text.end; at = RTK_MAX(past_word(mask, at), at + 1)) {
        if (word_is(mask, at, "func")) /* Its statements have their own turn. */
            return;
        if (word_is_among(mask, at, relayed))
            relay(script, text, at);
        else if (sets_seed && word_is_among(mask, at, clocks))
            script_edit(script, (span){at, past_word(mask, at + strlen("Time."))},
                        ADAPTER ".dice.next_seed");
    }
}

static void rewrite_word(gd_script *script, size_t at) {
    const char *mask = script->mask;
    /* One that takes arguments is a method of the game's. */
    if (word_is(mask, at, "is_on_screen") && mask[past_word(mask, at)] == '(' &&
        mask[past_blank_lines(mask, past_word(mask, at) + 1)] == ')')
        pass_receiver(script, at, "notifiers.is_on_screen(", "");
    for (size_t i = 0; i < RTK_COUNT(replacements); i++) {
        span old = {at, at + strlen(replacements[i][0])};
        if (word_is(mask, at, replacements[i][0]) && !is_member(mask, at) &&
            (strchr(replacements[i][0], '.') ||
             (mask[old.end] == '(' && !find_function(mask, old))))
            script_edit(script, old, ADAPTER ".%s", replacements[i][1]);
    }
}

void add_stand_ins(gd_script *script) {
    const char *mask = script->mask;
    for (size_t i = 0; i < script->outline.statements.count; i++)
        rewrite_statement(script, script->outline.statements.items[i].text);
    for (size_t at = 0; mask[at]; at = RTK_MAX(past_word(mask, at), at + 1)) {
        if (is_in_word(mask[at]))
            rewrite_word(script, at);
    }
}
