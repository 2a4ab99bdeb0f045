/* Source files, which of them are the game's own, and the line at each address. */
#include "adapters/runtimes/native/program/program.h"

source_list sources;
row_list rows;
static char *program_folder, *main_folder;
static rtk_strings engine_folders;

/* Without `.` and `..`, by the words alone: the sources may be gone. */
static char *absolute_path(Dwarf_Die *unit, const char *name) {
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr_integrate(unit, DW_AT_comp_dir, &attribute));
    bool whole = *name == '/';
    char *joined =
        MUST(rtk_format("%s/%s/%s", whole || (folder && *folder == '/') ? "" : program_folder,
                        whole || !folder ? "" : folder, name));
    rtk_text path = {0};
    for (char *rest = joined, *part; (part = strsep(&rest, "/"));) {
        if (strcmp(part, "..") == 0 && path.count)
            rtk_text_truncate(&path, (size_t)(strrchr(path.items, '/') - path.items));
        else if (*part && strcmp(part, ".") != 0)
            rtk_text_printf(&path, "/%s", part);
    }
    free(joined);
    return MUST(path.items ? path.items : rtk_copy("/"));
}

/* What follows the folders that `path` shares with `folder`, from its slash. */
static const char *past_common(const char *path, const char *folder) {
    size_t common = 0;
    for (size_t i = 0; path[i] && (path[i] == folder[i] || !folder[i]); i++) {
        if (path[i] == '/')
            common = i;
        if (!folder[i])
            break;
    }
    return path + common;
}

static char *from_program_folder(const char *path) {
    const char *rest = past_common(path, program_folder);
    if (rest == path)
        return MUST(rtk_copy(path));
    rtk_text route = {0};
    for (const char *at = program_folder + (rest - path); *at; at++)
        rtk_text_put(&route, *at == '/' ? "../" : "");
    rtk_text_put(&route, rest + 1);
    return MUST(route.items);
}

static bool is_own(const char *path) {
    for (size_t i = 0; i < engine_folders.count; i++) {
        if (rtk_starts_with(path, engine_folders.items[i]))
            return false;
    }
    /* The folders above the game's say nothing: it may itself lie in one called `external`. */
    return !is_of_system(path) &&
           !is_of_library(main_folder ? past_common(path, main_folder) : path);
}

const source *source_of(Dwarf_Die *unit, const char *name) {
    static rtk_map by_name, by_path;
    source *known = recall(&by_name, (uintptr_t)name ^ (uintptr_t)unit->addr << 20);
    if (known || !name)
        return known;
    char *path = absolute_path(unit, name);
    if ((known = recall(&by_path, hash_text(path)))) {
        free(path);
    } else {
        known = NEW(source);
        *known = (source){path, from_program_folder(path), is_own(path)};
        remember(&by_path, hash_text(path), known);
        PUSH(&sources, known);
    }
    remember(&by_name, (uintptr_t)name ^ (uintptr_t)unit->addr << 20, known);
    return known;
}

/* Not dwarf_decl_file, which refuses the file number 0 that clang gives the unit's own. */
const source *source_of_die(Dwarf_Die *die) {
    Dwarf_Attribute attribute;
    Dwarf_Word index;
    Dwarf_Die unit;
    Dwarf_Files *files;
    size_t count;
    if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_decl_file, &attribute), &index) != 0 ||
        !dwarf_cu_die(attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&unit, &files, &count) != 0 || index >= count)
        return NULL;
    return source_of(&unit, dwarf_filesrc(files, index, NULL, NULL));
}

bool is_own_die(Dwarf_Die *die) {
    const source *file = source_of_die(die);
    return file && file->is_own;
}

/* With no slash at its end. */
static char *folder_defining(const char *name) {
    uintptr_t address = (uintptr_t)symbol(name);
    for (size_t i = 0; address && i < modules.count; i++) {
        const module *in = &modules.items[i];
        Dwarf_Die unit;
        for (Dwarf_CU *at = NULL;
             in->dwarf && dwarf_get_units(in->dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
            if (dwarf_haspc(&unit, address - in->bias) == 1 && dwarf_diename(&unit)) {
                char *path = absolute_path(&unit, dwarf_diename(&unit));
                *strrchr(path, '/') = '\0';
                return path;
            }
        }
    }
    return NULL;
}

void sources_open(void) {
    program_folder = MUST(realpath("/proc/self/exe", NULL));
    *strrchr(program_folder, '/') = '\0';
    main_folder = folder_defining("main");
}

static bool holds_main(const char *folder) {
    return main_folder && rtk_starts_with(main_folder, folder) &&
           strchr("/", main_folder[strlen(folder)]);
}

void sources_leave_out(const char *const *landmarks) {
    for (; landmarks && *landmarks; landmarks++) {
        char *folder = folder_defining(*landmarks);
        if (folder && !holds_main(folder))
            MUST(rtk_strings_take(&engine_folders, rtk_format("%s/", folder)));
        free(folder);
    }
}

void rows_read(const module *from, Dwarf_Die *unit) {
    Dwarf_Lines *lines;
    size_t count;
    if (dwarf_getsrclines(unit, &lines, &count) != 0)
        return;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        Dwarf_Addr address;
        int number;
        bool ends, is_statement;
        if (dwarf_lineaddr(line, &address) || dwarf_lineno(line, &number) ||
            dwarf_lineendsequence(line, &ends) || dwarf_linebeginstatement(line, &is_statement) ||
            ends || !number)
            continue;
        row made = {(unsigned char *)from->bias + address,
                    source_of(unit, dwarf_linesrc(line, NULL, NULL)), (unsigned)number,
                    is_statement, NULL};
        if (!made.file || !made.file->is_own)
            continue;
        if (rows.count && rows.items[rows.count - 1].address == made.address)
            rows.count--;
        PUSH(&rows, made);
    }
}

static int by_address(const void *a, const void *b) {
    return RTK_ORDER(((const row *)a)->address, ((const row *)b)->address);
}

/* Keeps a row for each place where a function of the game's comes to another line. */
void rows_finish(void) {
    RTK_SORT(&rows, by_address);
    size_t kept = 0;
    for (size_t i = 0; i < rows.count; i++) {
        row *at = &rows.items[i], *last = kept ? &rows.items[kept - 1] : NULL;
        const function *in = function_at(at->address);
        bool repeats = last && (last->address == at->address ||
                                (in && last->address >= in->start && last->starts_line &&
                                 last->line == at->line && last->file == at->file));
        if (in && !repeats)
            rows.items[kept++] = *at;
    }
    rows.count = kept;
}

row *row_at(const void *address) {
    const function *in = function_at(address);
    size_t low = 0, high = in ? rows.count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((const void *)rows.items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low && rows.items[low - 1].address >= in->start ? &rows.items[low - 1] : NULL;
}

const char *site_of_row(row *at) {
    return at->site ? at->site : (at->site = MUST(rtk_format("%s:%u", at->file->shown, at->line)));
}
