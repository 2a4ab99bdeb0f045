// Plays a film's first reel beside another of them, with a plot of the scene's field.

const SIDES = ['reference', 'chosen'];
const SLOW = 1 / 5;
const reelsOfFilm = new Map();  // Scenes share a film's pixels.

function toggle(words, change) {
    const box = html('input', {type: 'checkbox', autocomplete: 'off'});
    box.onchange = () => change(box.checked);
    return html('label', {class: 'toggle'}, box, words);
}

function drawMarkBox(pen, [, left, top, width, height] = [], colour) {
    if (left === undefined) return;
    const dot = pen.lineWidth;
    const box = [
        Math.min(left, left + width) - 4 * dot, Math.min(top, top + height) - 4 * dot,
        Math.abs(width) + 8 * dot, Math.abs(height) + 8 * dot
    ];
    for (const [style, thickness] of [['white', 4], [colour, 2]]) {
        Object.assign(pen, {strokeStyle: style, lineWidth: thickness * dot});
        pen.strokeRect(...box);
    }
    pen.lineWidth = dot;
}

class Player {
    // Call `show` once `element` is on the page. Of the options, `isOpen` is whether the pictures
    // show from the start, `title` stands over them, and `marked` says what the box is around.
    constructor(film, scene, options) {
        if (!reelsOfFilm.has(film)) reelsOfFilm.set(film, film.reels.map(reel => new Reel(reel)));
        this.reels = reelsOfFilm.get(film);
        Object.assign(this, {scene, window: windowOf(this.reels), speed: 1, partners: []});
        this.hasPlot = scene.reels.flat().some(([value]) => isNumber(value));
        this.element = this.layOut(options);
        addEventListener('resize', () => this.draw());
    }

    layOut({isOpen = true, title, marked = 'what this line moves', note}) {
        this.screens = SIDES.map(() => html('canvas', {role: 'img'}));
        this.names = SIDES.map(role => html('span', {class: `key ${role}`}));
        this.plot = html('figure', {class: 'plot'});
        this.slider = html(
            'input',
            {type: 'range', min: 0, autocomplete: 'off', 'aria-label': 'Time in this film'});
        this.slider.oninput = () => this.stopAt(this.stops[this.slider.value][0]);
        this.clock = html('output');
        this.button = button('Play', () => this.setPlaying(!this.isPlaying));
        const screens = html(
            'div', {class: 'screens', style: `--aspect: ${this.window?.[0] / this.window?.[1]}`},
            this.screens.map(
                (screen, side) =>
                    html('figure', {}, html('figcaption', {}, this.names[side]), screen)));
        const overlay = toggle('Overlay', on => {
            this.isOverlaid = on;
            this.showTime(this.time);
        });
        const slow = toggle('Slow motion', on => {
            this.speed = on ? SLOW : 1;
            this.setPlaying(this.isPlaying);
        });
        this.box = html(
            'details', {}, html('summary', {}, title ?? 'See it'), screens,
            html(
                'div', {class: 'controls'},
                html('div', {class: 'transport'}, this.button, this.slider, this.clock), overlay,
                slow));
        this.box.open = isOpen && Boolean(this.window);
        this.box.ontoggle = () => this.box.open ? this.draw() : this.setPlaying(false);
        const isMarked = this.scene.reels.flat().some(glimpse => glimpse.length > 1);
        return html(
            'div', {class: 'player'}, this.window ? this.box : title && html('h2', {}, title),
            this.plot,
            html(
                'p', {class: 'note'}, note, isMarked && ` A box marks ${marked}.`,
                this.window && this.reels.some(reel => reel.shots.length && !reel.pixels) &&
                    ' Each outline is one thing that the game drew.'));
    }

    // The field's value at the start, and after each shot.
    pointsOf(side) {
        const index = this.pair[side], {shots} = this.reels[index];
        return this.scene.reels[index].map(([value], row) => [shots[row - 1]?.[0] ?? 0, value]);
    }

    widestGapAt() {
        const gapAt = time => {
            const [a, b] = this.points.map(points => pointAt(points, time + 1e-5)?.[1]);
            return isNumber(a) && isNumber(b) ? Math.abs(a - b) : 0;
        };
        return this.points[1].reduce(
            (widest, [time]) => gapAt(time) > gapAt(widest) ? time : widest, this.end);
    }

    // Puts that reel beside the first. The first time, it goes to where they are furthest apart.
    show(index) {
        this.pair = [0, index];
        this.points = SIDES.map((_, side) => this.pointsOf(side));
        const times = this.pair.map(reel => this.reels[reel].shots.map(([time]) => time));
        this.end = Math.max(times[1].at(-1) ?? 0, Math.min(times[0].at(-1) ?? 1, 1));
        this.stops = [...new Set([0, ...times.flat()])]
                         .filter(time => time <= this.end)
                         .sort((a, b) => a - b)
                         .map(time => [time]);
        this.slider.max = this.stops.length - 1;
        this.time = Math.min(this.time ?? this.widestGapAt(), this.end);
        this.pair.forEach((reel, side) => {
            this.names[side].textContent = this.reels[reel].name;
            this.screens[side].setAttribute('aria-label', `The game: ${this.reels[reel].name}`);
        });
        this.draw();
    }

    async draw() {
        this.drawPlot();
        this.showTime(this.time);
        if (!this.box.open) return;
        await Promise.all(this.pair.map(reel => this.reels[reel].load()));
        this.showTime(this.time);
    }

    drawPlot() {
        this.readings = SIDES.map(() => html('span'));
        if (!this.hasPlot) return;
        this.axes = drawPlot({
            label: `${this.scene.label} over this film`,
            width: Math.max(this.plot.clientWidth, 240),
            height: 130,
            span: [0, this.end],
            lines: SIDES.map((role, side) => ({role, points: this.points[side], isHeld: true})),
        });
        followPointer(this.axes, time => this.stopAt(nearest(this.stops, time)), this.slider);
        const keys = this.readings.map(
            (reading, side) => html('span', {}, this.names[side].cloneNode(true), ': ', reading));
        this.plot.replaceChildren(
            caption(html('code', {}, this.scene.label), keys), this.axes.picture);
    }

    setPlaying(on) {
        this.isPlaying = on;
        this.button.textContent = on ? 'Pause' : 'Play';
        const start = performance.now(), from = this.time;
        const advance = () => {
            this.moveTo((from + (performance.now() - start) / 1000 * this.speed) % this.end);
            this.request = requestAnimationFrame(advance);
        };
        cancelAnimationFrame(this.request);
        if (on) this.partners.forEach(partner => partner.setPlaying(false));
        if (on) advance();
    }

    stopAt(time) {
        for (const player of [this, ...this.partners]) player.setPlaying(false);
        this.moveTo(time);
    }

    // Until a reel's first frame has ended, the first reel's first picture stands for the start.
    shotOf(side) {
        const shot = this.reels[this.pair[side]].shotAt(this.time);
        return shot < 0 ? [0, 0] : [this.pair[side], shot];
    }

    drawScreen(screen, sides) {
        const style = getComputedStyle(screen), pen = screen.getContext('2d');
        const colourOf = side => style.getPropertyValue(`--${SIDES[side]}`);
        screen.width = Math.round((screen.clientWidth || 300) * devicePixelRatio);
        const zoom = screen.width / this.window[0];
        screen.height = Math.round(this.window[1] * zoom);
        pen.scale(zoom, zoom);
        pen.lineWidth = devicePixelRatio / zoom;
        sides.forEach((side, layer) => {
            const [reel, shot] = this.shotOf(side);
            pen.globalAlpha = layer ? 0.5 : 1;
            pen.imageSmoothingEnabled = screen.width < 2 * this.reels[reel].width;
            this.reels[reel].draw(pen, shot, colourOf(side));
        });
        pen.globalAlpha = 1;
        for (const side of sides) {
            const [reel, shot] = this.shotOf(side);
            drawMarkBox(pen, this.scene.reels[reel][shot + 1], colourOf(side));
        }
    }

    // Partners keep the same time.
    moveTo(time) {
        for (const player of [this, ...this.partners]) player.showTime(Math.min(time, player.end));
    }

    showTime(time) {
        this.time = time;
        if (this.box.open) {
            this.drawScreen(this.screens[0], [0]);
            this.drawScreen(this.screens[1], this.isOverlaid ? [0, 1] : [1]);
        }
        this.slider.value = indexAt(this.stops, time + 1e-5);
        this.clock.textContent = `${time.toFixed(2)} s`;
        this.slider.setAttribute('aria-valuetext', this.clock.textContent);
        this.axes?.moveCursor(time);
        this.readings.forEach((reading, side) => {
            const value = pointAt(this.points[side], time + 1e-5)?.[1];
            reading.textContent = isNumber(value) ? brief(value) : '–';
        });
    }
}
