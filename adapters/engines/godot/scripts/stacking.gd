## The order in which Godot paints the items of a viewport.


## An item that is painted later has the greater array.
static func depth_of(item: CanvasItem) -> Array:
	var steps: Array = [0.0]
	var z: float = 0.0
	var is_relative: bool = true
	var node: Node = item
	while not (node is CanvasLayer or node is Viewport):
		var own: CanvasItem = node as CanvasItem
		var above: CanvasItem = node.get_parent() as CanvasItem
		if is_relative:
			z += own.z_index
			is_relative = own.z_as_relative and above != null and not own.top_level
		var is_sorted: bool = own != null and above != null and above.y_sort_enabled
		# The children of one that is sorted, and sorts too, are sorted among its siblings.
		if own == item or not (is_sorted and own.y_sort_enabled):
			var side: float = -1.0 if own and own.show_behind_parent else 1.0
			var y: float = own.get_global_transform().origin.y if is_sorted else 0.0
			steps = [side, y, float(node.get_index(true))] + steps
		node = node.get_parent()
	if node is CanvasLayer:
		return [float((node as CanvasLayer).layer), float(node.get_index(true)), z] + steps
	return [0.0, -1.0, z] + steps
