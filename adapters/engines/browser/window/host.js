// What the JavaScript runtime needs to know of the browser that it runs in.
const OF_NODES = /^(on|value$|checked|selectedIndex|scroll[TL]|volume|muted|loop|playbackRate)/;

function keepStorage(storage) {
    const old = Object.entries(storage);
    retick.rewind.undo(() => {
        storage.clear();
        old.forEach(entry => storage.setItem(...entry));
    });
}

Object.assign(retick.host, {
    callbacks: () =>
        [...retick.clock.pending(), window.onkeydown, document.onkeydown, ...retick.listeners],
    isOpaque: prototype => prototype instanceof Node,
    // The document's observer puts back its elements, with their styles, classes and data.
    mayRestore: (object, key) => !(object instanceof Node) || OF_NODES.test(key),
    keeps(object) {
        if (object instanceof Storage) keepStorage(object);
        return object instanceof Storage || object instanceof CSSStyleDeclaration ||
            object instanceof DOMTokenList || object instanceof DOMStringMap;
    },
});
