// Event listeners: they lead to variables that the loop never mentions, and a branch must leave
// them as it found them.
const {listen, rewind} = retick;
const {removeEventListener: unlisten} = EventTarget.prototype;
const known = new WeakMap();  // For each target, its listeners in order.
retick.listeners = new Set();

const captures = options => Boolean(options?.capture ?? options === true);
const indexIn = (list, type, listener, options) => list.findIndex(
    one => one.type === type && one.listener === listener && one.capture === captures(options));

function replace(target, list) {
    const old = known.get(target) ?? [];
    known.set(target, list);
    rewind.undo(() => {
        list.forEach(one => unlisten.call(target, one.type, one.heard, one.capture));
        old.forEach(one => listen.call(target, one.type, one.heard, one.capture));
    });
}

function remove(target, type, listener, options) {
    const list = known.get(target) ?? [];
    const at = indexIn(list, type, listener, options);
    if (at < 0) return;
    unlisten.call(target, type, list[at].heard, options);
    replace(target, list.toSpliced(at, 1));
}

function add(target, type, listener, options) {
    const list = known.get(target) ?? [];
    if (!listener || options?.signal?.aborted || indexIn(list, type, listener, options) >= 0)
        return;
    if (!retick.started && /^(key|mouse|pointer|click)/.test(type)) retick.listeners.add(listener);
    const leave = () => remove(target, type, listener, options);
    function heard(event) {
        if (options?.once) leave();
        return listener.handleEvent ? listener.handleEvent(event) : listener.call(this, event);
    }
    if (options?.signal)
        listen.call(options.signal, "abort", () => {
            retick.hooks.spoil();
            leave();
        });
    listen.call(target, type, heard, {capture: captures(options), passive: options?.passive});
    replace(target, [...list, {type, listener, heard, capture: captures(options)}]);
}

retick.inEachRealm(window => Object.assign(window.EventTarget.prototype, {
    addEventListener(type, listener, options) {
        add(this ?? window, type, listener, options);
    },
    removeEventListener(type, listener, options) {
        remove(this ?? window, type, listener, options);
    },
}));

retick.listensTo = (target, type) =>
    Boolean(target?.["on" + type] || known.get(target)?.some(one => one.type === type));
