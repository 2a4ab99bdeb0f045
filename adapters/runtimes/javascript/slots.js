// What retick has been told, as a tree of slots, one for each path. A frame that changes nothing in
// an object then costs one comparison for each of its values, and no text.
const {names, rewind, members, hooks} = retick;
const NONE = [];
const isObject = value => Object(value) === value;

function sameItems(a, b) {
    if (a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) {
        if (a[at] !== b[at]) return false;
    }
    return true;
}

retick.Slot = class Slot {
    constructor(path, parent, key) {
        this.path = path;
        this.parent = parent;
        this.key = key;
        this.isWanted = names.wanted(path);
        this.isClosed = names.closed(path);
        this.branch = this.sentInBranch = rewind.branch;
        this.isEngines = this.isPlain = false;
        this.sent = this.object = this.access = this.origin = this.size = this.kind = undefined;
        this.keys = this.slots = this.names = this.items = NONE;
        this.nextItem = 0;
        this.mark = this.still = undefined;  // Of the last object here: see marks.js and still.js.
    }

    // Call it before any change, other than to what has been sent.
    keep() {
        this.reshape();
        if (this.branch === rewind.branch) return this;
        const old = {...this};
        this.branch = rewind.branch;
        rewind.undo(() => Object.assign(this, old));
        return this;
    }

    // What is here is no longer arranged as it was.
    reshape() {
        this.still?.retire();
        this.mark?.still?.retire();
        this.parent?.mark?.still?.retire();
    }

    // Call it with the mark of each object that comes here, or with none for any other value.
    hold(mark) {
        this.keep().mark = mark;
    }

    // The walk has met that object here first, and not where it did before.
    take(mark) {
        const old = mark.slot;
        if (old) rewind.undo(() => mark.slot = old);
        this.reshape();
        mark.slot = this;
    }

    // Makes this a field, or with `undefined`, no field.
    send(value) {
        if (Object.is(value, this.sent) || !this.isWanted) return;
        if (this.sentInBranch !== rewind.branch) {
            const {sent, sentInBranch} = this;
            this.sentInBranch = rewind.branch;
            rewind.undo(() => {
                this.sent = sent;
                this.sentInBranch = sentInBranch;
            });
        }
        this.sent = value;
        retick.say(
            value === undefined ? `unset ${this.path}` : `set ${this.path}\t${names.spell(value)}`);
    }

    // Gives it a slot for each key, and forgets any others.
    fit(keys) {
        const old = new Map(this.keys.map((key, at) => [key, this.slots[at]]));
        this.keep().keys = keys;
        this.slots = keys.map(
            key => old.get(key) ?? new Slot(this.path + names.step(String(key)), this, key));
        keys.forEach(key => old.delete(key));
        old.forEach(slot => slot.clear());
    }

    // Keys are visited in sorted order, so that paths do not depend on the order of insertion.
    fitObject(object, kind) {
        const found = members.keysOf(object, kind);
        if (kind !== this.kind || !sameItems(found, this.names))
            this.fitKind(object, kind, found);
        else if (object === this.object)
            return;
        this.keep().object = object;
        this.isPlain = this.keys.every(key => members.isPlain(object, key));
    }

    fitKind(object, kind, found) {
        this.keep().names = found;
        this.kind = kind;
        this.isEngines = kind.isEngines ||
            (!kind.isGames && (this.isInEngine() || members.looksLikeEngines(object, found)));
        const keys =
            this.isEngines ? members.ofEngines(kind, found) : [...found, ...kind.secrets.keys()];
        this.fit(keys.sort(names.compare));
    }

    isInEngine() {
        const {parent} = this;
        return Boolean(
            parent &&
            (parent.kind ? parent.isEngines && !parent.kind.isGames : parent.isInEngine()));
    }

    // Under study, an object keeps the index under which it came, or that of the one it replaces.
    fitList(items) {
        const keepsIndexes = retick.setup.study && items.some(isObject);
        if (keepsIndexes ? sameItems(items, this.items) :
                           !this.items.length && !this.kind && items.length === this.keys.length)
            return;
        this.keep().kind = undefined;
        this.names = NONE;
        this.isEngines = false;
        if (!keepsIndexes) {
            this.items = NONE;
            return this.fit(Array.from(items, (_, at) => at));
        }
        const old = new Map(this.items.map((item, at) => [item, this.keys[at]]));
        const present = new Set(items), used = new Set();
        const keys = Array.from(items, (item, at) => {
            const isReplaced = items.length === this.items.length &&
                !(isObject(this.items[at]) && present.has(this.items[at]));
            let key = (isObject(item) ? old.get(item) : undefined) ??
                (isReplaced ? this.keys[at] : undefined);
            if (key === undefined || used.has(key)) key = this.nextItem++;
            used.add(key);
            return key;
        });
        this.items = Array.from(items);
        this.fit(keys);
    }

    sendSize(size) {
        if (!retick.setup.study) return;
        (this.size ?? (this.keep().size = new Slot(this.path + ".length", this))).send(size);
    }

    empty() {
        if (this.slots === NONE && !this.size) return;
        this.size?.clear();
        this.slots.forEach(slot => slot.clear());
        this.keep().keys = this.slots = this.names = this.items = NONE;
        this.kind = this.size = this.object = undefined;
    }

    clear() {
        this.send(undefined);
        this.empty();
    }

    find(path) {
        if (path === this.path) return this;
        if (!path.startsWith(this.path) || !".[".includes(path[this.path.length])) return undefined;
        for (const slot of this.size ? [this.size, ...this.slots] : this.slots) {
            const found = slot.find(path);
            if (found) return found;
        }
    }

    // Returns functions that read and write whatever is at this path from now on. A detour has a
    // slot on the way, and another to read in its place. `link(add)` gives each step of the way
    // as an owner and a key, with a function to read it if `owner[key]` will not do.
    place(detour) {
        if (this === detour?.from) return detour.to.place();
        if (!this.parent) {
            const {access, origin} = this, read = () => retick.attempt(() => access(0));
            const write = value => retick.attempt(() => {
                hooks.variable(read, old => access(-1, old));
                access(-1, value);
            });
            return {origin, read, write, owner: () => undefined, link: add => add(this, "", read)};
        }
        const above = this.parent.place(detour), owner = above.read;
        const {read, write, stepsIn} = this.member(owner);
        const link = add => {
            above.link(add);
            const object = owner(), keys = isObject(object) ? stepsIn(object) : [];
            keys ? keys.forEach(key => add(object, key)) : add(this, above, read);
        };
        return {origin: above.origin, owner, read, write, link};
    }

    // `stepsIn` gives the plain properties of its owner on which it depends, if that is all.
    member(owner) {
        const {key} = this, {isEngines, items, keys} = this.parent;
        const position = keys.indexOf(key), item = items[position];
        const within = action => value => {
            const object = owner();
            return isObject(object) ? action(object, value) : undefined;
        };
        if (this === this.parent.size) {
            const stepsIn = list => Array.isArray(list) && ["length"];
            return {
                read: within(list => list.length ?? list.size),
                write: within(shorten),
                stepsIn
            };
        }
        if (isObject(item)) {
            const read = itemReader(owner, item, position, items);
            return {read, stepsIn: list => Array.isArray(list) && ["length", list.indexOf(read())]};
        }
        const at = items.length ? position : key;
        return {
            read: within(
                object =>
                    members.isMap(object) ? object.get(at) : members.read(object, at, isEngines)),
            write: within(
                (object, value) => members.isMap(object) ? hooks.keep(object).set(at, value) :
                                                           members.write(object, at, value)),
            stepsIn: object => !members.isMap(object) && members.isPlain(object, at) && [at],
        };
    }
};

function shorten(list, size) {
    if (Array.isArray(list))
        hooks.keep(list).length = Math.max(0, Math.min(list.length, Math.ceil(size)));
    else if (list.size)
        [...list.keys()].slice(Math.max(0, size)).forEach(key => hooks.keep(list).delete(key));
}

// An object is followed as it moves through its list. One that has left gives way to a newcomer.
function itemReader(owner, item, position, known) {
    return () => {
        const list = owner();
        if (!Array.isArray(list) || list[position] === item) return item;
        const at = list.indexOf(item);
        if (at >= 0) return list[position = at];
        return list.length === known.length && !known.includes(list[position]) ? list[position] :
                                                                                 undefined;
    };
}
