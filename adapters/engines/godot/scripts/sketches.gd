## What scripts have drawn on each node with `draw_` calls. It stays until the node is drawn again.


class Stroke:
	var site: String
	var method: StringName
	var arguments: Array


class Sketch:
	var strokes: Array[Stroke] = []
	var _drawn_in: int = -1
	var _was_signalled: bool = true

	## A script may draw before the node's signal, from `_notification` or an earlier listener.
	func begin(by_signal: bool) -> void:
		var turn: int = Engine.get_process_frames() + Engine.get_physics_frames()
		var is_new_turn: bool = turn != _drawn_in and _drawn_in >= 0
		if is_new_turn or (by_signal and _was_signalled):
			strokes.clear()
		_was_signalled = by_signal or (_was_signalled and not is_new_turn)
		_drawn_in = turn


var by_item: Dictionary = {}  # By the node's id.


func note_call(item: CanvasItem, site: String, method: StringName, arguments: Array) -> void:
	var id: int = item.get_instance_id()
	if not by_item.has(id):
		by_item[id] = Sketch.new()
		item.draw.connect((by_item[id] as Sketch).begin.bind(true))
		item.tree_exited.connect(func() -> void: by_item.erase(id), CONNECT_ONE_SHOT)
	var stroke := Stroke.new()
	stroke.site = site
	stroke.method = method
	stroke.arguments = arguments
	var sketch: Sketch = by_item[id]
	sketch.begin(false)
	sketch.strokes.append(stroke)
