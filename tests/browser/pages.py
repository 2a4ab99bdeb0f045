"""Uses reports as a person would: pages.py CHECK, in a folder with the pages that it names."""
import sys

from viewer import Viewer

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


def layout(viewer, *files):
    for file in files:
        for width in (1280, 390):
            for theme in ("light", "dark"):
                viewer.open(file, width, theme)
                viewer.wait_for("$('table td')")
                case = file, width, theme
                assert viewer.ask("errors") == [], (case, viewer.ask("errors"))
                assert viewer.ask(CRAMPED) == [], (case, viewer.ask(CRAMPED))
                assert not viewer.ask(STICKS_OUT), case
                assert (viewer.ask(BRIGHTNESS) > 128) == (theme == "dark"), case


def film(viewer, file):
    """The game is 400 wide, and its red square moves by 4 in each frame, from 20."""
    viewer.open(file)
    viewer.wait_for("$('.player output').textContent")
    viewer.tab_to(".player [type=range]")
    viewer.press("Home")
    starts = viewer.ask(f"all('.screens canvas').slice(0, 2).map({RED_AT})")
    viewer.press("End")
    ends = viewer.ask(f"all('.screens canvas').slice(0, 2).map({RED_AT})")
    for start, end, frames in zip(starts, ends, (58, 29)):
        assert abs((end - start) * 400 - 4 * frames) < 3, (starts, ends)
    assert viewer.ask("$('.player output').textContent") == "1.00 s"
    viewer.ask("$('.player button').focus()")
    viewer.press("Enter")
    viewer.wait_for("$('.player button').textContent === 'Pause'")
    viewer.wait_for("parseFloat($('.player output').textContent) < 0.9")
    assert viewer.ask("errors") == []


def runs(viewer, file):
    """Its runs are 60, 30, which differs, and 60/1, which agrees."""
    viewer.open(file)
    assert viewer.ask("$('.result').textContent").startswith(
        "30 FPS: hero.Transform.x is off by 120")
    assert viewer.ask("$('.pair').innerText.split(/\\s+/).join(' ')") == (
        "240 at 60 FPS 120 at 30 FPS off by 120")
    assert viewer.ask("$('.legend').innerText") == "first differencewidest gap"
    viewer.tab_to(".scrubber input")
    viewer.press("Home")
    viewer.tab_to(".scrubber button:nth-of-type(2)")
    viewer.press("Enter")
    assert viewer.ask("all('.values tbody tr:first-child td').map(td => td.innerText)") == [
        "240", "120", "240"]

    viewer.ask("$(':checked').focus()")
    viewer.press("ArrowDown")
    assert viewer.ask("$('.result').textContent") == "60/1 FPS: agrees with the reference, 60 FPS"
    viewer.leave()
    viewer.back()
    assert viewer.ask("$(':checked').parentNode.innerText") == viewer.ask(
        "$('figcaption .key.chosen').innerText")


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
    assert viewer.ask("all('.plot figcaption').at(-1).lastChild.lastChild.innerText") == "40 ms"
    assert viewer.ask("all('.plot').at(-1).querySelector('.line.other').getBBox().y") >= 0


def failure(viewer, file):
    """The run fails in its one frame of 38 ms."""
    viewer.open(file)
    assert viewer.ask("all('.plot figcaption').at(-1).lastChild.lastChild.innerText") == "38 ms"


with Viewer() as opened:
    globals()[sys.argv[1]](opened, *sys.argv[2:])
