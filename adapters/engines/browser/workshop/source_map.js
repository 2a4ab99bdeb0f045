// Reads the `mappings` of a source map: where each piece of a bundle came from.
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const WORTH = new Map([...DIGITS].map((digit, worth) => [digit, worth]));

function readNumbers(text) {
    const numbers = [];
    let sum = 0, scale = 1;
    for (const digit of text) {
        const worth = WORTH.get(digit);
        if (worth === undefined || scale > 2 ** 32) throw new SyntaxError("a number is damaged");
        sum += (worth & 31) * scale;
        scale *= 32;
        if (worth & 32) continue;
        numbers.push(sum % 2 ? -(sum - 1) / 2 : sum / 2);
        sum = 0;
        scale = 1;
    }
    if (scale > 1 || ![1, 4, 5].includes(numbers.length))
        throw new SyntaxError("a segment is cut short");
    return numbers;
}

// The index of the last item whose `keyOf` is at most `value`, or -1.
workshop.lastUpTo = (items, value, keyOf = item => item) => {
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

// Returns a function from a line and a column to the piece there, if any. All count from 0.
workshop.readMappings = mappings => {
    let source = 0, line = 0, name = 0;
    const rows = mappings.split(";").map(row => {
        let column = 0;
        const pieces = row.split(",").filter(Boolean).map(readNumbers).map(steps => {
            column += steps[0];
            if (steps.length === 1) return {column};
            source += steps[1];
            line += steps[2];
            name += steps[4] ?? 0;
            if (Math.min(column, source, line, name) < 0)
                throw new SyntaxError("a place is negative");
            return {column, source, line, name: steps.length === 5 ? name : undefined};
        });
        return pieces.sort((a, b) => a.column - b.column);
    });
    return (row, column) => {
        const pieces = rows[row] ?? [];
        const piece = pieces[Math.max(0, workshop.lastUpTo(pieces, column, one => one.column))];
        return piece?.source === undefined ? undefined : piece;
    };
};
