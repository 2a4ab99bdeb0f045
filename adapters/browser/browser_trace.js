// Reports the lines that write the fields named by `option trace`.
const traced = new Set(retick.setup.trace);
const properties = new Set();  // The traced paths that have a setter.
const getters = new WeakSet();
let sent = new Set();

function send(path, place) {
    const line = `where ${path}\t${place}`;
    if (retick.started && !sent.has(line)) retick.lines.push(line);
    sent.add(line);
}

retick.assigns = (path, place) => {
    if (!properties.has(path)) send(path, place);
};

// Gives a property a setter, which looks at the stack.
function follow(path, owner, key) {
    let {value, configurable, writable} = Object.getOwnPropertyDescriptor(owner, key);
    if (!configurable || !writable) return;
    const get = () => value;
    const set = next => {
        const place = retick.describe(new Error()).match(/([^\s(]+?)(?:\?\S*)?:(\d+):\d+/);
        if (place && !Object.is(next, value))
            send(path, `${decodeURIComponent(place[1])}:${place[2]}`);
        value = next;
    };
    getters.add(get);
    properties.add(path);
    Object.defineProperty(owner, key, {get, set});
}

retick.trace = {
    startFrame() {
        sent = new Set();
    },
    // Reads a property, but calls no getter of the game's.
    read(path, owner, key) {
        const getter = Object.prototype.__lookupGetter__.call(owner, key);
        if (getter) return getters.has(getter) ? getter() : undefined;
        if (traced.size && traced.has(path) && !ArrayBuffer.isView(owner)) follow(path, owner, key);
        return owner[key];
    },
};
