/* One pass over the debug information, for the game's functions, globals and classes. */
#include "adapters/runtimes/native/program/program.h"

typedef struct stretch {
    const char *start, *end;
    bool is_libcxx;
} stretch;

function_list functions;
variable_list globals;
static RTK_VECTOR(stretch) standard; /* Where namespace std lies in the debug information. */
static rtk_map scopes;               /* Of each declaration, as in `game::Ship::`. */
static rtk_map classes;              /* By name. */
static const char *optimised;        /* A file that is. */
static bool has_types;               /* -g1 gives lines alone. */

bool die_at(Dwarf_Die *die, unsigned attribute, Dwarf_Die *result) {
    Dwarf_Attribute found;
    return dwarf_formref_die(dwarf_attr_integrate(die, attribute, &found), result) != NULL;
}

Dwarf_Word number_at(Dwarf_Die *die, unsigned attribute, Dwarf_Word otherwise) {
    Dwarf_Attribute found;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &value) ? otherwise
                                                                                 : value;
}

/* The compilers and the demangler space a template's arguments differently. */
static uint64_t class_key(const char *scope, const char *name) {
    static const char anonymous[] = "(anonymous namespace)::";
    uint64_t key = 0;
    for (const char *at = scope; *at || (name && *(at = name) && !(name = NULL)); at++) {
        if (*at == '(' && rtk_starts_with(at, anonymous))
            at += strlen(anonymous) - 1;
        else if (*at != ' ')
            key = (key ^ (unsigned char)*at) * 0x100000001B3;
    }
    return key;
}

bool class_named(const char *name, Dwarf_Die *definition) {
    const Dwarf_Die *found = recall(&classes, class_key(name, NULL));
    if (found)
        *definition = *found;
    return found;
}

const char *scope_of(Dwarf_Die *die) {
    Dwarf_Die at = *die;
    for (int hops = 0; hops < 4 && (die_at(&at, DW_AT_abstract_origin, &at) ||
                                    die_at(&at, DW_AT_specification, &at));)
        hops++;
    const char *scope = recall(&scopes, (uintptr_t)at.addr);
    return scope ? scope : "";
}

void find_definition(Dwarf_Die *type) {
    if (die_at(type, DW_AT_signature, type) || !dwarf_hasattr(type, DW_AT_declaration) ||
        !dwarf_diename(type))
        return;
    const Dwarf_Die *found = recall(&classes, class_key(scope_of(type), dwarf_diename(type)));
    if (found)
        *type = *found;
}

bool is_standard(const Dwarf_Die *die, bool *is_libcxx) {
    for (size_t i = 0; i < standard.count; i++) {
        const stretch *in = &standard.items[i];
        if ((const char *)die->addr >= in->start && (const char *)die->addr <= in->end) {
            *is_libcxx = in->is_libcxx;
            return true;
        }
    }
    return false;
}

static char *fixed_address(const module *in, Dwarf_Die *die) {
    Dwarf_Attribute location, indexed;
    Dwarf_Op *steps;
    size_t count;
    Dwarf_Addr address = 0;
    if (!dwarf_attr(die, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0 || count != 1)
        return NULL;
    if (steps->atom == DW_OP_addr)
        address = steps->number;
    else if ((steps->atom == DW_OP_addrx || steps->atom == DW_OP_GNU_addr_index) &&
             dwarf_getlocation_attr(&location, steps, &indexed) == 0)
        dwarf_formaddr(&indexed, &address);
    return address ? (char *)in->bias + address : NULL;
}

/* `owner` is the function of a static one. Two of one name are told apart by file, then by line. */
static void add_global(const module *in, Dwarf_Die *die, const char *owner) {
    static rtk_map addresses, names;
    char *address = fixed_address(in, die);
    const char *own_name = dwarf_diename(die);
    if (!address || !own_name || !is_in_module(address, 1, true) || !is_own_die(die) ||
        recall(&addresses, (uintptr_t)address))
        return;
    char *name = MUST(owner ? rtk_format("%s.%s", owner, own_name)
                            : rtk_format("%s%s", scope_of(die), own_name));
    for (int tries = 0; tries < 2 && recall(&names, hash_text(name)); tries++) {
        char *plain = name;
        name = MUST(tries ? rtk_format("%s~%zu", plain, globals.count)
                          : rtk_format("%s:%s", basename(source_of_die(die)->path), plain));
        free(plain);
    }
    remember(&addresses, (uintptr_t)address, name);
    remember(&names, hash_text(name), name);
    PUSH(&globals, (variable){.name = name, .address = address, .die = *die});
}

static void visit(const module *in, Dwarf_Die *parent, const char *scope, const char *owner);

/* gcc may file a definition under a system header that declares it, as it does SDL_AppIterate. The
 * line of its first instruction says where it is. */
static const source *source_of_function(Dwarf_Die *die) {
    const source *declared = source_of_die(die);
    Dwarf_Die unit;
    Dwarf_Addr start;
    if (!declared || declared->is_own || *scope_of(die) || dwarf_lowpc(die, &start) != 0)
        return declared;
    Dwarf_Line *first = dwarf_getsrc_die(dwarf_diecu(die, &unit, NULL, NULL), start);
    return first ? source_of(&unit, dwarf_linesrc(first, NULL, NULL)) : declared;
}

static void add_function(const module *in, Dwarf_Die *die) {
    Dwarf_Addr base, start, end;
    const source *file = source_of_function(die);
    const char *own_name = dwarf_diename(die), *scope = scope_of(die);
    bool has_code = dwarf_ranges(die, 0, &base, &start, &end) > 0 && start;
    /* A lambda's function has no file in gcc's account: its class has. */
    bool is_lambda = own_name && strcmp(own_name, "operator()") == 0 && !file;
    if (!own_name || dwarf_hasattr(die, DW_AT_declaration) ||
        !(is_lambda || (file && file->is_own)))
        return;
    char *name = MUST(rtk_format("%s%s", scope, own_name));
    char *constructor = MUST(rtk_format("%s::", own_name));
    if (has_code && is_in_module((char *)in->bias + start, end - start, false))
        PUSH(&functions, (function){(unsigned char *)in->bias + start, end - start, name, *die,
                                    in->bias, rtk_ends_with(scope, constructor)});
    free(constructor);
    visit(in, die, MUST(rtk_format("%s::", name)), name);
}

static const char *last_entry_in(Dwarf_Die *die) {
    Dwarf_Die last = *die;
    EACH_CHILD (child, die)
        last = child;
    return last.addr == die->addr ? die->addr : last_entry_in(&last);
}

static void add_scope(const module *in, Dwarf_Die *die, const char *scope) {
    const char *name = dwarf_diename(die);
    bool is_class = dwarf_tag(die) != DW_TAG_namespace;
    if (!is_class && !*scope && name &&
        (strcmp(name, "std") == 0 || strcmp(name, "__gnu_cxx") == 0)) {
        stretch found = {die->addr, last_entry_in(die), false};
        EACH_CHILD (child, die) {
            const char *inner =
                dwarf_tag(&child) == DW_TAG_namespace ? dwarf_diename(&child) : NULL;
            found.is_libcxx |= inner && strcmp(inner, "__1") == 0;
        }
        PUSH(&standard, found);
        return;
    }
    if (is_class && name && !dwarf_hasattr(die, DW_AT_declaration) &&
        !recall(&classes, class_key(scope, name)))
        remember(&classes, class_key(scope, name), memcpy(NEW(Dwarf_Die), die, sizeof *die));
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the index lasts as long as the game */
    if (dwarf_haschildren(die))
        visit(in, die, name ? MUST(rtk_format("%s%s::", scope, name)) : scope, NULL);
}

typedef struct definition {
    const module *in;
    Dwarf_Die die;
    const char *owner;
} definition;
/* A definition may come before the declaration that gives it a scope, so it waits for its turn. */
static RTK_VECTOR(definition) definitions;

static void visit(const module *in, Dwarf_Die *parent, const char *scope, const char *owner) {
    EACH_CHILD (child, parent) {
        int tag = dwarf_tag(&child);
        bool is_scope = tag == DW_TAG_namespace || tag == DW_TAG_structure_type ||
                        tag == DW_TAG_class_type || tag == DW_TAG_union_type;
        bool is_defined = tag == DW_TAG_subprogram || tag == DW_TAG_variable;
        has_types |= tag == DW_TAG_base_type;
        if (*scope && (is_scope || is_defined || tag == DW_TAG_member))
            remember(&scopes, (uintptr_t)child.addr, scope);
        if (is_scope)
            add_scope(in, &child, scope);
        else if (tag == DW_TAG_lexical_block)
            visit(in, &child, scope, owner);
        else if (is_defined && !dwarf_hasattr(&child, DW_AT_declaration))
            PUSH(&definitions, (definition){in, child, owner});
    }
}

/* gcc records its flags. clang does not, but describes calls only when it optimises. */
static bool is_optimised(Dwarf_Die *die) {
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    const char *producer = dwarf_formstring(
        dwarf_attr(dwarf_diecu(die, &unit, NULL, NULL), DW_AT_producer, &attribute));
    if (producer && strstr(producer, "clang"))
        return dwarf_hasattr(die, DW_AT_call_all_calls) ||
               dwarf_hasattr(die, DW_AT_GNU_all_call_sites);
    bool found = false;
    while (producer && (producer = strstr(producer, " -O")))
        found = *(producer += 3) != '0';
    return found;
}

static void read_unit(const module *in, Dwarf_Die *unit) {
    const source *file = source_of(unit, dwarf_diename(unit));
    if (file && !file->is_own)
        return;
    visit(in, unit, "", NULL);
    for (size_t i = 0; i < definitions.count; i++) {
        definition next = definitions.items[i];
        if (dwarf_tag(&next.die) == DW_TAG_variable)
            add_global(in, &next.die, next.owner);
        else
            add_function(in, &next.die);
    }
    definitions.count = 0;
    rows_read(in, unit);
}

static int by_start(const void *a, const void *b) {
    return RTK_ORDER(((const function *)a)->start, ((const function *)b)->start);
}

/* An inline function is described in every unit that uses it. */
static void order_functions(void) {
    RTK_SORT(&functions, by_start);
    size_t kept = 0;
    for (size_t i = 0; i < functions.count; i++) {
        function *next = &functions.items[i];
        const source *file = source_of_function(&next->die);
        if (!optimised && file && is_optimised(&next->die))
            optimised = file->shown;
        if (!kept || functions.items[kept - 1].start != next->start)
            functions.items[kept++] = *next;
    }
    functions.count = kept;
}

void index_open(void) {
    for (size_t i = 0; i < modules.count; i++) {
        const module *in = &modules.items[i];
        Dwarf_Die unit, split;
        uint8_t kind;
        for (Dwarf_CU *at = NULL;
             in->dwarf && dwarf_get_units(in->dwarf, at, &at, NULL, &kind, &unit, &split) == 0;)
            read_unit(in, kind == DW_UT_skeleton && split.addr ? &split : &unit);
    }
    order_functions();
    rows_finish();
    if (!has_types)
        give_up("the game's own code has no debug information for its variables; build it with -g "
                "-O0");
    if (optimised)
        note(
            "%s is built with optimisation, which hides variables in registers and blurs lines, so "
            "a fault may be missed; build it with -O0",
            optimised);
}

const function *function_at(const void *address) {
    size_t low = 0, high = functions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const function *tried = &functions.items[middle];
        if ((uintptr_t)address - (uintptr_t)tried->start < tried->length)
            return tried;
        if ((const void *)tried->start < address)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
