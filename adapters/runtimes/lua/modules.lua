-- Loads an adapter. Its arguments are the folder of all adapters, and the module to start with.
-- An adapter has globals and modules of its own, as games reuse names such as `debug` and `engines`.
local adapters, first = ...
local globals, modules, require_public = {}, {}, require
for name, value in pairs(_G) do globals[name] = value end
setfenv(1, globals)

-- The chunk's name is no file's, so it is never taken for the game's.
local function load_module(name)
  local file = assert(io.open(adapters .. "/" .. name:gsub("%.", "/") .. ".lua"))
  local chunk = assert(loadstring(file:read "*a", "=retick:" .. name))
  file:close()
  return setfenv(chunk, globals)
end

function globals.require(name)
  if not (name:find "^runtimes%." or name:find "^engines%.") then return require_public(name) end
  modules[name] = modules[name] or load_module(name)()
  return modules[name]
end

return load_module(first)()
