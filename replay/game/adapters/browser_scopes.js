// What is known of each function that the walk meets. The debugger fills this in: see
// browser_debugger.py.
const MOST_FUNCTIONS = 5000; // To look into in one walk.
const tickName = retick.setup.tick[0]?.split(".").at(-1);

const facts = new WeakMap();
let strangers = new Map(), meeting = [], met = 0;
let copies = new Map();  // By serial: this walk's copy of a function's scopes.
const files = new Map(); // By serial: what its variables are named after.
let lastSerial = 0;

const isLibrary = file => !file || /[.-]min\.js$/.test(file);
const stem = file => file.replace(/^.*\/|\.[^.]*$/g, "");

// Top-level `let` and `const` are in the Script scope, and go by their bare names like globals.
const readable = scopes =>
    Array.from(scopes).filter(scope => scope.description !== "Global").map(scope => {
        const names = Object.getOwnPropertyNames(scope.object).sort();
        const values = names.map(name => Object.getOwnPropertyDescriptor(scope.object, name).value);
        return {isScript : scope.description === "Script", names, values, text : names.join()};
    });

// A copy does not say which scope it is of, but two that hold the same things will do as one.
const same = (a, b) =>
    a.text === b.text && a.values.every((value, index) => Object.is(value, b.values[index]));

function serialOfCover(scopes) {
    for (const [serial, known] of copies) {
        if (scopes.every(scope => known.some(other => same(scope, other))))
            return serial;
    }
}

retick.takeStrangers = () => {
    meeting = [...strangers ];
    strangers = new Map();
    met += meeting.length;
    return meeting.map(([ fn ]) => fn);
};

retick.meet = (descriptions, ...objects) => {
    const kept = [], ticks = [];
    descriptions.forEach(({file, parts}, index) => {
        const [fn, path] = meeting[index];
        const part = Object.fromEntries(parts.map(name => [name, objects.shift()]));
        const fact = {library : isLibrary(file) && !part.TargetFunction, file, ...part};
        facts.set(fn, fact);
        if (fact.library || !part.Scopes)
            return;
        if (tickName && [ fn.name, path.split(".").at(-1) ].includes(tickName))
            ticks.push(index);
        const scopes = readable(part.Scopes);
        fact.Scopes = undefined;
        fact.serial = serialOfCover(scopes);
        if (!fact.serial) {
            copies.set(fact.serial = ++lastSerial, scopes);
            files.set(fact.serial, stem(file));
            kept.push([ index, fact.serial ]);
        }
    });
    retick.hasTick ||= ticks.length > 0;
    return {kept, ticks};
};

retick.scopes = {
    same,
    setCopies(serials, lists) {
        copies = new Map(serials.map((serial, index) => [serial, readable(lists[index])]));
    },
    copy : serial => copies.get(serial),
    file : serial => files.get(serial),
    // Returns nothing for a function that the debugger has yet to look into.
    about(fn, path) {
        const fact = facts.get(fn);
        if (fact && (!fact.serial || copies.has(fact.serial)))
            return fact;
        if (met + strangers.size < MOST_FUNCTIONS)
            strangers.set(fn, path);
        else
            retick.note(`the variables of only ${MOST_FUNCTIONS} functions are watched`);
    },
    hasStrangers : () => strangers.size > 0,
    endWalk() {
        met = 0;
    },
};
