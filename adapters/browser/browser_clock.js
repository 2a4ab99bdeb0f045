// Fake time: clocks, timers and animation frames. Times are in milliseconds.
const EPOCH = 946728000000;  // Noon on 1 January 2000, UTC.
const ROUNDING = 0.001;      // Frame ends are rounded, so a deadline this near counts as reached.
const SPIN = 10000;          // Clock reads in one frame that show a loop waiting for time to pass.

// How many timers a game has made depends on the frame rate, so their ids are made recognisable.
const FIRST_ID = 1987650000;

let now = 0, reads = 0, lastId = FIRST_ID;
let animations = new Map(), animated = false, limit = 0;
const timers = new Map();

// A script cannot be left in the middle to end the frame, so a spinning loop is lent time instead.
function read() {
    return now + Math.max(0, ++reads - SPIN);
}

performance.now = read;
Object.defineProperty(performance, "timeOrigin", {value: EPOCH});
Object.defineProperty(Event.prototype, "timeStamp", {get: () => now});
Object.defineProperty(AnimationTimeline.prototype, "currentTime", {get: () => now});
Object.defineProperty(BaseAudioContext.prototype, "currentTime", {get: () => now / 1000});
Date.now = () => EPOCH + Math.floor(read());
window.Date = new Proxy(Date, {
    construct: (type, args, subclass) =>
        Reflect.construct(type, args.length ? args : [type.now()], subclass),
    apply: type => String(new type(type.now())),
});

function addTimer(callback, delay, args, repeats) {
    delay = Math.max(0, delay | 0);
    if (typeof callback !== "function") callback = new Function(callback);
    timers.set(++lastId, {callback, args, delay, repeats, due: now + delay});
    return lastId;
}

window.setTimeout = (callback, delay, ...args) => addTimer(callback, delay, args, false);
window.setInterval = (callback, delay, ...args) => addTimer(callback, delay, args, true);
window.clearTimeout = window.clearInterval = id => {
    timers.delete(id);
};
window.requestIdleCallback = callback =>
    addTimer(callback, 0, [{didTimeout: false, timeRemaining: () => 0}], false);
window.cancelIdleCallback = window.clearTimeout;

window.requestAnimationFrame = window.webkitRequestAnimationFrame = callback => {
    if (typeof callback !== "function")
        throw new TypeError("requestAnimationFrame needs a function");
    animated = true;
    animations.set(++lastId, callback);
    return lastId;
};
window.cancelAnimationFrame = window.webkitCancelAnimationFrame = id => {
    animations.delete(id);
};

// A game with no animation frames is paced by its fastest timer that keeps coming back.
let timeoutsFired = new Set();
function sendLimit() {
    const delays = [...timers.values()]
                       .filter(timer => timer.repeats || timeoutsFired.has(timer.delay))
                       .map(timer => timer.delay);
    const period = Math.min(...delays);
    if (!animated && period >= 4 && period <= 250 && period !== limit) {
        limit = period;
        retick.lines.push(`limit ${Math.floor(1e6 / period) / 1000}`);
    }
}

// Timers fire on frames, once at most: at their exact instants, every pacing would look alike.
async function fireTimers() {
    const due = [...timers].filter(([, timer]) => timer.due <= now + ROUNDING);
    timeoutsFired = new Set(due.map(([, timer]) => timer.delay));
    for (const [id, timer] of due.sort((a, b) => a[1].due - b[1].due)) {
        if (!timers.has(id)) continue;
        const period = Math.max(timer.delay, 1);
        if (timer.repeats)
            timer.due += period * (1 + Math.floor((now + ROUNDING - timer.due) / period));
        else
            timers.delete(id);
        timer.callback.apply(window, timer.args);
        await retick.breathe();
    }
}

retick.clock = {
    isId: value => value > FIRST_ID && value <= lastId && Number.isInteger(value),
    advance(end) {
        now = end / 1e6;
        reads = 0;
    },
    async runCallbacks() {
        await fireTimers();
        for (const id of [...animations.keys()]) {
            const callback = animations.get(id);
            animations.delete(id);
            callback?.(now);
            await retick.breathe();
        }
        sendLimit();
    },
    pending() {
        const ofTimers = [...timers.values()].flatMap(timer => [timer.callback, ...timer.args]);
        return [...animations.values(), ...ofTimers];
    },
};
