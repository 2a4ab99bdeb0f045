#!/usr/bin/env python3
"""Times the whole retick process beside the baselines, and prints ratios.

usage: speed.py RETICK [ROUNDS] [WORD]     WORD picks some rows, as "tables" does

The commands of a row take turns, so that whatever else the machine does touches them alike.
Each figure is the median of ROUNDS (3).
"""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path

BASELINE = Path(__file__).resolve().parent / "baseline"
RETICK = str(Path(sys.argv[1]).resolve())
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 3
WORD = sys.argv[3] if len(sys.argv) > 3 else ""

Cost = namedtuple("Cost", "wall cpu megabytes output")

CAMERAS = """
local cameras = {}
for i = 1, 200 do cameras[i] = { x = i, target = 500 } end
system "cameras" {
  view = { cameras = cameras },
  update = function(_, dt)
    for _, c in ipairs(cameras) do c.x = c.x + (c.target - c.x) * (1 - math.exp(-0.1 * dt)) end
  end,
}
"""

NAMES = """
system "labels" {
  view = {},
  update = function(self) self.view = { ["label" .. Time.tick] = Time.frame } end,
}
"""


def once(command):
    """GNU time gives the memory, since a child of Python would count Python's own."""
    start = time.perf_counter()
    child = subprocess.Popen(["/usr/bin/time", "-f", "%M", "-o", "memory", *map(str, command)],
                             stdout=subprocess.PIPE)
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {command}\n{output.decode()}")
    megabytes = int(Path("memory").read_text()) / 1024
    return Cost(wall, usage.ru_utime + usage.ru_stime, megabytes, output)


def race(*commands):
    turns = [[once(command) for command in commands] for _ in range(ROUNDS)]
    return [Cost(*(statistics.median(cost[i] for cost in costs) for i in range(3)), costs[0].output)
            for costs in zip(*turns)]


def scenario(name, count):
    text = (BASELINE / f"{name}.lua").read_text().replace("10000", str(count))
    path = Path(f"{name}_{count}.lua")
    path.write_text(text)
    return path


def run(path, seconds, *more):
    return [RETICK, "run", path, "--duration", seconds, *more]


def show(what, ratio, must, detail, at_most=True):
    holds = ratio <= must if at_most else ratio >= must
    print(f"{'ok  ' if holds else 'MISS'} {what:<58}{ratio:6.2f} x  "
          f"({'at most' if at_most else 'at least'} {must}; {detail})", flush=True)


def against(what, ours, theirs, must):
    show(what, ours.wall / theirs.wall, must, f"{ours.wall:.2f} s against {theirs.wall:.2f} s")


def components():
    subprocess.run(["cc", "-std=c11", "-O3", "-march=native", "-DXXH_INLINE_ALL",
                    "-ffp-contract=off", BASELINE / "floor.c", "-o", "floor"], check=True)
    ours, floor = race(run(scenario("components", 10000), 300), ["./floor", 10000, 18000])
    against("components.lua, 10,000 entities / floor.c", ours, floor, 1.5)


def tables():
    ours, floor, harness = race(run(scenario("tables", 10000), 10),
                                ["lua5.4", BASELINE / "lua_floor.lua", 10000, 600],
                                ["luajit", BASELINE / "harness.lua", 10000, 600])
    against("tables.lua, 10,000 entities / lua_floor.lua", ours, floor, 3)
    show("harness.lua on LuaJIT / tables.lua", harness.wall / ours.wall, 3,
         f"{harness.wall:.2f} s against {ours.wall:.2f} s", at_most=False)


def hour():
    ours, harness = race(run(scenario("tables", 1), "1h"),
                         ["lua5.4", BASELINE / "harness.lua", 1, 216000])
    show("harness.lua / an hour of one entity", harness.wall / ours.wall, 1,
         f"{harness.wall:.2f} s against {ours.wall:.2f} s", at_most=False)


def diff_cost():
    Path("cameras.lua").write_text(CAMERAS)
    for what, path, seconds in [("tables.lua", scenario("tables", 10000), 5),
                                ("components.lua", scenario("components", 10000), 120),
                                ("one entity", scenario("tables", 1), "2h"),
                                ("400 view fields", "cameras.lua", 120)]:
        diff, at_60, at_30 = race([RETICK, "diff", path, "--duration", seconds, "--fps", "60,30"],
                                  run(path, seconds), run(path, seconds, "--fps", 30))
        show(f"CPU of diff / two runs, {what}", diff.cpu / (at_60.cpu + at_30.cpu), 1.2,
             f"{diff.cpu:.2f} s against {at_60.cpu + at_30.cpu:.2f} s")


def verify_cost():
    for what, path, seconds in [("tables.lua", scenario("tables", 10000), 5),
                                ("components.lua", scenario("components", 10000), 120),
                                ("one entity", scenario("tables", 1), "1h")]:
        subprocess.run([RETICK, "record", path, "--duration", str(seconds), "--fps", "60"],
                       check=True, capture_output=True)
        verify, plain = race([RETICK, "verify", path], run(path, seconds))
        against(f"verify / run, {what}", verify, plain, 1.2)


def input_scaling():
    Path("idle.lua").write_text('system "idle" { state = { 0 } }')
    for count in [10**5, 10**6]:
        Path(f"{count}.txt").write_text("".join(f"{i * 10 / count} pointermove 1 1\n"
                                                for i in range(count, 0, -1)))
    few, many = race(*(run("idle.lua", 10, "--input", f"@{n}.txt") for n in [10**5, 10**6]))
    against("input in reverse order, 1,000,000 events / 100,000", many, few, 13)


def name_scaling():
    Path("names.lua").write_text(NAMES)
    short, long = race(*([RETICK, "diff", "names.lua", "--fps", "60,30", "--duration", seconds,
                          "--tolerance", "*=inf"] for seconds in [100, 1000]))
    against("diff with ever-new view keys, 1,000 s / 100 s", long, short, 13)


def two_cores():
    Path("suite").mkdir()
    for count in range(1000, 1008):
        scenario("tables", count).rename(f"suite/{count}.lua")
    subprocess.run([RETICK, "record", "suite", "--duration", "10"], check=True, capture_output=True)
    for command in [["diff", scenario("tables", 2000), "--duration", 10],
                    ["verify", "suite"],
                    ["hunt", scenario("tables", 100), "--duration", 3, "--runs", 400]]:
        one, two = race([RETICK, *command, "--jobs", 1], [RETICK, *command, "--jobs", 2])
        if one.output != two.output:
            sys.exit(f"--jobs changed the output of {command}")
        show(f"{command[0]} with --jobs 1 / --jobs 2", one.wall / two.wall, 1.7,
             f"{one.wall:.2f} s against {two.wall:.2f} s", at_most=False)


def entity_scaling():
    for name, seconds in [("components", 5), ("tables", 0.5)]:
        costs = race(*(run(scenario(name, count), seconds) for count in [10**4, 10**5, 10**6]))
        against(f"{name}.lua, 100,000 entities / 10,000", costs[1], costs[0], 13)
        against(f"{name}.lua, 1,000,000 entities / 100,000", costs[2], costs[1], 13)


def duration_scaling():
    for command in [["run"], ["diff", "--fps", "60,30"]]:
        short, long = race(*([RETICK, *command, scenario("tables", 1), "--duration", span]
                             for span in ["1h", "10h"]))
        against(f"{command[0]}, 10 hours / 1 hour", long, short, 13)
        show(f"{command[0]}, the same in memory", long.megabytes / short.megabytes, 1.1,
             f"{long.megabytes:.1f} MB against {short.megabytes:.1f} MB")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for row in [components, tables, hour, diff_cost, verify_cost, two_cores, entity_scaling,
                    duration_scaling, input_scaling, name_scaling]:
            if WORD in row.__name__:
                row()


if __name__ == "__main__":
    main()
