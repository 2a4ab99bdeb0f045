-- The fields of bodies, worlds and particle systems.
local objects = require "runtimes.lua.objects"
local link = require "runtimes.lua.protocol"
local trace = require "runtimes.lua.trace"

local physics = {}
local types = debug.getregistry()
local ages = setmetatable({}, { __mode = "k" }) -- Of worlds and particle systems.
local forces = setmetatable({}, { __mode = "k" }) -- Those that wait for the next step.
local LONGEST_NUDGE = 10 -- Seconds. A particle system makes every particle that is due, one by one.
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

-- Time cannot be turned back, but a step as long shows as well what depends on it.
function ageing.set(object, _, time)
  object:update(math.min(math.abs(time - ages[object]), LONGEST_NUDGE))
  ages[object] = time
end

local function after(methods, name, note)
  local real = methods[name]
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

local function follows_steps()
  return link.study or link.setting "picture"[1]
end

local function end_step(world, dt)
  grow_older(world, dt)
  objects.stepped = true
  for object in pairs(forces) do
    local alive, home = pcall(object.getWorld, object)
    if not alive or home == world then forces[object] = nil end
  end
end

function physics.install()
  local Body, World = types.Body, types.World
  objects.define(Body, body)
  objects.define(World, ageing)
  if follows_steps() then
    after(Body, "applyForce", function(object, fx, fy) add_force(object, fx, fy, 0) end)
    after(Body, "applyTorque", function(object, torque) add_force(object, 0, 0, torque) end)
    after(World, "update", end_step)
  end
  trace.watch_calls(Body, "^set ^apply ^destroy$", true)
  trace.watch_calls(World, "^update$ ^translateOrigin$ ^destroy$", true)
end

function physics.install_particles()
  objects.define(types.ParticleSystem, ageing)
  if follows_steps() then after(types.ParticleSystem, "update", grow_older) end
  trace.watch_calls(types.ParticleSystem, "^update$", true)
end

return physics
