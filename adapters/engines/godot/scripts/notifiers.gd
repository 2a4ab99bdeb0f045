## Tells on-screen notifiers and enablers what the renderer would, as each frame ends.

const INVISIBLE: float = 0.007  # The renderer skips what is fainter.
const ENABLED_MODES: Array[Node.ProcessMode] = [
	Node.PROCESS_MODE_INHERIT, Node.PROCESS_MODE_ALWAYS, Node.PROCESS_MODE_WHEN_PAUSED
]

var _on_screen: Dictionary = {}  # By notifier.


func _init(tree: SceneTree) -> void:
	tree.node_added.connect(_on_added)
	tree.node_removed.connect(func(node: Node) -> void: _on_screen.erase(node))


func is_on_screen(object: Object) -> bool:
	return _on_screen[object] if _on_screen.has(object) else object.call(&"is_on_screen")


func update() -> void:
	for notifier: Variant in _on_screen.keys():
		if not _on_screen.has(notifier):  # An earlier one's signal has removed it.
			continue
		var shows: bool = _shows_in_2d(notifier) if notifier is Node2D else _shows_in_3d(notifier)
		if shows != _on_screen[notifier]:
			_on_screen[notifier] = shows
			_tell(notifier, shows)


## Where there is a renderer, it is kept out of it, so that all runs are alike.
func _on_added(node: Node) -> void:
	var nobody := Callable()
	if node is VisibleOnScreenNotifier2D:
		var item: RID = (node as CanvasItem).get_canvas_item()
		RenderingServer.canvas_item_set_visibility_notifier(item, false, Rect2(), nobody, nobody)
	elif node is VisibleOnScreenNotifier3D:
		var base: RID = (node as VisualInstance3D).get_base()
		RenderingServer.visibility_notifier_set_callbacks(base, nobody, nobody)
	else:
		return
	_on_screen[node] = false


func _tell(notifier: Node, shows: bool) -> void:
	notifier.emit_signal(&"screen_entered" if shows else &"screen_exited")
	if notifier is VisibleOnScreenEnabler2D or notifier is VisibleOnScreenEnabler3D:
		var target: Node = notifier.get_node_or_null(notifier.get(&"enable_node_path"))
		if target:
			var mode: Node.ProcessMode = ENABLED_MODES[notifier.get(&"enable_mode")]
			target.process_mode = mode if shows else Node.PROCESS_MODE_DISABLED


func _shows_in_2d(notifier: VisibleOnScreenNotifier2D) -> bool:
	var box: Rect2 = notifier.get_global_transform_with_canvas() * notifier.rect
	if not notifier.is_visible_in_tree() or not notifier.get_viewport_rect().intersects(box, true):
		return false
	var alpha: float = 1.0
	var item: CanvasItem = notifier
	while item:
		alpha *= item.modulate.a
		item = item.get_parent() as CanvasItem
	return alpha >= INVISIBLE


func _shows_in_3d(notifier: VisibleOnScreenNotifier3D) -> bool:
	var camera: Camera3D = notifier.get_viewport().get_camera_3d()
	if camera == null or not notifier.is_visible_in_tree():
		return false
	var box: AABB = notifier.global_transform * notifier.aabb
	for side: Plane in camera.get_frustum():
		if side.distance_to(box.get_center()) >= side.normal.abs().dot(box.size) / 2:
			return false
	return true
