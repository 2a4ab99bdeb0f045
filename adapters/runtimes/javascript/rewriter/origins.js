// Which file and line each place in a script was written at, and whether the game's author did.
const {decode} = require("sourcemap-codec");
const DAMAGED = /[^A-Za-z\d+/,;]|[g-z\d+/](?=[,;]|$)/;  // A stray letter, or a number with no end.

// The index of the last item whose `keyOf` is at most `value`, or -1.
const lastUpTo = rewriter.lastUpTo = (items, value, keyOf = item => item) => {
    let low = 0, high = items.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (keyOf(items[middle]) <= value)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
};

// For each line of a bundle, its pieces: [column, source, line, column there, name], all from 0.
function piecesOf({mappings}) {
    if (DAMAGED.test(mappings)) throw new SyntaxError("a number is damaged");
    const rows = decode(mappings);
    if (rows.some(row => row.some(piece => piece.some(number => number < 0))))
        throw new SyntaxError("a place is negative");
    return rows;
}

rewriter.lineStarts = text =>
    [0,
     ...Array.from(
         text.matchAll(/\r\n?|[\n\u2028\u2029]/g), found => found.index + found[0].length)];

// With no map, a bundler's comments still say where each package starts.
function packageMarks(text) {
    const marks = text.matchAll(/^ *\/\/ (\S+\.[cm]?[jt]sx?)$|^\/\*\*\*\/ "(\S+)":?$/gm);
    return Array.from(
        marks, mark => ({at: mark.index, isLibrary: /node_modules\//.test(mark[1] ?? mark[2])}));
}

rewriter.originsOf = ({text, file, isLibrary, map}) => {
    const starts = rewriter.lineStarts(text), marks = map ? [] : packageMarks(text);
    const rows = map && piecesOf(map);
    const isMarked = at => marks[lastUpTo(marks, at, one => one.at)]?.isLibrary;
    const origin = at => {
        const row = lastUpTo(starts, at), column = at - starts[row];
        if (!map) return {file, line: row + 1, isOwn: !isLibrary && !isMarked(at)};
        const pieces = rows[row] ?? [];
        const piece = pieces[Math.max(0, lastUpTo(pieces, column, one => one[0]))];
        const source = map.sources[piece?.[1]];
        if (!source) return {file, line: row + 1, isOwn: false};
        const name = piece[0] === column ? map.names[piece[4]] ?? undefined : undefined;
        return {
            file: source.file,
            line: piece[2] + 1,
            isOwn: !source.isLibrary,
            isMapped: true,
            name
        };
    };
    origin.isOwn = map || marks.length ? at => origin(at).isOwn : () => !isLibrary;
    return origin;
};
