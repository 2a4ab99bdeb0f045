-- Loads the game's code with probes, and arms those that are needed. A hook would slow every line.
local ffi = require "ffi"
local util = require "jit.util"
local bytecode = require "runtimes.lua.bytecode"
local sources = require "runtimes.lua.sources"
local stack = require "runtimes.lua.stack"

local op, rawequal, type = bytecode.op, rawequal, type
local probes = {
  -- Each has a `path`, a `site`, and the probes of its `lines` and `stores`. A probe has its `fn` and `site`, and a
  -- store's the `key` that it writes: a name, or true for a number or any other.
  functions = {},
  of_line = {}, -- By site.
  tables = {}, -- A store to any other is not told.
}
local FALSE, TRUE = 1, 2
local IS_STORED_TO = { table = true, userdata = true, cdata = true }
local makers = {} -- Of each chunk, by its dump. They keep its code in place.
local on_load

function probes.arm(probe, is_armed)
  local fn = probe.fn
  local word = is_armed and bytecode.instruction(op.KPRI, fn.register, probe.key and FALSE or TRUE) or
    bytecode.idle(fn.register)
  if fn.code[probe.at] ~= word then fn.code[probe.at] = word end -- In a fork, a write costs a page.
end

-- The code follows the prototype's header, whose size depends on the build.
local function code_of(prototype)
  local words = ffi.cast("uint32_t *", tonumber(("%p"):format(prototype)))
  local first, second = util.funcbc(prototype, 0) % 2 ^ 32, util.funcbc(prototype, 1) % 2 ^ 32
  while words[0] ~= first or words[1] ~= second do words = words + 1 end
  return words
end

local function key_of(prototype, word)
  local code, a, d = word % 0x100, math.floor(word / 0x100) % 0x100, math.floor(word / 0x10000)
  if code == op.TSETV or code == op.TSETB then return true end
  if code == op.TSETS then return util.funck(prototype, -1 - d % 0x100) end
  if code == op.GSET then return util.funck(prototype, -1 - d) end
  return util.funcuvname(prototype, a)
end

local function record(prototype, path)
  local info = util.funcinfo(prototype)
  local code, register = code_of(prototype), info.stackslots - 1
  local fn = { code = code, register = register, lines = {}, stores = {} }
  fn.path, fn.site = path, path .. ":" .. info.linedefined
  local idle = bytecode.idle(register)
  for at = 1, info.bytecodes - 2 do
    local store = code[at] == idle and bytecode.is_store(code[at - 1]) and code[at - 1]
    if code[at] == idle and code[at + 1] == bytecode.power(register, store) then
      local key = store and key_of(prototype, store)
      local probe = { fn = fn, at = at, site = path .. ":" .. util.funcinfo(prototype, at).currentline, key = key }
      table.insert(key and fn.stores or fn.lines, probe)
      if not key then
        probes.of_line[probe.site] = probes.of_line[probe.site] or {}
        table.insert(probes.of_line[probe.site], probe)
      end
    end
  end
  table.insert(probes.functions, fn)
  on_load(fn)
  for index = 1, info.children and info.gcconsts or 0 do
    local constant = util.funck(prototype, -index)
    if type(constant) == "proto" then record(constant, path) end
  end
end

local function probed(chunk, path)
  local dump = string.dump(chunk)
  if not makers[dump] then
    makers[dump] = bytecode.with_probes(dump)
    record(util.funck(makers[dump], -1), path)
  end
  return setfenv(makers[dump](), getfenv(chunk))
end

-- `on_function` gets each that is loaded. The other two get an armed probe's site, and its caller's.
function probes.install(on_function, on_line, on_store)
  on_load = on_function
  sources.on_load(probed)
  debug.setmetatable(true, { __pow = function(begins_line, exponent)
    if not (rawequal(begins_line, exponent) or probes.tables[exponent]) then
      if IS_STORED_TO[type(exponent)] then return end
      error("attempt to perform arithmetic on a boolean value", 2)
    end
    local site, caller = stack.at(2)
    if site then (begins_line and on_line or on_store)(site, caller) end
  end })
end

return probes
