// Reports the lines that write the fields named by `option trace`.
const traced = new Set(retick.setup.trace);
const properties = new Set(); // The traced paths that have a setter.
const getters = new WeakSet();
let sent = new Set();

function send(path, place) {
    const line = `where ${path}\t${place}`;
    if (retick.started && !sent.has(line))
        retick.lines.push(line);
    sent.add(line);
}

retick.assigns = (path, place) => {
    if (!properties.has(path))
        send(path, place);
};

retick.trace = {
    startFrame() {
        sent = new Set();
    },
    isOurs : getter => getters.has(getter),
    // Gives a traced property a setter, which looks at the stack.
    follow(path, owner, key, property) {
        if (!traced.has(path) || !property.configurable || !property.writable ||
            ArrayBuffer.isView(owner))
            return;
        let value = property.value;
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
    },
};
