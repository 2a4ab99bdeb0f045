## For `retick play`: keeps real time, and passes on what the player does in the real window.

const Devices := preload("devices.gd")
const Keys := preload("keys.gd")
const Link := preload("link.gd")
const SHORTEST_FRAME: int = 2000  # In microseconds.
const WHEEL: Dictionary = {
	MOUSE_BUTTON_WHEEL_UP: "0 1",
	MOUSE_BUTTON_WHEEL_DOWN: "0 -1",
	MOUSE_BUTTON_WHEEL_LEFT: "-1 0",
	MOUSE_BUTTON_WHEEL_RIGHT: "1 0",
}

var _devices: Devices
var _wait_until: Callable = Link.take("wait_until")
var _is_listening: bool = false
var _is_down: Dictionary = {}
var _has_pad: bool = false


func _init(devices: Devices) -> void:
	_devices = devices
	devices.on_real_event = _take


## Waits for the end of the frame that starts `now`.
func hear(now: int) -> void:
	if now == 0 and Input.get_connected_joypads():
		_has_pad = true
		_devices.plug_in()
		Link.say.call("heard padaxis leftx 0")  # A replay has one only if an event needs it.
	Input.flush_buffered_events()  # Those that the game has made itself.
	var wanted: int = roundi(1e6 / Engine.max_fps) if Engine.max_fps > 0 else 0
	var end: int = _wait_until.call(now + maxi(wanted, SHORTEST_FRAME))
	_is_listening = true
	DisplayServer.process_events()
	_is_listening = false
	Link.say.call("until %d" % (end * 1000))


## Returns whether it is the player's. One can still come just as a frame starts.
func _take(event: InputEvent) -> bool:
	if event is InputEventAction or not (_is_listening or event is InputEventFromWindow):
		return false
	var words: String = _words_for(event)
	if words:
		Link.say.call("heard " + words)
	return true


func _words_for(event: InputEvent) -> String:
	var way: String = "down" if event.is_pressed() else "up"
	if event is InputEventKey:
		return _words_for_key(event as InputEventKey, way)
	if event is InputEventMouse:
		return _words_for_mouse(event as InputEventMouse, way)
	if event is InputEventJoypadButton and _has_pad:
		var button: String = Devices.PAD_BUTTONS.get_slice(" ", event.get(&"button_index"))
		return "pad%s %s" % [way, button] if button else ""
	if event is InputEventJoypadMotion and _has_pad:
		var axis: String = Devices.PAD_AXES.get_slice(" ", event.get(&"axis"))
		return "padaxis %s %.4f" % [axis, event.get(&"axis_value")] if axis else ""
	return ""


func _words_for_key(event: InputEventKey, way: String) -> String:
	if event.pressed and event.unicode > KEY_ASCIITILDE:
		return "text " + String.chr(event.unicode)
	var code: String = Keys.code_of(event.physical_keycode)
	if code.is_empty() or _is_down.get(code, false) == event.pressed:  # A held key repeats.
		return ""
	_is_down[code] = event.pressed
	return "key%s %s" % [way, code]


func _words_for_mouse(event: InputEventMouse, way: String) -> String:
	var place: String = "%d %d" % [event.position.x, event.position.y]
	if event is InputEventMouseMotion:
		var moved: Vector2 = (event as InputEventMouseMotion).relative
		var is_captured: bool = _devices.mouse_mode == Input.MOUSE_MODE_CAPTURED
		return "motion %d %d" % [moved.x, moved.y] if is_captured else "pointermove " + place
	var button: MouseButton = (event as InputEventMouseButton).button_index
	if WHEEL.has(button):
		return "wheel " + WHEEL[button] if event.is_pressed() else ""
	if button == MOUSE_BUTTON_LEFT:
		return "pointer%s %s" % [way, place]
	return "mouse%s %s %s" % [way, Devices.BUTTONS.find_key(button), place]
