"""Uses reports as a person would, all in one browser: pages.py CHECK,CHECK:FILE..."""
import sys

from viewer import HEIGHT, Viewer

# Cells whose words have been broken into a few letters to a line, and whatever sticks out.
CRAMPED = """all("td, th").filter(cell => cell.innerText.length > 6 && cell.offsetWidth < 45)
    .map(cell => cell.innerText)"""
STICKS_OUT = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
BRIGHTNESS = "getComputedStyle(document.body).color.match(/\\d+/)[0] * 1"
# Where the game's pure red lies in a screen, as a share of its width.
RED_AT = """(screen => {
    const {width, height} = screen, xs = [];
    const {data} = screen.getContext("2d").getImageData(0, 0, width, height);
    for (let at = 0; at < data.length; at += 4)
        if (data[at] > 240 && data[at + 1] + data[at + 2] < 20) xs.push(at / 4 % width);
    return xs.reduce((sum, x) => sum + x, 0) / xs.length / width;
})"""


SQUARES = f"all('.screens canvas').slice(0, 2).map({RED_AT})"
TEXTS = "all({!r}).map(one => one.innerText.trim().split(/\\s+/).join(' '))"


def texts(viewer, selector):
    return viewer.ask(TEXTS.format(selector))


def boxes(viewer, selector):
    return viewer.ask(f"all({selector!r}).map(one => one.getBoundingClientRect().toJSON())")


def open_film(viewer, file, width=1280):
    viewer.open(file, width)
    viewer.wait_for(f"{SQUARES}.every(Boolean)")


def layout(viewer, file):
    for width, theme in ((1280, "light"), (390, "dark")):
        viewer.open(file, width, theme)
        viewer.wait_for("$('table td')")
        assert viewer.ask(CRAMPED) == [], (width, viewer.ask(CRAMPED))
        assert not viewer.ask(STICKS_OUT), width
        assert (viewer.ask(BRIGHTNESS) > 128) == (theme == "dark"), width
    heights = [box["height"] for box in boxes(viewer, "[type=range], select")]
    assert min(heights) >= 40, heights


def film(viewer, file):
    """The game is 400 wide, and its red square moves by 4 in each frame."""
    open_film(viewer, file)
    viewer.tab_to(".player [type=range]")
    for key in ("Home", "ArrowRight", "ArrowRight"):
        viewer.press(key)
    starts = viewer.ask(SQUARES)
    viewer.press("End")
    ends = viewer.ask(SQUARES)
    rate = int(texts(viewer, ".screens figcaption")[0].split()[0])  # And the other is half that.
    for start, end, frames in zip(starts, ends, (rate - 2, rate / 2 - 1)):
        assert abs((end - start) * 400 - 4 * frames) < 3, (starts, ends)
    assert viewer.ask("$('.player output').textContent") == "1.00 s"
    viewer.ask("$('.player button').focus()")
    viewer.press("Enter")
    viewer.wait_for("$('.player button').textContent === 'Pause'")
    viewer.wait_for("parseFloat($('.player output').textContent) < 0.9")


def mark(viewer, file):
    """The box lies around the square."""
    open_film(viewer, file)
    _, left, _, width, _ = viewer.ask("JSON.parse($('#data').text)[0].scenes[0].reels[0].at(-1)")
    assert abs(viewer.ask(SQUARES)[0] * 400 - (left + width / 2)) < 2, (left, width)


def outlines(viewer, file):
    viewer.open(file)
    assert "Each outline is one thing" in texts(viewer, ".player .note")[0]
    viewer.wait_for("$('.screens canvas').getContext('2d').getImageData(0, 0, 400, 200).data"
                    ".some(Boolean)")
    assert viewer.ask(SQUARES) == [None, None]


def count_pictures(viewer):
    """How many different ones each screen shows, over the whole film."""
    seen = viewer.ask(f"""Array.from({{length: 1 + Number($('.player input').max)}}, (_, stop) => {{
        $('.player input').value = stop;
        $('.player input').dispatchEvent(new Event('input'));
        return {SQUARES};
    }})""")
    return [len(set(side)) for side in zip(*seen)]


def choice(viewer, file):
    """The same game, under 60, 30, 75 and a hitch of 500 ms that comes after the film's second."""
    open_film(viewer, file, 390)
    assert texts(viewer, ".screens figcaption") == ["60 FPS", "30 FPS"]
    assert count_pictures(viewer) == [60, 30]
    viewer.ask("$('.runs input', 1).click()")
    assert texts(viewer, ".screens figcaption") == ["60 FPS", "75 FPS"]
    viewer.wait_for(f"{SQUARES}[1] > {SQUARES}[0]")
    assert count_pictures(viewer) == [60, 75]

    viewer.ask("$('.versus select').focus()")
    viewer.press("ArrowDown")
    assert "hitch" in viewer.ask("$('.runs :checked').parentNode.innerText")
    viewer.wait_for(f"{SQUARES}[1] < {SQUARES}[0]")
    assert count_pictures(viewer)[1] == 46  # In 1.25 s: 15 frames, the hitch, and 30 more.


def phone(viewer, file):
    open_film(viewer, file, 390)
    left, right, play, slider = boxes(viewer, ".screens canvas, .player .transport > :not(output)")
    assert left["top"] == right["top"] and left["right"] <= right["left"] <= right["right"] <= 390
    assert max(play["bottom"], slider["bottom"]) - left["top"] < HEIGHT / 2


def scrubber(viewer, file):
    for width in (390, 1280):
        viewer.open(file, width)
        heading, bar = boxes(viewer, "div:has(> div > .scrubber) > h2, .scrubber")
        assert heading["bottom"] <= bar["top"], width
        seen = viewer.drag_across(".scrubber input", 12, """[Number($('.scrubber input').value),
            JSON.stringify($('.scrubber input').getBoundingClientRect())]""")
        values, places = zip(*seen)
        assert list(values) == sorted(set(values)), values
        assert len(set(places)) == 1, places


def card(viewer, file):
    viewer.open(file)
    assert texts(viewer, ".facts > *") == [
        "Also under", "75 FPS, 60 FPS +hitch=500ms@1.5s",
        "Again", "retick diff game.py --fps 60,30 --duration 2 --no-autoplay"]
    assert texts(viewer, ".next .command") == ["retick fix game.py --duration 2 --no-autoplay"]


def colours(viewer, file):
    """x moves by 2 a frame. The default hitch costs it 11 frames, and that is no error."""
    viewer.open(file)
    words = dict(zip(texts(viewer, ".runs td:first-child"), viewer.ask(
        "all('.runs td:nth-child(2)').map(td => [td.innerText, td.className])")))
    assert words["144 FPS"] == ["different", "bad"], words
    assert words["60 FPS +hitch=200ms@1.5s"] == ["drifts", "some"], words
    assert words["60 FPS +jitter=2ms"] == ["close", "good"], words
    assert "x is off by 22" in texts(viewer, ".runs .headline")[5]
    assert texts(viewer, ".runs .headline")[2] == "x is off by 336 at 2 s"  # 2 × (288 − 120)
    assert all("30 FPS" not in words for words in texts(viewer, ".runs .headline")[2:])
    viewer.ask("all('.runs input').at(-1).click()")
    assert viewer.ask("$('.result').className") == "result some"
    assert "agree" not in viewer.ask("$('.result').innerText")

    viewer.tab_to(".scrubber input")
    viewer.press("End")
    viewer.press("ArrowLeft")
    cells = dict(zip(texts(viewer, ".values thead th")[1:], viewer.ask(
        "all('.values tbody tr:first-child td').map(td => td.className)")))
    assert cells == {name: {"bad": "bad", "some": "some"}.get(tone, "")
                     for name, (_, tone) in words.items()}, cells


def plots(viewer, file):
    """Every card has one, with a line for each of two runs."""
    viewer.open(file)
    lines = viewer.ask("""all('.finding').map(card =>
        [...card.querySelectorAll('.plot .line')].filter(line => line.getBBox().width).length)""")
    assert lines and set(lines) == {2}, lines


def pause(viewer, file):
    plots(viewer, file)
    assert texts(viewer, ".screens figcaption") == [
        "after a pause of 0.1 s", "after a pause of 3 s"]


def fall(viewer, file):
    """Only the picture shows a box that goes down by 1 a frame."""
    plots(viewer, file)
    fast, slow = map(int, texts(viewer, ".player .keys > * > :last-child"))
    assert fast - slow == 30, (fast, slow)


def patch(viewer, file):
    """It stands beside the films of before and after, which keep the same time."""
    viewer.open(file)
    viewer.wait_for("$('.player output').textContent")
    text, films = boxes(viewer, ".patch > div")
    assert text["right"] < films["left"] and text["top"] == films["top"]
    assert texts(viewer, ".patch summary") == ["Before", "After"]
    viewer.tab_to(".player [type=range]")
    viewer.press("Home")
    assert texts(viewer, ".player output") == ["0.00 s", "0.00 s"]
    viewer.open(file, 390)
    assert viewer.ask("all('pre').every(text => text.scrollWidth <= text.clientWidth)")


def clip(viewer, file):
    """Cel 1 of 3 lasts 10 ms, and falls between two frames at 12 FPS."""
    viewer.open(file, 390)
    viewer.wait_for("$('table td')")
    assert texts(viewer, "#verdicts p")[1] == "At 12 FPS: cel 1 is never on screen"
    for box in boxes(viewer, "#verdicts p, .screen .picture, #play, #time"):
        assert box["right"] <= 390 and box["bottom"] <= HEIGHT, box
    assert boxes(viewer, "#cels .bad")[0]["right"] <= 390


def log(viewer, file):
    """10,000 frames of 10 ms, but for frame 7,001 of 250 ms and frame 9,001 of 80 ms."""
    viewer.open(file, 390, "dark")
    assert texts(viewer, ".longest tbody tr")[:2] == [
        "1 7001 70.000 s 250 ms 25.0×", "2 9001 90.240 s 80 ms 8.0×"]
    assert texts(viewer, "output") == ["Frame 7001 starts at 70.000 s and takes 250 ms."]
    viewer.ask("$('.longest button', 1).click()")
    assert texts(viewer, "output") == ["Frame 9001 starts at 90.240 s and takes 80 ms."]
    assert viewer.ask("all('.rank').map(rank => rank.textContent)") == ["2", "1"]
    assert viewer.ask("all('b').length") == 0


def cut_log(viewer, file):
    viewer.open(file)
    preface, = texts(viewer, ".preface")
    assert "Only the first 2 s of the 100.31 s in <b>.txt were played" in preface


def runs(viewer, file):
    """Its runs are 60, 30, which differs, and 60/1, which agrees."""
    viewer.open(file)
    assert viewer.ask("$('.result').textContent").startswith(
        "30 FPS: hero.Transform.x is off by 120")
    assert viewer.ask("$('.pair').innerText.split(/\\s+/).join(' ')") == (
        "240 at 60 FPS 120 at 30 FPS off by 120")
    assert viewer.ask("$('p.legend').innerText") == "first differencewidest gap"
    viewer.tab_to(".scrubber input")
    viewer.press("Home")
    viewer.tab_to(".scrubber button:nth-of-type(2)")
    viewer.press("Enter")
    assert texts(viewer, ".values tbody tr:first-child td") == ["240", "120 −120", "240"]
    assert texts(viewer, ".command") == ["retick diff s.lua --fps 60,30", "retick fix s.lua"]

    viewer.ask("$('.runs :checked').focus()")
    viewer.press("ArrowDown")
    assert viewer.ask("$('.result').textContent") == "60/1 FPS: agrees with the reference, 60 FPS"
    viewer.leave()
    viewer.back()
    assert texts(viewer, ".runs label:has(:checked)") == texts(viewer, "figcaption .key.chosen")[:1]


def spike(viewer, file):
    """The chosen run has a frame of 40 ms from 0.5 s on, and another run one of 2 s."""
    viewer.open(file)
    viewer.ask("$('[type=radio]').click()")
    viewer.tab_to(".scrubber input")
    viewer.press("Home")
    for _ in range(200):
        if viewer.ask("parseFloat($('.scrubber output').textContent)") > 0.51:
            break
        viewer.press("ArrowRight")
    assert texts(viewer, ".keys > :last-child > :last-child")[-1] == "40 ms"
    assert viewer.ask("all('.plot').at(-1).querySelector('.line.other').getBBox().y") >= 0


def failure(viewer, file):
    """The run fails in its one frame of 38 ms."""
    viewer.open(file)
    assert texts(viewer, ".keys > :last-child > :last-child")[-1] == "38 ms"


with Viewer() as opened:
    for argument in sys.argv[1:]:
        checks, page = argument.split(":")
        for check in checks.split(","):
            globals()[check](opened, page)
            assert opened.ask("errors") == [], (check, page, opened.ask("errors"))
