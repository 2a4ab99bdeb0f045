// What retick has been told, as a tree of slots, one for each path. A frame that changes nothing in
// an object then costs one comparison for each of its values, and no text.
const {names} = retick;
const NONE = [];

retick.Slot = class Slot {
    constructor(path) {
        this.path = path;
        this.isWanted = names.wanted(path);
        this.isClosed = names.closed(path);
        this.sent = undefined;
        this.keys = this.slots = this.order = NONE;
    }

    // Makes this a field, or with `undefined`, no field.
    send(value) {
        if (Object.is(value, this.sent) || !this.isWanted) return;
        this.sent = value;
        retick.lines.push(
            value === undefined ? `unset ${this.path}` : `set ${this.path}\t${names.spell(value)}`);
    }

    // Returns a slot for each key, and forgets any others.
    fit(keys) {
        if (keys.length === this.keys.length && keys.every((key, at) => key === this.keys[at]))
            return this.slots;
        const old = new Map(this.keys.map((key, at) => [key, this.slots[at]]));
        this.keys = keys;
        this.slots = keys.map(key => old.get(key) ?? new Slot(this.path + names.step(key)));
        keys.forEach(key => old.delete(key));
        old.forEach(slot => slot.clear());
        // Keys are visited in sorted order, so that names do not depend on the order of insertion.
        this.order = [...keys.keys()].sort((a, b) => names.compare(keys[a], keys[b]));
        return this.slots;
    }

    empty() {
        if (this.slots === NONE) return;
        this.slots.forEach(slot => slot.clear());
        this.keys = this.slots = this.order = NONE;
    }

    clear() {
        this.send(undefined);
        this.empty();
    }
};
