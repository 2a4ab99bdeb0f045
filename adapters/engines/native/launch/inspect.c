#include "adapters/engines/native/launch/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

typedef struct traits {
    bool has_debug_info, has_loader, needs_display;
    const char *sanitizer;
} traits;

static bool starts(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static void weigh_symbol(traits *found, const char *name) {
    static const char *const sanitizers[][2] = {{"__asan_init", "address"},
                                                {"__tsan_init", "thread"},
                                                {"__msan_init", "memory"},
                                                {"__lsan_init", "leak"}};
    for (size_t i = 0; i < sizeof sanitizers / sizeof *sanitizers; i++) {
        if (strcmp(name, sanitizers[i][0]) == 0 && (!found->sanitizer || i == 0))
            found->sanitizer = sanitizers[i][1];
    }
    found->needs_display |= strcmp(name, "glfwInit") == 0 || strcmp(name, "BeginDrawing") == 0 ||
                            starts(name, "_ZN2sf6Window") || starts(name, "_ZN2sf12RenderWindow");
}

static void weigh_section(traits *found, Elf *elf, Elf_Scn *section, size_t names) {
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header))
        return;
    const char *name = elf_strptr(elf, names, header.sh_name);
    found->has_debug_info |= name && strcmp(name, ".debug_info") == 0;
    GElf_Sym symbol;
    GElf_Dyn entry;
    if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM) {
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
            if ((name = elf_strptr(elf, header.sh_link, symbol.st_name)))
                weigh_symbol(found, name);
        }
    } else if (header.sh_type == SHT_DYNAMIC) {
        for (int i = 0; gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++) {
            if (entry.d_tag == DT_NEEDED &&
                (name = elf_strptr(elf, header.sh_link, entry.d_un.d_val)))
                found->needs_display |= starts(name, "libglfw") || starts(name, "libraylib") ||
                                        starts(name, "libsfml-window");
        }
    }
}

bool inspect_game(const char *path) {
    elf_version(EV_CURRENT);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        refuse("cannot read %s: %s", path, strerror(errno));
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    GElf_Ehdr header;
    size_t names;
    if (!elf || !gelf_getehdr(elf, &header) || elf_getshdrstrndx(elf, &names) != 0)
        refuse("the program is damaged: %s; build it again", elf_errmsg(-1));
    if (header.e_machine != EM_X86_64)
        refuse("the program is for another processor; build it for x86-64");
    if (header.e_type == ET_REL || !header.e_entry)
        refuse("this is a library or an object file; name the program that it is linked into");

    traits found = {0};
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        found.has_loader |= segment.p_type == PT_INTERP;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        weigh_section(&found, elf, section, names);
    if (!found.has_loader)
        refuse("the program has a static C library, so retick cannot replace its clock; link it "
               "without -static");
    if (found.sanitizer)
        refuse("the program is built with a sanitizer, which cannot share it with retick; build it "
               "without -fsanitize=%s",
               found.sanitizer);
    if (!found.has_debug_info)
        refuse(
            "the program has no debug information, so retick cannot find its variables; build it "
            "with -g -O0, and do not strip it");
    elf_end(elf);
    close(file);
    return found.needs_display;
}
