// What the JavaScript runtime needs to know of the browser that it runs in.
const OF_NODES = /^(on|value$|checked|selectedIndex|scroll[TL]|volume|muted|loop|playbackRate)/;

const [isNode, isStorage] = [retick.instanceTest("Node"), retick.instanceTest("Storage")];
const isOfElement = retick.instanceTest("CSSStyleDeclaration", "DOMTokenList", "DOMStringMap");
const keyHandlers =
    () => [...retick.realms].flatMap(one => [one.onkeydown, one.document.onkeydown]);

function keepStorage(storage) {
    const old = Object.entries(storage);
    retick.rewind.undo(() => {
        storage.clear();
        old.forEach(entry => storage.setItem(...entry));
    });
}

Object.assign(retick.host, {
    callbacks: () => [...retick.clock.pending(), ...keyHandlers(), ...retick.listeners],
    isOpaque: isNode,
    // The document's observer puts back its elements, with their styles, classes and data.
    mayRestore: (object, key) => !isNode(object) || OF_NODES.test(key),
    keeps(object) {
        if (isStorage(object)) keepStorage(object);
        return isStorage(object) || isOfElement(object);
    },
});
