// The fields that are followed, and the lines that write them. After each of the game's writes and
// calls they are read again: whatever has changed, that line changed it.
const {code, names, hooks} = retick;
let followed = [], enginesLine = "";
let dueFrom = Infinity;  // The least depth of calls at which a write is under way.

function spell(value) {
    const isField = ["number", "string", "boolean"].includes(typeof value);
    return isField ? names.spell(retick.clock.isId(value) ? "timer" : value) : "null";
}

function report(field, number, site, caller, isBuilding) {
    const value = field.place?.read();
    if (Object.is(value, field.value) || (Object(value) === value)) return;
    if (field.path.endsWith(".length") && isBuilding) site = code.maker() ?? site;
    const change = `${number}\t${spell(field.value)}\t${spell(value)}`;
    retick.say(
        field.isAskedAtStart ? `where ${field.path}\t${site}` :
                               `wrote ${change}\t${site}\t${caller}`);
    field.value = value;
}

retick.trace = {
    follow: (path, isAskedAtStart) =>
        followed.push({path, isAskedAtStart, place: retick.fields.placeOf(path)}),
    forget() {
        followed = [];
        hooks.isTracing = false;
    },
    sendValues: () =>
        retick.say("followed " + followed.map(({place}) => spell(place?.read())).join("\t")),
    startFrame() {
        for (const field of followed) {
            field.place ??= retick.fields.placeOf(field.path);
            field.value = field.place?.read();
            field.owner = field.place?.owner();
        }
    },
    // The engine's own line must do, unless this is a setter that one of the game's has called.
    willWrite(object) {
        if (!hooks.depth && followed.some(field => field.owner === object))
            enginesLine = retick.placeIn(new Error());
        retick.trace.expectChange();
    },
    expectChange: () => dueFrom = Math.min(dueFrom, hooks.depth),
    // A write is announced before its value is worked out, so it is due until its own line ends.
    afterWrite(site) {
        retick.trace.expectChange();
        retick.trace.look(site, code.site());
        if (hooks.depth <= dueFrom) dueFrom = Infinity;
    },
    look(site, caller, isBuilding) {
        if (dueFrom === Infinity && hooks.inBranch) return;
        if (hooks.depth < dueFrom) dueFrom = Infinity;
        hooks.isTracing = false;
        followed.forEach(
            (field, number) => report(field, number, site || enginesLine, caller, isBuilding));
        hooks.isTracing = true;
        enginesLine = "";
    },
};
