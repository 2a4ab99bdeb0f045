extends Node2D
## What a headless Godot gets wrong. Each step waits for frames or for a signal, and not for a time.

var draws := 0


func _ready() -> void:
	print("start")
	print(get_viewport_rect().size, get_window().size, DisplayServer.window_get_size())
	print(DisplayServer.get_name())
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	print(Input.mouse_mode, Input.get_mouse_mode(), DisplayServer.mouse_get_mode())
	Input.set_mouse_mode(Input.MOUSE_MODE_VISIBLE)
	print(Input.mouse_mode)
	print(RandomNumberGenerator.new().randi() != RandomNumberGenerator.new().randi())
	await _watch_flat_notifier()
	await _watch_solid_notifier()
	await _watch_enabler()
	await _count_draws()
	await _hear_threads_and_sound()
	print("done")
	get_tree().quit()


func _draw() -> void:
	draws += 1
	draw_circle(Vector2(9, 9), 4, Color.RED)


func _frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


func _add_notifier(notifier: Node) -> void:
	notifier.screen_entered.connect(func(): print("entered"))
	notifier.screen_exited.connect(func(): print("exited"))
	add_child(notifier)


func _watch_flat_notifier() -> void:
	var notifier := VisibleOnScreenNotifier2D.new()
	_add_notifier(notifier)
	for x in [100, -11, -9, 329, 331, 100]:
		notifier.position = Vector2(x, 50)
		await _frames(3)
		print(x, " ", notifier.is_on_screen())
	for change in [["visible", false], ["visible", true], ["modulate", Color.TRANSPARENT]]:
		set(change[0], change[1])
		await _frames(3)
		print(change, notifier.is_on_screen())
	notifier.free()
	modulate = Color.WHITE


func _watch_solid_notifier() -> void:
	var camera := Camera3D.new()
	add_child(camera)
	var notifier := VisibleOnScreenNotifier3D.new()
	_add_notifier(notifier)
	for place in [Vector3(0, 0, -10), Vector3(0, 0, 5), Vector3(12, 0, -10), Vector3(13, 0, -10)]:
		notifier.position = place
		await _frames(3)
		print(place, notifier.is_on_screen())
	notifier.free()
	camera.free()


func _watch_enabler() -> void:
	var sleeper := Node2D.new()
	sleeper.add_child(VisibleOnScreenEnabler2D.new())
	add_child(sleeper)
	for x in [999, 100, 999]:
		sleeper.position.x = x
		await _frames(3)
		print("awake ", sleeper.can_process())


func _count_draws() -> void:
	draws = 0
	var first := Engine.get_frames_drawn()
	await _frames(2)
	print(draws, " in ", Engine.get_frames_drawn() - first)
	queue_redraw()
	await RenderingServer.frame_post_draw
	print(draws)


func _hear_threads_and_sound() -> void:
	var thread := Thread.new()
	var gate := Semaphore.new()
	thread.start(func() -> int:
		gate.wait()
		OS.delay_msec(30)
		return 42)
	gate.post()
	print(thread.wait_to_finish())
	var squares := [0, 0, 0]
	var task := WorkerThreadPool.add_group_task(func(i): squares[i] = i * i, 3)
	WorkerThreadPool.wait_for_group_task_completion(task)
	print(squares)
	var speaker := AudioStreamPlayer.new()
	speaker.stream = AudioStreamWAV.new()
	speaker.stream.data = PackedByteArray(range(4000))
	add_child(speaker)
	speaker.play()
	await speaker.finished
	print("silent ", not speaker.playing)
