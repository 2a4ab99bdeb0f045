/* Workflow commands of GitHub Actions, which put findings beside their lines in a pull request. */
#include "replay/report/code_host.h"

#include "replay/report/findings.h"

#include <stdlib.h>

enum { PLACES = 10 }; /* For each level, in a step of a job. */

typedef struct rtk_annotation_level level;

/* The runner decodes only these. */
static void write_escaped(rtk_text *out, const char *text, const char *special) {
    for (; *text; text++)
        rtk_text_printf(out, strchr(special, *text) ? "%%%02X" : "%c", *text);
}

static void write_command(rtk_text *out, const rtk_diff *diff, const rtk_finding *finding,
                          const char *file) {
    rtk_text message = {0};
    rtk_write_finding_message(&message, diff, finding);
    rtk_text_printf(out, "::%s file=", rtk_severity_names[finding->severity]);
    write_escaped(out, file, "%\r\n:,");
    rtk_text_printf(out, ",line=%d,title=%s::", RTK_MAX(finding->cause.line, 1),
                    finding->cause.kind);
    write_escaped(out, rtk_text_string(&message), "%\r\n");
    rtk_text_put(out, "\n");
    out->failed |= message.failed;
    rtk_text_free(&message);
}

static void add_finding(level *kept, const rtk_diff *diff, const rtk_finding *finding,
                        const char *file) {
    if (++kept->count <= PLACES)
        write_command(kept->count < PLACES ? &kept->commands : &kept->last, diff, finding, file);
    if (kept->count >= PLACES)
        rtk_text_printf(&kept->rest, "%s%s:%d: %s", kept->count > PLACES ? "\n" : "", file,
                        RTK_MAX(finding->cause.line, 1), finding->cause.kind);
}

void rtk_annotations_add(rtk_annotations *annotations, const rtk_diff_result *result) {
    const rtk_findings *findings = &result->diagnosis.findings;
    for (const rtk_finding *f = findings->items; f < findings->items + findings->count; f++) {
        if (f->accepted)
            continue;
        level *kept = &annotations->levels[f->severity];
        char *file =
            rtk_path_in_repository(rtk_finding_file(&result->diff, f), annotations->workspace);
        if (file)
            add_finding(kept, &result->diff, f, file);
        kept->commands.failed |= !file;
        free(file);
    }
}

void rtk_annotations_write(rtk_text *out, const rtk_annotations *annotations) {
    for (size_t severity = RTK_COUNT(annotations->levels); severity-- > 0;) {
        const level *kept = &annotations->levels[severity];
        const char *name = rtk_severity_names[severity];
        out->failed |= kept->commands.failed || kept->last.failed || kept->rest.failed;
        rtk_text_put(out, rtk_text_string(&kept->commands));
        if (kept->count <= PLACES) {
            rtk_text_put(out, rtk_text_string(&kept->last));
            continue;
        }
        rtk_text_printf(out, "::%s title=%zu more %ss::", name, kept->count - (PLACES - 1), name);
        write_escaped(out, rtk_text_string(&kept->rest), "%\r\n");
        rtk_text_put(out, "\n");
    }
}

void rtk_annotations_free(rtk_annotations *annotations) {
    for (size_t i = 0; i < RTK_COUNT(annotations->levels); i++) {
        rtk_text_free(&annotations->levels[i].commands);
        rtk_text_free(&annotations->levels[i].last);
        rtk_text_free(&annotations->levels[i].rest);
    }
}
