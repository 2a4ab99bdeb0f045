// Focus, pointer lock, pointer capture and full screen. A browser grants these only after a real
// gesture, or to a real pointer. Here each is granted, and the window keeps its size.
const screen = retick.screen = {
    lockedTo: null,
    capturedBy: null,
    filledBy: null
};

function announce(target, types) {
    const {Event} = (target.ownerDocument ?? target).defaultView;
    for (const type of types) target.dispatchEvent(new Event(type, {bubbles: true}));
}

async function lockTo(element, document) {
    screen.lockedTo = element;
    await null;
    announce(document, ["pointerlockchange"]);
}

function fillWith(element, type) {
    const target = element ?? screen.filledBy;
    screen.filledBy = element;
    return new Promise(done => retick.clock.post(() => done(target && announce(target, [type]))));
}

retick.inEachRealm(({Document, Element}) => {
    const ownIn = (document, element) => element?.ownerDocument === document ? element : null;
    const getters = {
        pointerLockElement: document => ownIn(document, screen.lockedTo),
        fullscreenElement: document => ownIn(document, screen.filledBy),
        webkitFullscreenElement: document => document.fullscreenElement,
        fullscreen: document => Boolean(document.fullscreenElement),
        webkitIsFullScreen: document => document.fullscreen,
    };
    for (const [name, read] of Object.entries(getters)) {
        Object.defineProperty(Document.prototype, name, {
            get() {
                return read(this);
            },
        });
    }
    Object.assign(Document.prototype, {
        hasFocus: () => true,
        exitPointerLock() {
            lockTo(null, this);
        },
        exitFullscreen: () => fillWith(null, "fullscreenchange"),
        webkitExitFullscreen: () => void fillWith(null, "webkitfullscreenchange"),
        webkitCancelFullScreen: () => void fillWith(null, "webkitfullscreenchange"),
    });
    Object.assign(Element.prototype, {
        requestPointerLock() {
            return lockTo(this, this.ownerDocument);
        },
        requestFullscreen() {
            return fillWith(this, "fullscreenchange");
        },
        webkitRequestFullscreen() {
            fillWith(this, "webkitfullscreenchange");
        },
        setPointerCapture() {
            screen.capturedBy = this;
        },
        releasePointerCapture() {
            if (screen.capturedBy === this) screen.capturedBy = null;
        },
        hasPointerCapture() {
            return screen.capturedBy === this;
        },
    });
    Element.prototype.webkitRequestFullScreen = Element.prototype.webkitRequestFullscreen;
});
