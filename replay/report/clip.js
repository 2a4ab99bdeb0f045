'use strict';
// Plays the films that the kernel made. A film is a list of [wall time, cel], one for each change.
const {clip, sheet, crops, films, images} = JSON.parse(document.getElementById('data').textContent);
const byId = id => document.getElementById(id);
const pictures = new Map();
const screens = [];
const NAMED = 6;   // Cels in a verdict.
const HOLD = 0.5;  // How long a clip that does not loop rests on its end, in seconds.
const end = Math.max(...films.map(film => film.duration)) + (clip.loop ? 0 : HOLD);
const stripSpan = Math.min(Math.max(clip.duration * 1.5, 0.5), 4);
let time = 0;
let playing = false;

function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const colourOf = cel => `hsl(${cel * 137.5 % 360} 55% 72%)`;
const milliseconds = seconds => `${Number((seconds * 1000).toFixed(1))} ms`;
const pictureName = cel => 'cell' in cel ? `cell ${cel.cell}` : cel.texture;

function cropOf(index, image) {
    const cel = clip.cels[index];
    if (!('cell' in cel))
        return {x: 0, y: 0, width: image.width, height: image.height, ...crops[index]};
    const width = sheet.cellWidth || 32, height = sheet.cellHeight || 32;
    const room = (sheet.pageWidth || image.width) - sheet.margin + sheet.spacing;
    const columns = Math.max(1, Math.floor(room / (width + sheet.spacing)));
    const x = sheet.margin + cel.cell % columns * (width + sheet.spacing);
    const y = sheet.margin + Math.floor(cel.cell / columns) * (height + sheet.spacing);
    return {x, y, width, height};
}

// All cels share one scale, so that a bigger picture looks bigger.
function largestCel() {
    const size = {width: 1, height: 1};
    clip.cels.forEach((cel, index) => {
        const crop = pictures.has(cel.texture) ? cropOf(index, pictures.get(cel.texture)) : size;
        size.width = Math.max(size.width, crop.width);
        size.height = Math.max(size.height, crop.height);
    });
    return size;
}

// A cel with no picture is drawn as its number.
function drawCel(canvas, index, largest) {
    const pen = canvas.getContext('2d');
    const {width, height} = canvas;
    pen.clearRect(0, 0, width, height);
    if (index === undefined) return;
    const image = pictures.get(clip.cels[index].texture);
    if (!image) {
        pen.fillStyle = colourOf(index);
        pen.fillRect((width - height * 0.8) / 2, height * 0.1, height * 0.8, height * 0.8);
        Object.assign(pen, {
            fillStyle: '#1f2933',
            font: `${height * 0.4}px sans-serif`,
            textAlign: 'center',
            textBaseline: 'middle'
        });
        pen.fillText(index, width / 2, height / 2);
        return;
    }
    const crop = cropOf(index, image);
    const fit = Math.min(width / largest.width, height / largest.height);
    const scale = fit > 1 ? Math.floor(fit) : fit;
    pen.imageSmoothingEnabled = scale < 1;
    pen.drawImage(
        image, crop.x, crop.y, crop.width, crop.height, (width - crop.width * scale) / 2,
        (height - crop.height * scale) / 2, crop.width * scale, crop.height * scale);
}

// The index of the last change at or before `when`, or -1.
function changeAt(changes, when) {
    let low = 0, high = changes.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (changes[middle][0] <= when)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

// The cels on screen around the present, a stretch at a time.
function drawStrip(canvas, {changes, duration}) {
    canvas.width = 2 * canvas.clientWidth;
    const pen = canvas.getContext('2d');
    const start = Math.floor(time / stripSpan) * stripSpan;
    const xOf = when => (when - start) / stripSpan * canvas.width;
    Object.assign(pen, {font: '24px sans-serif', textAlign: 'center', textBaseline: 'middle'});
    for (let i = Math.max(changeAt(changes, start), 0); changes[i]?.[0] < start + stripSpan; i++) {
        const left = Math.max(xOf(changes[i][0]), 0);
        const right =
            Math.min(xOf(changes[i + 1]?.[0] ?? (clip.loop ? duration : end)), canvas.width);
        pen.fillStyle = colourOf(changes[i][1]);
        pen.fillRect(left, 6, right - left, canvas.height - 12);
        pen.fillStyle = '#1f2933';
        if (right - left > 30)
            pen.fillText(changes[i][1], (left + right) / 2, canvas.height / 2 + 1);
    }
    pen.fillStyle = '#d1342b';
    pen.fillRect(xOf(time) - 2, 0, 4, canvas.height);
}

function show(when) {
    time = Math.min(Math.max(when, 0), end);
    byId('time').value = time;
    byId('clock').value = `${time.toFixed(3)} s`;
    for (const {film, picture, strip, caption, largest} of screens) {
        const cel = film.changes[changeAt(film.changes, time)]?.[1];
        const over = clip.loop && time > film.duration ? ', at its end' : '';
        caption.textContent = cel === undefined ? 'before the first frame' : `cel ${cel}${over}`;
        drawCel(picture, cel, largest);
        drawStrip(strip, film);
    }
}

function setPlaying(on) {
    playing = on;
    byId('play').textContent = on ? 'Pause' : 'Play';
}

function stepToChange(forward) {
    const times = films.map(
        ({changes}) => forward ? changes[changeAt(changes, time) + 1]?.[0] ?? end :
                                 changes[changeAt(changes, time - 1e-9)]?.[0] ?? 0);
    setPlaying(false);
    show(forward ? Math.min(...times) : Math.max(...times));
}

const pacingName = ({name}) => `At ${name.replace(/^[\d./]+$/, '$& FPS')}`;

// How a cel fares under one pacing, unless it is on screen in every pass.
function troubleOf({reached, shown}) {
    if (!reached) return {words: 'not reached', tone: 'faint'};
    if (!shown) return {words: 'never on screen', tone: 'bad'};
    if (shown < reached) return {words: `on screen in ${shown} of ${reached} passes`, tone: 'some'};
}

function verdictOf({cels}) {
    const those = tone =>
        cels.flatMap((cel, index) => troubleOf(cel)?.tone === tone ? [index] : []);
    const tell = (tone, words) => {
        const found = those(tone),
              more = found.length > NAMED ? ` and ${found.length - NAMED} more` : '';
        const names = found.slice(0, NAMED).join(', ') + more;
        return found.length > 0 &&
            (found.length > 1 ? `cels ${names} are` : `cel ${names} is`) + words;
    };
    const troubles = [
        tell('bad', ' never on screen'), tell('some', ' missed in some passes'),
        tell('faint', ' not reached')
    ].filter(Boolean);
    return {
        words: troubles.join('; ') || 'every cel is on screen in every pass',
        tone: ['bad', 'some', 'faint'].find(tone => those(tone).length) ?? 'good'
    };
}

function buildTable(largest) {
    const head = add(byId('cels'), 'tr');
    for (const title of ['cel', '', 'picture', 'shown']) add(head, 'th', {textContent: title});
    clip.cels.forEach((cel, index) => {
        const row = add(byId('cels'), 'tr');
        add(row, 'td', {textContent: index});
        drawCel(
            add(add(row, 'td'), 'canvas', {className: 'picture', width: 48, height: 48}), index,
            largest);
        const missing = pictures.has(cel.texture) ? '' : ' (missing)';
        const facts = [milliseconds(cel.duration), ...cel.events.map(name => `event ${name}`)];
        add(add(row, 'td', {textContent: pictureName(cel) + missing}), 'small',
            {textContent: facts.join(', ')});
        const cell = add(row, 'td');
        for (const run of clip.runs) {
            const {words, tone} = troubleOf(run.cels[index]) ?? {};
            if (words)
                add(cell, 'div', {textContent: `${pacingName(run)}: ${words}`, className: tone});
        }
        if (!cell.firstChild) cell.textContent = 'in every pass';
    });
}

function build() {
    const largest = largestCel();
    for (const part of clip.name.split(/(?<=\/)/))
        byId('name').append(document.createElement('wbr'), part);
    byId('about').textContent = `${milliseconds(clip.duration)} at speed ${clip.speed}, ${
        clip.loop ? 'looping' : 'played once'}`;
    films.forEach((film, index) => {
        const {words, tone} = verdictOf(clip.runs[index]);
        const verdict = add(byId('verdicts'), 'p', {className: tone});
        add(verdict, 'strong', {textContent: `${pacingName(clip.runs[index])}: `});
        verdict.append(words);
        const box = add(byId('screens'), 'section', {className: 'screen'});
        add(box, 'h2', {textContent: pacingName(clip.runs[index])});
        const picture = add(box, 'canvas', {className: 'picture', width: 468, height: 288});
        const strip = add(box, 'canvas', {className: 'strip', height: 52});
        screens.push({film, picture, strip, largest, caption: add(box, 'p', {className: 'faint'})});
    });
    buildTable(largest);

    byId('time').max = end;
    byId('time').oninput = event => {
        setPlaying(false);
        show(Number(event.target.value));
    };
    byId('play').onclick = () => setPlaying(!playing);
    byId('back').onclick = () => stepToChange(false);
    byId('forward').onclick = () => stepToChange(true);
}

function animate(now, before = now) {
    if (playing) show((time + (now - before) / 1000 * byId('pace').value) % end || 0);
    requestAnimationFrame(next => animate(next, now));
}

function load([name, src]) {
    return new Promise(done => {
        const image = Object.assign(
            new Image(), {src, onerror: done, onload: () => done(pictures.set(name, image))});
    });
}

Promise.all(Object.entries(images).map(load)).then(() => {
    build();
    // An address that ends in #t=0.6 opens paused at that time.
    const asked = Number(location.hash.match(/^#t=([\d.]+)$/)?.[1]);
    setPlaying(Number.isNaN(asked) && !matchMedia('(prefers-reduced-motion: reduce)').matches);
    show(asked || films[0].changes[0][0]);
    requestAnimationFrame(animate);
});
