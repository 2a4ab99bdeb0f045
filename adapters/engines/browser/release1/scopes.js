// What is known of each function that the walk meets: its variables, and its `this`. The debugger
// fills this in: see debugger.py.
const MOST_FUNCTIONS = 5000;  // To look into in one walk.
const tickName = retick.setup.tick[0]?.split(".").at(-1);
const {bind, toString} = Function.prototype;

const facts = new WeakMap();
let strangers = new Map(), meeting = [], met = 0;

// The functions whose scopes are copied for each walk, by serial. Each stands for any others that
// have no more scopes than it has.
const readers = new Map();
let lastSerial = 0;

const receivers = new Map();  // By an arrow function's text: its `this` when it last ran.
const bindings = new WeakMap();

Function.prototype.bind = function(...args) {
    const bound = bind.apply(this, args);
    bindings.set(bound, {target: this, values: args});
    return bound;
};

// Top-level `let` and `const` are in the Script scope, and go by their bare names like globals.
function readable(scopes) {
    return Array.from(scopes).filter(scope => scope.description !== "Global").map(scope => {
        const names = Object.getOwnPropertyNames(scope.object).sort();
        const values = names.map(name => Object.getOwnPropertyDescriptor(scope.object, name).value);
        return {isScript: scope.description === "Script", names, values, text: names.join()};
    });
}

// A copy does not say which scope it is of, so two that hold the same things count as one.
function same(a, b) {
    return a.text === b.text && a.values.every((value, index) => Object.is(value, b.values[index]));
}

// Two functions with one text were made by different calls, whose variables may yet part.
function readerFor(text, scopes) {
    const isShared = scopes.every(scope => scope.isScript);
    for (const reader of readers.values()) {
        if ((isShared || !reader.texts.has(text)) &&
            scopes.every(scope => reader.scopes.some(other => same(scope, other))))
            return reader;
    }
}

retick.takeStrangers = () => {
    meeting = [...strangers];
    strangers = new Map();
    met += meeting.length;
    return meeting.map(([fn]) => fn);
};

// Takes each stranger's file, if it is the game's, and the scopes of those. Returns, by their
// indexes, the new readers, the tick functions, and the arrow functions whose `this` is wanted.
retick.meet = (files, ...copies) => {
    const result = {readers: [], ticks: [], arrows: []};
    files.forEach((file, index) => {
        const [fn, {path, isRoot}] = meeting[index];
        const scopes = file && copies.shift();
        if (!file) return facts.set(fn, {isLibrary: true});

        const text = toString.call(fn), own = readable(scopes);
        let reader = readerFor(text, own);
        if (!reader) {
            const prefix = file.replace(/^.*\/|\.[^.]*$/g, "") + ".";
            reader = {serial: ++lastSerial, fn, prefix, scopes: own, texts: new Set()};
            readers.set(reader.serial, reader);
            result.readers.push([index, reader.serial]);
        }
        reader.texts.add(text);
        const places = own.map(scope => reader.scopes.findIndex(other => same(scope, other)));
        facts.set(fn, {reader, text, places: places.reverse()});
        if (tickName && [fn.name, path.split(".").at(-1)].includes(tickName)) {
            result.ticks.push(index);
        } else if (isRoot && !fn.prototype && /=>[^]*\bthis\b/.test(text) && !receivers.has(text)) {
            receivers.set(text, undefined);
            result.arrows.push([index, text]);
        }
    });
    return result;
};

retick.adopt = (text, receiver) => receivers.set(text, receiver);
retick.readerFunctions = () => [...readers.values()].map(reader => reader.fn);

retick.scopes = {
    same,
    binding: fn => bindings.get(fn),
    receiver: fact => receivers.get(fact.text),
    hasStrangers: () => strangers.size > 0,

    startWalk(serials, copies) {
        serials.forEach((serial, index) => readers.get(serial).scopes = readable(copies[index]));
    },

    // Returns nothing for a function that the debugger has yet to look into.
    about(fn, path, isRoot) {
        const fact = facts.get(fn);
        if (fact && (fact.isLibrary || readers.has(fact.reader.serial))) return fact;
        if (met + strangers.size < MOST_FUNCTIONS)
            strangers.set(fn, {path, isRoot});
        else
            retick.note(`the variables of only ${MOST_FUNCTIONS} functions are watched`);
    },

    // Returns the serials of the readers that are still of use.
    endWalk(used) {
        met = 0;
        for (const reader of readers.values()) {
            if (!used.has(reader)) readers.delete(reader.serial);
        }
        return [...readers.keys()];
    },
};
