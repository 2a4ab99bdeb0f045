extends Node2D


func _ready() -> void:
	print("start")
	var button := Button.new()
	button.position = Vector2(10, 20)
	button.size = Vector2(40, 40)
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(func(): print("clicked at ", get_global_mouse_position()))
	add_child(button)
	print("ready")


func _input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton:
		print("button ", event.button_index, event.position)
	elif event.keycode == KEY_ESCAPE:
		print("done")
		get_tree().quit()
	else:
		print(event.as_text_physical_keycode(), " ", event.unicode, event.is_action("ui_accept"))
