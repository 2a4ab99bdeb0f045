-- Changes a built-in library as the game loads it.
local libraries = {}

-- `change` gets the library: at once if that is loaded already, and else when it is.
function libraries.on_load(name, change)
  local open = package.preload[name]
  if package.loaded[name] then return change(package.loaded[name]) end
  package.preload[name] = open and function(...)
    local library = open(...) or package.loaded[name]
    change(library)
    return library
  end
end

return libraries
