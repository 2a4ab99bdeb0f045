// Most of a large game's state is a map or a road that stands still. A branch hears of each write,
// so its walks need not read an item of a long list again until something in that item is written.
//
// An object's path is the first by which a breadth-first walk meets it. So a still item keeps its
// turn at each depth, and is read from there on if its objects are no longer met as they were.
const {marks, rewind} = retick;
const isObject = value => Object(value) === value;
const proxies = new WeakSet();  // What one gives may change with no write to it.
let isCurrent = false;  // No frame has been played outside a branch since all was last read.

class Still {
    isRetired = false;
    disturbedIn = 0;  // A branch's number.
    walk = 0;         // The last to pass over it,
    reached = 0;      // and the depth down to which that has met its objects.

    // At each depth: the marks of its `own` objects and their `slots`, the `count` of their values,
    // the marks of the `others` that they lead to, and those of them that are held `again`, with
    // their slots.
    constructor(object, depths) {
        this.object = object;
        this.depths = depths;
    }

    // Its objects are no longer arranged as they were.
    retire() {
        if (!this.isRetired) rewind.undo(() => this.isRetired = false);
        this.isRetired = true;
    }

    // It must be read until the branch is over.
    disturb() {
        this.disturbedIn = rewind.branch;
    }

    isFor(object) {
        return this.object === object && !this.isRetired && isCurrent && rewind.branch > 0 &&
            !rewind.isSpoiled;
    }

    hasPassed(walk, depth) {
        return this.walk === walk && depth <= this.reached;
    }

    // False if the walk must enter the objects at this depth after all.
    pass(walk, depth) {
        if (this.isRetired || this.disturbedIn === rewind.branch) return false;
        for (const mark of this.depths[depth].others) {
            if (mark.isMetBy(walk)) continue;
            this.disturb();
            return false;
        }
        this.walk = walk;
        this.reached = depth + 1;
        return true;
    }
}

// Only arrays and objects of plain properties change by nothing but a write.
function isPlain(slot, object) {
    if (slot.isClosed || typeof object !== "object" || proxies.has(object)) return false;
    if (Array.isArray(object)) return slot.slots.length === object.length;
    return slot.kind !== undefined && slot.isPlain && !(Symbol.toStringTag in object);
}

// Adds what one object holds to its depth and to the next. False if it cannot be trusted to lie
// still.
function gather({slot, object}, here, below) {
    if (!isPlain(slot, object)) return false;
    const {slots, keys, kind} = slot;
    if (kind?.type) here.others.push(marks.of(kind.type));
    if (kind?.prototype && !kind.isEngines && !kind.isOpaque)
        here.others.push(marks.of(kind.prototype));
    here.count += slots.length;
    for (let at = 0; at < slots.length; at++) {
        const value = object[kind ? keys[at] : at];
        if (!isObject(value)) continue;
        const {mark} = slots[at];
        if (mark?.object !== value) return false;
        (mark.slot === slots[at] ? below : here.others).push(mark);
        if (mark.slot !== slots[at] && typeof value === "object") here.again.push(slots[at], value);
    }
    return true;
}

function settle(item) {
    const depths = [];
    for (let own = [item], below; own.length; own = below) {
        const here = {own, slots: own.map(mark => mark.slot), count: 0, others: [], again: []};
        below = [];
        for (const mark of own) {
            if (!gather(mark, here, below)) return;
        }
        depths.push(here);
    }
    const still = item.slot.still = new Still(item.object, depths);
    for (let depth = 0; depth < depths.length; depth++) {
        for (const mark of depths[depth].own) {
            mark.still?.retire();
            mark.still = still;
            mark.depth = depth;
        }
    }
}

retick.still = {
    // `lists` are the marks of the long lists, as a walk of this very state has left them.
    find(lists) {
        isCurrent = true;
        for (const list of lists) {
            if (list.still?.isRetired === false) continue;
            for (const slot of list.slot.slots) {
                if (slot.still?.isRetired === false) continue;
                if (slot.mark?.slot === slot && slot.mark.walk === list.walk) settle(slot.mark);
            }
        }
    },
    forget: () => isCurrent = false,
};

function noteProxies(global) {
    global.Proxy = new Proxy(global.Proxy, {
        construct(type, args) {
            const proxy = Reflect.construct(type, args);
            proxies.add(proxy);
            return proxy;
        },
    });
}

if (retick.setup.study) retick.inEachRealm(noteProxies);
