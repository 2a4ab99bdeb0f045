// The findings of one section, and beside them what the check covered.

const withCode = text => text.split('`').map((part, i) => i % 2 ? html('code', {}, part) : part);
const placeOf = ({file, line}) => file && (line ? `${file}:${line}` : file);

const NAMES_SHOWN = 5;

// A line may break between a command's words, but not after a flag's dashes.
const commandOf = text =>
    html('code', {class: 'command'}, text.split(/(?<= )/).map(word => html('span', {}, word)));

function valuesOf(section, finding, [first, second, gap]) {
    const {unit, run} = finding.measured, reference = section.runs[0].name;
    if (!gap || run === reference) return null;
    const value = (number, role, name) => html(
        'span', {class: `key ${role}`}, html('code', {}, number), unit && ` ${unit}`,
        ` ${under(name)}`);
    return html(
        'p', {class: 'pair'}, value(first, 'reference', reference), value(second, 'chosen', run),
        html('span', {}, 'off by ', html('code', {}, gap)));
}

function factsOf(section, finding, {again, noticed}) {
    const listed = (items, most = NAMES_SHOWN) => items.length > 0 && [
        items.slice(0, most).flatMap((item, i) => [i > 0 && ', ', item]),
        items.length > most && ` and ${items.length - most} more`
    ];
    const fact = (title, content) => content && [html('dt', {}, title), html('dd', {}, content)];
    const code = text => html('code', {}, text);
    const isOther = name => name !== finding.measured.run && name !== section.runs[0].name;
    const rates = names => listed(names.filter(isOther).map(runName), Infinity);
    return html(
        'dl', {class: 'facts'}, fact('Also under', rates(finding.runs)),
        fact('As a warning', rates(noticed.filter(name => !finding.runs.includes(name)))),
        fact('Wrong with it', listed(finding.symptoms.map(code))),
        fact('See also', listed(finding.related.map(placeOf).map(code))),
        fact('Again', again && commandOf(again)));
}

// A finding's field over the whole runs; or, for one with no field, their frame times.
function wholeRunPlot(explorer, finding) {
    const element = html('figure', {class: 'plot'}), [reference] = explorer.played;
    const i = explorer.plots.paths.indexOf(finding.path);
    const hasField = explorer.played.some(track => track.fields[i]?.points.length);
    const title = hasField ? finding.path : 'frame times';
    let pair;
    const draw = () => element.replaceChildren(
        caption(
            [html('code', {}, title), html('span', {class: 'faint'}, hasField ? '' : ' ms')],
            [
                pair.map((track, side) => html('span', {class: `key ${SIDES[side]}`}, track.name)),
                html('span', {class: 'legend'}, html('span', {class: 'widest'}, 'measured here'))
            ]),
        drawPlot({
            label: `${title} over game time`,
            width: Math.max(element.clientWidth, 240),
            height: 140,
            span: explorer.whole,
            widestAt: Math.min(finding.measured.at, explorer.whole[1]),
            marks: hasField ? undefined : pair.at(-1).marks,
            lines: pair.map((track, side) => ({
                                role: SIDES[side],
                                name: track.name,
                                points: hasField ? track.fields[i].points : track.frames
                            })),
        }).picture);
    addEventListener('resize', draw);
    const show = run => {
        const track = explorer.played.find(one => one.run === run) ?? explorer.played.at(-1);
        pair = [...new Set([reference, track])];
        draw();
    };
    return {element, show};
}

// A finding's film or plot. It opens on the run that the finding was measured under, and from then
// on follows the one that the reader chooses, here or elsewhere in the section.
function evidenceOf(section, index, explorer, choice) {
    const finding = section.findings[index];
    const scene = section.scenes.find(one => one.finding === index);
    const film = scene && section.films[scene.film];
    const player = film && new Player(film, scene, {
                       isOpen: scene === section.scenes[0],
                       note: `Both start from the same state, at ${seconds(film.from)}.`
                   });
    const plot = !player?.hasPlot && wholeRunPlot(explorer, finding);
    const [base, ...others] = player?.reels ?? explorer.played;
    const own = film ?
        scene.reel - 1 :
        Math.max(0, others.findIndex(({run}) => section.runs[run].name === finding.measured.run));

    const menu =
        html('select', {autocomplete: 'off'}, others.map(({name}) => html('option', {}, name)));
    const missing = html('span', {class: 'faint'});
    const show = place => {
        menu.selectedIndex = place;
        player?.show(place + 1);
        if (plot) plot.show(others[place]?.run);
    };
    menu.onchange = () => {
        const {run} = others[menu.selectedIndex];
        run === undefined ? show(menu.selectedIndex) : choice.set(run);
    };
    choice.onStart(() => show(own));
    choice.onChange(run => {
        const place = others.findIndex(other => other.run === run);
        const isMissing = place < 0 && run !== base.run && base.run !== undefined;
        missing.textContent =
            isMissing ? `There was no room for ${runName(section.runs[run].name)} here.` : '';
        if (place >= 0) show(place);
    });
    return html(
        'div', {class: 'evidence'},
        html(
            'p', {class: 'versus'},
            others.length > 1 && html('label', {}, `${base.name} against `, menu), missing),
        player?.element, plot.element);
}

function findingCard(section, index, explorer, choice) {
    const finding = section.findings[index], card = section.cards[index];
    const writer = [finding.system, finding.callback].filter(Boolean).join('.');
    const {run} = finding.measured, isGame = Boolean(section.coverage);
    return html(
        'li', {class: `finding ${finding.severity}`},
        html(
            'h3', {},
            html(
                'span', {class: 'severity'},
                finding.severity + (finding.accepted ? ', accepted' : '')),
            html('code', {}, placeOf(finding)),
            writer && html('span', {}, 'in ', html('code', {}, writer)),
            finding.kind !== 'unknown' && html('span', {class: 'faint'}, finding.kind)),
        finding.source && html('pre', {}, finding.source.trim()),
        html('p', {}, html('strong', {}, finding.notice, !isGame && run && `, ${under(run)}`)),
        valuesOf(section, finding, card.pair),
        finding.evidence && html('p', {}, withCode(finding.evidence)),
        finding.remedy && html('p', {}, html('strong', {}, 'Fix: '), withCode(finding.remedy)),
        evidenceOf(section, index, explorer, choice), factsOf(section, finding, card));
}

function coverageOf({coverage, unseen, plots}) {
    const entry = (title, ...items) => items.flat().some(Boolean) && [
        html('dt', {}, title), items.flat().filter(Boolean).map(item => html('dd', {}, item))
    ].flat();
    const events = coverage?.input.length;
    const entries = [
        entry('Played', seconds(plots.tracks[0].end)),
        coverage &&
            entry(
                'Input', events ? counted(events, 'event') : 'none',
                coverage.autoplayed > 0 && `${coverage.autoplayed} chosen by retick`),
        coverage &&
            entry(
                'Lines that ran',
                coverage.lines ? `${Math.floor(100 * coverage.share)}% of ${
                                     coverage.lines.toLocaleString('en')}` :
                                 'not known'),
        coverage &&
            entry(
                'Never ran',
                coverage.idle.map(
                    one => html(
                        'span', {}, html('code', {}, one.name), ' ',
                        html('span', {class: 'faint'}, placeOf(one))))),
        entry('Not seen', unseen),
    ];
    return (coverage || unseen.length > 0) &&
        html('aside', {}, html('h2', {}, 'What the check covered'), html('dl', {}, entries));
}

function overviewOf(section, explorer, choice) {
    const {findings} = section;
    if (!findings) return null;
    return html(
        'div', {class: 'overview'},
        findings.length > 0 &&
            html(
                'div', {}, html('h2', {}, counted(findings.length, 'finding')),
                html(
                    'ol', {class: 'findings'},
                    findings.map((_, index) => findingCard(section, index, explorer, choice))),
                section.fixCommand &&
                    html('p', {class: 'next'}, 'For a patch: ', commandOf(section.fixCommand))),
        coverageOf(section));
}
