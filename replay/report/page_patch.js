// A patch, and beside it one moment of the game before and after.

const toneOfPatchLine = line =>
    /^(---|\+\+\+|@@) /.test(line) ? 'faint' : {'+': 'good', '-': 'bad'}[line[0]];

function playerOf(title, {films, scenes: [scene]}) {
    const film = scene && films[scene.film];
    return film &&
        new Player(
               film, scene,
               {title, note: `Both start from the same state, at ${seconds(film.from)}.`});
}

function patchOf(section, choice) {
    const players =
        [playerOf('Before', section.before), playerOf('After', section.after)].filter(Boolean);
    choice.onStart(() => {
        for (const player of players) {
            player.show(player.scene.reel);
            player.partners = players.filter(other => other !== player);
        }
        players[0]?.moveTo(players[0].time);
    });
    return html(
        'div', {class: 'overview patch'},
        html('div', {}, html('h2', {}, 'The patch'), wrappedText(section.patch, toneOfPatchLine)),
        players.length > 0 && html('div', {}, players.map(player => player.element)));
}
