## For autoplay: the controls that take clicks. It tells screens apart by the lines that run on
## them, and a Godot menu runs none. So the lines of a menu's nodes count as run while it shows.

const Link := preload("link.gd")
const Nodes := preload("nodes.gd")
## Such a button acts at once, and so would tempt more than one that fades into play.
const DETOURS: Array[String] = [
	"options", "settings", "credits", "statistics", "achievements", "quit", "exit"
]

var _controls: Dictionary = {}  # Each has the sites of itself and of the controls around it.
var _entries: Dictionary
var _ran: Callable = Link.take("ran")


func _init(tree: SceneTree, nodes: Nodes) -> void:
	_entries = nodes.entries
	tree.node_added.connect(_on_added)
	tree.node_removed.connect(func(node: Node) -> void: _controls.erase(node))


func takes_clicks(item: CanvasItem) -> bool:
	return _controls.has(item) and not (item is BaseButton and (item as BaseButton).disabled)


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
	var listener: Callable = _on_button_down.bind(control)
	if control is BaseButton and not control.is_connected(&"button_down", listener):
		control.connect(&"button_down", listener)
	if control is BaseButton or control.has_method(&"_gui_input") or _is_listened_to(control):
		var sites: Array[String] = []
		_controls[control] = sites
		while control:
			sites.append((_entries[control] as Nodes.Entry).site)
			control = control.get_parent() as Control


## Autoplay never makes a move that has quit in a trial. Other buttons may share a script, so each
## press counts as a line of its own.
func _on_button_down(button: BaseButton) -> void:
	var label: Variant = button.get(&"text")
	var words: String = str(label if label else button.name).to_lower()
	if DETOURS.any(func(word: String) -> bool: return word in words):
		(Link.take("quit_if_copy") as Callable).call()
	if _controls.has(button):
		_ran.call(_controls[button][0] + "+")


func _is_listened_to(control: Control) -> bool:
	for connection: Dictionary in control.gui_input.get_connections():
		var listener: Object = (connection.callable as Callable).get_object()
		if listener and listener.get_script():
			return true
	return false
