-- Adds probes to a compiled chunk: one where each line begins, and one after each store. A probe is two
-- instructions, with a register of their own: `r = true; r = r ^ r`, which calls a metamethod. After a store to
-- a table, that is the exponent. It is added with a jump in place of the first instruction, and so does nothing
-- until probes.lua arms it.
local bit = require "bit"
local ffi = require "ffi"

local bytecode = { op = {} }
local op = bytecode.op
local NAMES = [[ISLT ISGE ISLE ISGT ISEQV ISNEV ISEQS ISNES ISEQN ISNEN ISEQP ISNEP ISTC ISFC IST ISF +ISTYPE +ISNUM
  MOV NOT UNM LEN ADDVN SUBVN MULVN DIVVN MODVN ADDNV SUBNV MULNV DIVNV MODNV ADDVV SUBVV MULVV DIVVV MODVV POW CAT
  KSTR KCDATA KSHORT KNUM KPRI KNIL UGET USETV USETS USETN USETP UCLO FNEW TNEW TDUP GGET GSET TGETV TGETS TGETB
  +TGETR TSETV TSETS TSETB TSETM +TSETR CALLM CALL CALLMT CALLT ITERC ITERN VARG ISNEXT RETM RET RET0 RET1 FORI JFORI
  FORL IFORL JFORL ITERL IITERL JITERL LOOP ILOOP JLOOP JMP]] -- Those with a plus came with LuaJIT 2.1.
local count = 0
for is_new, name in NAMES:gmatch "(%+?)(%w+)" do
  if is_new == "" or jit.version_num >= 20100 then op[name], count = count, count + 1 end
end

local function set_of(names)
  local set = {}
  for name in names:gmatch "%w+" do set[op[name]] = true end
  return set
end

local JUMPS = set_of "UCLO ISNEXT FORI FORL ITERL LOOP JMP"
local STORES = set_of "USETV USETS USETN USETP GSET TSETV TSETS TSETB"
local GIVES_MANY, TAKES_NO_PROBE = set_of "CALLM CALL VARG", set_of "RETM ITERC ITERN ITERL FORL"
local NO_JUMP, MOST_REGISTERS, FIRST_NAMED_VARIABLE = 0x8000, 250, 7

function bytecode.instruction(code, a, d)
  return code + a * 0x100 + d * 0x10000
end

function bytecode.idle(register)
  return bytecode.instruction(op.JMP, register, NO_JUMP + 1)
end

-- Takes the instruction that the probe follows, if that is a store.
function bytecode.power(register, store)
  local exponent = store and bit.band(store, 0xff) >= op.TSETV and bit.rshift(store, 24) or register
  return bytecode.instruction(op.POW, register, register * 0x100 + exponent)
end

function bytecode.is_store(word)
  return STORES[bit.band(word, 0xff)]
end

-- Returns an unsigned LEB128, and the place after it.
local function read_number(text, at)
  local value, scale = 0, 1
  while text:byte(at) >= 128 do value, scale, at = value + (text:byte(at) - 128) * scale, scale * 128, at + 1 end
  return value + text:byte(at) * scale, at + 1
end

local function number(value)
  return value < 128 and string.char(value) or string.char(128 + value % 128) .. number(math.floor(value / 128))
end

-- A test is followed by its jump, and results of any number may lie in any register.
local function may_follow(word)
  local code = bit.band(word, 0xff)
  return code > op.ISF and not (GIVES_MANY[code] and word < 0x1000000)
end

-- Takes arrays from 0, and fills two more. Returns where each instruction, with the probe before it, now
-- begins; or nil if a jump has become too long.
local function spread(words, lines, size, register, new_words, new_lines)
  local targets, starts, places, at = {}, {}, {}, 0
  local function put(word, line) new_words[at], new_lines[at], at = word, line, at + 1 end
  local function put_probe(line, store)
    put(bytecode.idle(register), line)
    put(bytecode.power(register, store), line)
  end
  local function target_of(pc) return pc + 1 + bit.rshift(words[pc], 16) - NO_JUMP end

  for pc = 0, size - 1 do
    if JUMPS[bit.band(words[pc], 0xff)] then targets[target_of(pc)] = true end
  end
  for pc = 0, size - 1 do
    local begins = pc == 0 or (lines[pc] ~= lines[pc - 1] or targets[pc]) and may_follow(words[pc - 1])
    starts[pc] = at
    if begins and not TAKES_NO_PROBE[bit.band(words[pc], 0xff)] then put_probe(lines[pc]) end
    places[pc] = at
    put(words[pc], lines[pc])
    if bytecode.is_store(words[pc]) then put_probe(lines[pc], words[pc]) end
  end
  starts[size] = at
  for pc = 0, size - 1 do
    if JUMPS[bit.band(words[pc], 0xff)] then
      local jump = starts[target_of(pc)] - places[pc] - 1
      if math.abs(jump) >= NO_JUMP then return nil end
      new_words[places[pc]] = words[pc] % 0x10000 + (jump + NO_JUMP) * 0x10000
    end
  end
  return starts
end

-- Each local has a name or a code, then where its life starts, from the last one's, and how long it lasts.
-- These places count the function's header, which a dump leaves out.
local function moved_locals(text, at, starts)
  local function moved(pc) return pc == 0 and 0 or starts[pc - 1] + 1 end
  local parts, last = {}, 0
  while text:byte(at) ~= 0 do
    local name_end = text:byte(at) < FIRST_NAMED_VARIABLE and at or text:find("\0", at, true)
    local step, after_step = read_number(text, name_end + 1)
    local length, after = read_number(text, after_step)
    local start = last + step
    parts[#parts + 1] = text:sub(at, name_end) .. number(moved(start) - moved(last)) ..
      number(moved(start + length) - moved(start))
    at, last = after, start
  end
  return table.concat(parts) .. "\0"
end

-- A function's dump: four bytes, six numbers, its code, its constants, and what a debugger needs.
local function probed_function(text)
  local flags, parameters, registers, upvalues = text:byte(1, 4)
  local head, at = {}, 5
  for index = 1, 6 do head[index], at = read_number(text, at) end
  local size, debug_at, line_count = head[3], #text - head[4] + 1, head[6]
  local line_bytes = line_count < 0x100 and 1 or line_count < 0x10000 and 2 or 4
  local line_type, bytes = ("uint%d_t"):format(8 * line_bytes), ffi.cast("const char *", text)
  local words, lines = ffi.new("uint32_t[?]", 5 * size), ffi.new(line_type .. "[?]", 5 * size)
  local starts = registers < MOST_REGISTERS and spread(ffi.cast("uint32_t *", bytes + at - 1),
    ffi.cast(line_type .. " *", bytes + debug_at - 1), size, registers, words, lines)
  if not starts then return text end

  local names_at = debug_at + size * line_bytes
  local locals_at = names_at
  for _ = 1, upvalues do locals_at = text:find("\0", locals_at, true) + 1 end
  local about = ffi.string(lines, starts[size] * line_bytes) .. text:sub(names_at, locals_at - 1) ..
    moved_locals(text, locals_at, starts)
  head[3], head[4] = starts[size], #about
  for index = 1, 6 do head[index] = number(head[index]) end
  return string.char(flags, parameters, registers + 1, upvalues) .. table.concat(head) ..
    ffi.string(words, 4 * starts[size]) .. text:sub(at + 4 * size, debug_at - 1) .. about
end

-- What string.dump makes has a header, then each function after its length, with children before their parent.
local function split(dump)
  local _, at = read_number(dump, 5)
  local length, name_at = read_number(dump, at)
  local header, functions = dump:sub(1, name_at + length - 1), {}
  length, at = read_number(dump, name_at + length)
  while length > 0 do
    functions[#functions + 1] = dump:sub(at, at + length - 1)
    length, at = read_number(dump, at + length)
  end
  return header, functions
end

-- Takes the dump of a chunk. Returns a function whose one constant is that chunk with probes, and which returns it.
function bytecode.with_probes(dump)
  local header, functions = split(dump)
  for index, text in ipairs(functions) do functions[index] = probed_function(text) end
  functions[#functions + 1] = select(2, split(string.dump(function() return function() end end)))[2]
  for index, text in ipairs(functions) do functions[index] = number(#text) .. text end
  return assert(loadstring(header .. table.concat(functions) .. "\0"))
end

return bytecode
