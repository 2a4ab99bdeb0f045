## The window, which a headless Godot lacks, and its pixels, where there is one.

const Link := preload("link.gd")
const SCREEN := Vector2i(1920, 1080)
const LARGEST_IMAGE: float = 512.0
const SHADOW_MAP: int = 512

var _root: Window
var _is_headless: bool = DisplayServer.get_name() == "headless"
var _draws_on_demand: bool = not Link.is_played


func _init(root: Window) -> void:
	_root = root
	root.tree_entered.connect(_set_size)
	RenderingServer.render_loop_enabled = not _draws_on_demand


func start() -> void:
	_root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
	if _draws_on_demand and not _is_headless:
		var display: int = DisplayServer.window_get_native_handle(DisplayServer.DISPLAY_HANDLE)
		(Link.take("use_display") as Callable).call(display)
		RenderingServer.directional_shadow_atlas_set_size(SHADOW_MAP, true)
		_root.positional_shadow_atlas_size = SHADOW_MAP
		_root.msaa_2d = Viewport.MSAA_DISABLED
		_root.msaa_3d = Viewport.MSAA_DISABLED


## A script may wait for the drawing, or count on it.
func end_frame() -> void:
	if _draws_on_demand:
		RenderingServer.frame_pre_draw.emit()
		RenderingServer.frame_post_draw.emit()


## Drawing in software is slow, so the renderer gets a smaller window than the game sees.
func send_pixels() -> void:
	if _is_headless:
		return
	var viewport: RID = _root.get_viewport_rid()
	var zoom: float = 1 / ceilf(maxi(_root.size.x, _root.size.y) / LARGEST_IMAGE)
	var size := Vector2i(_root.size * zoom)
	if _root.content_scale_mode != Window.CONTENT_SCALE_MODE_VIEWPORT:
		var placing: Transform2D = _root.get_final_transform().scaled(Vector2(zoom, zoom))
		RenderingServer.viewport_set_size(viewport, size.x, size.y)
		RenderingServer.viewport_set_global_canvas_transform(viewport, placing)
	RenderingServer.viewport_set_update_mode(viewport, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
	RenderingServer.viewport_attach_to_screen(viewport, Rect2(), DisplayServer.INVALID_WINDOW_ID)
	RenderingServer.set_block_signals(true)
	RenderingServer.force_draw(false)
	RenderingServer.set_block_signals(false)
	var image: Image = _root.get_texture().get_image()
	image.resize(size.x, size.y)
	image.convert(Image.FORMAT_RGB8)
	var sizes: String = "%d %d %d %d " % [size.x, size.y, _root.size.x, _root.size.y]
	Link.say.call("pixels " + sizes + image.get_data().hex_encode())


## In a window, Godot draws every frame.
func get_frames_drawn() -> int:
	return Engine.get_process_frames()


func window_get_size(_window: int = 0) -> Vector2i:
	return _root.size


func window_is_focused(_window: int = 0) -> bool:
	return true


func screen_get_size(_screen: int = -1) -> Vector2i:
	return SCREEN


func get_display_name() -> String:
	return "X11"


func _set_size() -> void:
	_root.size = Vector2i(_side("width"), _side("height"))


func _side(side: String) -> int:
	const SIZES: String = "display/window/size/"
	var chosen: int = ProjectSettings.get_setting_with_override(SIZES + "window_%s_override" % side)
	if chosen > 0:
		return chosen
	return ProjectSettings.get_setting_with_override(SIZES + "viewport_" + side)
