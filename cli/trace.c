#include "cli/log_options.h"
#include "cli/outputs.h"
#include "replay/report/log_report.h"
#include "sim/config.h"

typedef struct trace_request {
    const char *path, *output, *svg, *html;
    rtk_log_options log_options;
    rtk_time clamp;
    bool json;
} trace_request;

enum { SVG = 0x100, HTML, MAX_DT, JSON };

static const struct argp_option flags[] = {
    {"output", 'o', "FILE", 0, "Convert the log to retick's own format", 0},
    {"html", HTML, "FILE", 0, "Also write a page with the plot and the longest frames", 0},
    {"svg", SVG, "FILE", 0, "Draw the frame times as a picture", 0},
    {"max-dt", MAX_DT, "TIME", 0, "Count the frames over this clamp (default: 50ms)", 0},
    {"json", JSON, NULL, 0, "Print the figures as JSON", 0},
    {0},
};

static error_t parse_option(int key, char *word, struct argp_state *state) {
    trace_request *request = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &request->log_options;
        return 0;
    case 'o':
        request->output = word;
        return 0;
    case HTML:
        request->html = word;
        return 0;
    case SVG:
        request->svg = word;
        return 0;
    case MAX_DT:
        request->clamp = parse_span(state, "--max-dt", word);
        return 0;
    case JSON:
        request->json = true;
        return 0;
    default:
        return parse_operand(key, word, state, "log", "capture.csv", &request->path);
    }
}

static const struct argp_child children[] = {{&log_options_argp, 0, "Reading the log:", 1}, {0}};

static const struct argp argp = {
    .options = flags,
    .parser = parse_option,
    .children = children,
    .args_doc = "FILE",
    .doc = "Describes, draws or converts a frame-time log. FILE may be gzipped, or - for standard "
           "input."
           "\vExamples:\n"
           "  retick trace capture.csv                     Figures and a plot\n"
           "  retick trace capture.csv --html spikes.html  A page for a ticket\n"
           "  retick trace big.csv --from 90s --to 2m -o boss.trace\n"
           "  retick trace mine.csv --column dt --unit s   Open any CSV"};

static bool save_svg(const char *path, const rtk_frame_log *frame_log,
                     const rtk_frame_log_summary *summary, rtk_error *err) {
    rtk_text svg = {0};
    rtk_frame_log_write_svg(&svg, frame_log, summary);
    bool ok = rtk_output_save(path, RTK_OUTPUT_PLOT, &svg, err);
    rtk_text_free(&svg);
    return ok;
}

static bool report(const trace_request *request, const rtk_frame_log *frame_log, rtk_error *err) {
    rtk_frame_log_summary summary = rtk_frame_log_summarise(frame_log->pacing, request->clamp);
    if ((request->output && !rtk_frame_log_save(frame_log->pacing, request->output, err)) ||
        (request->html && !rtk_frame_log_save_page(request->html, frame_log, &summary, err)) ||
        (request->svg && !save_svg(request->svg, frame_log, &summary, err)))
        return false;

    rtk_json json = {0};
    rtk_style style = console_style();
    if (request->json)
        rtk_frame_log_write_json(&json, NULL, frame_log, &summary);
    else
        rtk_frame_log_write_text(&json.text, frame_log, &summary, &style);
    bool ok = request->json ? print_json(&json, err) : print(&json.text, err);
    rtk_text_free(&json.text);
    return ok;
}

int command_trace(int argc, char **argv) {
    const rtk_config defaults = rtk_config_default();
    trace_request request = {.clamp = rtk_config_clamp(&defaults)};
    parse_arguments(&argp, argc, argv, &request);

    rtk_error err;
    rtk_frame_log frame_log = {0};
    const output_file outputs[] = {{request.output, RTK_OUTPUT_CONVERTED_TRACE},
                                   {request.html, RTK_OUTPUT_PAGE},
                                   {request.svg, RTK_OUTPUT_PLOT}};
    bool ok = spare_input(outputs, RTK_COUNT(outputs), request.path, &err) &&
              spare_other_files(outputs, RTK_COUNT(outputs), &err) &&
              rtk_frame_log_open(&frame_log, request.path, &request.log_options, &console, &err) &&
              report(&request, &frame_log, &err);
    rtk_frame_log_free(&frame_log);
    return ok ? EXIT_SAME : complain(&err);
}
