#include "adapters/engines/godot/launch/launch.h"
#include "sim/base/names.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

char *text_of(const char *format, ...) {
    rtk_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    rtk_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return MUST(text.failed ? NULL : text.items ? text.items : rtk_copy(""));
}

const char *from_retick(const char *variable) {
    const char *value = getenv(variable);
    if (!value)
        give_up("%s is not set; only retick starts this program", variable);
    return value;
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool has_suffix(const char *path, const char *const *suffixes) {
    while (*suffixes && !rtk_ends_with(path, *suffixes))
        suffixes++;
    return *suffixes;
}

/* A link to a folder above it would never end. */
static bool leads_back(const char *parent, const char *path) {
    char *above = realpath(parent, NULL), *target = realpath(path, NULL);
    return !above || !target || rtk_starts_with(text_of("%s/", above), text_of("%s/", target));
}

static void list_below(const char *folder, const char *prefix, rtk_strings *files) {
    static const char *const not_the_games[] = {".", "..", ".git", ".godot", ".retick", NULL};
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        give_up("cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *path = text_of("%s/%s", folder, name);
        unsigned char type = entries[i]->d_type;
        if (rtk_name_index(name, not_the_games) >= 0)
            continue;
        bool is_folder = type == DT_DIR || (type != DT_REG && exists(text_of("%s/.", path)));
        if (!is_folder || *name == '.' || exists(text_of("%s/.gdignore", path)) ||
            exists(text_of("%s/project.godot", path)))
            PUSH(files, text_of("%s%s", prefix, name));
        else if (type == DT_DIR || !leads_back(folder, path))
            list_below(path, text_of("%s%s/", prefix, name), files);
    }
}

rtk_strings list_project(const char *folder) {
    rtk_strings files = {0};
    list_below(folder, "", &files);
    return files;
}

rtk_text read_bytes(const char *path) {
    rtk_text content = {0};
    if (!is_plain_file(path))
        return content;
    FILE *file = fopen(path, "rb");
    char block[1 << 16];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file));)
        rtk_text_add(&content, block, size);
    if (!file || ferror(file) || content.failed)
        give_up("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    return content;
}

const char *read_text(const char *path) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    rtk_text content = read_bytes(path);
    const char *text = rtk_text_string(&content);
    return text + (rtk_starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
}

static void make_parents(const char *path) {
    char *parent = text_of("%.*s", (int)(strrchr(path, '/') - path), path);
    if (*parent && !exists(parent)) {
        make_parents(parent);
        mkdir(parent, S_IRWXU);
    }
    free(parent);
}

/* It never writes through a link, which would lead to the user's file. */
void write_bytes(const char *path, const char *bytes, size_t length) {
    make_parents(path);
    unlink(path);
    FILE *file = fopen(path, "wbx");
    if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0)
        give_up("cannot write %s: %s", path, strerror(errno));
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

/* The first link of a name stays. */
void link_file(const char *path, const char *target) {
    make_parents(path);
    if (symlink(target, path) != 0 && errno != EEXIST)
        give_up("cannot write %s: %s", path, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
