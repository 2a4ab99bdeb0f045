-- Which code is the game's, and in which of its files.
local sources = {}

-- An engine with a file system of its own replaces these two. `locate` takes the name that a chunk was loaded by.
function sources.locate(name) return name end

function sources.read(path)
  local file = io.open(path, "rb")
  return file and file:read "*a", file and file:close()
end

-- By a chunk's source: its path, or false if it is not the game's.
sources.paths = setmetatable({}, { __index = function(paths, source)
  local name = source:match "^@(.*%.lua)$"
  paths[source] = name and sources.locate(name) or false
  return paths[source]
end })

local changes = {}

-- `change` gets each chunk of the game's as it is loaded, and its path. It may return another in its place.
function sources.on_load(change)
  changes[#changes + 1] = change
end

local function changed(chunk, ...)
  local info = type(chunk) == "function" and debug.getinfo(chunk, "S")
  local path = info and info.what == "main" and sources.paths[info.source]
  for _, change in ipairs(path and changes or {}) do chunk = change(chunk, path) or chunk end
  return chunk, ...
end

-- Takes a function that returns a chunk.
function sources.follow_loader(owner, name)
  local real = owner[name]
  owner[name] = function(...) return changed(real(...)) end
end

function sources.install()
  for index = 2, #package.loaders do sources.follow_loader(package.loaders, index) end -- The first compiles nothing.
  for _, name in ipairs { "load", "loadstring", "loadfile" } do sources.follow_loader(_G, name) end
  _G.dofile = function(path) return assert(changed(loadfile(path)))() end
end

local stems = setmetatable({}, { __mode = "k" })

-- What a function's upvalues are named after: `main`, or false if it is not the game's.
function sources.stem(fn)
  if stems[fn] == nil then
    local path = sources.paths[debug.getinfo(fn, "S").source]
    stems[fn] = path and path:gsub("/init%.lua$", ".lua"):match "([^/]*)%.lua$"
  end
  return stems[fn]
end

return sources
