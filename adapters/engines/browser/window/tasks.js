// Messages and scheduled tasks. The browser would deliver them in real time, so the clock does.
const {clock, hooks} = retick;
const RANKS = {
    "user-blocking": -1,
    "user-visible": 0,
    "background": 1
};
const ports = new WeakMap();  // For each end of a channel within the page: the end's state.
const broadcasters = new Set();
const isPort = retick.instanceTest("MessagePort");

const transferOf = options => [...Array.isArray(options) ? options : options?.transfer ?? []];

// Returns a message's `data` and `ports`, as `window` receives them. A port that is sent on stays
// the same end of its channel.
function pack(window, data, options) {
    const transfer = transferOf(options), sent = transfer.filter(isPort);
    if (transfer.length) hooks.spoil();
    const parcel = window.structuredClone({data, ports: sent}, {transfer});
    parcel.ports.forEach((port, at) => {
        const end = ports.get(sent[at]);
        if (end) ports.set(port, Object.assign(end, {port, window, isStarted: false}));
    });
    return parcel;
}

const deliver = (window, target, details) =>
    target.dispatchEvent(new window.MessageEvent("message", details));

function flush(end) {
    if (!end.isStarted) return;
    for (const parcel of end.waiting.splice(0))
        clock.post(() => end.isClosed || deliver(end.window, end.port, parcel));
}

function start(port) {
    const end = ports.get(port);
    if (end) flush(Object.assign(end, {isStarted: true}));
}

// A channel with one end in a worker is the browser's again.
function release(_, result, [, options]) {
    for (const end of transferOf(options).map(one => ports.get(one)).filter(Boolean)) {
        [end, end.other].forEach(one => ports.delete(one.port));
        end.waiting.forEach(({data}) => end.other.port.postMessage(data));
    }
}

function fakeChannels(window) {
    const {prototype} = window.MessagePort, {postMessage} = prototype, {follow} = retick.loading;
    window.MessageChannel = new Proxy(window.MessageChannel, {
        construct(type, args, subclass) {
            const channel = Reflect.construct(type, args, subclass);
            const ends = [channel.port1, channel.port2].map(port => ({port, window, waiting: []}));
            ends.forEach(
                (end, at) => ports.set(end.port, Object.assign(end, {other: ends[1 - at]})));
            return channel;
        },
    });
    prototype.postMessage = function(data, options) {
        const end = ports.get(this);
        if (!end) {
            hooks.spoil();
            postMessage.call(this, data, options);
            return release(this, undefined, [data, options]);
        }
        if (end.isClosed) return;
        end.other.waiting.push(pack(end.other.window, data, options));
        flush(end.other);
    };
    follow(prototype, "start", start);
    follow(prototype, "onmessage", start, "set");
    follow(prototype, "close", port => Object.assign(ports.get(port) ?? {}, {isClosed: true}));
    follow(window.Worker.prototype, "postMessage", release);
}

function fakeBroadcasts(window) {
    window.BroadcastChannel = new Proxy(window.BroadcastChannel, {
        construct(type, args, subclass) {
            const channel = Reflect.construct(type, args, subclass);
            broadcasters.add({channel, window});
            return channel;
        },
    });
    const {prototype} = window.BroadcastChannel;
    prototype.close = function() {
        broadcasters.forEach(one => one.channel === this && broadcasters.delete(one));
    };
    prototype.postMessage = function(data) {
        for (const one of broadcasters) {
            if (one.channel === this || one.channel.name !== this.name) continue;
            const details = {...pack(one.window, data), origin: window.origin};
            clock.post(() => broadcasters.has(one) && deliver(one.window, one.channel, details));
        }
    };
}

// The window that loaded the running script. Of several that did, it is not the receiver.
function sender(receiver) {
    if (retick.realms.size === 1) return receiver;
    const url = retick.placeIn(new Error()).replace(/:\d+:\d+$/, "");
    const loaders = [...retick.realms].filter(
        one => one.location.href.split("#")[0] === url ||
            one.performance.getEntriesByName(url).length);
    return loaders.find(one => one !== receiver) ?? receiver;
}

function fakePosts(window) {
    const {queueMicrotask} = window;
    window.queueMicrotask = callback => queueMicrotask.call(window, retick.code.onBehalf(callback));
    window.postMessage = (data, options = {}, transfer = options) => {
        const target = typeof options === "string" ? options : options.targetOrigin ?? "/";
        const details = {
            ...pack(window, data, transfer),
            origin: window.origin,
            source: sender(window)
        };
        if (target === "*" || new URL(target, window.origin).origin === window.origin)
            clock.post(() => deliver(window, window, details));
    };
}

function fakeScheduler({Promise, Scheduler, AbortSignal, AbortController, DOMException}) {
    Scheduler.prototype.postTask = (callback, {priority, delay = 0, signal} = {}) =>
        new Promise((resolve, reject) => {
            signal?.throwIfAborted();
            const run = () => {
                try {
                    resolve(callback());
                } catch (error) {
                    reject(error);
                }
            };
            const cancel = clock.post(run, delay, RANKS[priority ?? signal?.priority] ?? 0);
            signal?.addEventListener("abort", () => cancel() && reject(signal.reason));
        });
    // What has yielded goes on before other tasks of its priority.
    Scheduler.prototype.yield = () => new Promise(resolve => clock.post(resolve, 0, -0.5));
    AbortSignal.timeout = delay => {
        const controller = new AbortController(), {branch} = retick.rewind;
        clock.after(delay, () => {
            if (branch !== retick.rewind.branch) hooks.spoil();
            controller.abort(new DOMException("signal timed out", "TimeoutError"));
        });
        return controller.signal;
    };
}

[fakeChannels, fakeBroadcasts, fakePosts, fakeScheduler].forEach(retick.inEachRealm);
