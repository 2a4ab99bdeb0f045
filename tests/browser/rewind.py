"""Speaks the protocol to the browser adapter: a run with branches must equal one with none."""
import os
import subprocess
from pathlib import Path

PAGE = """<style>@keyframes slide { to { margin-left: 70px } }</style>
<div id=box style="animation: slide 70ms linear both"></div>
<div id=flash style="animation: slide 10ms"></div>
<div id=bar style="margin-left: 0; transition: margin-left 70ms linear"></div>
<p id=label></p><ul id=list></ul><canvas id=c></canvas><script>
console.log("loaded");
const pen = c.getContext("2d"), marks = new WeakMap(), bytes = new Uint8Array(2);
const counter = (() => { let n = 0; return () => ++n; })();
const secret = new class { #n = 0; next() { return this.#n += 2; } };
const hidden = new WeakMap([[pen, {list: [], set: new Set(), map: new Map(), bag: {a: 1}}]]);
const dice = (function*() { for (let n = 0; ; n++) yield n; })();
const shared = {n: 0}, latest = [];
function Tally() { this.n++; return shared; }
class Base { constructor() { this.n = 0; } }
class Child extends Base { constructor() { super(); latest[0] ??= this; } }
var story = "";
dice.next();
bar.offsetLeft, bar.style.marginLeft = "70px";
bar.ontransitionend = () => story += "grew";
box.onanimationstart = flash.onanimationstart = () => story += "began";
box.onanimationend = () => { story += "slid"; box.style.animation = flash.style.animation = ""; };
addEventListener("keydown", () => story += "once", {once: true});
addEventListener("keyup", () => story += dice.next().value);
(function frame() {
  const n = counter(), {list, set, map, bag} = hidden.get(pen);
  list.unshift(n), set.add(n), map.set(n % 2, n), bytes[n % 2] += n;
  delete bag.a, Object.assign(bag, {["k" + n]: n, a: n});
  new Tally().n++, Tally.call(shared), new Child(), latest[0].n++;
  marks.set(c, (marks.get(c) ?? 0) + 1);
  localStorage.setItem("n", localStorage.getItem("n") + "!");
  label.textContent += n, label.style.width = label.offsetWidth - 1 + "px";
  document.querySelector("ul").append(document.createElement("li"));
  pen.translate(1, 0), pen.lineWidth++;
  setTimeout(() => story += "t", 25);
  addEventListener("keydown", () => story += "k");
  story += JSON.stringify([list, [...set], [...map], bag, [...bytes], marks.get(c), secret.next(),
    shared.n, latest[0].n, localStorage.n, document.body.innerText,
    label.style.width, document.all.length, pen.getTransform().e, pen.lineWidth,
    Math.random(), box.offsetLeft, bar.offsetLeft]).split("").reduce(
      (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 99991, 0) + " ";
  requestAnimationFrame(frame);
})();
</script>"""


def play(detours: dict[int, str]) -> tuple[list[str], int]:
    """The story as it stands after each frame outside a branch, and how many pages were loaded."""
    orders = "seed 1\noption study on\nstart\n"
    for frame in range(1, 7):
        if frame in detours:
            frames = "".join(f"frame {frame * 20 + more}000000\n" for more in (3, 40, 90))
            orders += f"branch 0\nlook none\n{detours[frame]}\n{frames}leave\nresume\n"
        orders += {5: "keydown KeyA\n", 6: "keyup KeyA\n"}.get(frame, "")
        orders += f"frame {frame * 20}000000\n"
    Path("in").write_text(orders)
    printed = subprocess.run(
        [Path(__file__).with_name("adapter.sh"), "index.html"], check=True, text=True,
        env={**os.environ, "RETICK_OWN": os.getcwd(), "RETICK_IN": "in", "RETICK_OUT": "out"},
        stdout=subprocess.PIPE).stdout
    lines = Path("out").read_text().splitlines()
    assert lines.count("back 0") == len(detours), lines
    return [line for line in lines if line.startswith("set story")], printed.count("loaded")


Path("index.html").write_text(PAGE)
plain, _ = play({})
assert len(plain) == 7 and all(word in plain[-1] for word in ("once", "slid", "grew")), plain
# The last branch resumes a generator, which only a new page can undo.
rewound = play({2: "", 3: "keydown KeyA", 4: "reseed 5", 5: "keyup KeyA"})
assert rewound == (plain, 2), (rewound, plain)
