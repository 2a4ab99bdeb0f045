#include "adapters/runtimes/native/program/program.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <gelf.h>
#include <link.h>
#include <unistd.h>

typedef struct span {
    char *start;
    size_t length;
    const char *name;
    bool writable;
} span;

module_list modules;
static RTK_VECTOR(span) segments, symbols, vtables;
static rtk_map of_program, unexported; /* Functions by name. The second are libraries'. */

static Elf *open_elf(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file < 0 ? NULL : elf_begin(file, ELF_C_READ_MMAP, NULL);
}

/* What a library exports is left to the loader, which knows whether the game can see it. */
static void read_symbols(Elf *elf, uintptr_t bias, bool is_library) {
    rtk_map *by_name = is_library ? &unexported : &of_program;
    GElf_Shdr header;
    GElf_Sym entry;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        Elf_Data *table = elf_getdata(section, NULL);
        for (int i = 0; gelf_getsym(table, i, &entry); i++) {
            const char *name = elf_strptr(elf, header.sh_link, entry.st_name);
            span found = {(char *)bias + entry.st_value, entry.st_size, name, false};
            if (!name || entry.st_shndx == SHN_UNDEF)
                continue;
            if (rtk_starts_with(name, "_ZTV"))
                PUSH(&vtables, found);
            if (GELF_ST_TYPE(entry.st_info) != STT_FUNC)
                continue;
            PUSH(&symbols, found);
            if ((!is_library || GELF_ST_BIND(entry.st_info) == STB_LOCAL) &&
                !recall(by_name, hash_text(name)))
                remember(by_name, hash_text(name), found.start);
        }
    }
}

static bool is_the_systems(const char *path) {
    return fnmatch("@(?(/usr|/usr/local)/lib?(64)/*|/proc/*|linux-vdso.so*)", path, FNM_EXTMATCH) ==
           0;
}

static int add_module(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)size, (void)unused;
    if (is_the_systems(info->dlpi_name))
        return 0;
    bool is_library = *info->dlpi_name;
    Elf *elf = open_elf(is_library ? info->dlpi_name : "/proc/self/exe");
    if (!elf)
        return 0;
    /* Backwards, so that the part that turns read-only once loaded is found first. */
    for (int i = info->dlpi_phnum; i-- > 0;) {
        const Elf64_Phdr *segment = &info->dlpi_phdr[i];
        if ((segment->p_type == PT_LOAD || segment->p_type == PT_GNU_RELRO) &&
            segment->p_flags & PF_R)
            PUSH(&segments, (span){(char *)info->dlpi_addr + segment->p_vaddr, segment->p_memsz,
                                   NULL, segment->p_flags & PF_W});
    }
    read_symbols(elf, info->dlpi_addr, is_library);
    PUSH(&modules, (module){dwarf_begin_elf(elf, DWARF_C_READ, NULL), info->dlpi_addr});
    return 0;
}

void modules_open(void) {
    elf_version(EV_CURRENT);
    dl_iterate_phdr(add_module, NULL);
}

static const span *span_at(const span *spans, size_t count, const void *address) {
    for (size_t i = 0; i < count; i++) {
        if ((uintptr_t)address - (uintptr_t)spans[i].start < spans[i].length)
            return &spans[i];
    }
    return NULL;
}

bool is_in_module(const void *address, size_t length, bool writable) {
    const span *segment = span_at(segments.items, segments.count, address);
    return segment &&
           length <= (size_t)(segment->start + segment->length - (const char *)address) &&
           (segment->writable || !writable);
}

void *symbol(const char *name) {
    void *found = recall(&of_program, hash_text(name));
    found = found ? found : dlsym(RTLD_NEXT, name);
    return found ? found : recall(&unexported, hash_text(name));
}

void symbols_unhide(const void *address) {
    Dl_info library;
    if (is_in_module(address, 1, false) || !dladdr(address, &library))
        return;
    Elf *elf = open_elf(library.dli_fname);
    if (elf)
        read_symbols(elf, (uintptr_t)library.dli_fbase, true);
}

void *symbol_like(const char *pattern) {
    for (size_t i = 0; i < symbols.count; i++) {
        if (fnmatch(pattern, symbols.items[i].name, 0) == 0)
            return symbols.items[i].start;
    }
    return NULL;
}

const char *symbol_name_at(const void *address) {
    const span *found = span_at(symbols.items, symbols.count, address);
    return found ? found->name : NULL;
}

char *class_of_vtable(const void *address) {
    const span *table = span_at(vtables.items, vtables.count, (const char *)address - 1);
    char *(*demangle)(const char *, char *, size_t *, int *) = symbol("__cxa_demangle");
    return table && demangle ? demangle(table->name + strlen("_ZTV"), NULL, NULL, NULL) : NULL;
}
