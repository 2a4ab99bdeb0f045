// Each object that a walk has met has a mark, since a set of them would take half of the walk's
// time.
class Mark {
    walk = 0;      // The number of the last to meet it,
    slot = null;   // and where.
    still = null;  // The still item that it is a part of, if any,
    depth = 0;     // and how far below the item itself.

    constructor(object) {
        this.object = object;
    }

    isMetBy(walk) {
        return this.walk === walk || (this.depth > 0 && this.still.hasPassed(walk, this.depth));
    }

    // False if the walk has met it before. A scope has no slot.
    claim(walk, slot) {
        if (this.isMetBy(walk)) return false;
        if (this.depth > 0) this.still.disturb();
        if (slot && this.slot !== slot) slot.take(this);
        this.walk = walk;
        return true;
    }
}

class Marked extends retick.Stamp {
    #mark = new Mark(this);
    #keptIn = 0;
    static find = object => #mark in object ? object.#mark : undefined;
    static isKept = (object, branch) => #keptIn in object && object.#keptIn === branch;
    static setKept = (object, branch) => #keptIn in object && (object.#keptIn = branch);
}

// `of` makes one if need be, but a global object gets none. `isKept` spares a branch a search for
// what it has already kept whole.
retick.marks = {
    find: Marked.find,
    isKept: Marked.isKept,
    setKept: Marked.setKept,
    of: object => Marked.find(object) ??
        (retick.realms.has(object) ? undefined :
                                     retick.attempt(() => Marked.find(new Marked(object)))),
};
