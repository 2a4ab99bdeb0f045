// Finds the game's fields, breadth first, and sends those that changed.
const DEEPEST = 16, MOST_VALUES = 50000;
const {names, scopes, trace} = retick;
const {getOwnPropertyDescriptor, getPrototypeOf} = Object;

// All that is read of a library's object, such as a mesh or a sprite.
const PLACEMENT = new Set(("x y z _x _y _z position rotation _rotation scale angle alpha " +
                           "velocity body children")
                              .split(" "));
const PLAIN = new Set([ null, Object.prototype, Array.prototype ]);

// Listeners lead to games that run no loop until a key is pressed.
const listeners = new Set();
const listen = EventTarget.prototype.addEventListener;
EventTarget.prototype.addEventListener = function(type, listener, ...rest) {
    if (listener && /^(key|mouse|pointer|click)/.test(type) &&
        (!this || this === window || this === document || this instanceof HTMLCanvasElement ||
         !retick.started))
        listeners.add(listener);
    return listen.call(this ?? window, type, listener, ...rest);
};

let browserGlobals;
retick.rememberGlobals = () => { browserGlobals = new Set(Object.getOwnPropertyNames(window)); };

const builtIn = new Map();
function isBuiltIn(fn) {
    return /\{ \[native code\] \}$/.test(Function.prototype.toString.call(fn));
}

class Survey {
    fields = new Map();
    seen = new Set([ window, retick ]);
    queue = [];
    scopesSeen = new Map(); // By the names in them.
    uses = new Map();       // Of each variable's path.
    needed = new Set();

    constructor() {
        const globals = Object.getOwnPropertyNames(window).filter(key => !browserGlobals.has(key));
        for (const key of globals.sort())
            this.visitProperty(key, window, key);
        for (const value of [...retick.clock.pending(), window.onkeydown, document.onkeydown,
                             ...listeners]) {
            if (Object(value) === value)
                this.visit(this.unique(this.nameOf(value)), value);
        }
        for (let depth = 0; this.queue.length; depth++) {
            if (depth === DEEPEST)
                return this.stop(`values more than ${DEEPEST} objects deep are not watched`);
            for (const [path, value] of this.queue.splice(0)) {
                if (this.fields.size > MOST_VALUES)
                    return this.stop(`only the first ${MOST_VALUES} values are watched; ` +
                                     "choose with `watch` or `ignore`");
                this.enter(path, value);
            }
        }
    }

    stop(why) {
        retick.note(why);
    }

    nameOf(object) {
        const type = getOwnPropertyDescriptor(getPrototypeOf(object) ?? {}, "constructor")?.value;
        return typeof object === "function" ? object.name.replace("bound ", "") || "callback"
               : type && type !== Object    ? type.name
                                            : "this";
    }

    // Each call of a function makes its variables anew: `enemy.hp`, `enemy.hp#2`.
    unique(path) {
        const uses = (this.uses.get(path) ?? 0) + 1;
        this.uses.set(path, uses);
        return uses > 1 ? `${path}#${uses}` : path;
    }

    visit(path, value) {
        if (Object(value) === value) {
            if (!this.seen.has(value))
                this.queue.push([ path, value ]);
            this.seen.add(value);
        } else if (value !== undefined && typeof value !== "symbol" && names.wanted(path)) {
            this.fields.set(path, value);
        }
    }

    visitProperty(path, owner, key) {
        const property = getOwnPropertyDescriptor(owner, key);
        if (trace.isOurs(property.get))
            return this.visit(path, property.get());
        trace.follow(path, owner, key, property);
        this.visit(path, property.value);
    }

    visitProperties(path, owner, keys) {
        for (const key of keys)
            this.visitProperty(path + names.step(key), owner, key);
    }

    enter(path, value) {
        if (typeof value === "function")
            return this.enterFunction(path, value);
        // An ignored subtree shows as null, or its pattern would seem to match nothing.
        if (names.closed(path))
            return this.fields.set(path, null);
        if (Array.isArray(value) || ArrayBuffer.isView(value))
            return this.visitProperties(
                path, value, value.length > MOST_VALUES ? this.tooLong(path) : Object.keys(value));
        if (value instanceof Set || value instanceof Map)
            return this.enterCollection(path, value);

        const prototype = getPrototypeOf(value);
        let keys = Object.keys(value).sort();
        if (!PLAIN.has(prototype)) {
            if (builtIn.get(prototype) ?? this.learnType(prototype, value))
                return;
            const type = getOwnPropertyDescriptor(prototype, "constructor")?.value;
            if (typeof type === "function" && scopes.about(type, path)?.library)
                keys = keys.filter(key => PLACEMENT.has(key));
            else if (typeof type === "function")
                this.visit(this.nameOf(value), type);
            else
                this.visit(path + ".prototype", prototype);
        }
        this.visitProperties(path, value, keys);
    }

    learnType(prototype, example) {
        const type = getOwnPropertyDescriptor(prototype, "constructor")?.value;
        builtIn.set(prototype, example instanceof Node || (!!type && isBuiltIn(type)));
        return builtIn.get(prototype);
    }

    tooLong(path) {
        retick.note(`${path} has over ${MOST_VALUES} values, and is not watched`);
        return [];
    }

    enterCollection(path, collection) {
        let index = 0;
        for (const [key, value] of collection.entries()) {
            const byKey = collection instanceof Map && [ "string", "number" ].includes(typeof key);
            if (key !== value && !byKey)
                this.visit(`${path}.key#${index}`, key);
            this.visit(path + names.step(byKey ? key : index), value);
            index++;
        }
    }

    enterFunction(path, fn) {
        const fact = scopes.about(fn, path);
        if (!fact || fact.library)
            return;
        if (fact.TargetFunction) {
            this.visit(path, fact.TargetFunction);
            for (const bound of [fact.BoundThis, ...fact.BoundArgs ?? []]) {
                if (Object(bound) === bound && !this.seen.has(bound))
                    this.visit(this.unique(this.nameOf(bound)), bound);
            }
        }
        this.visitProperties(path, fn, Object.keys(fn).sort());
        if (retick.setup.tick.length && fn.prototype)
            this.visitProperties(path, fn.prototype, Object.getOwnPropertyNames(fn.prototype));
        if (fact.serial && !this.needed.has(fact.serial)) {
            this.needed.add(fact.serial);
            for (const scope of scopes.copy(fact.serial).toReversed())
                this.enterScope(scope.isScript ? "" : scopes.file(fact.serial) + ".", scope);
        }
    }

    enterScope(prefix, scope) {
        const alike = this.scopesSeen.get(scope.text) ?? [];
        if (alike.some(other => scopes.same(scope, other)))
            return;
        this.scopesSeen.set(scope.text, [...alike, scope ]);
        scope.names.forEach((name, index) =>
                                this.visit(this.unique(prefix + name), scope.values[index]));
    }
}

let sent = new Map();

// Returns the lines to send, or nothing if the debugger must first look into new functions.
retick.walk = (serials, ...copies) => {
    scopes.setCopies(serials, copies);
    const {fields, needed} = new Survey();
    if (scopes.hasStrangers())
        return {};
    scopes.endWalk();

    for (const path of sent.keys()) {
        if (!fields.has(path))
            retick.lines.push("unset " + path);
    }
    for (const [path, value] of fields) {
        if (!Object.is(value, sent.get(path)))
            retick.lines.push(`set ${path}\t${names.spell(value)}`);
    }
    sent = fields;
    return {
        lines : retick.lines.splice(0).map(line => line + "\n").join(""),
        needed : [...needed ]
    };
};
