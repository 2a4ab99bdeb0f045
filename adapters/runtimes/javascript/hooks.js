// What rewritten scripts call, as `__rt`: see rewriter/rewrite.js. It tells which functions are the
// game's, what variables they hold, and which of its lines is running.
const {toString} = Function.prototype;
const {getOwnPropertyDescriptors, defineProperty} = Object;
const USUAL_CHAIN = 32, LONGEST_CHAIN = 1000;
const isPromise = retick.instanceTest("Promise");
const sites = [], builds = [];  // Of the game's calls that have not returned.
const bindings = new WeakMap(), layouts = new Map();

// A private field can be put on any object, and is much quicker than a WeakMap.
retick.Stamp = class {
    constructor(object) {
        return object;
    }
};

class Facts extends retick.Stamp {
    #facts;
    static of = fn => #facts in fn ? fn.#facts : undefined;
    static set(fn, facts) {
        (#facts in fn ? fn : new Facts(fn)).#facts = facts;
    }
}

// The engine fills this in, with all that the runtime knows of it:
//   callbacks()              what it will call, which leads to the game's variables
//   isFrameId(value)         whether a number only says how many frames were asked for
//   views(), View            state that it holds, as names with functions that give a `View`
//   isOpaque(prototype)      whether the walk stays out of such objects
//   keeps(object)            true if it sees to it itself that the object is put back
//   mayRestore(object, key)  whether a built-in setter may be given back its old value
retick.host = {};

const code = retick.code = {
    factsOf: Facts.of,
    binding: fn => bindings.get(fn),
    scripts: [],
    modules: [],
    words: new Set(),
    written: new Set(),
    // For each function that an engine calls: the scopes and objects of its latest frame.
    entered: new Map(),
    frame: 0,
    // For some scopes' layouts: the frame in which a call last made one.
    renewed: new Map(),
    makers: new WeakMap(),  // For some of a library's objects: the game's line that asked for it.
    cause: "",              // The game's line on whose behalf a library is running later.
    seen: null,             // While lines are being covered, those that have been reported.
    site: (up = 0) => sites[hooks.depth - 1 - up] ?? "",
    maker: () => sites[builds.lastIndexOf(false, hooks.depth - 1)],
    variablesOf({layout}) {
        if (!layouts.has(layout)) {
            const all = JSON.parse(layout).map(
                ([file, name, isVar, site], index) => ({file, name, isVar, site, index}));
            layouts.set(layout, all.sort((a, b) => a.name < b.name ? -1 : 1));
        }
        return layouts.get(layout);
    },
    // Calls a callback as the host would, with no library in between.
    invoke(callback, args, self) {
        const isOwn = Facts.of(bindings.get(callback)?.target ?? callback);
        hooks.depth = 0;
        if (isOwn) hooks.call("", true);
        try {
            return callback.apply(self, args);
        } finally {
            hooks.depth = 0;
        }
    },
    // A host runs promises between two callbacks. This outlasts any ordinary chain of them, and is
    // much quicker than a new task. An async callback, which `returned` a promise, gets longer.
    async breathe(returned) {
        let isBusy = isPromise(returned);
        if (isBusy) returned.finally(() => isBusy = false);
        for (let link = 0; isBusy && link < LONGEST_CHAIN; link++) await null;
        for (let link = 0; link < USUAL_CHAIN; link++) await null;
    },
    // For a callback that the running line has led a library to put off.
    onBehalf(callback) {
        const cause = code.site() || code.cause;
        return !cause ? callback : () => {
            code.cause = cause;
            try {
                callback();
            } finally {
                if (hooks.isTracing) hooks.tracer.look("", "");
                code.cause = "";
            }
        };
    },
};

const hooks = Object.assign(retick.hooks, {
    depth: 0,
    tracer: null,  // What to tell while it is tracing.
    isTracing: false,
    isInspecting: false,
    scope(parent, layout, access) {
        const scope =
            {parent, layout, access, frame: code.frame, caller: code.site() || code.cause, line: 0};
        if (!code.renewed.size || !code.renewed.has(layout)) return scope;
        code.renewed.set(layout, code.frame);
        scope.line = retick.lines.push("") - 1;  // Room to tell of it in its turn.
        return scope;
    },
    topScope(self, parent, layout, access) {
        const scope = {parent, layout, access, isScript: self !== undefined};
        hooks.keep(scope.isScript ? code.scripts : code.modules).push(scope);
        return scope;
    },
    names(words, written) {
        words.forEach(word => code.words.add(word));
        written.forEach(word => code.written.add(word));
    },
    own(fn, scope, name, receiver) {
        if (typeof fn !== "function") return fn;
        if (name && !fn.name) defineProperty(fn, "name", {value: name});
        Facts.set(fn, {scope, receiver});
        return fn;
    },
    methods(object, scope) {
        for (const {value, get, set} of Object.values(getOwnPropertyDescriptors(object))) {
            for (const fn of [value, get, set]) {
                if (typeof fn === "function" && !Facts.of(fn) && isRewritten(fn))
                    hooks.own(fn, scope);
            }
        }
        return object;
    },
    type(type, scope, title, secrets, access) {
        hooks.methods(type.prototype, scope);
        Facts.set(type, {scope, title, secrets, access});
    },
    enter(serial, scope, self) {
        if (hooks.isTracing) hooks.tracer.look("", "");
        let latest = code.entered.get(serial);
        if (latest?.frame !== code.frame)
            hooks.keep(code.entered).set(serial, latest = {frame: code.frame, held: new Map()});
        latest.held.set(Object(self) === self ? self : scope, scope);
    },
    call(site, isBuilding) {
        sites[hooks.depth] = site;
        builds[hooks.depth] = isBuilding;
        return hooks.depth++;
    },
    // An assignment is no call, so a trace finds the line that led to a setter in the stack.
    setter() {
        if (!hooks.isTracing) return hooks.depth;
        return hooks.call(retick.placeIn(new Error(), 1), false);
    },
    back(depth, value) {
        hooks.depth = depth;
        if (hooks.isTracing) hooks.tracer.look(sites[depth], code.site(), builds[depth]);
        return value;
    },
    wrote(site, value, key) {
        if (hooks.isTracing) hooks.tracer.afterWrite(site, key);
        return value;
    },
    shown: (site, value) => value,  // For a host with a document to replace.
    ran(site) {
        if (code.seen === null || code.seen.has(site)) return;
        code.seen.add(site);
        retick.say("ran " + site);
    },
});

const isRewritten = fn => /__rt\.(enter|ran)\(/.test(toString.call(fn));
retick.isNative = fn => toString.call(fn).endsWith("{ [native code] }");

retick.inEachRealm(({Function: {prototype}}) => {
    const {bind} = prototype;
    prototype.bind = function(...args) {
        const bound = bind.apply(this, args);
        bindings.set(bound, {target: this, values: args});
        return bound;
    };
    // A function's text may be made into a worker, which has no hooks.
    prototype.toString = function() {
        return toString.call(this).replace(/\v[^\f]*\f/g, "");
    };
});
