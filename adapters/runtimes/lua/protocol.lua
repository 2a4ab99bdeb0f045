-- The game's end of retick's line protocol.
local ffi = require "ffi"
ffi.cdef [[ void retick_exit(int) asm("_exit"); ]]

local link = {}
local NONE, BUFFER_BYTES = {}, 65536
local incoming, outgoing
local setup, noted = {}, {}

-- Exits before the game can save, or wait for its threads.
function link.exit(status)
  io.stdout:flush()
  ffi.C.retick_exit(status)
end

function link.send(...)
  outgoing:write(...)
  outgoing:write "\n"
end

function link.set(path, text)
  outgoing:write("set ", path, "\t", text, "\n")
end

function link.flush()
  outgoing:flush()
end

function link.note(text)
  if not noted[text] then link.send("note ", text) end
  noted[text] = true
end

-- A crash shows what was printed, and a verdict the notes.
function link.warn(text)
  link.note(text)
  io.stderr:write(text, "\n")
end

-- The next line's first word, and the rest.
function link.read()
  local line = incoming:read "*l" or link.exit(0)
  return line:match "^(%S*) ?(.*)$"
end

function link.greet(engine)
  incoming = assert(io.open(os.getenv "RETICK_IN", "r"))
  outgoing = assert(io.open(os.getenv "RETICK_OUT", "w"))
  outgoing:setvbuf("full", BUFFER_BYTES)
  link.send("hello 1 ", engine)
  link.flush()
  for key, value in link.read do
    if key == "start" then break end
    if key == "option" then key, value = value:match "^(%S*) ?(.*)$" end
    setup[key] = setup[key] or {}
    table.insert(setup[key], value)
  end
  link.study = link.setting "study"[1] ~= nil
  link.playing = link.setting "play"[1] ~= nil -- A person is, in a window.
end

-- The list of values given for `seed`, `watch`, `ignore` or an option.
function link.setting(key)
  return setup[key] or NONE
end

return link
