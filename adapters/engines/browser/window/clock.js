// Fake time: clocks, timers and animation frames. Times are in milliseconds.
const EPOCH = 946728000000;  // Noon on 1 January 2000, UTC.
const ROUNDING = 0.001;      // Frame ends are rounded, so a deadline this near counts as reached.
const SPIN = 10000;          // Clock reads in one frame that show a loop waiting for time to pass.
const FREE_NESTING = 5, NESTED_DELAY = 4;

// How many frames a game has asked for depends on the rate, so those ids are made recognisable.
const FIRST_ID = 7654000;

let now = 0, reads = 0, lastId = FIRST_ID, lastTimer = 0, nesting = 0, turns = 0;
let hasAnimated = false, repeats = 0;
const animations = new Map(), timers = new Map(), stamps = new WeakMap();

// A script cannot be left in the middle to end the frame, so a spinning loop is lent time instead.
function read() {
    return now + Math.max(0, ++reads - SPIN);
}

function stampOf(event) {
    if (!stamps.has(event)) stamps.set(event, now);
    return stamps.get(event);
}

const {dispatchEvent: dispatch} = EventTarget.prototype;
EventTarget.prototype.dispatchEvent = function(event) {
    stampOf(event);
    return dispatch.call(this ?? window, event);
};

performance.now = read;
Object.defineProperty(performance, "timeOrigin", {value: EPOCH});
Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
        return stampOf(this);
    },
});
Object.defineProperty(AnimationTimeline.prototype, "currentTime", {get: () => now});
Date.now = () => EPOCH + Math.floor(read());
window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (type, args, subclass) =>
        Reflect.construct(type, args.length ? args : [type.now()], subclass),
    apply: type => String(new type(type.now())),
});

if (window.Temporal) {
    const {Now, Instant} = window.Temporal;
    Now.instant = () => Instant.fromEpochMilliseconds(Date.now());
    Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
    for (const part of ["Date", "Time", "DateTime"])
        Now[`plain${part}ISO`] = zone => Now.zonedDateTimeISO(zone)["toPlain" + part]();
}

// Timers that are due at one instant fire in the order in which they were set.
function schedule(id, timer) {
    const delay = nesting > FREE_NESTING ? Math.max(timer.delay, NESTED_DELAY) : timer.delay;
    timers.set(id, {...timer, due: now + delay, nesting: nesting + 1, turn: ++turns});
    return id;
}

function addTimer(callback, delay, args, isInterval) {
    if (typeof callback !== "function") callback = new Function(callback);
    return schedule(++lastTimer, {callback, args, delay: Math.max(0, delay | 0), isInterval});
}

window.setTimeout = (callback, delay, ...args) => addTimer(callback, delay, args, false);
window.setInterval = (callback, delay, ...args) => addTimer(callback, delay, args, true);
window.clearTimeout = window.clearInterval = id => void timers.delete(id | 0);
window.requestIdleCallback = callback =>
    addTimer(callback, 0, [{didTimeout: false, timeRemaining: () => 0}], false);
window.cancelIdleCallback = window.clearTimeout;

window.requestAnimationFrame = window.webkitRequestAnimationFrame = callback => {
    if (typeof callback !== "function")
        throw new TypeError("requestAnimationFrame needs a function");
    hasAnimated = true;
    animations.set(++lastId, callback);
    return lastId;
};
window.cancelAnimationFrame = window.webkitCancelAnimationFrame = id =>
    void animations.delete(id | 0);

function firstDue(end) {
    let first;
    for (const entry of timers) {
        const [, {due, turn}] = entry;
        if (due <= end + ROUNDING && (!first || (due - first[1].due || turn - first[1].turn) < 0))
            first = entry;
    }
    return first;
}

async function fireTimers(end) {
    for (let entry; (entry = firstDue(end));) {
        const [id, timer] = entry;
        now = Math.max(now, Math.min(timer.due, end));
        nesting = timer.nesting;
        reads = 0;
        timer.isInterval ? schedule(id, timer) : timers.delete(id);
        retick.code.invoke(timer.callback, timer.args);
        await retick.breathe();
        if (nesting > FREE_NESTING && !hasAnimated && ++repeats === 1 && retick.setup.study) {
            retick.note(
                "timers drive this game, and a browser fires them when they are due, " +
                "whatever the display's rate");
        }
    }
    nesting = 0;
}

retick.host.isFrameId = value => value > FIRST_ID && value <= lastId && Number.isInteger(value);

retick.clock = {
    now: () => now,
    // For the browser's own doings, such as the end of a sound. Returns what cancels it.
    after(delay, callback) {
        const id = {};
        timers.set(id, {callback, args: [], due: now + delay, nesting: 0, turn: ++turns});
        return () => timers.delete(id);
    },
    startFrame() {
        reads = 0;
    },
    async runTo(end) {
        await fireTimers(end);
        now = end;
    },
    async animate() {
        for (const id of [...animations.keys()]) {
            const callback = animations.get(id);
            animations.delete(id);
            if (callback) retick.code.invoke(callback, [now]);
            await retick.breathe();
        }
    },
    pending() {
        const ofTimers = [...timers.values()].flatMap(timer => [timer.callback, ...timer.args]);
        return [...animations.values(), ...ofTimers];
    },
};
