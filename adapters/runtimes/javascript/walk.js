// Finds the game's fields, breadth first, and sends those that changed.
const DEEPEST = 64, MOST_VALUES = 500000, LONGEST_LIST = 50000, LONGEST_OF_AN_ENGINE = 2000;
const LONG_LIST = 100;
const MOST_NAMES = 4;  // Of a traced field, besides its own.
const {host, code, marks, members, rewind, still, hooks, Slot} = retick;
const isObject = value =>
    (typeof value === "object" && value !== null) || typeof value === "function";

let hostsGlobals;
const variables = new Map();                        // The slots that paths start from, by name.
const serials = new WeakMap(), counts = new Map();  // Of the objects that only an engine holds.

function nameOf(object) {
    if (!serials.has(object)) {
        const name = members.kindOf(object).title || "this", count = (counts.get(name) ?? 0) + 1;
        hooks.keep(counts).set(name, count);
        serials.set(object, count > 1 ? `${name}#${count}` : name);
    }
    return serials.get(object);
}

let walks = 0, metAgain = [];
let longLists = null;  // Those of the last walk outside a branch, until they have been looked into.
let withheld = [];     // Lines that retick has yet to ask for.
const places = new Map();  // By path, since the last walk.

class Walk {
    constructor() {
        this.count = 0;
        this.queue = [];  // Of slots and their objects in turn, or of still items and depths.
        this.again = [];  // Of slots, and their objects that had been met before.
        this.longLists = [];
        this.serial = ++walks;
        this.uses = new Map();  // Of each variable's name.
    }

    explore() {
        const isGames = key => !hostsGlobals.has(key) && !key.startsWith("__rt");
        for (const global of retick.realms) {
            for (const key of Object.keys(global).filter(isGames).sort())
                this.visitVariable(
                    key, (way, value) => way ? global[key] = value : members.read(global, key));
        }
        code.scripts.forEach(scope => this.enterScope(scope));
        for (const root of host.callbacks())
            this.visitUnnamed(typeof root === "function" ? "callback" : "this", root);
        this.descend();
        code.modules.forEach(scope => this.enterScope(scope));
        this.descend();
        for (const {held} of code.entered.values()) {
            for (const [self, scope] of held) {
                this.enterScope(scope);
                if (self !== scope && !retick.realms.has(self) && !this.hasMet(self) &&
                    !members.kindOf(self).isOpaque)
                    this.visitUnnamed(nameOf(self), self);
            }
            this.descend();
        }
        for (const [name, view] of host.views()) this.visitVariable(name, view);
        this.descend();
    }

    hasMet(object) {
        return marks.find(object)?.isMetBy(this.serial);
    }

    // It stops between two depths, so that what is left out does not shift from frame to frame.
    descend() {
        for (let depth = 0; this.queue.length; depth++) {
            const level = this.queue;
            this.queue = [];
            const stops = depth === DEEPEST || this.count > MOST_VALUES;
            for (let at = 0; at < level.length; at += 2) {
                const slot = level[at], value = level[at + 1];
                if (typeof value === "number")
                    this.passOver(slot, value, stops);
                else if (stops)
                    slot.clear();
                else if (slot.still?.isFor(value))
                    this.passOver(slot.still, 0, false);
                else
                    this.enter(slot, value);
            }
            if (stops)
                retick.note(
                    `values over ${depth} objects deep are not watched; to go deeper, ` +
                    "`ignore` large constant tables");
        }
    }

    passOver(item, depth, stops) {
        const {own, slots, count, again} = item.depths[depth];
        if (!stops && item.pass(this.serial, depth)) {
            this.count += count;
            for (const part of again) this.again.push(part);
            if (depth + 1 < item.depths.length) this.queue.push(item, depth + 1);
            return;
        }
        item.disturb();
        slots.forEach((slot, at) => stops ? slot.clear() : this.enter(slot, own[at].object));
    }

    claims(slot, object) {
        if (slot.mark?.object !== object) slot.hold(marks.of(object));
        return slot.mark?.claim(this.serial, slot);
    }

    visit(slot, value) {
        this.count++;
        if (!isObject(value)) {
            if (value === slot.sent && value !== undefined) return;
            if (slot.mark) slot.hold(undefined);
            slot.empty();
            slot.send(
                typeof value === "symbol" || value === null ? undefined :
                    host.isFrameId(value)                   ? "timer" :
                                                              value);
        } else if (this.claims(slot, value)) {
            this.queue.push(slot, value);
        } else {
            if (typeof value === "object") this.again.push(slot, value);
            slot.clear();
        }
    }

    // Each call of a function makes its variables anew: `enemy.hp`, `enemy.hp#2`. Such a
    // one has an `origin`: its scope, and the site that declares it.
    visitVariable(name, access, origin) {
        const uses = (this.uses.get(name) ?? 0) + 1;
        const path = uses > 1 ? `${name}#${uses}` : name;
        this.uses.set(name, uses).set(path, uses);
        if (!variables.has(path)) hooks.keep(variables).set(path, new Slot(path));
        const slot = variables.get(path);
        slot.keep().access = access;
        slot.origin = origin;
        this.visit(slot, retick.attempt(access, 0));
    }

    visitUnnamed(name, value) {
        if (isObject(value) && !retick.realms.has(value) && !this.hasMet(value))
            this.visitVariable(name, () => value);
    }

    enter(slot, value) {
        slot.still?.disturb();
        // An ignored subtree must show, or its pattern would seem to match nothing.
        slot.send(slot.isClosed ? "ignored" : undefined);
        if (slot.isClosed) return;
        if (typeof value === "function") return this.enterFunction(slot, value);
        if (Array.isArray(value) || ArrayBuffer.isView(value)) return this.enterList(slot, value);
        const kind = members.kindOf(value);
        if (kind.isSet) return this.enterList(slot, [...value]);
        if (kind.isMap) return this.enterMap(slot, value);
        this.enterObject(slot, value, kind);
    }

    // Also visits the object's class, whose methods may have variables of their own.
    enterObject(slot, object, kind) {
        if (kind.type) this.visitUnnamed(kind.title || "class", kind.type);
        if (kind.prototype && !kind.isEngines && !kind.isOpaque)
            this.visitUnnamed("prototype", kind.prototype);
        if (kind.prototype && object[Symbol.toStringTag]?.endsWith("Generator"))
            rewind.meetGenerator(object);
        slot.fitObject(object, kind);
        const {keys, slots, isEngines, isPlain} = slot;
        for (let at = 0; at < keys.length; at++)
            this.visit(
                slots[at], isPlain ? object[keys[at]] : members.read(object, keys[at], isEngines));
    }

    enterList(slot, items) {
        const isInEngine = items.length > LONGEST_OF_AN_ENGINE && slot.isInEngine();
        const longest = isInEngine ? LONGEST_OF_AN_ENGINE : LONGEST_LIST;
        if (!(items.length <= longest)) {
            // An engine's long lists of numbers are buffers for drawing.
            if (isInEngine ? isObject(items[0]) : items.length)
                retick.note(`${slot.path} has over ${longest} values, and is not watched`);
            return slot.empty();
        }
        slot.fitList(items);
        if (Array.isArray(items)) slot.sendSize(items.length);
        const {slots} = slot;
        if (slots.length >= LONG_LIST && slot.items.length) this.longLists.push(slot.mark);
        for (let at = 0; at < slots.length; at++) this.visit(slots[at], items[at]);
    }

    enterMap(slot, map) {
        const keys = [...map.keys()];
        if (keys.some(isObject)) return this.enterList(slot, [...map.values(), ...keys]);
        if (keys.length !== slot.keys.length || keys.some((key, at) => key !== slot.keys[at]))
            slot.fit(keys);
        slot.sendSize(map.size);
        keys.forEach((key, at) => this.visit(slot.slots[at], map.get(key)));
    }

    enterFunction(slot, fn) {
        const binding = code.binding(fn), facts = code.factsOf(fn);
        if (binding) {
            this.enterFunction(slot, binding.target);
            if (code.factsOf(binding.target))
                binding.values.forEach(value => this.visitUnnamed("this", value));
            return;
        }
        if (!facts) return slot.empty();
        this.enterScope(facts.scope);
        if (facts.receiver) this.visitUnnamed("this", retick.attempt(facts.receiver));
        this.enterObject(slot, fn, members.kindOf(Object.prototype));
    }

    // A script's top-level `let` and `const` go by their bare names, like globals.
    enterScope(scope) {
        if (!scope || !marks.of(scope).claim(this.serial)) return;
        this.enterScope(scope.parent);
        for (const {file, name, isVar, site, index} of code.variablesOf(scope)) {
            if (scope.isScript && isVar) continue;
            this.visitVariable(
                scope.isScript ? name : `${file}.${name}`,
                (way, value) => scope.access(way ? ~index : index, value), {scope, site});
        }
    }
}

rewind.onBegin.push(() => {
    rewind.undo(() => {
        places.clear();
        withheld = [];
    });
    if (longLists) still.find(longLists);
    longLists = null;
});

function slotOf(path) {
    for (const slot of variables.values()) {
        const found = slot.find(path);
        if (found) return found;
    }
}

retick.fields = {
    rememberGlobals: () => hostsGlobals = new Set(Object.keys(globalThis)),
    // Call it before the game's state is changed outside a branch.
    moveOn() {
        longLists = null;
        still.forget();
    },
    // Like `send`. The branches from this state may then pass over what stands still.
    sendBeforeBranches() {
        retick.fields.moveOn();
        longLists = retick.fields.send().longLists;
    },
    // Brings `placeOf` up to date. Its lines wait for the next `send`.
    refresh() {
        const before = retick.lines.length;
        retick.fields.send();
        withheld = retick.lines.splice(before);
    },
    send() {
        withheld.splice(0).forEach(retick.say);
        const walk = new Walk();
        walk.explore();
        places.clear();
        const old = metAgain;
        rewind.undo(() => metAgain = old);
        metAgain = walk.again;
        for (const [path, slot] of variables) {
            if (walk.uses.has(path)) continue;
            slot.clear();
            hooks.keep(variables).delete(path);
        }
        return walk;
    },
    placeOf(path) {
        if (!places.has(path)) places.set(path, slotOf(path)?.place());
        return places.get(path);
    },
    // The same field by other ways: through other holders of its object, and of that one's holder.
    otherNamesOf(path) {
        const slot = slotOf(path), found = [];
        if (!slot?.parent || slot === slot.parent.size) return found;
        for (const from of [slot.parent, slot.parent.parent].filter(Boolean)) {
            const object = from.place().read();
            for (let at = 0; found.length < MOST_NAMES && (at = metAgain.indexOf(object, at) + 1);)
                found.push(slot.place({from, to: metAgain[at - 2]}));
        }
        return found;
    },
};
