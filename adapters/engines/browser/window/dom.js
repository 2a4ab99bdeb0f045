// The elements that the game changes as it plays: as fields, as a picture, and to be put back.
const {rewind, hooks} = retick;
const ELEMENT = Node.ELEMENT_NODE, TEXT = Node.TEXT_NODE;
const NUMBER = /-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/g;
const EVERYTHING = {
    subtree: true,
    childList: true,
    attributeOldValue: true,
    characterDataOldValue: true
};
const shown = new Map();  // For each such element, its name and the line that last changed it.
const counts = new Map();

function undo({type, target, attributeName, attributeNamespace, oldValue, ...rest}) {
    if (type === "characterData") {
        target.data = oldValue;
    } else if (type === "childList") {
        rest.addedNodes.forEach(node => node.remove());
        rest.removedNodes.forEach(node => target.insertBefore(node, rest.nextSibling));
    } else if (oldValue === null) {
        target.getAttribute(attributeName);  // A style is only written out once it is read.
        target.removeAttributeNS(attributeNamespace, attributeName);
    } else {
        target.setAttributeNS(attributeNamespace, attributeName, oldValue);
    }
    observer.takeRecords();
}

function show(element, site = "") {
    const old = shown.get(element);
    if (element?.nodeType !== ELEMENT || !retick.started || (old && (!site || old.site === site)))
        return;
    if (retick.picture.isInMeter(element)) return;
    // One element must not change its line from row to row.
    if (old?.site && rewind.branch) return;
    let name = old?.name ?? element.id;
    if (!name) {
        const count = (counts.get(element.localName) ?? 0) + 1;
        hooks.keep(counts).set(element.localName, count);
        name = `${element.localName}#${count}`;
    }
    hooks.keep(shown).set(element, {name, site});
}

function take(records, site) {
    for (const record of records) {
        const {type, target, attributeName, attributeNamespace, oldValue} = record;
        const {addedNodes, removedNodes, nextSibling} = record;
        const copy = {type, target, attributeName, attributeNamespace, oldValue};
        rewind.undo(() => undo({...copy, addedNodes, removedNodes, nextSibling}));
        show(type === "characterData" ? target.parentNode : target, site);
        addedNodes.forEach(node => show(node, site));
        retick.loading.notice(record);
    }
}

const observer = new MutationObserver(records => take(records, ""));
retick.inEachDocument(({document}) => observer.observe(document, EVERYTHING));
const notice = site => take(observer.takeRecords(), site);

// A library's write has no site, and belongs to the game's line that led to it.
hooks.shown = (site, value) => {
    notice(site || retick.code.site() || retick.code.cause);
    return value;
};

// An element that is not in the document may be changed too.
const observe = (_, element) => rewind.branch || observer.observe(element, EVERYTHING);
retick.inEachRealm(({Document}) => {
    for (const name of retick.setup.study ? ["createElement", "createElementNS"] : [])
        retick.loading.follow(Document.prototype, name, observe);
});

function keepFocus(document) {
    const focused = document.activeElement;
    rewind.undo(() => {
        if (document.activeElement === focused) return;
        document.activeElement?.blur();
        focused?.focus();
    });
}
rewind.onBegin.push(() => retick.frames.documents().forEach(keepFocus));

const ownText = element => [...element.childNodes]
                               .filter(node => node.nodeType === TEXT)
                               .map(node => node.data)
                               .join("")
                               .trim();

// Each number in the element's style is a field: `left`, `transform`, `transform#2`.
class View {
    #element;
    constructor(element) {
        this.#element = element;
        for (const property of element.style ?? []) {
            const value = element.style.getPropertyValue(property), numbers = value.match(NUMBER);
            const key = property.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
            this[key] = value;
            numbers?.forEach((text, at) => this[at ? `${key}#${at + 1}` : key] = Number(text));
        }
        const text = ownText(element);
        if (text) this.text = Number.isNaN(Number(text)) ? text : Number(text);
    }

    write(key, value) {
        const [property, count = 1] = key.split("#"), {style} = this.#element;
        let met = 0;
        if (key === "text")
            this.#element.textContent = value;
        else
            style[property] =
                style[property].replace(NUMBER, old => ++met === +count ? value : old);
        notice("");
    }
}

// A traced field is read after each of the game's writes, and few of those are to its element.
const views = new WeakMap();

function viewOf(element) {
    const content = `${element.getAttribute("style")} ${element.firstChild?.data}`;
    const isPlain = element.childNodes.length <= 1;
    if (!isPlain || views.get(element)?.content !== content)
        views.set(element, {content, view: new View(element)});
    return views.get(element).view;
}

function draw(element, site) {
    const style = getComputedStyle(element), box = element.getBoundingClientRect();
    if (!element.checkVisibility({visibilityProperty: true})) return;
    const {innerWidth, innerHeight} = element.ownerDocument.defaultView;
    const text = ownText(element), turn = new DOMMatrix(style.transform);
    const colour = (text ? style.color : style.backgroundColor).match(NUMBER)?.slice(0, 3);
    const look = element.getAttribute("src") ?? element.getAttribute("class") ?? "";
    retick.picture.add(site, element.localName + retick.picture.digest(look), text, {
        left: box.left,
        top: box.top,
        // A text's size follows its letters, which are compared as they are.
        width: text ? 0 : box.width,
        height: text ? 0 : box.height,
        angle: Math.atan2(turn.b, turn.a),
        colour: [...colour ?? [0, 0, 0], style.opacity * 255],
        more: style.backgroundPosition.match(NUMBER)?.slice(0, 2),
        within: {width: innerWidth, height: innerHeight},
        penSize: text ? parseFloat(style.fontSize) : 0,
    });
}

// The z-index of each stacking context round it, from the outside in. Within one, what is
// positioned lies above what is not.
function levelsOf(element) {
    const levels = [-0.5];
    for (let part = element; part; part = part.parentElement) {
        const {zIndex, position} = getComputedStyle(part);
        if (position === "static") continue;
        if (zIndex !== "auto")
            levels.unshift(Number(zIndex));
        else if (levels.length === 1)
            levels[0] = 0;
    }
    return levels;
}

function inPaintingOrder(elements) {
    const levels = new Map(elements.map(element => [element, levelsOf(element)]));
    return elements.sort((a, b) => {
        const own = levels.get(a), other = levels.get(b);
        const gap = own.map((level, at) => level - other[at]).find(Boolean);
        return gap ?? (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);
    });
}

retick.host.View = View;
retick.host.views = () => Array.from(
    shown, ([element, {name}]) => ["dom" + retick.names.step(name), () => viewOf(element)]);

retick.dom = {
    show,
    notice,
    changed: () => [...shown.keys()].filter(element => element.checkVisibility()),
    forgetRemoved() {
        for (const element of shown.keys()) {
            if (!element.isConnected || !element.ownerDocument.defaultView)
                hooks.keep(shown).delete(element);
        }
    },
    // Experiments know a call by its place among those of its line, so for them that stays put.
    draw() {
        const elements = [...shown.keys()];
        for (const element of retick.setup.study ? elements : inPaintingOrder(elements))
            draw(element, shown.get(element).site);
    },
};
