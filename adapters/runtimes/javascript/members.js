// What the walk reads of an object. It reads all of the game's own. Of an engine's it reads only
// what places a thing, and what the game's source names, so an engine's workings stay out.
const {code, host} = retick;
const {getOwnPropertyDescriptor, getPrototypeOf, keys} = Object;
const {__lookupGetter__: getterOf} = Object.prototype;
const PLACEMENT = new Set(
    "x y z pos position rotation scale angle alpha opacity velocity vel body children list entries"
        .split(" "));
const isSet = retick.instanceTest("Set"), isMap = retick.instanceTest("Map");
const kinds = new WeakMap();  // By prototype.
const PLAIN = {
    isOpaque: false,
    isEngines: false,
    isSet: false,
    isMap: false,
    secrets: new Map()
};
retick.inEachRealm(global => kinds.set(global.Object.prototype, PLAIN));

function kindOf(prototype) {
    if (prototype === null || prototype === Object.prototype) return PLAIN;
    let kind = kinds.get(prototype);
    if (kind) return kind;
    const above = kindOf(getPrototypeOf(prototype));
    const own = getOwnPropertyDescriptor(prototype, "constructor")?.value;
    const type = typeof own === "function" && kinds.get(own.prototype) !== PLAIN ? own : undefined;
    const facts = type && code.factsOf(type), isBuiltIn = type && retick.isNative(type);
    kind = {
        type: facts && type,
        title: facts && (facts.title || type.name),
        prototype: type ? undefined : prototype,
        isOpaque: !facts && (isBuiltIn || above.isOpaque || host.isOpaque(prototype)),
        isEngines: above.isEngines || Boolean(type && !facts && !isBuiltIn && type !== host.View),
        isSet: isSet(Object.create(prototype)),
        isMap: isMap(Object.create(prototype)),
        isGames: Boolean(facts) || above.isGames,
        secrets: new Map(above.secrets),
    };
    facts?.secrets?.forEach((name, index) => kind.secrets.set(name, {access: facts.access, index}));
    if (kind.isEngines) kind.getters = keysWithGetters(prototype, above.getters);
    kinds.set(prototype, kind);
    return kind;
}

// An engine's getter is called only for a place, or for what the game itself assigns.
const mayCall = key => PLACEMENT.has(key) || code.written.has(key);
const isNamed = key => PLACEMENT.has(key) || code.words.has(key);

function keysWithGetters(prototype, inherited = []) {
    const own = Object.getOwnPropertyNames(prototype).filter(
        key => mayCall(key) && enginesGetter(prototype, key));
    return [...new Set([...inherited, ...own])];
}

function enginesGetter(owner, key) {
    const getter = getterOf.call(owner, key);
    return getter && !code.factsOf(getter) && !retick.isNative(getter);
}

// An engine may make its objects with no class. Its functions give them away.
function looksLikeEngines(object, names) {
    let foreign = 0;
    for (const key of names) {
        const fn = getterOf.call(object, key) ?? object[key];
        if (typeof fn !== "function") continue;
        if (!code.factsOf(code.binding(fn)?.target ?? fn) && !retick.isNative(fn))
            foreign++;
        else if (code.factsOf(fn))
            foreign--;
    }
    return foreign > 2;
}

retick.members = {
    kindOf: object => kindOf(getPrototypeOf(object)),
    isMap,
    looksLikeEngines,
    ofEngines: (kind, names) => [...new Set(
        [...names.filter(isNamed), ...kind.getters ?? [], ...kind.secrets.keys()])],
    keysOf: (object, kind) => kind.isOpaque ? [] : keys(object),
    isPlain: (owner, key) => key[0] !== "#" && !getterOf.call(owner, key),

    read(owner, key, isEngines) {
        if (key[0] === "#") {
            const secret = kindOf(getPrototypeOf(owner)).secrets.get(key);
            if (secret) return retick.attempt(() => secret.access(secret.index, undefined, owner));
        }
        const getter = getterOf.call(owner, key);
        if (!getter) return owner[key];
        return isEngines && mayCall(key) && !code.factsOf(getter) ?
            retick.attempt(() => owner[key]) :
            undefined;
    },

    write(owner, key, value) {
        const secret = kindOf(getPrototypeOf(owner)).secrets.get(key);
        if (owner instanceof host.View) return owner.write(key, value);
        if (!secret) return Reflect.set(retick.hooks.keep(owner), key, value);
        const access = (way, next) =>
            secret.access(way ? ~secret.index : secret.index, next, owner);
        retick.hooks.secret(owner, access);
        access(-1, value);
    },
};
