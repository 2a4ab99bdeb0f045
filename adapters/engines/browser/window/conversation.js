// Carries out retick's orders, many at a time. A frame is input, timers, animations, animation
// callbacks, then the tasks that those posted and whatever they began to load.
const {clock, code, dice, dom, fields, hooks, libraries, loading, picture, rewind, trace} = retick;
const LONGEST_TURN_MS = 300;  // So that retick hears rows, and a hang can be told from work.
const realNow = Performance.prototype.now.bind(performance);
let look = retick.setup.play ? "none" : "fields";
let events = [], errorsBefore = 0, hadInput = false, isChecked = false;
let hasStrays = false;  // Some code writes fields unseen, as it was not rewritten.

// An error is a crash if it leaves the game with nothing to run.
function checkForCrash() {
    if (retick.errors.length > errorsBefore && !clock.pending().length)
        retick.outcome.crash ??= retick.errors.slice(errorsBefore).join("\n");
    errorsBefore = retick.errors.length;
    return retick.outcome.crash || retick.outcome.closed;
}

async function sendRow() {
    if (retick.setup.play) await retick.awaitDisplay();
    if (look === "followed")
        trace.sendValues();
    else if (look !== "none")
        fields.send();
    const wantsPixels = picture.isRecording && retick.setup.pixels;
    if (wantsPixels) retick.pixels.prepare(dom.changed());
    if (picture.isRecording) dom.draw();
    if (picture.isRecording) picture.drawTargets?.();
    picture.backdrop = null;
    if (wantsPixels) retick.pixels.send();
    dice.sendDraws();
    retick.say("done");
}

async function settle() {
    await code.breathe();
    await clock.runPosted();
    while (loading.isBusy()) {
        await loading.finish();
        await clock.runPosted();
    }
}

async function play(end) {
    const start = clock.now();
    clock.startFrame();
    dice.startFrame(end);
    if (hooks.isTracing) trace.startFrame();
    if (hooks.isInspecting) retick.inspect.startFrame();
    if (start === 0) retick.plugGamepadIn();
    code.frame++;
    try {
        for (const event of events.splice(0)) {
            hadInput = true;
            hooks.depth = 0;
            retick.deliver(event);
            await code.breathe();
        }
        await clock.runTo(end / 1e6);
        retick.animations.advance(end / 1e6 - start);
        await clock.animate();
    } catch (error) {
        retick.outcome.crash = retick.describe(error);
    }
    await settle();
    if (look === "followed" || hooks.isTracing) trace.renew();
    if (hooks.isTracing) trace.look("", "");
    dom.notice("");
    dom.forgetRemoved();
    retick.animations.notice();
}

function setLook(what) {
    look = what;
    picture.isRecording = dice.namesSites = what === "all";
}

const hasHandlerInAttribute = () => retick.frames.documents().some(
    one => one.evaluate("boolean(//@*[starts-with(name(), 'on')])", one).booleanValue);

// Code that was not rewritten may have changed a field for good. So the first branch from each
// moment is checked, and each that had input, which may reach a handler in an attribute.
function endBranch() {
    dom.notice("");
    rewind.end();
    trace.forget();
    events = [];
    if (isChecked && !(hadInput && hasHandlerInAttribute())) return;
    const before = retick.lines.length;
    fields.send();
    retick.outcome.hasMissed ||= retick.lines.splice(before).some(line => /^(un)?set /.test(line));
    rewind.isSpoiled ||= retick.outcome.hasMissed;
    isChecked = true;
}

const ORDERS = {
    async frame(end) {
        isChecked &&= hooks.inBranch;
        if (!hooks.inBranch) fields.moveOn();
        await play(Number(end));
        if (!checkForCrash()) await sendRow();
    },
    report() {
        hooks.inBranch || hasStrays ? fields.send() : fields.sendBeforeBranches();
        retick.say("done");
    },
    branch() {
        const old = {look, seen: code.seen, frame: code.frame};
        rewind.begin();
        hadInput = false;
        code.seen &&= new Set(code.seen);
        rewind.undo(() => {
            setLook(old.look);
            Object.assign(code, {seen: old.seen, frame: old.frame});
        });
    },
    leave: endBranch,
    look: setLook,
    follow: path => trace.follow(path, false),
    trace: word => hooks.isTracing = word === "on",
    inspect: word => hooks.isInspecting = word === "on",
    cover: word => code.seen = word === "on" ? new Set() : null,
    reseed: rest => dice.reseed(...rest.split(/ (.*)/, 2)),
    nudge(rest) {
        const [path, text] = rest.split("\t"), isTracing = hooks.isTracing;
        if (!hooks.inBranch) fields.moveOn();
        hooks.isTracing = false;
        fields.placeOf(path)?.write?.(JSON.parse(text));
        hooks.isTracing = isTracing;
    },
    hurry: libraries.hurry,
};

hooks.tick = () => {
    if (!retick.started) return;
    fields.send();
    retick.say("tick");
};

function answer(taken) {
    const outcome = retick.takeOutcome();
    const isIdle = !taken && !clock.pending().length;
    const lines = [...retick.lines.splice(0).filter(Boolean), ""].join("\n");
    return JSON.stringify({...outcome, taken, lines, isSpoiled: rewind.isSpoiled, isIdle});
}

retick.settle = () => loading.page.then(settle);

retick.start = async facts => {
    dom.notice("");
    Object.assign(retick, {started: true});
    hasStrays = facts.hasStrays;
    picture.isRecording = Boolean(retick.setup.picture);
    picture.start(facts);
    retick.animations.notice();
    if (!checkForCrash()) await sendRow();
    for (const path of retick.setup.trace) trace.follow(path, hooks.isTracing = true);
    return answer(0);
};

retick.obey = async orders => {
    const deadline = realNow() + LONGEST_TURN_MS;
    let taken = 0;
    while (taken < orders.length && !retick.outcome.crash && !retick.outcome.closed &&
           !retick.outcome.needsPixels && !retick.outcome.wantsScreenshot) {
        const order = orders[taken++], [word, rest] = order.split(/ (.*)/s, 2);
        if (Object.hasOwn(ORDERS, word))
            await ORDERS[word](rest);
        else
            events.push(order.split(" "));
        if (word === "frame" && realNow() > deadline) break;
    }
    return answer(taken);
};

if (retick.setup.cover) ORDERS.cover("on");
fields.rememberGlobals();
// V8 keeps an object that has grown key by key as a hash table, until it is a prototype.
for (const busy of [hooks, retick]) Object.create(busy).unset;
