-- Where the walk starts: the game's globals, modules, upvalues and running functions.
local roots = {}

local engine_globals, engine_modules = {}, {}
local main_loop -- The function that love.run returned.

roots.engine = {} -- Tables that the walk does not enter.

function roots.remember_engine()
  for name, value in pairs(_G) do engine_globals[name] = value end
  for name, value in pairs(package.loaded) do engine_modules[name] = value end
  for _, known in ipairs { engine_globals, engine_modules } do
    for _, value in pairs(known) do roots.engine[value] = true end
  end
end

function roots.follow_main_loop()
  local run = love.run
  function love.run()
    main_loop = run()
    return main_loop
  end
end

-- The path of a chunk, if it is the game's.
function roots.file_of(source)
  local path = source:match "^@(.*%.lua)$"
  return path and not path:find "^love_%l+%.lua$" and path or nil
end

local paths = setmetatable({}, { __index = function(paths, source)
  paths[source] = roots.file_of(source) or false
  return paths[source]
end })
roots.paths = paths -- The same, remembered.

local files = setmetatable({}, { __mode = "k" })

-- What a function's upvalues are named after: `main`, or false if it is not the game's.
function roots.file_name(fn)
  if files[fn] == nil then
    local path = roots.file_of(debug.getinfo(fn, "S").source)
    files[fn] = path and path:gsub("/init%.lua$", ".lua"):match "([^/]*)%.lua$" or false
  end
  return files[fn]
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

-- LÖVE's callbacks, and whatever else the game keeps in `love` and its modules.
function roots.love()
  local found = { mainLoop = main_loop }
  for name, value in next, love do
    if type(name) == "string" and name:sub(1, 1) ~= "_" and name ~= "arg" then
      found[name] = value
    end
  end
  for _, name in ipairs { "keyboard", "mouse" } do
    found[name] = love[name] and new_in(love[name], {}, {})
  end
  return found
end

local between_frames = {}

-- The locals of the game's functions on the stack, such as an old-style love.run, by `file.name`.
-- A tick's row leaves out those called during the frame, whose locals are no state.
function roots.locals(in_tick)
  local found = {}
  if not in_tick then between_frames = {} end
  for level = 2, math.huge do
    local info = debug.getinfo(level, "f")
    if not info then break end
    if not in_tick then between_frames[info.func] = true end
    local file = between_frames[info.func] and roots.file_name(info.func)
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
      local file = between_frames[info.func] and roots.file_name(info.func)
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
  local place = { key = name, fn = paths[info.source] .. ":" .. info.linedefined }
  function place.read() return (access(debug.getlocal)) end
  function place.write(new) access(debug.setlocal, new) end
  return place
end

return roots
