// A patch, and beside it one moment of the game before and after.

function patchLines(patch) {
    const toneOfLine = line =>
        /^(---|\+\+\+|@@) /.test(line) ? 'faint' : {'+': 'good', '-': 'bad'}[line[0]];
    return patch.split(/(?<=\n)/).map(line => html('span', {class: toneOfLine(line) ?? ''}, line));
}

function versionFilm(title, {films, scenes: [scene]}, choice) {
    if (!scene) return null;
    const film = films[scene.film];
    const player = new Player(
        film, scene, {note: `Both start from the same state, at ${seconds(film.from)}.`});
    choice.onStart(() => player.show(scene.reel));
    return [html('h2', {}, title), player.element];
}

function patchOf(section, choice) {
    const films = [
        versionFilm('Before', section.before, choice), versionFilm('After', section.after, choice)
    ].filter(Boolean).flat();
    return html(
        'div', {class: 'overview patch'},
        html(
            'div', {}, html('h2', {}, 'The patch'),
            html('pre', {tabindex: 0}, patchLines(section.patch))),
        films.length > 0 && html('div', {}, films));
}
