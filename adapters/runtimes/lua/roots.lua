-- Where the walk starts: the game's globals, modules, upvalues and running functions.
local sources = require "runtimes.lua.sources"

local roots = {}

local engine_globals, engine_modules = {}, {}

roots.engine = {} -- Tables that the walk does not enter.

function roots.remember_engine()
  for name, value in pairs(_G) do engine_globals[name] = value end
  for name, value in pairs(package.loaded) do engine_modules[name] = value end
  for _, known in ipairs { engine_globals, engine_modules } do
    for _, value in pairs(known) do roots.engine[value] = true end
  end
end

local function new_in(now, before, into)
  for name, value in next, now do
    if value ~= before[name] and type(name) == "string" then into[name] = value end
  end
  return into
end

function roots.globals()
  return new_in(_G, engine_globals, {})
end

local dotted = {}

function roots.modules()
  local modules = {}
  for name, module in next, new_in(package.loaded, engine_modules, {}) do
    if module ~= true then
      dotted[name] = dotted[name] or name:gsub("/", ".")
      modules[dotted[name]] = module
    end
  end
  return modules
end

-- An engine replaces this: what the game keeps in the engine's tables, such as its callbacks, by path.
function roots.in_engine() return {} end

local between_frames = {}

-- The locals of the game's functions on the stack, such as a main loop, by `file.name`.
-- A tick's row leaves out those called during the frame, whose locals are no state.
function roots.locals(in_tick)
  local found = {}
  if not in_tick then between_frames = {} end
  for level = 2, math.huge do
    local info = debug.getinfo(level, "f")
    if not info then break end
    if not in_tick then between_frames[info.func] = true end
    local file = between_frames[info.func] and sources.stem(info.func)
    if file then jit.off(info.func) end -- Compiled code does not keep a local that it has done with.
    for index = 1, file and math.huge or 0 do
      local name, value = debug.getlocal(level, index)
      if not name then break end
      if name:sub(1, 1) ~= "(" then found[file .. "." .. name] = value end
    end
    if file then found[file .. ".function" .. debug.getinfo(info.func, "S").linedefined] = info.func end
  end
  return found
end

-- Reads and writes a local that `locals` found.
function roots.place_of_local(path)
  local function access(use, ...)
    for level = 1, math.huge do
      local info = debug.getinfo(level, "f")
      if not info then return nil end
      local file = between_frames[info.func] and sources.stem(info.func)
      for index = 1, file and math.huge or 0 do
        local name = debug.getlocal(level, index)
        if not name then break end
        if file .. "." .. name == path then
          local _, value = use(level, index, ...)
          return value, name, info.func
        end
      end
    end
  end
  local value, name, fn = access(debug.getlocal)
  if value == nil then return nil end
  local info = debug.getinfo(fn, "S")
  local place = { key = name, fn = sources.paths[info.source] .. ":" .. info.linedefined }
  function place.read() return (access(debug.getlocal)) end
  function place.write(new) access(debug.setlocal, new) end
  return place
end

return roots
