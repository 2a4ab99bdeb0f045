#include "adapters/runtimes/native/fields/fields.h"

static RTK_VECTOR(type_amender *) amenders;

void types_amended_by(type_amender *amend) {
    PUSH(&amenders, amend);
}

void type_make_opaque(type *handle) {
    handle->leaves.count = handle->links.count = handle->weight = 0;
}

static bool is_handle_of_c_library(const char *name) {
    return rtk_starts_with(name, "_IO_") || rtk_starts_with(name, "__pthread") ||
           strcmp(name, "__jmp_buf_tag") == 0;
}

static type *make_type(const char *name, size_t size) {
    type *made = NEW(type);
    *made = (type){.name = name ? name : "", .size = size, .alignment = 1};
    return made;
}

void add_link(type *into, type_link link) {
    link.suffix = link.suffix ? link.suffix : "";
    into->alignment = RTK_MAX(into->alignment, link.kind == CHARACTERS ? 1
                                               : link.element          ? link.element->alignment
                                                                       : sizeof(void *));
    into->weight += link.kind == ARRAY ? link.count * link.element->weight : 1;
    PUSH(&into->links, link);
}

static void describe_number(type *made, Dwarf_Die *die) {
    Dwarf_Die underlying;
    if (dwarf_tag(die) == DW_TAG_enumeration_type && die_at(die, DW_AT_type, &underlying) &&
        dwarf_peel_type(&underlying, &underlying) == 0)
        die = &underlying;
    Dwarf_Word encoding = number_at(die, DW_AT_encoding, DW_ATE_signed);
    leaf number = {.suffix = "", .size = (unsigned)made->size};
    number.kind = encoding == DW_ATE_boolean                                    ? BOOLEAN
                  : encoding == DW_ATE_float                                    ? REAL
                  : encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ? SIGNED
                                                                                : UNSIGNED;
    made->alignment = RTK_MAX(made->size, 1);
    made->is_character = strcmp(made->name, "char") == 0;
    if (encoding != DW_ATE_complex_float &&
        (number.kind == REAL ? made->size >= 4 : made->size && made->size <= 8))
        made->weight = PUSH(&made->leaves, number);
}

static bool is_taken(const type *in, const char *suffix) {
    for (size_t i = 0; i < in->leaves.count; i++) {
        if (strcmp(in->leaves.items[i].suffix, suffix) == 0)
            return true;
    }
    for (size_t i = 0; i < in->links.count; i++) {
        if (strcmp(in->links.items[i].suffix, suffix) == 0)
            return true;
    }
    return false;
}

/* A name that is taken gets a number, since a class and its base may have members of one name. */
static const char *join(const type *in, const char *name, const char *suffix) {
    char *joined = MUST(rtk_format("%s%s%s", name ? "." : "", name ? name : "", suffix));
    if (!is_taken(in, joined))
        return joined;
    char *other = MUST(rtk_format("%s~%zu", joined, in->leaves.count + in->links.count));
    free(joined);
    return other;
}

static void place_bits(leaf *number, Dwarf_Die *member) {
    number->bits = (unsigned)number_at(member, DW_AT_bit_size, 0);
    if (!number->bits)
        return;
    size_t first = dwarf_hasattr(member, DW_AT_bit_offset)
                       ? 8 * (number->offset + number->size) - number->bits -
                             number_at(member, DW_AT_bit_offset, 0)
                       : number_at(member, DW_AT_data_bit_offset, 8 * number->offset);
    number->offset = first / 8;
    number->first_bit = first % 8;
    number->size = RTK_MIN((number->first_bit + number->bits + 7) / 8, 8);
}

static void embed(type *into, Dwarf_Die *member, const char *name, bool follow_pointers) {
    const type *part = type_of_variable(member);
    size_t offset = number_at(member, DW_AT_data_member_location, 0);
    into->alignment = RTK_MAX(into->alignment, part->alignment);
    into->is_polymorphic |= dwarf_tag(member) == DW_TAG_inheritance && part->is_polymorphic;
    if (offset + part->size > into->size && !dwarf_hasattr(member, DW_AT_bit_size))
        return;
    for (size_t i = 0; i < part->leaves.count; i++) {
        leaf number = part->leaves.items[i];
        number.suffix = join(into, name, number.suffix);
        number.offset += offset;
        place_bits(&number, member);
        into->weight += PUSH(&into->leaves, number);
    }
    for (size_t i = 0; i < part->links.count; i++) {
        type_link link = part->links.items[i];
        link.suffix = join(into, name, link.suffix);
        link.offset += offset;
        into->is_chained |= link.kind == POINTER && name && strcasestr(name, "next");
        if (follow_pointers || link.kind == ARRAY)
            add_link(into, link);
    }
}

/* Virtual bases are left out, as they have no fixed offset. */
static bool is_data(Dwarf_Die *member) {
    int tag = dwarf_tag(member);
    return (tag == DW_TAG_member || tag == DW_TAG_inheritance) &&
           !dwarf_hasattr(member, DW_AT_declaration) && !dwarf_hasattr(member, DW_AT_virtuality);
}

/* Nothing says which member of a union holds, so the first of the largest stands for its bytes. */
static void describe_union(type *made, Dwarf_Die *die) {
    Dwarf_Die largest = {0};
    EACH_CHILD (member, die) {
        if (is_data(&member) &&
            (!largest.addr || type_of_variable(&member)->size > type_of_variable(&largest)->size))
            largest = member;
    }
    if (largest.addr)
        embed(made, &largest, dwarf_diename(&largest), false);
}

/* The standard library's own names for members are left out of paths. */
static void describe_class(type *made, Dwarf_Die *die, bool is_wrapper) {
    EACH_CHILD (member, die) {
        if (!is_data(&member))
            continue;
        const char *name = dwarf_diename(&member);
        if (name && rtk_starts_with(name, "_vptr")) {
            made->is_polymorphic = true;
            made->alignment = RTK_MAX(made->alignment, sizeof(void *));
        } else {
            bool is_hidden = is_wrapper && name && (*name == '_' || strcmp(name, "c") == 0);
            embed(made, &member, is_hidden ? NULL : name, true);
        }
    }
}

/* Each dimension is an array of the next. */
static type *array_of(Dwarf_Die *range, type *element) {
    Dwarf_Die inner;
    if (dwarf_siblingof(range, &inner) == 0)
        element = array_of(&inner, element);
    size_t count = number_at(range, DW_AT_count, number_at(range, DW_AT_upper_bound, -1) + 1);
    type *made = make_type(NULL, count * element->size);
    made->alignment = element->alignment;
    if (count && element->weight)
        add_link(made, (type_link){.kind = element->is_character ? CHARACTERS : ARRAY,
                                   .count = count,
                                   .element = element});
    return made;
}

static void describe_pointer(type *made, Dwarf_Die *die) {
    Dwarf_Die target;
    made->size = made->alignment = sizeof(void *);
    if (!die_at(die, DW_AT_type, &target) || dwarf_peel_type(&target, &target) != 0 ||
        dwarf_tag(&target) == DW_TAG_subroutine_type)
        return;
    bool is_text = dwarf_tag(&target) == DW_TAG_base_type && type_of(&target)->is_character;
    add_link(made, (type_link){.kind = is_text ? C_STRING : POINTER, .element_die = target});
}

static void describe(type *made, Dwarf_Die *die) {
    Dwarf_Die range;
    bool is_libcxx = false, standard;
    switch (dwarf_tag(die)) {
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        describe_number(made, die);
        break;
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        describe_pointer(made, die);
        break;
    case DW_TAG_array_type:
        if (dwarf_child(die, &range) == 0)
            /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): types last as long as the game */
            *made = *array_of(&range, type_of_variable(die));
        break;
    case DW_TAG_union_type:
        describe_union(made, die);
        break;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
        standard = is_standard(die, &is_libcxx);
        if (!standard || !describe_standard(made, die, is_libcxx))
            describe_class(made, die, standard);
        break;
    default:
        break;
    }
    if (is_own_die(die))
        return;
    if (is_handle_of_c_library(made->name))
        type_make_opaque(made);
    for (size_t i = 0; i < amenders.count; i++)
        amenders.items[i](made, scope_of(die));
}

type *type_of(Dwarf_Die *given) {
    static rtk_map known;
    static type nothing = {.name = "", .alignment = 1};
    Dwarf_Die die;
    if (!given->addr || dwarf_peel_type(given, &die) != 0)
        return &nothing;
    find_definition(&die);
    type *made = recall(&known, (uintptr_t)die.addr);
    if (!made) {
        const char *name = dwarf_diename(&die);
        made = make_type(name ? name : dwarf_diename(given), number_at(&die, DW_AT_byte_size, 0));
        remember(&known, (uintptr_t)die.addr, made);
        describe(made, &die);
    }
    return made;
}

type *type_of_variable(Dwarf_Die *die) {
    Dwarf_Die declared = {0};
    die_at(die, DW_AT_type, &declared);
    return type_of(&declared);
}

type *element_of(type_link *link) {
    return link->element ? link->element : (link->element = type_of(&link->element_die));
}

type *type_of_object(char **object, type *declared) {
    static rtk_map by_vtable;
    bool is_opaque = !declared->size; /* As clang leaves a class that a library defines. */
    if (!(declared->is_polymorphic || is_opaque) || !is_readable(*object, sizeof(void *)))
        return declared;
    char *vtable = pointer_at(*object);
    if (!is_in_module(vtable - 2 * sizeof(void *), 2 * sizeof(void *), false))
        return declared;
    size_t known = rtk_map_get(&by_vtable, (uintptr_t)vtable);
    if (known == RTK_NOT_FOUND) {
        char *name = class_of_vtable(vtable);
        Dwarf_Die die;
        known = name && class_named(name, &die) ? (size_t)type_of(&die) : 0;
        MUST(rtk_map_put(&by_vtable, (uintptr_t)vtable, known));
        free(name);
    }
    if (!known)
        return declared;
    *object += (intptr_t)pointer_at(vtable - 2 * sizeof(void *));
    return (type *)known;
}
