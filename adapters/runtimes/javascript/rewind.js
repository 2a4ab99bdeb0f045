// A page cannot fork, so a branch plays in the page itself, and all that it changed is then put
// back. Scripts are rewritten to call `keep` before each write. What cannot be put back, such as a
// promise that has been kept, spoils the page, which is then loaded and played anew.
const {getOwnPropertyDescriptor, defineProperty, keys} = Object;
const {ownKeys, deleteProperty, defineProperty: redefine} = Reflect;
const {hooks, host, marks, attempt} = retick;
const [isMap, isSet, isDate] = ["Map", "Set", "Date"].map(name => retick.instanceTest(name));
let undos = [], kept = new Map(), branches = 0;
// Writes come in runs. These were kept last: an object as a whole, and one key of another.
let last = null, lastOwner = null, lastKey;
// The latest objects that this branch has made, which need not be put back. Most objects are
// written to only just after that, and a game may make thousands in each frame.
const NEWEST = 8, newest = Array(NEWEST).fill(null);
let made = 0;

const rewind = retick.rewind = {
    branch: 0,  // Its number, or 0 outside one.
    isSpoiled: false,
    onBegin: [],
    undo: action => void (rewind.branch && undos.push(action)),
    begin() {
        rewind.branch = ++branches;
        hooks.inBranch = true;
        rewind.onBegin.forEach(action => action());
    },
    end() {
        rewind.branch = 0;
        hooks.inBranch = false;
        for (const undo of undos.reverse()) undo();
        undos = [];
        kept = new Map();
        last = lastOwner = null;
        newest.fill(null);
    },
};

function keepProperties(object, list = ownKeys) {
    const names = list(object), old = names.map(name => getOwnPropertyDescriptor(object, name));
    undos.push(() => {
        const now = list(object);
        let same = 0;
        while (same < names.length && now[same] === names[same]) same++;
        now.slice(same).forEach(name => deleteProperty(object, name));
        names.forEach((name, at) => {
            const was = old[at];
            if (at < same && was.writable && Object.is(object[name], was.value)) return;
            if (!redefine(object, name, was)) rewind.isSpoiled = true;
        });
    });
}

function keepItems(array) {
    const old = Array.prototype.concat.call([], array);
    undos.push(() => {
        if (Object.isFrozen(array)) return;
        array.length = 0;
        old.forEach((item, at) => array[at] = item);
        array.length = old.length;
    });
}

function keepBytes({buffer, byteOffset, byteLength}) {
    if (!byteLength) return;
    const bytes = new Uint8Array(buffer, byteOffset, byteLength), old = bytes.slice();
    undos.push(() => bytes.length ? bytes.set(old) : rewind.isSpoiled = true);
}

function keepEntries(collection, {clear, forEach, set, add}) {
    const old = [];
    forEach.call(collection, (value, key) => old.push([key, value]));
    undos.push(() => {
        clear.call(collection);
        old.forEach(entry => (set ?? add).apply(collection, entry));
    });
}

// A window's frames are numbered properties, which cannot be written.
const globalsOf = global => keys(global).filter(key => Number.isNaN(Number(key)));

// Returns a set for the keys that are kept one by one, if the object has state outside itself.
function keepWhole(object) {
    if (Array.isArray(object)) {
        keepItems(object);
        return new Set(["length"]);
    }
    if (Object.getPrototypeOf(object) === Object.prototype) return keepProperties(object);
    if (ArrayBuffer.isView(object)) return keepBytes(object);
    if (host.keeps(object)) return undefined;
    if (isMap(object)) keepEntries(object, Map.prototype);
    if (isSet(object)) keepEntries(object, Set.prototype);
    if (isDate(object)) undos.push(object.setTime.bind(object, object.getTime()));
    keepProperties(object, retick.realms.has(object) ? globalsOf : ownKeys);
    return Symbol.toStringTag in object ? new Set() : undefined;
}

function keepKey(object, key) {
    const setter = Object.prototype.__lookupSetter__.call(object, key);
    if (!setter) {
        const old = getOwnPropertyDescriptor(object, key);
        undos.push(() => old ? redefine(object, key, old) : deleteProperty(object, key));
    } else if (retick.isNative(setter) && host.mayRestore(object, key)) {
        const old = object[key];
        undos.push(() => attempt(() => object[key] = old));
    }
}

function keep(object, key) {
    if (typeof object === "object" ? object === null : typeof object !== "function") return;
    for (let at = 0; at < NEWEST; at++) {
        if (newest[at] === object) return void (last = object);
    }
    if (marks.isKept(object, rewind.branch)) return void (last = object);
    let done = kept.get(object);
    if (done === undefined) {
        marks.find(object)?.still?.disturb();
        kept.set(object, done = keepWhole(object) ?? null);
        if (!done) marks.setKept(object, rewind.branch);
    }
    if (!done) return void (last = object);
    lastOwner = object;
    lastKey = key;
    if (!key || done.has(key)) return;
    done.add(key);
    keepKey(object, key);
}

Object.assign(hooks, {
    inBranch: false,
    spoil() {
        rewind.isSpoiled ||= hooks.inBranch;
    },
    made(object) {
        if (hooks.inBranch) newest[made = (made + 1) % NEWEST] = last = object;
    },
    keep(object, key) {
        if (hooks.inBranch) {
            if (object !== last && (object !== lastOwner || key !== lastKey)) keep(object, key);
            if (hooks.isTracing) hooks.tracer.willWrite(object);
        }
        return object;
    },
    secret(object, access) {
        if (hooks.inBranch) {
            const old = attempt(() => access(0, undefined, object));
            undos.push(() => attempt(() => access(-1, old, object)));
        }
        return hooks.keep(object);
    },
    variable(read, write) {
        const old = attempt(read);
        if (old === undefined) retick.realms.forEach(global => keep(global));
        if (hooks.isTracing) hooks.tracer.expectChange();
        undos.push(() => attempt(() => write(old)));
    },
});

// Calls `before(this, ...arguments)` ahead of a built-in function, in a branch.
function guard(owner, names, before) {
    for (const name of names) {
        defineProperty(owner, name, {
            value: new Proxy(owner[name], {
                apply(real, self, args) {
                    if (hooks.inBranch) before(self, ...args);
                    return Reflect.apply(real, self, args);
                },
            }),
        });
    }
}

function guardWeakCollection({prototype}, writer) {
    const {has, get, delete: remove, [writer]: write} = prototype;
    guard(prototype, [writer, "delete"], (self, key) => {
        const had = has.call(self, key), old = get?.call(self, key);
        undos.push(() => had ? write.call(self, key, old) : remove.call(self, key));
    });
}

const born = new WeakMap();        // The branch in which each generator was first seen.
born.set = WeakMap.prototype.set;  // Its entries must outlive a branch, so it gets no guard.
rewind.meetGenerator = generator => {
    if (!born.has(generator)) born.set(generator, rewind.branch);
    return born.get(generator) === rewind.branch;
};

function guardCoroutines(global) {
    for (const sample of global.eval("[function*() {}, async function*() {}]")) {
        const shared = Object.getPrototypeOf(sample.prototype), {next} = shared;
        shared.next = function(value) {
            if (!rewind.meetGenerator(this)) hooks.spoil();
            return next.call(this, value);
        };
    }

    const watched = (settle, branch) => value => {
        if (branch !== rewind.branch) hooks.spoil();
        settle(value);
    };
    global.Promise = new Proxy(global.Promise, {
        construct(type, [start], subclass) {
            const begin = (...ends) => start(...ends.map(end => watched(end, rewind.branch)));
            return Reflect.construct(type, [typeof start === "function" ? begin : start], subclass);
        },
    });
}

function guardBuiltIns(global) {
    const {Object, Reflect, WeakMap, WeakSet} = global, keepTarget = (_, target) => keep(target);
    guardCoroutines(global);
    guard(Object, ["assign", "defineProperty", "defineProperties", "setPrototypeOf"], keepTarget);
    guard(Reflect, ["set", "defineProperty", "deleteProperty", "setPrototypeOf"], keepTarget);
    guardWeakCollection(WeakMap, "set");
    guardWeakCollection(WeakSet, "add");
}

retick.Promise = Promise;
if (retick.setup.study) retick.inEachRealm(guardBuiltIns);
