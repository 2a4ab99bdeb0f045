// Plays a finding's second at two frame rates: side by side, overlaid, and as a plot.

const SIDES = ['reference', 'chosen'];
const strips = new Map();  // For each film that has been opened, the promise of its pixels.

// The shots lie side by side in one strip of RGB rows.
async function unpackPixels(film) {
    const packed = Uint8Array.from(atob(film.pixels), letter => letter.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

function shotFrom(film, strip, index) {
    const image = new ImageData(film.width, film.height);
    const rowLength = strip.length / film.height;
    for (let y = 0, to = 0; y < film.height; y++) {
        for (let x = 0, from = y * rowLength + index * film.width * 3; x < film.width; x++) {
            for (let channel = 0; channel < 3; channel++) image.data[to++] = strip[from++];
            image.data[to++] = 255;
        }
    }
    const canvas = new OffscreenCanvas(film.width, film.height);
    canvas.getContext('2d').putImageData(image, 0, 0);
    return canvas;
}

// With no pixels, the window is as large as what is drawn in it.
function windowOf(film) {
    if (film.pixels) return [film.windowWidth, film.windowHeight];
    const boxes = film.sides.flatMap(side => side.shots.flatMap(shot => grouped(shot.slice(1), 4)));
    const reach = axis => boxes.reduce(
        (most, box) => box[axis + 2] < 4000 ? Math.max(most, box[axis] + box[axis + 2]) : most, 0);
    const width = Math.max(reach(0), reach(1), 64) * 1.05;
    return boxes.length ? [width, Math.max(reach(1) * 1.05, width / 2)] : undefined;
}

class Player {
    constructor(film, scene, finding) {
        Object.assign(this, {film, scene, path: finding.path, window: windowOf(film)});
        this.stops = [...new Set(film.sides.flatMap(side => side.shots.map(shot => shot[0])))]
                         .sort((a, b) => a - b)
                         .map(time => [time]);
        // It opens where the finding was measured.
        this.time = nearest(this.stops, finding.measured.at - film.from);
        this.element = this.layOut();
    }

    key(side) {
        return html('span', {class: `key ${SIDES[side]}`}, runName(this.film.sides[side].name));
    }

    layOut() {
        const names = this.film.sides.map(side => runName(side.name));
        this.screens =
            (this.window ? [...names, 'Both'] : [])
                .map(name => html('canvas', {role: 'img', 'aria-label': `The game: ${name}`}));
        this.plot = html('figure', {class: 'plot'});
        this.slider = html('input', {
            type: 'range',
            min: 0,
            max: this.stops.length - 1,
            autocomplete: 'off',
            'aria-label': 'Time in this film'
        });
        this.slider.oninput = () => this.stopAt(this.stops[this.slider.value][0]);
        this.clock = html('output');
        this.button = html('button', {type: 'button'}, 'Play');
        this.button.onclick = () => this.setPlaying(!this.isPlaying);
        const isMarked = this.scene.sides.flat().some(glimpse => glimpse.length > 1);
        return html(
            'div', {class: 'player'},
            html(
                'div', {class: 'screens'},
                this.screens.map(
                    (screen, side) => html(
                        'figure', {},
                        html('figcaption', {}, side < 2 ? this.key(side) : 'Both, overlaid'),
                        screen))),
            this.plot, html('div', {class: 'controls'}, this.button, this.slider, this.clock),
            html(
                'p', {class: 'note'},
                `Both start from the same state, at ${seconds(this.film.from)}.`,
                isMarked && ' The box marks what this line moves.',
                this.window && !this.film.pixels &&
                    ' Each outline is one thing that the game drew.'));
    }

    async open() {
        this.drawPlot();
        if (this.film.pixels && !strips.has(this.film))
            strips.set(this.film, unpackPixels(this.film));
        this.strip = await strips.get(this.film);
        this.moveTo(this.time);
    }

    // A fault that only the picture shows has no field, so the marked object's place stands in.
    pointsOf(side) {
        return this.film.sides[side].shots.map(
            ([time], shot) => [time, this.scene.sides[side][shot][this.path ? 0 : 1]]);
    }

    drawPlot() {
        const lines = SIDES.map((role, side) => ({role, points: this.pointsOf(side)}));
        this.readings = SIDES.map(() => html('span'));
        if (!lines.some(line => line.points.some(point => isNumber(point[1])))) return;
        const title = this.path ?? 'x, as drawn';
        this.axes = drawPlot({
            label: `${title} over this film`,
            width: Math.max(this.plot.clientWidth, 240),
            height: 130,
            span: [0, this.stops.at(-1)[0]],
            lines,
        });
        followPointer(this.axes, time => this.stopAt(nearest(this.stops, time)), this.slider);
        this.plot.replaceChildren(
            html(
                'figcaption', {}, html('code', {}, title),
                this.readings.map(
                    (reading, side) => html('span', {}, this.key(side), ': ', reading))),
            this.axes.picture);
    }

    setPlaying(on) {
        this.isPlaying = on;
        this.button.textContent = on ? 'Pause' : 'Play';
        const start = performance.now() - this.time * 1000;
        const advance = () => {
            this.moveTo((performance.now() - start) / 1000 % this.stops.at(-1)[0]);
            this.request = requestAnimationFrame(advance);
        };
        cancelAnimationFrame(this.request);
        if (on) advance();
    }

    stopAt(time) {
        this.setPlaying(false);
        this.moveTo(time);
    }

    drawSide(pen, side, shot, colour) {
        const before = side ? this.film.sides[0].shots.length : 0;
        if (this.strip)
            return pen.drawImage(
                shotFrom(this.film, this.strip, before + shot), 0, 0, ...this.window);
        pen.strokeStyle = colour;
        for (const [left, top, width, height] of grouped(
                 this.film.sides[side].shots[shot].slice(1), 4))
            pen.strokeRect(left, top, width || 8 * pen.lineWidth, height || 8 * pen.lineWidth);
    }

    drawMark(pen, side, shot, colour) {
        const [, left, top, width, height] = this.scene.sides[side][shot], dot = pen.lineWidth;
        if (left === undefined) return;
        const box = [
            Math.min(left, left + width) - 4 * dot, Math.min(top, top + height) - 4 * dot,
            Math.abs(width) + 8 * dot, Math.abs(height) + 8 * dot
        ];
        for (const [style, thickness] of [['white', 4], [colour, 2.5]]) {
            Object.assign(pen, {strokeStyle: style, lineWidth: thickness * dot});
            pen.strokeRect(...box);
        }
        pen.lineWidth = dot;
    }

    drawScreen(screen, sides, shots) {
        const style = getComputedStyle(screen),
              colours = SIDES.map(role => style.getPropertyValue(`--${role}`));
        screen.width = Math.max(this.film.width ?? 0, 480);
        const zoom = screen.width / this.window[0], pen = screen.getContext('2d');
        screen.height = Math.round(this.window[1] * zoom);
        pen.scale(zoom, zoom);
        Object.assign(pen, {lineWidth: 1.4 / zoom, imageSmoothingEnabled: false});
        sides.forEach((side, layer) => {
            pen.globalAlpha = layer ? 0.5 : 1;
            this.drawSide(pen, side, shots[side], colours[side]);
        });
        pen.globalAlpha = 1;
        sides.forEach(side => this.drawMark(pen, side, shots[side], colours[side]));
    }

    moveTo(time) {
        this.time = time;
        const shots = this.film.sides.map(side => Math.max(0, indexAt(side.shots, time + 1e-5)));
        this.screens.forEach(
            (screen, side) => this.drawScreen(screen, side < 2 ? [side] : [0, 1], shots));
        this.slider.value = Math.max(0, indexAt(this.stops, time + 1e-5));
        this.clock.textContent = `${time.toFixed(2)} s`;
        this.slider.setAttribute('aria-valuetext', this.clock.textContent);
        this.axes?.moveCursor(time);
        this.readings.forEach((reading, side) => {
            const value = this.pointsOf(side)[shots[side]][1];
            reading.textContent = isNumber(value) ? brief(value) : '–';
        });
    }
}
