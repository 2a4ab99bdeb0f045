## What the engine keeps for a node outside its properties, as fields that can be read and nudged.

const Link := preload("link.gd")


class Twin:
	func fields() -> Array[StringName]:
		return []


## A rigid body learns its velocity only at the next tick, and tells nobody of forces that wait.
class Body:
	extends Twin
	const LINEAR: int = PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY  # As in 3D.
	const ANGULAR: int = PhysicsServer2D.BODY_STATE_ANGULAR_VELOCITY
	var _rid: RID
	var _server: Object
	var _pushes: Array  # The force and the torque,
	var _no_pushes: Array
	var _pushed_at: int = -1  # which wait until this count of ticks has grown.
	var linear_velocity: Variant:
		get:
			return _server.call(&"body_get_state", _rid, LINEAR)
		set(value):
			_server.call(&"body_set_state", _rid, LINEAR, value)
	var angular_velocity: Variant:
		get:
			return _server.call(&"body_get_state", _rid, ANGULAR)
		set(value):
			_server.call(&"body_set_state", _rid, ANGULAR, value)
	var force: Variant:
		get:
			return _waiting()[0]
		set(value):
			_server.call(&"body_apply_central_force", _rid, value - _waiting()[0])
			note_push(false, value - _waiting()[0])
	var torque: Variant:
		get:
			return _waiting()[1]
		set(value):
			_server.call(&"body_apply_torque", _rid, value - _waiting()[1])
			note_push(true, value - _waiting()[1])

	func _init(rid: RID, server: Object, no_pushes: Array) -> void:
		_rid = rid
		_server = server
		_no_pushes = no_pushes

	func fields() -> Array[StringName]:
		var names: Array[StringName] = [&"linear_velocity", &"angular_velocity"]
		if Link.take("study"):
			names.append_array([&"force", &"torque"])
		return names

	## One that is made in a tick is spent in it.
	func note_push(turns: bool, push: Variant) -> void:
		if not Engine.is_in_physics_frame():
			_pushes = _waiting().duplicate()
			_pushes[int(turns)] += type_convert(push, typeof(_pushes[int(turns)]))
			_pushed_at = Engine.get_physics_frames()

	func _waiting() -> Array:
		var waits := _pushed_at == Engine.get_physics_frames() and not Engine.is_in_physics_frame()
		return _pushes if waits else _no_pushes


class Countdown:
	extends Twin
	var _timer: Timer
	var time_left: float:
		get:
			return _timer.time_left
		set(value):
			var wait: float = _timer.wait_time
			if value > 0 and not _timer.is_stopped():
				_timer.start(value)
			_timer.wait_time = wait

	func _init(timer: Timer) -> void:
		_timer = timer

	func fields() -> Array[StringName]:
		return [&"time_left"]


## Where a camera's smoothing has got to.
class View:
	extends Twin
	var _camera: Camera2D
	var screen_center: Vector2:
		get:
			return _camera.get_screen_center_position()
		set(value):
			var home: Vector2 = _camera.position
			_camera.global_position += value - _camera.offset - _camera.get_target_position()
			_camera.reset_smoothing()
			_camera.position = home

	func _init(camera: Camera2D) -> void:
		_camera = camera

	func fields() -> Array[StringName]:
		return [&"screen_center"]


## Null for most nodes.
static func of(node: Node) -> Twin:
	if node is RigidBody2D:
		return Body.new((node as RigidBody2D).get_rid(), PhysicsServer2D, [Vector2.ZERO, 0.0])
	if node is RigidBody3D:
		return Body.new((node as RigidBody3D).get_rid(), PhysicsServer3D, [Vector3(), Vector3()])
	if node is Timer:
		return Countdown.new(node as Timer)
	return View.new(node as Camera2D) if node is Camera2D else null
