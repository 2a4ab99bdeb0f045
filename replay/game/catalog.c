#include "replay/game/catalog.h"

#include "replay/game/protocol.h"
#include "sim/base/hash.h"

#include <ctype.h>
#include <stdlib.h>

static const char *name_of_part(int part) {
    static const char *const names[RTK_CALL_FIELDS] = {"a drawing's image",
                                                       "a text",
                                                       "a drawing's x",
                                                       "a drawing's y",
                                                       "a drawing's width",
                                                       "a drawing's height",
                                                       "a drawing's angle",
                                                       "a drawing's colour",
                                                       [RTK_CALL_MORE - 1] = "a drawing's alpha",
                                                       "a drawing's shape",
                                                       [RTK_CALL_PEN] = "a drawing's pen size",
                                                       "a number in a text"};
    while (!names[part])
        part--;
    return names[part];
}

/* The digits of an index or a serial are no part of a family's name; those of `player2` are. */
static uint64_t family_of(const char *path) {
    uint64_t hash = 0;
    for (const char *at = path; *at; at++) {
        hash = rtk_hash_pair(hash, (unsigned char)*at);
        if (!strchr("[#(,", *at))
            continue;
        while (isdigit((unsigned char)at[1]))
            at++;
    }
    return hash;
}

static size_t remember(rtk_catalog *catalog, uint64_t id, size_t first, bool added) {
    catalog->failed |= !added || !rtk_map_put(&catalog->field_by_id, id, first);
    return catalog->failed ? RTK_NOT_FOUND : first;
}

size_t rtk_catalog_variable(rtk_catalog *catalog, rtk_words path) {
    uint64_t id = rtk_hash_bytes(path.at, path.length);
    size_t known = rtk_map_get(&catalog->field_by_id, id), next = catalog->fields.count;
    if (known != RTK_NOT_FOUND)
        return known;
    char *name = rtk_words_copy(path);
    bool added =
        rtk_strings_take(&catalog->paths, name) &&
        RTK_PUSH(&catalog->fields, (rtk_known_field){name, family_of(name), RTK_NO_SITE, -1,
                                                     !rtk_is_watched(catalog->config, name)});
    return remember(catalog, id, next, added);
}

size_t rtk_catalog_call(rtk_catalog *catalog, size_t site, size_t earlier) {
    uint64_t id = rtk_hash_pair(site, earlier);
    size_t known = rtk_map_get(&catalog->field_by_id, id), next = catalog->fields.count;
    if (known != RTK_NOT_FOUND)
        return known;
    bool added = true;
    for (int part = 0; added && part < RTK_CALL_FIELDS; part++)
        added = RTK_PUSH(
            &catalog->fields,
            (rtk_known_field){name_of_part(part), rtk_hash_pair(~site, part), site, part, false});
    return remember(catalog, id, next, added);
}

size_t rtk_catalog_site(rtk_catalog *catalog, rtk_words name) {
    if (!name.length || name.at[0] == ':')
        return RTK_NO_SITE;
    uint64_t id = rtk_hash_bytes(name.at, name.length);
    size_t site = rtk_map_get(&catalog->site_by_name, id);
    if (site != RTK_NOT_FOUND)
        return site;
    catalog->failed |= !rtk_strings_take(&catalog->sites, rtk_words_copy(name)) ||
                       !rtk_map_put(&catalog->site_by_name, id, catalog->sites.count);
    return catalog->failed ? RTK_NO_SITE : catalog->sites.count;
}

const char *rtk_catalog_site_name(const rtk_catalog *catalog, size_t site) {
    return site == RTK_NO_SITE ? "" : catalog->sites.items[site - 1];
}

void rtk_catalog_free(rtk_catalog *catalog) {
    rtk_strings_free(&catalog->paths);
    free(catalog->fields.items);
    rtk_strings_free(&catalog->sites);
    rtk_map_free(&catalog->field_by_id);
    rtk_map_free(&catalog->site_by_name);
}
