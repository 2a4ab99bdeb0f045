/* What the debug information says of the game: its files, functions, lines and variables. */
#pragma once

#include "adapters/runtimes/native/link/link.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#define EACH_CHILD(child, parent)                                                                  \
    for (Dwarf_Die child, *more = dwarf_child(parent, &(child)) == 0 ? &(child) : NULL; more;      \
         more = dwarf_siblingof(&(child), &(child)) == 0 ? more : NULL)

/* ---- modules.c: the program, and the libraries that are not the system's ---- */

typedef struct module {
    Dwarf *dwarf; /* May be NULL. */
    uintptr_t bias;
} module;
typedef RTK_VECTOR(module) module_list;
extern module_list modules;

void modules_open(void);
bool is_in_module(const void *address, size_t length, bool writable);
void *symbol(const char *name);           /* A function of the game's or of any library, or NULL. */
void symbols_unhide(const void *address); /* Adds those that the library there does not export. */
void *symbol_like(const char *pattern);   /* Only in the game's modules. */
const char *symbol_name_at(const void *address);
char *class_of_vtable(const void *address); /* For the caller to free, or NULL. */

/* ---- libraries.c ---- */

void libraries_add(const char *const *patterns); /* As for the shell, with extglob. May be NULL. */
bool is_of_system(const char *path);
bool is_of_library(const char *path);

/* ---- sources.c ---- */

typedef struct source {
    char *path, *shown; /* Absolute, and from the folder of the program. */
    bool is_own;        /* Not the system's, an engine's or another library's. */
} source;
typedef RTK_VECTOR(source *) source_list;
extern source_list sources;

typedef struct row {
    unsigned char *address;
    const source *file;
    unsigned line;
    bool starts_line;
    char *site;
} row;
typedef RTK_VECTOR(row) row_list;
extern row_list rows; /* The game's own, by address. */

void sources_open(void);
/* The folders that define these functions are an engine's. The list ends with NULL, or is NULL. */
void sources_leave_out(const char *const *landmarks);
const source *source_of(Dwarf_Die *unit, const char *name);
const source *source_of_die(Dwarf_Die *die);
bool is_own_die(Dwarf_Die *die);
void rows_read(const module *from, Dwarf_Die *unit);
void rows_finish(void);
row *row_at(const void *address);
const char *site_of_row(row *at);

/* ---- index.c ---- */

typedef struct function {
    unsigned char *start;
    size_t length;
    const char *name;
    Dwarf_Die die;
    uintptr_t bias;
    bool is_constructor;
} function;
typedef RTK_VECTOR(function) function_list;
extern function_list functions; /* The game's own, by address. */

typedef struct variable {
    const char *name;
    char *address;
    Dwarf_Die die;
    const function *owner; /* For a local, with the frame's canonical address. */
    uintptr_t frame;
} variable;
typedef RTK_VECTOR(variable) variable_list;
extern variable_list globals;

void index_open(void);
const function *function_at(const void *address);
bool is_standard(const Dwarf_Die *die, bool *is_libcxx); /* Whether it lies in namespace std. */
const char *scope_of(Dwarf_Die *die);                    /* As in `game::Ship::`, or empty. */
bool class_named(const char *name, Dwarf_Die *definition);
void find_definition(Dwarf_Die *type); /* Leaves a declaration that has none as it is. */
bool die_at(Dwarf_Die *die, unsigned attribute, Dwarf_Die *result);
Dwarf_Word number_at(Dwarf_Die *die, unsigned attribute, Dwarf_Word otherwise);

/* ---- stack.c ---- */

typedef struct stack_frame {
    const function *function;
    const unsigned char *at;
    uintptr_t canonical, base_pointer, stack_pointer;
} stack_frame;

enum { MOST_FRAMES = 64 };
/* Set it in a trap that comes after the instruction of interest. */
extern bool stack_is_past_write;
size_t own_frames(stack_frame *frames, size_t most); /* The game's, from the innermost. */
const char *site_at(const void *address);            /* Empty outside the game's own lines. */
const char *site_of_call(void);                      /* The game's innermost line. */
size_t depth_of_locals(const function *owner);       /* Under its frame's canonical address. */
void list_locals(variable_list *locals);             /* From the outermost. */
