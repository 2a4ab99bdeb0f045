-- The fields of bodies, worlds and particle systems.
local objects = require "runtimes.lua.objects"
local link = require "runtimes.lua.protocol"
local trace = require "runtimes.lua.trace"

local physics = {}
local ages = setmetatable({}, { __mode = "k" }) -- Of worlds and particle systems.
local forces = setmetatable({}, { __mode = "k" }) -- Those that wait for the next step.
local NO_FORCE = { fx = 0, fy = 0, torque = 0 }

function physics.age(object)
  return ages[object] or 0
end

local body = { is_solved = true }

function body.fields(object)
  local alive, x, y = pcall(object.getPosition, object)
  if not alive then return nil end
  local vx, vy = object:getLinearVelocity()
  local fields = { x = x, y = y, vx = vx, vy = vy, angle = object:getAngle() }
  if link.study then
    for name, value in pairs(forces[object] or NO_FORCE) do fields[name] = value end
  end
  return fields
end

function body.set(object, name, value)
  local now = body.fields(object)
  local change = value - now[name]
  now[name] = value
  if name == "torque" then
    object:applyTorque(change)
  elseif NO_FORCE[name] then
    object:applyForce(name == "fx" and change or 0, name == "fy" and change or 0)
  else
    object:setPosition(now.x, now.y)
    object:setLinearVelocity(now.vx, now.vy)
    object:setAngle(now.angle)
    object:setAwake(true)
  end
end

local ageing = {}
function ageing.fields(object) return ages[object] and { time = ages[object] } end
function ageing.set(object, _, time) object:update(math.abs(time - ages[object])) end

local function after(methods, name, note)
  local real = methods and methods[name]
  if not real then return end
  methods[name] = function(...)
    real(...)
    note(...)
  end
end

local function add_force(object, fx, fy, torque)
  local old = forces[object] or NO_FORCE
  forces[object] = { fx = old.fx + fx, fy = old.fy + fy, torque = old.torque + torque }
end

local function grow_older(object, dt)
  ages[object] = physics.age(object) + dt
end

local function follow_steps(types)
  after(types.Body, "applyForce", function(object, fx, fy) add_force(object, fx, fy, 0) end)
  after(types.Body, "applyTorque", function(object, torque) add_force(object, 0, 0, torque) end)
  after(types.ParticleSystem, "update", grow_older)
  after(types.World, "update", function(world, dt)
    grow_older(world, dt)
    objects.stepped = true
    for object in pairs(forces) do
      local alive, home = pcall(object.getWorld, object)
      if not alive or home == world then forces[object] = nil end
    end
  end)
end

function physics.install()
  local types = debug.getregistry()
  objects.define(types.Body, body)
  objects.define(types.World, ageing)
  objects.define(types.ParticleSystem, ageing)
  if link.study or link.setting "picture"[1] then follow_steps(types) end
  if not trace.is_installed then return end
  trace.watch_calls(types.Body, "^set ^apply ^destroy$", true)
  trace.watch_calls(types.World, "^update$ ^translateOrigin$ ^destroy$", true)
  trace.watch_calls(types.ParticleSystem, "^update$", true)
end

return physics
