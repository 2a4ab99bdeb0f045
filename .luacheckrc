max_line_length = 120
self = false
exclude_files = { "build*/" }

stds.retick = {
  read_globals = {
    "scenario", "system", "detach", "expect", "newRandom", "unpack",
    "spawn", "despawn", "query", "registerAnimClip", "getAnimClip",
    "setTimeout", "setInterval", "clearTimeout", "clearInterval", "after", "every", "cancel", "animate",
    math = { fields = { "atan2", "log10", "pow" } },
    Input = { fields = { "on", "off", "down", "pressed", "pointer", "axis" } },
    Time = {
      fields = {
        "effectiveScale", "unscaledDt", "dt", "fixedDt", "now", "unscaledNow", "frame", "tick", "fixedNow", "alpha",
        scale = { read_only = false },
        paused = { read_only = false },
      },
    },
  },
}
std = "lua54+retick"

-- LÖVE games, and the adapter that drives them.
for _, pattern in ipairs { "adapters/engines/love/", "**/main.lua", "**/conf.lua", "tests/**/love/" } do
  files[pattern] = { std = "luajit+love" }
end
-- Replacing parts of these is the adapter's job.
files["adapters/runtimes/lua/"] = { std = "luajit", globals = { "math", "os", "package" } }
files["adapters/engines/love/"].globals = { "arg", "io", "love", "math", "os", "package" }
