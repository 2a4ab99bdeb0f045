#include "replay/report/annotations.h"

#include "replay/os/os.h"
#include "replay/report/finding_text.h"

#include <stdlib.h>

/* The runner decodes only these. */
static void write_escaped(rtk_text *out, const char *text, const char *special) {
    for (; *text; text++)
        rtk_text_printf(out, strchr(special, *text) ? "%%%02X" : "%c", *text);
}

void rtk_write_annotations(rtk_text *out, const rtk_diff_result *result, const char *root) {
    const rtk_findings *findings = &result->diagnosis.findings;
    for (const rtk_finding *f = findings->items; f < findings->items + findings->count; f++) {
        if (f->accepted)
            continue;
        const char *file = rtk_finding_file(&result->diff, f);
        char *from_root = root ? rtk_path_relative(file, root) : NULL;
        rtk_text message = {0};
        rtk_write_finding_message(&message, &result->diff, f);
        rtk_text_printf(out, "::%s file=", rtk_severity_names[f->severity]);
        write_escaped(out, from_root ? from_root : file, "%\r\n:,");
        rtk_text_printf(out, ",line=%d,title=%s::", RTK_MAX(f->cause.line, 1), f->cause.kind);
        write_escaped(out, rtk_text_string(&message), "%\r\n");
        rtk_text_put(out, "\n");
        out->failed |= message.failed;
        rtk_text_free(&message);
        free(from_root);
    }
}
