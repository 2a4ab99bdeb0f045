// The page's frames. Each is a realm of the one game: it shares the clock, the dice and the walk.
const {addEventListener: listen} = EventTarget.prototype;
const setUps = [], closers = [];
const isFrame = node => node.localName === "iframe" || node.localName === "frame";
Object.defineProperty(window, "__retick", {value: retick});
retick.listen = listen;  // As it is before listeners.js replaces it.
retick.started = false;  // Until the page has loaded.

// Calls `setUp(window)` for each document. A frame's first two may share one realm.
retick.inEachDocument = setUp => {
    setUps.push(setUp);
    setUp(window);
};

retick.adopt = frame => {
    retick.hooks.spoil();
    retick.addRealm(frame);
    setUps.forEach(setUp => setUp(frame));
    listen.call(frame, "pagehide", event => {
        if (!event.isTrusted) return;
        retick.hooks.spoil();
        retick.realms.delete(frame);
        closers.forEach(close => close(frame));
    });
};

retick.frames = {
    documents: () => Array.from(retick.realms, one => one.document),
    // The window in an element, if it is a frame of the game's.
    within: element => element && isFrame(element) && retick.realms.has(element.contentWindow) ?
        element.contentWindow :
        null,
    // Where a window's corner lies in the page.
    offsetOf({frameElement: frame}) {
        if (!frame) return {x: 0, y: 0};
        const {x, y} = retick.frames.offsetOf(frame.ownerDocument.defaultView);
        const box = frame.getBoundingClientRect();
        return {x: x + box.x + frame.clientLeft, y: y + box.y + frame.clientTop};
    },
    isFrame,
    onClose: close => closers.push(close),
};
