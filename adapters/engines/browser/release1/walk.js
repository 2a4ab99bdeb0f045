// The fields that release 1.0.0 saw. A golden of format 1 rests on every detail of this walk.
const DEEPEST = 16, MOST_VALUES = 50000;
const {clock, scopes, listeners, Slot} = retick;
const {getOwnPropertyDescriptor, getPrototypeOf} = Object;
const isObject = value =>
    (typeof value === "object" && value !== null) || typeof value === "function";

// All that is read of a library's object, such as a mesh or a sprite.
const PLACEMENT = new Set(
    "x y z _x _y _z position rotation _rotation scale angle alpha velocity body children".split(
        " "));

const browserGlobals = new Set(Object.keys(window));
const read = (owner, key) =>
    Object.prototype.__lookupGetter__.call(owner, key) ? undefined : owner[key];

const typeOf = prototype => getOwnPropertyDescriptor(prototype, "constructor")?.value;
const opaque = new WeakMap([[Object.prototype, false]]);  // By prototype.

function isOpaque(value, prototype) {
    if (!opaque.has(prototype)) {
        const type = typeOf(prototype);
        const isBuiltIn = typeof type === "function" && type !== Object &&
            Function.prototype.toString.call(type).endsWith("{ [native code] }");
        opaque.set(prototype, isBuiltIn || value instanceof Node);
    }
    return opaque.get(prototype);
}

const variables = new Map();  // The slots that paths start from, by name.
let walks = 0;
const metIn = new WeakMap();  // For each object, the last walk to meet it.

class Survey {
    constructor() {
        this.number = ++walks;
        this.count = 0;
        this.queue = [];  // Of slots and their objects, in turn.
        this.readers = new Set();
        this.scopesSeen = new Map();  // By the names in them.
        this.uses = new Map();        // Of each variable's name.
        this.roots =
            new Set([...clock.pending(), window.onkeydown, document.onkeydown, ...listeners].filter(
                isObject));
        metIn.set(window, this.number);
    }

    explore() {
        for (const key of Object.keys(window).filter(key => !browserGlobals.has(key)).sort())
            this.visitVariable(key, read(window, key));
        for (const root of this.roots)
            this.visitUnnamed(typeof root === "function" ? "callback" : "this", root);

        // It stops between two depths, so that what is left out does not shift from frame to frame.
        for (let depth = 0; this.queue.length; depth++) {
            const level = this.queue.splice(0);
            const stops = depth === DEEPEST || this.count > MOST_VALUES;
            for (let at = 0; at < level.length; at += 2)
                stops ? level[at].clear() : this.enter(level[at], level[at + 1]);
            if (stops)
                retick.note(
                    `values over ${depth} objects deep are not watched; to go deeper, ` +
                    "`ignore` large constant tables");
        }
    }

    isNew(object) {
        return metIn.get(object) !== this.number;
    }

    visit(slot, value) {
        this.count++;
        if (!isObject(value)) {
            slot.empty();
            slot.send(typeof value === "symbol" ? undefined : clock.isId(value) ? "timer" : value);
        } else if (this.isNew(value)) {
            metIn.set(value, this.number);
            this.queue.push(slot, value);
        } else {
            slot.clear();
        }
    }

    // Each call of a function makes its variables anew: `enemy.hp`, `enemy.hp#2`.
    visitVariable(name, value) {
        const uses = (this.uses.get(name) ?? 0) + 1;
        const path = uses > 1 ? `${name}#${uses}` : name;
        this.uses.set(name, uses).set(path, uses);
        if (!variables.has(path)) variables.set(path, new Slot(path));
        this.visit(variables.get(path), value);
    }

    visitUnnamed(name, value) {
        if (isObject(value) && this.isNew(value)) this.visitVariable(name, value);
    }

    visitProperties(slot, owner, keys) {
        const slots = slot.fit(keys);
        for (const at of slot.order) this.visit(slots[at], read(owner, keys[at]));
    }

    enter(slot, value) {
        // An ignored subtree must show, or its pattern would seem to match nothing.
        slot.send(slot.isClosed ? "ignored" : undefined);
        if (slot.isClosed) return;
        if (typeof value === "function") {
            this.enterFunction(slot, value, this.roots.has(value));
        } else if (value instanceof Set || value instanceof Map) {
            this.enterCollection(slot, value);
        } else if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
            this.visitProperties(slot, value, this.keysOf(value, slot.path));
        } else if (value.length > MOST_VALUES) {
            retick.note(`${slot.path} has over ${MOST_VALUES} values, and is not watched`);
            slot.empty();
        } else {
            this.visitProperties(slot, value, Object.keys(value));
        }
    }

    // Also visits the object's class, whose methods may have variables of their own.
    keysOf(object, path) {
        const prototype = getPrototypeOf(object) ?? Object.prototype;
        if (prototype === Object.prototype) return Object.keys(object);
        if (isOpaque(object, prototype)) return [];
        const type = typeOf(prototype);
        if (typeof type !== "function" || type === Object)
            this.visitUnnamed("prototype", prototype);
        else if (scopes.about(type, path)?.isLibrary)
            return Object.keys(object).filter(key => PLACEMENT.has(key));
        else
            this.visitUnnamed(type.name || "class", type);
        return Object.keys(object);
    }

    enterCollection(slot, collection) {
        const table = Object.create(null);
        [...collection.entries()].forEach(([key, value], index) => {
            const byKey = collection instanceof Map && !isObject(key);
            if (key !== value && !byKey) table["key#" + index] = key;
            table[byKey ? String(key) : index] = value;
        });
        this.visitProperties(slot, table, Object.keys(table));
    }

    enterFunction(slot, fn, isRoot) {
        const binding = scopes.binding(fn);
        if (binding) {
            this.enterFunction(slot, binding.target, isRoot);
            return binding.values.forEach(value => this.visitUnnamed("this", value));
        }
        const fact = scopes.about(fn, slot.path, isRoot);
        if (!fact || fact.isLibrary) return slot.empty();
        this.readers.add(fact.reader);
        for (const place of fact.places)
            this.enterScope(fact.reader.prefix, fact.reader.scopes[place]);
        this.visitUnnamed("this", scopes.receiver(fact));
        this.visitProperties(slot, fn, Object.keys(fn));
        if (retick.setup.tick.length && fn.prototype) {
            for (const key of Object.getOwnPropertyNames(fn.prototype))
                this.visitUnnamed(`${slot.path}.${key}`, read(fn.prototype, key));
        }
    }

    enterScope(file, scope) {
        const alike = this.scopesSeen.get(scope.text) ?? [];
        if (alike.some(other => other === scope || scopes.same(scope, other))) return;
        this.scopesSeen.set(scope.text, [...alike, scope]);
        const prefix = scope.isScript ? "" : file;
        scope.names.forEach((name, at) => this.visitVariable(prefix + name, scope.values[at]));
    }
}

// Returns the lines to send, or nothing if the debugger must first look into new functions.
retick.walk = (serials, ...copies) => {
    scopes.startWalk(serials, copies);
    const survey = new Survey();
    survey.explore();
    if (scopes.hasStrangers()) return {};

    for (const [path, slot] of variables) {
        if (!survey.uses.has(path)) {
            slot.clear();
            variables.delete(path);
        }
    }
    const lines = retick.lines.splice(0).map(line => line + "\n").join("");
    return {lines, readers: scopes.endWalk(survey.readers)};
};
