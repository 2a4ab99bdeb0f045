// Fake time: clocks, timers and animation frames. Times are in milliseconds.
const EPOCH = 946728000000;  // Noon on 1 January 2000, UTC.
const ROUNDING = 0.001;      // Frame ends are rounded, so a deadline this near counts as reached.
const SPIN = 10000;          // Clock reads in one frame that show a loop waiting for time to pass.
const FREE_NESTING = 5, NESTED_DELAY = 4;
// Tasks take no time, but a chain of them that never ends must let the clock move.
const FREE_CHAIN = 100, CHAINED_DELAY = 1;
const IDLE_PERIOD = 50, IDLE_READS = 100;
// How many frames a game has asked for depends on the rate, so those ids are made recognisable.
const FIRST_ID = 7654000;

const {code} = retick;
let now = 0, reads = 0, lastId = FIRST_ID, lastTimer = 0, nesting = 0, chain = 0, turns = 0;
let hasAnimated = false, isIdle = false;
const animations = new Map(), idlers = new Map(), tasks = new Map(), stamps = new WeakMap();

// A script cannot be left in the middle to end the frame, so a spinning loop is lent time instead.
function read() {
    return now + Math.max(0, ++reads - SPIN);
}

function stampOf(event) {
    if (!stamps.has(event)) stamps.set(event, now);
    return stamps.get(event);
}

function fakeCalendar(window) {
    const {Date, Temporal: {Now, Instant} = {}} = window;
    Date.now = () => EPOCH + Math.floor(read());
    window.Date = Date.prototype.constructor = new Proxy(Date, {
        construct: (type, args, subclass) =>
            Reflect.construct(type, args.length ? args : [type.now()], subclass),
        apply: type => String(new type(type.now())),
    });
    if (!Now) return;
    Now.instant = () => Instant.fromEpochMilliseconds(Date.now());
    Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
    for (const part of ["Date", "Time", "DateTime"])
        Now[`plain${part}ISO`] = zone => Now.zonedDateTimeISO(zone)["toPlain" + part]();
}

// A window's stopwatch starts at its `origin`, when it is opened.
function fakeStopwatch(window, origin) {
    const {performance, EventTarget: {prototype}} = window;
    const {mark, measure} = performance, {dispatchEvent} = prototype;
    performance.now = () => read() - origin;
    performance.mark = (name, options) =>
        mark.call(performance, name, {startTime: now - origin, ...options});
    performance.measure = (name, start = 0, end = now - origin) => {
        const span = typeof start === "object" ? start : {start, end};
        const isOpen = span.end === undefined && span.duration === undefined;
        return measure.call(performance, name, isOpen ? {...span, end} : span);
    };
    Object.defineProperty(performance, "timeOrigin", {value: EPOCH + origin});
    Object.defineProperty(
        window.AnimationTimeline.prototype, "currentTime", {get: () => now - origin});
    Object.defineProperty(window.Event.prototype, "timeStamp", {
        get() {
            return stampOf(this) - origin;
        },
    });
    prototype.dispatchEvent = function(event) {
        stampOf(event);
        return dispatchEvent.call(this ?? window, event);
    };
}

// Tasks that are due at one instant run by `rank`, and then in the order in which they were set.
function schedule(id, task) {
    const links = task.delay ? 0 : chain + 1;
    const least = task.isTimer && nesting > FREE_NESTING ? NESTED_DELAY :
        links > FREE_CHAIN                               ? CHAINED_DELAY :
                                                           0;
    const due = now + Math.max(task.delay, least);
    tasks.set(id, {
        rank: 0,
        args: [],
        ...task,
        due,
        nesting: task.isTimer ? nesting + 1 : 0,
        chain: links,
        turn: ++turns
    });
    return id;
}

// Returns what cancels it.
function scheduleOwn(task) {
    const id = schedule({}, task);
    return () => tasks.delete(id);
}

// An idle period gets shorter as it is asked about, so that a loop which fills it comes to an end.
function idleDeadline() {
    let left = IDLE_READS;
    return {didTimeout: false, timeRemaining: () => Math.max(0, left--) / 10};
}

function fakeTimers(window, origin) {
    const setTimer = isInterval => (handler, delay, ...args) => {
        const callback = typeof handler === "function" ? handler : new window.Function(handler);
        return schedule(
            ++lastTimer,
            {window, callback, args, delay: Math.max(0, delay | 0), isTimer: true, isInterval});
    };
    window.setTimeout = setTimer(false);
    window.setInterval = setTimer(true);
    window.clearTimeout = window.clearInterval = id => void tasks.delete(id | 0);

    window.requestAnimationFrame = window.webkitRequestAnimationFrame = callback => {
        if (typeof callback !== "function")
            throw new window.TypeError("requestAnimationFrame needs a function");
        hasAnimated = true;
        animations.set(++lastId, {window, callback, origin});
        return lastId;
    };
    window.cancelAnimationFrame = window.webkitCancelAnimationFrame = id =>
        void animations.delete(id | 0);

    // An idle period follows each frame. A page with no frames has one after another.
    window.requestIdleCallback = callback => {
        if (hasAnimated)
            idlers.set(++lastId, {window, callback});
        else
            schedule(++lastId, {
                window,
                callback,
                args: [idleDeadline()],
                delay: isIdle ? IDLE_PERIOD : 0,
                isIdle: true,
                rank: 2
            });
        return lastId;
    };
    window.cancelIdleCallback = id => void (idlers.delete(id | 0) || tasks.delete(id | 0));
}

retick.inEachRealm(window => {
    fakeCalendar(window);
    fakeStopwatch(window, now);
    fakeTimers(window, now);
});

const isBefore = (a, b) => (a.due - b.due || a.rank - b.rank || a.turn - b.turn) < 0;

function firstDue(end, onlyPosted) {
    let first;
    for (const entry of tasks) {
        const task = entry[1];
        if (task.due <= end + ROUNDING && (task.isPosted || !onlyPosted) &&
            (!first || isBefore(task, first[1])))
            first = entry;
    }
    return first;
}

async function runTasks(end, onlyPosted) {
    for (let entry; (entry = firstDue(end, onlyPosted));) {
        const [id, task] = entry;
        now = Math.max(now, Math.min(task.due, end));
        ({nesting, chain, isIdle} = task);
        reads = 0;
        task.isInterval ? schedule(id, task) : tasks.delete(id);
        await code.breathe(code.invoke(task.callback, task.args, task.window));
        if ((nesting > FREE_NESTING || chain > FREE_CHAIN) && !hasAnimated && retick.setup.study) {
            retick.note(
                "timers drive this game, and a browser fires them when they are due, " +
                "whatever the display's rate");
        }
    }
    nesting = chain = 0;
    isIdle = false;
}

// Those that are asked for meanwhile wait for the next frame.
async function runEach(requests, argumentOf) {
    for (const id of [...requests.keys()]) {
        const request = requests.get(id);
        requests.delete(id);
        await code.breathe(
            request && code.invoke(request.callback, [argumentOf(request)], request.window));
    }
}

retick.host.isFrameId = value => value > FIRST_ID && value <= lastId && Number.isInteger(value);

retick.clock = {
    now: () => now,
    // For the browser's own doings, such as the end of a sound. Returns what cancels it.
    after: (delay, callback) => scheduleOwn({callback, delay}),
    // The same, for a task that waits for no timer, and so runs before the frame is over.
    post: (callback, delay = 0, rank = 0) =>
        scheduleOwn({callback: code.onBehalf(callback), delay, rank, isPosted: true}),
    startFrame() {
        reads = 0;
    },
    async runTo(end) {
        await runTasks(end, false);
        now = end;
    },
    runPosted: () => runTasks(now, true),
    async animate() {
        await runEach(animations, ({origin}) => now - origin);
        if (!idlers.size) return;
        await runTasks(now, true);
        await runEach(idlers, idleDeadline);
    },
    pending: () => [...animations.values(), ...tasks.values(), ...idlers.values()].flatMap(
        ({callback, args = [], isIdle}) => isIdle ? [callback] : [callback, ...args]),
};

// A frame's requests go with its document.
retick.frames.onClose(window => {
    for (const requests of [animations, idlers, tasks])
        requests.forEach((one, id) => one.window === window && requests.delete(id));
});
