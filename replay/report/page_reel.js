// One run of a film, drawn a shot at a time. footage.h gives the layout of its pixels.

const SPAN_HEADER = 4;

class Reel {
    constructor(data) {
        // A run's reel is named as in a sentence: "at 30 FPS", or "under 60+jitter=2ms".
        const name = data.run === undefined ? data.name : data.name.replace(/^(at|under) /, '');
        Object.assign(this, data, {name: runName(name)});
    }

    // -1 before its first frame has ended.
    shotAt(time) {
        return indexAt(this.shots, time + 1e-5);
    }

    load() {
        return this.loading ??= this.pixels && this.unpack();
    }

    async unpack() {
        const packed = Uint8Array.from(atob(this.pixels), letter => letter.charCodeAt(0));
        const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
        const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
        const number = at => bytes[at] + 256 * bytes[at + 1];
        let at = 0;
        this.rows = Array.from({length: this.height}, () => this.shots.map(() => {
            const span = {first: number(at), count: number(at + 2), from: at + SPAN_HEADER};
            at = span.from + 3 * span.count;
            return span;
        }));
        this.bytes = bytes;
        this.image = new ImageData(this.width, this.height);
        this.image.data.fill(255);
        this.canvas = new OffscreenCanvas(this.width, this.height);
        this.shown = 0;
        this.develop(0);
    }

    // Each row is brought on from the shot that is shown, or from the last that has all of it.
    develop(shot) {
        const {bytes, width} = this, {data} = this.image;
        const earliest = this.shown <= shot ? this.shown : 0;
        this.rows.forEach((spans, y) => {
            let start = shot;
            while (start > earliest && spans[start].count < width) start--;
            for (const {first, count, from} of spans.slice(start, shot + 1)) {
                for (let at = from, to = 4 * (y * width + first); at < from + 3 * count; to++) {
                    for (let channel = 0; channel < 3; channel++) data[to++] = bytes[at++];
                }
            }
        });
        this.canvas.getContext('2d').putImageData(this.image, 0, 0);
        this.shown = shot;
    }

    // `pen` draws in the window's pixels, and its line is one of the page's wide.
    draw(pen, shot, colour) {
        if (this.canvas) {
            if (shot !== this.shown) this.develop(shot);
            pen.drawImage(this.canvas, 0, 0, this.windowWidth, this.windowHeight);
        }
        pen.strokeStyle = colour;
        for (const [left, top, width, height] of this.outlines(shot))
            pen.strokeRect(left, top, width || 8 * pen.lineWidth, height || 8 * pen.lineWidth);
    }

    outlines(shot) {
        return grouped(this.shots[shot]?.slice(1) ?? [], 4);
    }
}

// With no pixels, the window is as large as what is drawn in it. With nothing drawn, there is none.
function windowOf(reels) {
    const seen = reels.find(reel => reel.pixels);
    if (seen) return [seen.windowWidth, seen.windowHeight];
    const boxes = reels.flatMap(reel => reel.shots.flatMap((_, shot) => reel.outlines(shot)));
    const reach = axis => boxes.reduce(
        (most, box) => box[axis + 2] < 4000 ? Math.max(most, box[axis] + box[axis + 2]) : most, 0);
    const width = Math.max(reach(0), reach(1), 64) * 1.05;
    return boxes.length ? [width, Math.max(reach(1) * 1.05, width / 2)] : undefined;
}
