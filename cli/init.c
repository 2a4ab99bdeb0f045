#include "cli/options.h"
#include "replay/check/record.h"
#include "replay/game/game.h"
#include "replay/golden/location.h"
#include "replay/os/os.h"

#include <stdlib.h>

static const char FIRST_SCENARIO[] =
    "-- A first scenario. Put your own game's rules in place of these.\n"
    "scenario {\n"
    "  duration = 2,\n"
    "  input = { { tick = 30, press = \"Space\" } },\n"
    "}\n"
    "\n"
    "-- State changes in ticks of 1/60 s, and must be the same at every frame rate, bit for bit.\n"
    "system \"player\" {\n"
    "  state = { y = 0, vy = 0 },\n"
    "  updateFixed = function(self, dt)\n"
    "    local s = self.state\n"
    "    if Input.pressed(\"Space\") then s.vy = 600 end\n"
    "    s.vy = s.vy - 1500 * dt\n"
    "    s.y = math.max(0, s.y + s.vy * dt)\n"
    "    expect(s.y < 200, \"jumped over the wall\")\n"
    "  end,\n"
    "}\n"
    "\n"
    "-- View changes in frames, and must agree at equal game time.\n"
    "system \"title\" {\n"
    "  view = { alpha = 1 },\n"
    "  update = function(self, dt)\n"
    "    -- To see a frame-rate bug caught, write 0.95 in place of math.exp(-3 * dt).\n"
    "    self.view.alpha = self.view.alpha * math.exp(-3 * dt)\n"
    "  end,\n"
    "}\n";

static const char SIDE_CAR_END[] = ",\n"
                                   "  duration = 5,\n"
                                   "  input = {\n"
                                   "    -- Get past the title screen, then play a little.\n"
                                   "    { at = 0.5, press = \"Enter\" },\n"
                                   "    { at = 1, keydown = \"ArrowRight\" },\n"
                                   "    { at = 2, keyup = \"ArrowRight\" },\n"
                                   "    -- { at = 3, pointerdown = { 440, 180 } },\n"
                                   "  },\n"
                                   "  -- watch = { \"*player*\" },\n"
                                   "  -- ignore = { \"*particles*\" },\n"
                                   "}\n";

static error_t parse_option(int key, char *word, struct argp_state *state) {
    const char **path = state->input;
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    if (*path)
        argp_error(state, "it takes one name, but got '%s' too", word);
    *path = word;
    return 0;
}

static const struct argp argp = {
    .parser = parse_option,
    .args_doc = "[NAME.lua | GAME]",
    .doc = "Writes a first scenario and its golden. Given a game, it writes a side-car scenario in "
           "the current folder, to hold that game's input. It never overwrites a file.\v"
           "Examples:\n"
           "  retick init              Write scenarios/first.lua and its golden\n"
           "  retick init jump.lua     The same, under that name\n"
           "  retick init main.py      Start a side-car for a real game"};

static bool check_free(const char *path, rtk_error *err) {
    if (!path)
        return rtk_fail_memory(err);
    return !rtk_file_exists(path) ||
           rtk_fail_at(err, path, 0,
                       "it exists already, so nothing was written; move it, or for another "
                       "scenario, type: retick init NAME.lua");
}

static void suggest(rtk_text *out, const char *why, const char *command, const char *path) {
    rtk_text_printf(out, "\n%s:\n  retick %s ", why, command);
    rtk_write_shell_path(out, path);
    rtk_text_put(out, "\n");
}

static void announce(rtk_text *out, const char *path) {
    rtk_text_put(out, "wrote ");
    rtk_write_plain(out, path);
    rtk_text_put(out, "\n");
}

static bool record(const char *path, const char *golden_path, rtk_error *err) {
    rtk_subject subject;
    const rtk_pacing_set usual = {.from_scenario = true};
    rtk_record_result recording = {
        .subject = &subject, .pacing_set = &usual, .golden_path = golden_path};
    bool ok =
        open_subject(&subject, path, &(run_options){0}, err) && rtk_check_record(&recording, err);
    rtk_golden_free(&recording.golden);
    rtk_subject_free(&subject);
    return ok;
}

static bool write_scenario(const char *path, rtk_text *content, rtk_text *out, rtk_error *err) {
    char *folder = rtk_path_folder(path), *golden_path = rtk_golden_path("golden", path);
    rtk_text_put(content, FIRST_SCENARIO);
    bool written = check_free(path, err) && check_free(golden_path, err) &&
                   (folder ? rtk_make_folder(folder, err) : rtk_fail_memory(err)) &&
                   rtk_write_file(path, content, err);
    bool ok = written && record(path, golden_path, err);
    if (ok) {
        announce(out, path);
        announce(out, golden_path);
        suggest(out, "Compare it at ten frame rates", "diff", path);
        suggest(out, "Check it against its golden, here or in CI", "verify", path);
        suggest(out, "After a change that you meant, record it again", "record", path);
    } else if (written) {
        remove(path);
    }
    free(folder);
    free(golden_path);
    return ok;
}

/* Not plain NAME.lua, which an engine might take for a part of the game. */
static char *side_car_path(const char *game) {
    char *resolved = rtk_path_resolve(game), *stem = resolved ? rtk_path_stem(resolved) : NULL;
    char *path = stem ? rtk_format("%s.retick.lua", stem) : NULL;
    free(resolved);
    free(stem);
    return path;
}

static bool write_side_car(const char *game, rtk_text *content, rtk_text *out, rtk_error *err) {
    if (!rtk_file_exists(game))
        return rtk_fail_at(err, game, 0,
                           "there is no such game; for a new scenario, end its name in .lua");
    rtk_text_put(content, "-- How retick plays the game.\nscenario {\n  game = ");
    rtk_text_quote(content, game, strlen(game));
    rtk_text_put(content, SIDE_CAR_END);
    char *path = side_car_path(game);
    bool ok = check_free(path, err) && rtk_write_file(path, content, err);
    if (ok) {
        announce(out, path);
        suggest(out, "Edit its input to suit the game, then see which fields are found",
                "run --fields", path);
        suggest(out, "Compare the game at several frame rates", "diff", path);
        suggest(out, "Record a golden, for retick verify", "record", path);
    }
    free(path);
    return ok;
}

static bool write_for(const char *path, rtk_text *content, rtk_text *out, rtk_error *err) {
    bool by_folder = rtk_stands_for_folder(path) && rtk_file_exists(path);
    if (!by_folder && rtk_ends_with(path, ".lua"))
        return write_scenario(path, content, out, err);
    char *game = by_folder ? rtk_path_folder(path) : rtk_copy(path);
    bool ok = game ? write_side_car(game, content, out, err) : rtk_fail_memory(err);
    free(game);
    return ok;
}

int command_init(int argc, char **argv) {
    const char *path = NULL;
    parse_arguments(&argp, argc, argv, &path);
    rtk_text content = {0}, out = {0};
    rtk_error err;
    bool ok =
        write_for(path ? path : "scenarios/first.lua", &content, &out, &err) && print(&out, &err);
    rtk_text_free(&content);
    rtk_text_free(&out);
    return ok ? EXIT_SAME : complain(&err);
}
