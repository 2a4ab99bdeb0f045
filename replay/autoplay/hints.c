/* Which devices a game's source speaks of. It spares trials of those that it cannot hear. */
#include "replay/autoplay/knowledge.h"

#include "replay/game/stepper.h"
#include "replay/os/os.h"

#include <ctype.h>
#include <stdlib.h>

enum { LARGEST_FILE = 8 << 20 };

static bool has_any(const rtk_text *text, const char *const *words) {
    while (*words && !strstr(rtk_text_string(text), *words))
        words++;
    return *words;
}

static void read_file(rtk_hints *hints, const char *path) {
    static const char *const mouse[] = {"mouse",  "pointer", "click", "touch", "button",
                                        "cursor", "drag",    "href",  "gui",   NULL};
    static const char *const gamepad[] = {"gamepad",     "joystick", "joyaxis",
                                          "joybutton",   "joyhat",   "gamecontroller",
                                          "controllers", "joypad",   NULL};
    rtk_text text = {0};
    rtk_error ignored;
    bool is_there =
        path && rtk_is_plain_file(path) && rtk_read_text_file(path, LARGEST_FILE, &text, &ignored);
    for (size_t i = 0; i < text.count; i++)
        text.items[i] = (char)tolower((unsigned char)text.items[i]);
    hints->mouse |= !is_there || has_any(&text, mouse);
    hints->gamepad |= has_any(&text, gamepad);
    rtk_text_free(&text);
}

/* An adapter lists a file's functions together, and names it from the folder of the main file. */
rtk_hints rtk_read_hints(const rtk_trunk *trunk) {
    const rtk_subject *subject = trunk->spec.subject;
    const rtk_program *program = &subject->game->program;
    const rtk_mirror *mirror = &trunk->mirror;
    rtk_hints hints = {.mouse = !mirror->functions.count};
    if (!program->packed)
        read_file(&hints, program->entry);
    const char *last = "";
    for (size_t i = 0; i < mirror->functions.count; i++) {
        const char *site = rtk_catalog_site_name(mirror->catalog, mirror->functions.items[i].site);
        size_t length = strcspn(site, ":");
        if (strncmp(site, last, length + 1) == 0)
            continue;
        last = site;
        char *file = rtk_format("%.*s", (int)length, site);
        const char *main_file = program->entry ? program->entry : subject->path;
        char *path = file ? rtk_path_beside(main_file, file) : NULL;
        read_file(&hints, path);
        free(path);
        free(file);
    }
    return hints;
}
