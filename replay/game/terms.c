#include "replay/game/terms.h"

#include "replay/game/secrets.h"
#include "replay/os/os.h"

#include <stdlib.h>

enum { GAME, START, HERE, FOLDERS };

/* Reports name the user's files, so the way to those is no secret. */
static bool is_project_path(const char *value, char *const *folders) {
    for (size_t i = 0; value[0] == '/' && i < FOLDERS; i++) {
        /* A game in the root folder is left out of the second test, which every path would pass. */
        if (folders[i] && (rtk_is_within(folders[i], value) ||
                           (i == GAME && folders[i][1] && rtk_is_within(value, folders[i]))))
            return true;
    }
    return false;
}

static bool is_changed(const rtk_game_terms *terms, const char *name) {
    for (size_t i = 0; !terms->masks_as_before && i < terms->environment.count; i++) {
        const char *setting = terms->environment.items[i];
        if (rtk_words_are((rtk_words){setting, strcspn(setting, "=")}, name))
            return true;
    }
    return false;
}

/* Of two variables with one value, the first in this order gives the mask its name. */
typedef enum standing { GIVEN, NAMED_AS_SECRET, OTHER, WITHHELD, STANDINGS } standing;

static bool add_setting(rtk_masks *masks, const char *setting, standing wanted,
                        const rtk_game_terms *terms, char *const *folders) {
    const char *value = strchr(setting, '=');
    if (!value++ || is_project_path(value, folders))
        return true;
    char *name = rtk_words_copy((rtk_words){setting, (size_t)(value - 1 - setting)});
    if (!name)
        return false;
    standing own = wanted == GIVEN           ? GIVEN
                   : is_changed(terms, name) ? WITHHELD
                   : rtk_sounds_secret(name) ? NAMED_AS_SECRET
                                             : OTHER;
    bool ok = own != wanted || (own == WITHHELD && rtk_may_be_coincidence(name, value)) ||
              rtk_masks_add_secret(masks, name, value);
    free(name);
    return ok;
}

static bool add_folder(rtk_masks *masks, const char *folder, const char *shown) {
    size_t length = folder ? strlen(folder) : 0;
    return length < RTK_SHORTEST_MASKED || rtk_masks_add(masks, (rtk_words){folder, length}, length,
                                                         RTK_AS_A_WORD_IN_FIELDS, shown);
}

static char *folder_of_game(const rtk_program *program) {
    if (!program->game)
        return rtk_path_resolve(program->folder);
    return rtk_is_folder(program->game) ? rtk_copy(program->game) : rtk_path_folder(program->game);
}

bool rtk_masks_for_run(rtk_masks *masks, const rtk_program *program, const rtk_game_terms *terms,
                       const char *run_folder) {
    /* A folder that does not exist is for the start of the game to report. */
    char *folders[FOLDERS] = {folder_of_game(program), rtk_path_resolve(program->folder),
                              rtk_path_resolve(".")};
    bool ok = (folders[GAME] && folders[START] && folders[HERE]) || !rtk_is_folder(program->folder);
    if (terms->portable)
        ok = ok && add_folder(masks, folders[GAME], "<game>") &&
             add_folder(masks, folders[START], "<cwd>") && add_folder(masks, run_folder, "<run>");
    for (size_t i = 0; ok && i < terms->environment.count; i++)
        ok = add_setting(masks, terms->environment.items[i], GIVEN, terms, folders);
    for (standing wanted = NAMED_AS_SECRET; wanted < STANDINGS; wanted++) {
        for (char *const *setting = rtk_environment(); ok && *setting; setting++)
            ok = add_setting(masks, *setting, wanted, terms, folders);
    }
    for (size_t i = 0; i < FOLDERS; i++)
        free(folders[i]);
    return ok;
}
