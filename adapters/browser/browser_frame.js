// One frame of the game: input, timers, animation callbacks, then whatever those began to load.
const PATIENCE = 120;  // Frames without a tick function, after which its name is doubted.
let frames = 0, errorsBefore = 0;

// An error is a crash if it leaves the game with nothing to run.
function outcome() {
    if (retick.errors.length > errorsBefore && !retick.clock.pending().length)
        retick.outcome.crash ??= retick.errors.slice(errorsBefore).join("\n");
    errorsBefore = retick.errors.length;
    retick.chance.sendDraws();
    return retick.takeOutcome();
}

retick.start = readsPixels => {
    retick.started = true;
    if (!readsPixels) retick.stopDrawing();
    return outcome();
};

retick.frame = async (end, events) => {
    retick.clock.advance(end);
    retick.chance.startFrame(end);
    retick.trace.startFrame();
    events.forEach(retick.deliver);
    try {
        await retick.clock.runCallbacks();
    } catch (error) {
        retick.outcome.crash = retick.describe(error);
    }
    retick.outcome.waited = await retick.settle();
    if (++frames === PATIENCE && retick.setup.tick.length && !retick.hasTick)
        retick.note(`no tick function named ${retick.setup.tick[0]} was found`);
    return outcome();
};

retick.rememberGlobals();
