// Paths and values as the protocol writes them, and which paths `ignore` rules out.
const LONGEST_TEXT = 1000;
const {watch, ignore} = retick.setup;
const quote = JSON.stringify;

function mayLeadTo(path, pattern) {
    const [start, ...rest] = pattern.split("*");
    return start.startsWith(path) || (rest.length > 0 && path.startsWith(start));
}

const subtrees = ignore.filter(text => text.endsWith("*"))
                     .map(text => text.replace(/[^\w*]/g, "\\$&").replace(/\*/g, ".*"))
                     .map(text => new RegExp("^" + text));

retick.names = {
    spell(value) {
        if (Number.isFinite(value)) return String(value);
        if (typeof value === "string")
            return quote(value.slice(0, LONGEST_TEXT).toWellFormed().replaceAll("\0", " "));
        return String(value).replace("Infinity", "inf").replace("NaN", "nan");
    },
    compare: (a, b) => a.length - b.length || (a < b ? -1 : 1),
    step(key) {
        if (/^(0|[1-9]\d*)$/.test(key)) return `[${key}]`;
        return /^#?[\p{L}_$][\p{L}\d_$#]*$/u.test(key) ? "." + key : `[${this.spell(key)}]`;
    },
    wanted: path => !watch.length || watch.some(pattern => mayLeadTo(path, pattern)),
    // Whether everything below `path` is ignored.
    closed: path => subtrees.some(pattern => pattern.test(path)),
};
