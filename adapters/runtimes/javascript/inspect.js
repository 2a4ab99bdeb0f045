// The numbers that the game's functions are given, and those that its lines put in variables.
const MOST_LINES = 20000;  // In a frame.
const AXES = ["x", "y", "z"];
const {code, hooks, members, names} = retick;
let room = 0, known = new Map();  // The components of each vector, as they were last told.

// Empty unless it is a vector or a pair.
function componentsOf(value) {
    if (typeof value !== "object" || value === null) return [];
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    if (isList && value.length > AXES.length) return [];
    const parts = AXES.map((axis, at) => isList ? value[at] : members.read(value, axis, true));
    return typeof parts[0] === "number" && typeof parts[1] === "number" ? parts : [];
}

// `named` has names and values in turn.
function tell(word, [site, ...named], onlyChanges) {
    const send = (name, value) => typeof value === "number" && room-- > 0 &&
        retick.say(`${word} ${site}\t${code.site()}\t${name}\t${names.spell(value)}`);
    for (let at = 0; at < named.length && room > 0; at += 2) {
        const name = named[at], value = named[at + 1], parts = componentsOf(value);
        if (!onlyChanges) send(name, value);
        if (!parts.length) continue;
        const old = onlyChanges ? known.get(value) ?? parts : [];
        parts.forEach((part, axis) => part !== old[axis] && send(`${name}.${AXES[axis]}`, part));
        known.set(value, parts);
    }
}

Object.assign(hooks, {
    given: list => tell("given", list),
    // Its list is false while nothing is inspected.
    held(value, list) {
        if (list) tell("held", list);
        return value;
    },
    // The line may have changed a vector in place.
    touched: list => tell("held", list, true),
});

retick.inspect = {
    startFrame() {
        room = MOST_LINES;
        known = new Map();
    },
};
