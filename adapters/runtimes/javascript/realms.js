// A game may run in several realms, as a page does that has frames. Each has its own globals and
// built-in types, and all share one `retick`.
const setUps = [];
retick.realms = new Set([globalThis]);

// Calls `setUp(global)` for this realm now, and for each other as it comes.
retick.inEachRealm = setUp => {
    setUps.push(setUp);
    setUp(globalThis);
};

retick.addRealm = global => {
    retick.realms.add(global);
    if (!Object.hasOwn(global, "__rt")) setUps.forEach(setUp => setUp(global));
};

// Like `instanceof` with those built-in types, of whichever realm.
retick.instanceTest = (...names) => {
    const types = [];
    retick.inEachRealm(global => types.push(...names.map(name => global[name])));
    return value => types.some(type => value instanceof type);
};

retick.inEachRealm(global => Object.defineProperty(global, "__rt", {value: retick.hooks}));
