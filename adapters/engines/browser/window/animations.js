// CSS animations, transitions and Web Animations. The browser's own timeline is stopped, so each
// is moved on by hand. Their events would wait for a real frame, so they are sent by hand too.
const {rewind, hooks} = retick;
const TYPES =
    ["animationstart", "animationiteration", "animationend", "transitionstart", "transitionend"];
const begun = new WeakSet();
let running = [];

const silence = event => event.isTrusted && event.stopImmediatePropagation();
retick.inEachDocument(
    window => TYPES.forEach(type => retick.listen.call(window, type, silence, true)));
const allAnimations = () => retick.frames.documents().flatMap(one => one.getAnimations());
const isOfKeyframes = retick.instanceTest("CSSAnimation");
const isOfStyle = retick.instanceTest("CSSAnimation", "CSSTransition");

function announce(animation, moment, elapsedTime) {
    const {animationName, transitionProperty: propertyName, effect} = animation;
    const details = {bubbles: true, animationName, propertyName, elapsedTime};
    if (!animationName && !propertyName) return;
    const [kind, type] =
        animationName ? ["Animation", AnimationEvent] : ["Transition", TransitionEvent];
    for (const name of [(kind + moment).toLowerCase(), "webkit" + kind + moment])
        effect.target.dispatchEvent(new type(name, details));
}

function advance(animation, length) {
    const timing = () => animation.effect.getComputedTiming();
    const round = timing().currentIteration;
    animation.currentTime += length * animation.playbackRate;
    const {delay, localTime, currentIteration, duration, activeDuration} = timing();
    if (localTime >= delay && !begun.has(animation)) {
        begun.add(animation);
        announce(animation, "Start", 0);
    }
    if (animation.playState === "finished") {
        announce(animation, "End", activeDuration / 1000);
        animation.dispatchEvent(new AnimationPlaybackEvent("finish", {currentTime: localTime}));
    } else if (round !== null && currentIteration > round) {
        announce(animation, "Iteration", currentIteration * duration / 1000);
    }
}

retick.inEachRealm(
    ({Element}) => retick.loading.follow(
        Element.prototype, "animate",
        (_, animation) => retick.listen.call(animation, "finish", silence, true)));

// A game has no hold on what its styles set going, unless it asks for that.
const mayBeHeld = animation => retick.code.words.has("getAnimations") || !isOfStyle(animation);
const isTwin = (one, other) => one.animationName === other.animationName &&
    one.effect?.target === other.effect?.target &&
    one.effect?.pseudoElement === other.effect?.pseudoElement;

// Putting a style back starts its CSS animation anew. That one takes the place of the one that the
// branch ended, or is over if none was running.
function adopt(animation, before) {
    const old = [...before.keys()].find(one => one.playState === "idle" && isTwin(one, animation));
    rewind.isSpoiled ||= mayBeHeld(animation);
    if (!old) return animation.cancel();
    before.set(animation, before.get(old)).delete(old);
    running = running.map(one => one === old ? animation : one);
    if (begun.has(old)) begun.add(animation);
}

// It is undone last, once the document is as it was.
rewind.onBegin.unshift(() => {
    const before = new Map(allAnimations().map(one => [one, [one.currentTime, one.playState]]));
    const wereRunning = running;
    rewind.undo(() => {
        running = wereRunning;
        for (const animation of allAnimations().filter(one => !before.has(one)))
            isOfKeyframes(animation) ? adopt(animation, before) : animation.cancel();
        for (const [animation, [time, state]] of before) {
            // One that has finished has kept its promise, which may have been waited for.
            rewind.isSpoiled ||= animation.playState !== state && mayBeHeld(animation);
            animation.currentTime = time;
            rewind.isSpoiled ||= animation.playState !== state;
        }
    });
});

retick.animations = {
    // One that began during a frame starts with that frame's end.
    notice() {
        running = allAnimations();
    },
    advance(length) {
        for (const animation of running.filter(one => one.playState === "running" && one.effect)) {
            hooks.depth = 0;
            retick.dom.show(animation.effect.target);
            advance(animation, length);
        }
    },
};
