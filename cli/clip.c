#include "cli/log_options.h"
#include "cli/outputs.h"
#include "replay/report/clip_report.h"

#include <stdlib.h>

enum { MOST_PACINGS = 32, FASTEST = 1000 };
enum { HTML = 0x100, JSON };

typedef struct pacing_word {
    const char *word;
    bool is_log;
} pacing_word;

typedef struct clip_request {
    const char *path, *html;
    double speed;
    rtk_time duration;
    pacing_word pacings[MOST_PACINGS];
    size_t pacing_count;
    rtk_log_options log_options;
    bool json;
} clip_request;

static const struct argp_option flags[] = {
    {"speed", 's', "FACTOR", 0, "Play at this speed (default: 1)", 0},
    {"fps", 'f', "RATES", 0, "Say which cels are never on screen at these rates, as in 60,30", 0},
    {"trace", 't', "FILE", 0, "The same under a frame-time log", 0},
    {"duration", 'd', "TIME", 0, "Play for this long (default: the whole log, or 10s)", 0},
    {"html", HTML, "FILE", 0, "Write a page that plays the pacings side by side (default: 60,30)",
     0},
    {"json", JSON, NULL, 0, "Print the result as JSON", 0},
    {0},
};

static void add_pacing(struct argp_state *state, const char *word, bool is_log) {
    clip_request *request = state->input;
    check_pacing_flag(state, word, is_log);
    if (request->pacing_count == MOST_PACINGS)
        argp_error(state, "takes at most %d pacings", MOST_PACINGS);
    else
        request->pacings[request->pacing_count++] = (pacing_word){word, is_log};
}

static void add_rates(struct argp_state *state, char *list) {
    for (char *comma; (comma = strchr(list, ',')); list = comma + 1) {
        *comma = '\0';
        add_pacing(state, list, false);
    }
    add_pacing(state, list, false);
}

/* A page compares: 60 with 30, or with the one pacing that was given. */
static void add_page_pacings(clip_request *request) {
    const pacing_word sixty = {"60", false}, thirty = {"30", false}, given = request->pacings[0];
    request->pacings[0] = sixty;
    request->pacings[1] =
        request->pacing_count && strcmp(given.word, sixty.word) != 0 ? given : thirty;
    request->pacing_count = 2;
}

static double parse_speed(struct argp_state *state, const char *word) {
    char *end;
    double speed = strtod(word, &end);
    if (*end || !(speed >= 1.0 / FASTEST && speed <= FASTEST))
        argp_error(state, "--speed takes a number from 0.001 to %d, not '%s'", FASTEST, word);
    return speed;
}

static error_t parse_option(int key, char *word, struct argp_state *state) {
    clip_request *request = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &request->log_options;
        return 0;
    case 's':
        request->speed = parse_speed(state, word);
        return 0;
    case 'f':
        add_rates(state, word);
        return 0;
    case 't':
        add_pacing(state, word, true);
        return 0;
    case 'd':
        request->duration = parse_span(state, "--duration", word);
        return 0;
    case HTML:
        request->html = word;
        return 0;
    case JSON:
        request->json = true;
        return 0;
    default:
        return parse_operand(key, word, state, "clip", "attack.esanim", &request->path);
    }
}

static const struct argp_child children[] = {{&log_options_argp, 0, "Reading a log:", 1}, {0}};

static const struct argp argp = {
    .options = flags,
    .parser = parse_option,
    .children = children,
    .args_doc = "FILE",
    .doc = "Checks a sprite clip, and shows how it plays."
           "\vExamples:\n"
           "  retick clip attack.esanim                    The timeline of its cels\n"
           "  retick clip attack.esanim -s 2 --fps 60,30   Which cels nobody sees\n"
           "  retick clip attack.esanim -t laptop.csv --html attack.html"};

static bool report(const clip_request *request, const rtk_clip_result *preview, rtk_error *err) {
    rtk_preview_warn(preview, &console);
    if (request->html && !rtk_preview_save_page(preview, request->html, &console, err))
        return false;

    rtk_json json = {0};
    rtk_style style = console_style();
    if (request->json)
        rtk_preview_write_json(&json, NULL, preview);
    else
        rtk_preview_write_text(&json.text, preview, &style);
    bool ok = request->json ? print_json(&json, err) : print(&json.text, err);
    rtk_text_free(&json.text);
    return ok;
}

static bool preview_clip(const clip_request *request, const rtk_clip_file *file, rtk_error *err) {
    const rtk_clip *clip = rtk_clip_file_clip(file);
    rtk_pacing *pacings[MOST_PACINGS] = {0};
    rtk_clip_playback playbacks[MOST_PACINGS] = {0};
    rtk_textures textures;
    bool ok = rtk_textures_find(&textures, clip, err);
    for (size_t i = 0; ok && i < request->pacing_count; i++) {
        pacing_word given = request->pacings[i];
        pacings[i] = given.is_log
                         ? rtk_frame_log_load(given.word, &request->log_options, &console, err)
                         : rtk_pacing_parse(given.word, err);
        ok = pacings[i] &&
             rtk_clip_play(&playbacks[i], clip, request->speed, pacings[i], request->duration, err);
    }
    const rtk_clip_result preview = {file, &textures, request->speed, playbacks,
                                     request->pacing_count};
    ok = ok && report(request, &preview, err);
    for (size_t i = 0; i < request->pacing_count; i++) {
        rtk_clip_playback_free(&playbacks[i]);
        rtk_pacing_destroy(pacings[i]);
    }
    rtk_textures_free(&textures);
    return ok;
}

int command_clip(int argc, char **argv) {
    clip_request request = {.speed = 1};
    parse_arguments(&argp, argc, argv, &request);
    if (request.html && request.pacing_count < 2)
        add_page_pacings(&request);

    rtk_error err;
    const output_file page = {request.html, RTK_OUTPUT_PAGE};
    if (!spare_input(&page, 1, request.path, &err) || !spare_other_files(&page, 1, &err))
        return complain(&err);
    rtk_clip_file *file = rtk_clip_file_load(request.path, &err);
    bool ok = file && preview_clip(&request, file, &err);
    rtk_clip_file_destroy(file);
    return ok ? EXIT_SAME : complain(&err);
}
