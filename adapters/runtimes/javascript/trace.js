// The fields that are followed, and the lines that write them. After each of the game's writes and
// calls they are read again: whatever has changed, that line changed it.
const {code, names, hooks} = retick;
let followed = [], enginesLine = "";
let links = [];        // The steps on the way to the fields. While none changes, no field does.
let known, keys;       // Their keys by their owners, and all of those.
let arePlain = false;  // Each is a variable or a plain property, which only a write to it changes.
let dueFrom = Infinity;  // The least depth of calls at which a write is under way.

function spell(value) {
    const isField = ["number", "string", "boolean"].includes(typeof value);
    return isField ? names.spell(retick.host.isFrameId(value) ? "timer" : value) : "null";
}

// A field's object may have other names. A change under one of those is a draft, which counts once
// the field's own name is given that object: the line that does so only copies it.
function addDraft(field, name, value, line) {
    const hasPartedHere = name.value === field.value || field.drafts.has(name);
    if (value === field.value || !hasPartedHere) return;
    const at = retick.lines.push("") - 1;
    field.drafts.set(name, [...field.drafts.get(name) ?? [], {at, line}]);
}

function settle(field, line) {
    const copied = [...field.drafts].find(([{place}]) => place.owner() === field.place.owner());
    field.drafts.clear();
    if (!copied) return retick.say(line);
    for (const draft of copied[1]) retick.lines[draft.at] = draft.line;
}

// `name` is the field itself, or one of its other names.
function report(field, name, number, site, caller, isBuilding) {
    const value = name.place?.read();
    if (Object.is(value, name.value) || (Object(value) === value)) return;
    if (field.path.endsWith(".length") && isBuilding) site = code.maker() ?? site;
    const change = `${number}\t${spell(name.value)}\t${spell(value)}`;
    const line = field.isAskedAtStart ? `where ${field.path}\t${site}` :
                                        `wrote ${change}\t${site}\t${caller}`;
    name === field ? settle(field, line) : addDraft(field, name, value, line);
    name.value = value;
}

function gatherLinks() {
    known = new Map();
    keys = new Set();
    arePlain = true;
    const add = (owner, key, read) => {
        if (!known.has(owner)) known.set(owner, new Set());
        if (known.get(owner).has(key)) return;
        known.get(owner).add(key);
        keys.add(key);
        arePlain &&= !read || !owner.parent;
        links.push({owner, key, read, value: read ? read() : owner[key]});
    };
    links = [];
    for (const field of followed) field.names.forEach(name => name.place?.link(add));
}

// The game's line that asked a library for an object on the way to the field.
function makerOf({place}) {
    let maker = "";
    place.link(owner => maker = code.makers.get(owner) ?? maker);
    return maker;
}

// A loop may carry its state from call to call, as a React component does. The field is then the
// variable of the newest call, and the line that led to that call wrote it.
function renew(field, number) {
    const place = retick.fields.placeOf(field.path), {scope, site} = place?.origin ?? {};
    if (!(scope?.frame > field.since)) return;
    Object.assign(field, {place, since: code.frame, others: undefined, names: [field]});
    if (!hooks.isTracing) return;
    const {lines} = retick, before = lines.length;
    report(field, field, number, scope.caller || site, "", false);
    if (scope.frame === code.frame)
        lines[scope.line] = [lines[scope.line], ...lines.splice(before)].filter(Boolean).join("\n");
}

const layoutOf = field => field.place?.origin?.scope.layout;

function hasChanged() {
    let changed = false;
    for (const link of links) {
        const old = link.value, value = link.read ? link.read() : link.owner[link.key];
        if (Object.is(value, old)) continue;
        link.value = value;
        changed = true;
        if (Object(value) !== value && Object(old) !== old && link.key !== "length") continue;
        gatherLinks();
        break;
    }
    return changed;
}

retick.trace = hooks.tracer = {
    follow(path, isAskedAtStart) {
        const place = retick.fields.placeOf(path);
        const field =
            {path, isAskedAtStart, place, since: code.frame, drafts: new Map(), names: []};
        followed.push(field);
        if (hooks.inBranch && layoutOf(field)) code.renewed.set(layoutOf(field), 0);
    },
    // Call it at the end of a frame.
    renew() {
        if (!followed.some(field => code.renewed.get(layoutOf(field)) > field.since)) return;
        code.renewed.forEach((_, layout) => code.renewed.set(layout, 0));
        retick.fields.refresh();
        followed.forEach(renew);
    },
    forget() {
        code.renewed.clear();
        followed = [];
        links = [];
        arePlain = false;
        hooks.isTracing = hooks.isInspecting = false;
    },
    sendValues: () =>
        retick.say("followed " + followed.map(({place}) => spell(place?.read())).join("\t")),
    startFrame() {
        for (const field of followed) {
            field.place ??= retick.fields.placeOf(field.path);
            field.others ??=
                field.place && retick.fields.otherNamesOf(field.path).map(place => ({place}));
            field.names = [field, ...field.others ?? []];
            field.names.forEach(name => name.value = name.place?.read());
            field.owner = field.place?.owner();
            if (field.place) field.maker ??= makerOf(field);
            field.drafts.clear();
        }
        gatherLinks();
    },
    // The engine's own line must do, unless this is a setter that one of the game's has called.
    willWrite(object) {
        if (arePlain && !known.has(object)) return;
        if (!hooks.depth && followed.some(field => field.owner === object))
            enginesLine = retick.placeIn(new Error());
        retick.trace.expectChange();
    },
    expectChange: () => dueFrom = Math.min(dueFrom, hooks.depth),
    // A write is announced before its value is worked out, so it is due until its own line ends.
    afterWrite(site, key) {
        if (arePlain && hooks.inBranch && dueFrom === Infinity && key && !keys.has(key)) return;
        retick.trace.expectChange();
        retick.trace.look(site, code.site());
        if (hooks.depth <= dueFrom) dueFrom = Infinity;
    },
    look(site, caller, isBuilding) {
        if (dueFrom === Infinity && hooks.inBranch) return;
        if (hooks.depth < dueFrom) dueFrom = Infinity;
        hooks.isTracing = false;
        (hasChanged() ? followed : []).forEach((field, number) => {
            const line = site || code.cause || field.maker || enginesLine;
            for (const name of field.names) report(field, name, number, line, caller, isBuilding);
        });
        hooks.isTracing = true;
        enginesLine = "";
    },
};
