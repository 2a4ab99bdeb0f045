---@meta retick
-- The scenario API, for the Lua language server. Add this folder to `workspace.library`.
-- luacheck: ignore

---@alias retick.Id integer Names a timer, a tween or a handler. Safe to keep in state.
---@alias retick.Engine "tweens"|"bodies"|"particles"|"animators"
---@alias retick.EventType "keydown"|"keyup"|"pointerdown"|"pointerup"|"pointermove"
---|"mousedown"|"mouseup"|"wheel"|"motion"|"text"|"paddown"|"padup"|"padaxis"
---@alias retick.ComponentName "Transform"|"Sprite"|"SpriteAnimator"|"Body"|"Emitter"

---One event, stamped with either `at` or `tick`.
---@class retick.Cue
---@field at? number Seconds of play time. It is delivered between frames, also in a pause.
---@field tick? integer It is delivered just before this tick, under every pacing.
---@field keydown? string A key's web name, such as "Space" or "KeyA".
---@field keyup? string
---@field press? string Down, then up.
---@field pointerdown? number[] { x, y }
---@field pointerup? number[] { x, y }
---@field pointermove? number[] { x, y }
---@field mousedown? table { "right", x, y }; or "middle", "back" or "forward".
---@field mouseup? table
---@field wheel? number[] Notches, to the right and up.
---@field motion? number[] Pixels by which a captured mouse moved.
---@field text? string Typed text, of up to 31 bytes.
---@field paddown? string A gamepad's button, such as "a" or "dpleft".
---@field padup? string
---@field padaxis? table { "leftx", value }

---@class retick.Scenario
---@field duration? number Seconds of play time.
---@field seed? integer Seeds math.random. 1 by default.
---@field runs? (number|string)[] Default pacings: rates, or paths of logs. The first is the reference.
---@field input? retick.Cue[]
---@field tolerance? table<string, number|string> How far matching view fields may stray: 6, "2%" or math.huge.
---@field tickRate? number 60 by default.
---@field maxDt? number|false The clamp on a frame's length. 0.05 s by default.
---@field unscaled? retick.Engine[] Engines that scale and pause do not reach.
---@field unwatched? string[] Variables that may change outside state and view.
---@field allowNaN? boolean
---@field game? string A Python file, a LÖVE or Godot folder or a page to run in place of systems.
---@field command? string[] A program that speaks the game protocol itself.
---@field watch? string[] Patterns of a game's fields to compare.
---@field ignore? string[] Patterns of a game's fields to leave out.
---@field tick? string A game's fixed-step function.
---@field random? "perFrame" Reseed a game's generators at each frame.
---@field args? string[] A game's arguments.
---@field cwd? string A game's working folder.
---@field interpreter? string The program that runs a game.
---@field timeout? number Seconds that a game may take over one frame.

---Declares how the scenario is run. Call it once, at the top.
---@param settings retick.Scenario
function scenario(settings) end

---Ends the run as a failure unless the condition holds.
---@generic T
---@param condition T
---@param message? string
---@return T
function expect(condition, message) end

---@class retick.System
---@field state? table Must be bit-identical at each tick under every pacing.
---@field view? table May follow the frame. Must agree at equal game time, within a tolerance.
---@field updateWhilePaused? boolean
---@field unwatched? string[] Fields that may change outside state and view.
---@field onAttach? fun(self: retick.System)
---@field updateBefore? fun(self: retick.System, dt: number) Each frame, before its ticks.
---@field updateFixed? fun(self: retick.System, dt: number) Each tick.
---@field update? fun(self: retick.System, dt: number) Each frame, after its ticks.
---@field onAnimEvent? fun(self: retick.System, entity: retick.Entity, name: string)
---@field onDetach? fun(self: retick.System)
---@field onFinish? fun(self: retick.System) After the last frame.
---@field [string] any

---Attaches a system and returns it: `system "player" { ... }`.
---@param name string
---@return fun(definition: retick.System): retick.System
function system(name) end

---@param attached retick.System
---@return boolean wasAttached
function detach(attached) end

---The clock. Only `scale` and `paused` can be assigned, and they count from the next frame.
---@class retick.Time
---@field scale number
---@field paused boolean
---@field effectiveScale number 0 while paused, else `scale`.
---@field unscaledDt number This frame's length, clamped.
---@field dt number `unscaledDt` times the effective scale.
---@field fixedDt number The length of a tick.
---@field now number The sum of `dt`, this frame's included. In a tick, use `fixedNow`.
---@field unscaledNow number The sum of the frame lengths, unclamped.
---@field frame integer
---@field tick integer The current or last tick.
---@field fixedNow number That tick's game time.
---@field alpha number The fraction of a tick left over.
Time = {}

---@class retick.Event
---@field type retick.EventType
---@field code string For a key, a button or an axis.
---@field text string For typed text.
---@field value number For an axis.
---@field repeated boolean For a key: it was down already.
---@field x number For the pointer, the wheel and motion.
---@field y number Likewise.

Input = {}

---@param type retick.EventType
---@param handler fun(event: retick.Event)
---@return retick.Id
function Input.on(type, handler) end

---@param type retick.EventType
---@param handler function
---@overload fun(id: retick.Id)
function Input.off(type, handler) end

---@param code string
---@return boolean
function Input.down(code) end

---True for one frame, and inside ticks for exactly one tick.
---@param code string
---@return boolean
function Input.pressed(code) end

---@return number x
---@return number y
---@return boolean down
function Input.pointer() end

---@param axis "leftx"|"lefty"|"rightx"|"righty"|"triggerleft"|"triggerright"
---@return number
function Input.axis(axis) end

---Another generator, called like math.random. Keep it in state or view.
---@param seed integer
---@return fun(m?: integer, n?: integer): number
function newRandom(seed) end

---Calls `fn` in the first tick that reaches that much more game time.
---@param seconds number
---@param fn fun()
---@return retick.Id
function after(seconds, fn) end

---Calls `fn` on a beat of game time, with no drift.
---@param seconds number
---@param fn fun()
---@return retick.Id
function every(seconds, fn) end

---Stops a timer or a tween. Does nothing if it is over.
---@param id retick.Id?
function cancel(id) end

---A wall timer: scale and pause do not reach it, and it fires between frames.
---@param fn fun()
---@param ms? number
---@return retick.Id
function setTimeout(fn, ms) end

---@param fn fun()
---@param ms number
---@return retick.Id
function setInterval(fn, ms) end

---@param id retick.Id?
function clearTimeout(id) end

---@param id retick.Id?
function clearInterval(id) end

---@alias retick.Ease
---| "linear" | "easeIn" | "easeOut" | "easeInOut"
---| "easeInQuad" | "easeOutQuad" | "easeInOutQuad"
---| "easeInCubic" | "easeOutCubic" | "easeInOutCubic"
---| "easeInQuart" | "easeOutQuart" | "easeInOutQuart"
---| "easeInQuint" | "easeOutQuint" | "easeInOutQuint"
---| "easeInSine" | "easeOutSine" | "easeInOutSine"
---| "easeInExpo" | "easeOutExpo" | "easeInOutExpo"
---| "easeInCirc" | "easeOutCirc" | "easeInOutCirc"
---| "easeInBack" | "easeOutBack" | "easeInOutBack"
---| "easeInElastic" | "easeOutElastic" | "easeInOutElastic"
---| "easeInBounce" | "easeOutBounce" | "easeInOutBounce"

---@class retick.TweenOptions
---@field duration? number Seconds. 1 by default.
---@field ease? retick.Ease
---@field clock? "game"|"wall" "wall" goes on in a pause, and is for view only.
---@field onDone? fun()

---Moves numbers in a table or a component to their end values: in ticks for state, in frames for view.
---@param target table
---@param ends table<string|integer, number>
---@param options? retick.TweenOptions
---@return retick.Id
function animate(target, ends, options) end

---@class retick.Transform
---@field x? number
---@field y? number
---@field z? number
---@field rotation? number
---@field scaleX? number 1 by default.
---@field scaleY? number 1 by default.

---@class retick.Sprite
---@field texture? string
---@field cell? integer
---@field visible? boolean
---@field flipX? boolean
---@field flipY? boolean
---@field alpha? number

---@class retick.SpriteAnimator
---@field clip? string An .esanim path or a registered name. Assigning another rewinds.
---@field speed? number 0 or less freezes.
---@field playing? boolean Setting it restarts a finished clip, and resumes a stopped one.
---@field loop? boolean The clip must say so too.
---@field enabled? boolean
---@field frame? integer The current cel, from 0.

---@class retick.Bounds
---@field minX? number
---@field minY? number
---@field maxX? number
---@field maxY? number

---@class retick.Body: retick.Bounds
---@field vx? number
---@field vy? number
---@field gravity? number Added to `vy` per second.
---@field damping? number Velocity falls by exp(-damping) per second.
---@field bounce? number The share of its speed that it keeps at a bound.
---@field bounds? retick.Bounds|number[] { minX, minY, maxX, maxY }

---@class retick.Emitter
---@field rate? number Particles per second.
---@field life? number Seconds. 1 by default.
---@field speed? number
---@field spread? number Radians, centred on +y. A full turn by default.
---@field gravity? number
---@field emitting? boolean
---@field count? integer Living particles. Read-only.

---@class retick.Components
---@field Transform? retick.Transform
---@field Sprite? retick.Sprite
---@field SpriteAnimator? retick.SpriteAnimator
---@field Body? retick.Body
---@field Emitter? retick.Emitter
---@field view? boolean Make the entity view, so that per-frame code may move it.

---A component that the entity lacks is nil.
---@class retick.Entity
---@field name string
---@field alive boolean
---@field Transform retick.Transform
---@field Sprite retick.Sprite
---@field SpriteAnimator retick.SpriteAnimator
---@field Body retick.Body
---@field Emitter retick.Emitter

---A name that is taken gets a number, as in "bullet#7".
---@param name string
---@param components? retick.Components
---@return retick.Entity
function spawn(name, components) end

---@param entity retick.Entity
function despawn(entity) end

---Goes through the entities that have all these components: `for e, body in query("Body") do`.
---@param ... retick.ComponentName
---@return fun(): retick.Entity, any, any, any, any, any
function query(...) end

---@class retick.Cel
---@field texture? string
---@field cell? integer A cell of the clip's sheet.
---@field duration? number Seconds, in place of 1/fps.

---@class retick.Clip
---@field name string
---@field frames retick.Cel[]
---@field fps? number 12 by default.
---@field loop? boolean
---@field sheet? { texture: string }
---@field events? { frame: integer, name: string }[]

---@param clip retick.Clip
function registerAnimClip(clip) end

---@param name string An .esanim path or a registered name.
---@return retick.Clip?
function getAnimClip(name) end
