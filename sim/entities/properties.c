/* The fields of components: what they are, and reading and writing them with checks. */
#include "sim/kernel.h"

enum { MAX_EMITTER_RATE = 1000000 };

const char *const rtk_component_names[] = {"Transform", "Sprite",  "SpriteAnimator",
                                           "Body",      "Emitter", NULL};

const rtk_property_info rtk_properties[RTK_PROPERTIES] = {
    [RTK_TRANSFORM_X] = {"x", RTK_TRANSFORM, RTK_NUMBER, 0},
    [RTK_TRANSFORM_Y] = {"y", RTK_TRANSFORM, RTK_NUMBER, 0},
    [RTK_TRANSFORM_Z] = {"z", RTK_TRANSFORM, RTK_NUMBER, 0},
    [RTK_TRANSFORM_ROTATION] = {"rotation", RTK_TRANSFORM, RTK_NUMBER, 0},
    [RTK_TRANSFORM_SCALE_X] = {"scaleX", RTK_TRANSFORM, RTK_NUMBER, 1},
    [RTK_TRANSFORM_SCALE_Y] = {"scaleY", RTK_TRANSFORM, RTK_NUMBER, 1},
    [RTK_SPRITE_TEXTURE] = {"texture", RTK_SPRITE, RTK_TEXT, 0},
    [RTK_SPRITE_CELL] = {"cell", RTK_SPRITE, RTK_NUMBER, 0},
    [RTK_SPRITE_VISIBLE] = {"visible", RTK_SPRITE, RTK_BOOLEAN, 1},
    [RTK_SPRITE_FLIP_X] = {"flipX", RTK_SPRITE, RTK_BOOLEAN, 0},
    [RTK_SPRITE_FLIP_Y] = {"flipY", RTK_SPRITE, RTK_BOOLEAN, 0},
    [RTK_SPRITE_ALPHA] = {"alpha", RTK_SPRITE, RTK_NUMBER, 1},
    [RTK_ANIMATOR_ENABLED] = {"enabled", RTK_ANIMATOR, RTK_BOOLEAN, 1},
    [RTK_ANIMATOR_CLIP] = {"clip", RTK_ANIMATOR, RTK_TEXT, 0},
    [RTK_ANIMATOR_SPEED] = {"speed", RTK_ANIMATOR, RTK_NUMBER, 1},
    [RTK_ANIMATOR_LOOP] = {"loop", RTK_ANIMATOR, RTK_BOOLEAN, 1},
    [RTK_ANIMATOR_PLAYING] = {"playing", RTK_ANIMATOR, RTK_BOOLEAN, 1},
    [RTK_ANIMATOR_FRAME] = {"frame", RTK_ANIMATOR, RTK_NUMBER, 0},
    [RTK_BODY_VX] = {"vx", RTK_BODY, RTK_NUMBER, 0},
    [RTK_BODY_VY] = {"vy", RTK_BODY, RTK_NUMBER, 0},
    [RTK_BODY_GRAVITY] = {"gravity", RTK_BODY, RTK_NUMBER, 0},
    [RTK_BODY_DAMPING] = {"damping", RTK_BODY, RTK_NUMBER, 0},
    [RTK_BODY_BOUNCE] = {"bounce", RTK_BODY, RTK_NUMBER, 0},
    [RTK_BODY_MIN_X] = {"minX", RTK_BODY, RTK_NUMBER, -INFINITY},
    [RTK_BODY_MIN_Y] = {"minY", RTK_BODY, RTK_NUMBER, -INFINITY},
    [RTK_BODY_MAX_X] = {"maxX", RTK_BODY, RTK_NUMBER, INFINITY},
    [RTK_BODY_MAX_Y] = {"maxY", RTK_BODY, RTK_NUMBER, INFINITY},
    [RTK_EMITTER_RATE] = {"rate", RTK_EMITTER, RTK_NUMBER, 0},
    [RTK_EMITTER_LIFE] = {"life", RTK_EMITTER, RTK_NUMBER, 1},
    [RTK_EMITTER_SPEED] = {"speed", RTK_EMITTER, RTK_NUMBER, 0},
    [RTK_EMITTER_SPREAD] = {"spread", RTK_EMITTER, RTK_NUMBER, 6.283185307179586},
    [RTK_EMITTER_GRAVITY] = {"gravity", RTK_EMITTER, RTK_NUMBER, 0},
    [RTK_EMITTER_EMITTING] = {"emitting", RTK_EMITTER, RTK_BOOLEAN, 1},
    [RTK_EMITTER_COUNT] = {"count", RTK_EMITTER, RTK_NUMBER, 0},
};

const char *rtk_component_name(unsigned component) {
    int index = 0;
    while (component >>= 1)
        index++;
    return rtk_component_names[index];
}

/* Finds the entity's row, or says why the property cannot be reached. */
static rtk_world *reach(rtk_sim *sim, rtk_entity entity, rtk_property property, bool as_text,
                        size_t *row) {
    if (property > RTK_EMITTER_COUNT) {
        rtk_sim_refuse(sim, "there is no property %d", (int)property);
        return NULL;
    }
    const rtk_property_info *info = &rtk_properties[property];
    rtk_world *world = &sim->worlds[rtk_entity_part(entity)];
    *row = rtk_world_row(world, entity.id);
    if (*row == RTK_NOT_FOUND)
        rtk_sim_refuse(sim, "the entity is despawned, so it has no %s.%s",
                       rtk_component_name(info->component), info->name);
    else if (!(rtk_world_components(world, *row) & info->component))
        rtk_sim_refuse(sim, "'%s' has no %s; give it one when it is spawned",
                       rtk_entity_name(sim, entity), rtk_component_name(info->component));
    else if (as_text != (info->kind == RTK_TEXT))
        rtk_sim_refuse(sim, "%s.%s is %s", rtk_component_name(info->component), info->name,
                       as_text ? "not text" : "text");
    else
        return world;
    return NULL;
}

double rtk_get(rtk_sim *sim, rtk_entity entity, rtk_property property) {
    size_t row;
    const rtk_world *world = reach(sim, entity, property, false, &row);
    return world ? rtk_world_number(world, property, row) : 0;
}

const char *rtk_get_text(rtk_sim *sim, rtk_entity entity, rtk_property property) {
    size_t row;
    const rtk_world *world = reach(sim, entity, property, true, &row);
    return world ? rtk_interned(sim, rtk_world_cell(world, property, row).bits) : "";
}

static bool check_number(rtk_sim *sim, rtk_property property, double value) {
    switch (property) {
    case RTK_EMITTER_COUNT:
        return rtk_refuse(sim, "Emitter.count can only be read");
    case RTK_EMITTER_RATE:
        return (value >= 0 && value <= MAX_EMITTER_RATE) ||
               rtk_refuse(sim, "Emitter.rate cannot be %g; give 0 to %d", value, MAX_EMITTER_RATE);
    case RTK_EMITTER_LIFE:
        return value >= 0 || rtk_refuse(sim, "Emitter.life cannot be %g; give 0 or more", value);
    case RTK_ANIMATOR_SPEED:
        return !(value > RTK_MAX_RATE) ||
               rtk_refuse(sim, "SpriteAnimator.speed cannot be %g; the most is %d", value,
                          RTK_MAX_RATE);
    default:
        return true;
    }
}

static bool write_cell(rtk_sim *sim, rtk_world *world, size_t row, rtk_property property,
                       rtk_cell cell) {
    if (rtk_properties[property].component == RTK_ANIMATOR)
        return rtk_animator_set(sim, world, row, property, cell);
    if (property == RTK_SPRITE_TEXTURE || property == RTK_SPRITE_CELL)
        rtk_animator_replan(world, row); /* One that is playing shows its cel again. */
    return rtk_world_put(sim, world, property, row, cell);
}

bool rtk_set(rtk_sim *sim, rtk_entity entity, rtk_property property, double value) {
    size_t row;
    rtk_world *world = reach(sim, entity, property, false, &row);
    if (!world || !check_number(sim, property, value))
        return false;
    if (rtk_properties[property].kind == RTK_BOOLEAN)
        value = value != 0;
    return write_cell(sim, world, row, property, rtk_number_cell(world, property, value));
}

bool rtk_text_cell(rtk_sim *sim, const char *text, rtk_cell *cell) {
    cell->bits = text && text[0] ? rtk_hash_string(text) : 0;
    return !cell->bits || rtk_intern(sim, text);
}

bool rtk_set_text(rtk_sim *sim, rtk_entity entity, rtk_property property, const char *text) {
    size_t row;
    rtk_cell cell;
    rtk_world *world = reach(sim, entity, property, true, &row);
    return world && rtk_text_cell(sim, text, &cell) && write_cell(sim, world, row, property, cell);
}
