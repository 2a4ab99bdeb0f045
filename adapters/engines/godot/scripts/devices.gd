## Turns retick's input into Godot's events.

const Facts := preload("facts.gd")
const Keys := preload("keys.gd")
const Link := preload("link.gd")
const BUTTONS: Dictionary = {
	"right": MOUSE_BUTTON_RIGHT,
	"middle": MOUSE_BUTTON_MIDDLE,
	"back": MOUSE_BUTTON_XBUTTON1,
	"forward": MOUSE_BUTTON_XBUTTON2,
}
## In Godot's order.
const PAD_BUTTONS: String = (
	"a b x y back guide start leftstick rightstick leftshoulder rightshoulder"
	+ " dpup dpdown dpleft dpright"
)
const PAD_AXES: String = "leftx lefty rightx righty triggerleft triggerright"

## Godot's own does not change without a window.
var mouse_mode: Input.MouseMode = Input.MOUSE_MODE_VISIBLE:
	set(mode):
		mouse_mode = mode
		if Link.is_played:
			Input.mouse_mode = mode
var on_real_event: Callable  # Gets what the player does.

var _root: Window
var _has_pad: bool = Link.take("gamepad")
var _is_delivering: bool = false
var _has_arrived: bool = false
var _pointer := Vector2.ZERO
var _held_buttons: int = 0
var _held_keys: Dictionary = {}


func _init(root: Window) -> void:
	_root = root


func start() -> void:
	DisplayServer.window_set_input_event_callback(_on_event)
	if _has_pad:
		plug_in()


func plug_in() -> void:
	_has_pad = true
	Input.call_deferred(&"emit_signal", &"joy_connection_changed", 0, true)


func get_connected_joypads() -> Array[int]:
	var pads: Array[int] = []
	if _has_pad:
		pads.append(0)
	return pads


func get_mouse_mode() -> Input.MouseMode:
	return mouse_mode


func get_display_mouse_mode() -> DisplayServer.MouseMode:
	return int(mouse_mode) as DisplayServer.MouseMode


func set_mouse_mode(mode: int) -> void:
	mouse_mode = mode as Input.MouseMode


## Of the built-in actions, only those that the game names count.
func list_keys() -> void:
	var codes: Dictionary = {}
	for action: String in InputMap.get_actions():
		if action.begins_with("ui_") and not Facts.of("action").has(action):
			continue
		for event: InputEvent in InputMap.action_get_events(action):
			var key: InputEventKey = event as InputEventKey
			if key:
				codes[Keys.code_of(key.keycode if key.keycode else key.physical_keycode)] = true
	for name: String in Facts.of("key"):
		codes[Keys.code_of(OS.find_keycode_from_string(name.replace("_", " ")))] = true
	codes.erase("")
	for code: String in codes:
		Link.say.call("key " + code)


func deliver(orders: String) -> void:
	_is_delivering = true
	for order: String in orders.split("\n", false):
		var verb: String = order.get_slice(" ", 0)
		_obey(verb, order.substr(verb.length() + 1))
	_is_delivering = false


func _obey(verb: String, rest: String) -> void:
	var words: PackedStringArray = rest.split(" ")
	var is_down: bool = verb.ends_with("down")
	var place := Vector2(float(words[-2]), float(words[-1])) if words.size() > 1 else Vector2.ZERO
	match verb:
		"keydown", "keyup":
			_press_key(rest, is_down)
		"text":
			_type(rest)
		"pointermove":
			_move_to(place)
		"motion":
			_move_by(place)
		"pointerdown", "pointerup", "mousedown", "mouseup":
			_move_to(place)
			_press_button(BUTTONS.get(words[0], MOUSE_BUTTON_LEFT), is_down)
		"wheel":
			_turn_wheel(MOUSE_BUTTON_WHEEL_RIGHT, MOUSE_BUTTON_WHEEL_LEFT, place.x)
			_turn_wheel(MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN, place.y)
		"paddown", "padup":
			var event := InputEventJoypadButton.new()
			event.button_index = PAD_BUTTONS.split(" ").find(rest) as JoyButton
			event.pressed = is_down
			_send(event)
		"padaxis":
			var event := InputEventJoypadMotion.new()
			event.axis = PAD_AXES.split(" ").find(words[0]) as JoyAxis
			event.axis_value = place.y
			_send(event)


## A headless Godot 4.2 notes an event, and passes it on to no window.
func _send(event: InputEvent) -> void:
	var with_modifiers: InputEventWithModifiers = event as InputEventWithModifiers
	if with_modifiers:
		with_modifiers.shift_pressed = _held_keys.has(KEY_SHIFT)
		with_modifiers.ctrl_pressed = _held_keys.has(KEY_CTRL)
		with_modifiers.alt_pressed = _held_keys.has(KEY_ALT)
	_has_arrived = false
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	if not _has_arrived:
		_on_event(event)


## The game's own events, from `Input.parse_input_event`, come this way too.
func _on_event(event: InputEvent) -> void:
	_has_arrived = true
	if _is_delivering or on_real_event.is_null() or not on_real_event.call(event):
		_root.window_input.emit(event)
		_root.push_input(event)


func _press_key(code: String, is_down: bool) -> void:
	var key: Key = Keys.key_of(code)
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.key_label = key
	event.pressed = is_down
	event.unicode = Keys.letter_of(key, _held_keys.has(KEY_SHIFT)) if is_down and key else 0
	if code.ends_with("Left") or code.ends_with("Right"):
		event.set(&"location", 0 if code.begins_with("Arrow") else 1 + int(code.ends_with("Right")))
	_held_keys.erase(key)  # A modifier does not modify itself.
	_send(event)
	if is_down:
		_held_keys[key] = true


func _type(text: String) -> void:
	for letter: String in text:
		for is_down: bool in [true, false]:
			var event := InputEventKey.new()
			event.unicode = letter.unicode_at(0) if is_down else 0
			event.pressed = is_down
			_send(event)


func _move_to(place: Vector2) -> void:
	var way: Vector2 = place - _pointer
	_pointer = place
	if way:
		_move_by(way)


func _move_by(way: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.relative = way
	event.set(&"screen_relative", way)
	_send_from_pointer(event)


func _press_button(button: MouseButton, is_down: bool) -> void:
	var event := InputEventMouseButton.new()
	var bit: int = 1 << (button - 1)
	_held_buttons = _held_buttons | bit if is_down else _held_buttons & ~bit
	event.button_index = button
	event.pressed = is_down
	_send_from_pointer(event)


func _turn_wheel(forth: MouseButton, back: MouseButton, notches: float) -> void:
	var button: MouseButton = forth if notches > 0 else back
	for _notch: int in ceili(absf(notches)):
		_press_button(button, true)
		_press_button(button, false)


func _send_from_pointer(event: InputEventMouse) -> void:
	var is_captured: bool = mouse_mode == Input.MOUSE_MODE_CAPTURED
	event.position = (Vector2(_root.size) / 2).floor() if is_captured else _pointer
	event.global_position = event.position
	event.button_mask = _held_buttons
	if not Link.is_played:
		DisplayServer.warp_mouse(event.position)  # A window asks the display where the mouse is.
	_send(event)
