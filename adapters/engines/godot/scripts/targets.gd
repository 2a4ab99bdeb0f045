## For autoplay: the controls that take clicks. It tells screens apart by the lines that run on them,
## and a Godot menu runs none. So the lines of a menu's nodes count as run while it shows.

const Link := preload("link.gd")
const Nodes := preload("nodes.gd")
const DETOURS: Array[String] = ["option", "setting", "credit", "about", "statistic", "achievement"]

var _controls: Dictionary = {}  # Each has the sites of itself and of the controls around it.
var _entries: Dictionary
var _ran: Callable = Link.take("ran")


func _init(tree: SceneTree, nodes: Nodes) -> void:
	_entries = nodes.entries
	tree.node_added.connect(_on_added)
	tree.node_removed.connect(func(node: Node) -> void: _controls.erase(node))


func takes_clicks(item: CanvasItem) -> bool:
	return _controls.has(item) and not (item is BaseButton and (item as BaseButton).disabled)


## Such a button opens a page at once, and so would tempt more than one that fades into play.
func is_detour(item: CanvasItem) -> bool:
	if not item is BaseButton:
		return false
	var words: String = ("%s %s" % [item.name, item.get(&"text")]).to_lower()
	return DETOURS.any(func(word: String) -> bool: return word in words)


func end_frame() -> void:
	for control: Control in _controls:
		if control.is_visible_in_tree() and takes_clicks(control):
			_ran.callv(_controls[control])


## A script mostly connects its signals once the node is ready.
func _on_added(node: Node) -> void:
	if node is Control:
		_consider.call_deferred(node.get_instance_id())


func _consider(id: int) -> void:
	var control: Control = instance_from_id(id)
	if not _entries.has(control):
		return
	if control is BaseButton or control.has_method(&"_gui_input") or _is_listened_to(control):
		var sites: Array[String] = []
		_controls[control] = sites
		while control:
			sites.append((_entries[control] as Nodes.Entry).site)
			control = control.get_parent() as Control


func _is_listened_to(control: Control) -> bool:
	for connection: Dictionary in control.gui_input.get_connections():
		var listener: Object = (connection.callable as Callable).get_object()
		if listener and listener.get_script():
			return true
	return false
