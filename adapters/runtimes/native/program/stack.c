/* The game's frames on the stack, and their locals. */
#include "adapters/runtimes/native/program/program.h"

#include <unwind.h>

enum { BASE_POINTER = 6, STACK_POINTER = 7, CANONICAL = -1 };

typedef struct unwinding {
    stack_frame *frames;
    size_t count, most;
} unwinding;

typedef struct local {
    char *name;
    Dwarf_Die die;
    int base; /* A register, or CANONICAL. */
    int64_t offset;
    bool indirect;
} local;
typedef RTK_VECTOR(local) local_list;

/* The unwinder gives each frame's canonical address with the frame that called it. */
static _Unwind_Reason_Code take_frame(struct _Unwind_Context *context, void *user) {
    unwinding *found = user;
    if (found->count && !found->frames[found->count - 1].canonical)
        found->frames[found->count - 1].canonical = _Unwind_GetCFA(context);
    if (found->count == found->most)
        return _URC_END_OF_STACK;
    /* A call lies before its return address, and so does a write before the trap that follows it.
     */
    int interrupted;
    const unsigned char *at = (const unsigned char *)_Unwind_GetIPInfo(context, &interrupted);
    at -= !interrupted || stack_is_past_write;
    const function *in = function_at(at);
    if (in)
        found->frames[found->count++] =
            (stack_frame){in, at, 0, _Unwind_GetGR(context, BASE_POINTER), _Unwind_GetCFA(context)};
    return _URC_NO_REASON;
}

bool stack_is_past_write;

size_t own_frames(stack_frame *frames, size_t most) {
    unwinding found = {frames, 0, most};
    _Unwind_Backtrace(take_frame, &found);
    return found.count;
}

const char *site_at(const void *address) {
    row *at = row_at(address);
    return at ? site_of_row(at) : "";
}

const char *site_of_call(void) {
    stack_frame innermost;
    return own_frames(&innermost, 1) ? site_at(innermost.at) : "";
}

static size_t location_of(Dwarf_Die *die, unsigned name, Dwarf_Op **steps) {
    Dwarf_Attribute attribute;
    size_t count;
    return dwarf_attr(die, name, &attribute) && dwarf_getlocation(&attribute, steps, &count) == 0
               ? count
               : 0;
}

/* Only a place in the frame that holds throughout the function will do. */
static bool locate(local *found, Dwarf_Die *owner) {
    Dwarf_Op *steps, *base;
    size_t count = location_of(&found->die, DW_AT_location, &steps);
    found->indirect = count == 2 && steps[1].atom == DW_OP_deref;
    if (count != 1 && !found->indirect)
        return false;
    found->offset = (int64_t)steps->number;
    if (steps->atom != DW_OP_fbreg)
        found->base = steps->atom - DW_OP_breg0;
    else if (location_of(owner, DW_AT_frame_base, &base) != 1)
        return false;
    else if (base->atom == DW_OP_call_frame_cfa)
        return found->base = CANONICAL, true;
    else
        found->base = base->atom - DW_OP_reg0;
    return found->base == BASE_POINTER || found->base == STACK_POINTER;
}

/* One that is declared further down has no value yet. */
static void find_in_scope(local_list *locals, const stack_frame *frame, Dwarf_Die *scope) {
    const row *here = row_at(frame->at);
    Dwarf_Die owner = frame->function->die;
    EACH_CHILD (child, scope) {
        int tag = dwarf_tag(&child);
        const char *name = dwarf_diename(&child);
        local found = {.die = child};
        if (tag == DW_TAG_lexical_block &&
            dwarf_haspc(&child, (uintptr_t)frame->at - frame->function->bias) == 1)
            find_in_scope(locals, frame, &child);
        if ((tag != DW_TAG_variable && tag != DW_TAG_formal_parameter) || !name ||
            rtk_starts_with(name, "__") || !locate(&found, &owner) ||
            (here && number_at(&child, DW_AT_decl_line, 0) > here->line))
            continue;
        found.name = MUST(rtk_format("%s.%s", frame->function->name, name));
        PUSH(locals, found);
    }
}

static size_t depth_in_scope(Dwarf_Die *owner, Dwarf_Die *scope) {
    enum { SAVED_BASE_POINTER = 16 };
    size_t depth = 0;
    EACH_CHILD (child, scope) {
        local found = {.die = child};
        if (dwarf_tag(&child) == DW_TAG_lexical_block) {
            size_t inner = depth_in_scope(owner, &child);
            depth = RTK_MAX(depth, inner);
        } else if (locate(&found, owner) && found.offset < 0) {
            depth = RTK_MAX(depth, (size_t)-found.offset + SAVED_BASE_POINTER);
        }
    }
    return depth;
}

size_t depth_of_locals(const function *owner) {
    Dwarf_Die die = owner->die;
    return depth_in_scope(&die, &die);
}

static const local_list *locals_at(const stack_frame *frame) {
    static rtk_map by_address;
    local_list *locals = recall(&by_address, (uintptr_t)frame->at);
    if (!locals) {
        Dwarf_Die scope = frame->function->die;
        find_in_scope(locals = NEW(local_list), frame, &scope);
        remember(&by_address, (uintptr_t)frame->at, locals);
    }
    return locals;
}

void list_locals(variable_list *into) {
    stack_frame frames[MOST_FRAMES];
    size_t count = own_frames(frames, MOST_FRAMES);
    for (const stack_frame *frame = frames + count; frame-- > frames;) {
        const local_list *locals = locals_at(frame);
        for (size_t i = 0; i < locals->count && frame->canonical; i++) {
            const local *next = &locals->items[i];
            uintptr_t base = next->base == CANONICAL      ? frame->canonical
                             : next->base == BASE_POINTER ? frame->base_pointer
                                                          : frame->stack_pointer;
            char *address = (char *)base + next->offset;
            if (next->indirect)
                address = *(char **)address;
            PUSH(into,
                 (variable){next->name, address, next->die, frame->function, frame->canonical});
        }
    }
}
