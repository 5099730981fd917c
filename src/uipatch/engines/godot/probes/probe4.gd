# Runs inside Godot 4: loads each scene of the job, acts on it, and reports on standard error, among the engine's log.
extends SceneTree

var job: Dictionary
var scene: Node


func _initialize() -> void:
	job = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("UIPATCH_JOB")))
	ResourceLoader.set_abort_on_missing_resources(false)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	root.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_IGNORE
	root.content_scale_stretch = Window.CONTENT_SCALE_STRETCH_FRACTIONAL
	root.content_scale_size = Vector2i(job.canvas[0], job.canvas[1])
	await process_frame
	root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
	for index in job.runs.size():
		report({"run": index})
		await perform(job.runs[index])
	report({"done": true})
	quit()


func _finalize() -> void:
	report({"quit": true})


func report(event: Dictionary) -> void:
	printerr("@uipatch ", Marshalls.utf8_to_base64(JSON.stringify(event)))  # Whatever the console's encoding.


func perform(run: Dictionary) -> void:
	paused = false
	unload_current_scene()
	await process_frame  # The last scene leaves the cache, so that each one logs all of its own errors.
	var packed = load(run.scene)
	scene = packed.instantiate() if packed is PackedScene else null
	if scene == null:
		report({"unloadable": true})
		return
	root.add_child(scene)
	current_scene = scene
	for index in run.steps.size():
		var verb: String = run.steps[index][0]
		var argument = run.steps[index][1]
		if verb == "wait":
			for frame in int(argument):
				await process_frame
		elif verb == "screenshot":
			await RenderingServer.frame_post_draw
			report({"screenshot": argument, "saved": root.get_texture().get_image().save_png(argument) == OK})
		elif verb == "read":
			if is_instance_valid(scene) and scene.is_inside_tree():
				report({"nodes": describe(scene, [])})
		elif not await point(verb, argument):
			report({"missed": index})
	await point_at(Vector2(-1, -1), "release")


func point(verb: String, path: String) -> bool:
	var node := scene.get_node_or_null(path) if is_instance_valid(scene) else null
	if not (node is Control and node.is_visible_in_tree()):
		return false
	await point_at(node.get_global_transform_with_canvas() * (node.size / 2), verb)
	return true


func point_at(position: Vector2, verb: String) -> void:
	var event: InputEventMouse = InputEventMouseMotion.new()
	event.position = position
	event.global_position = position
	root.push_input(event, true)
	if verb != "hover":
		event = InputEventMouseButton.new()
		event.position = position
		event.global_position = position
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = verb == "press"
		root.push_input(event, true)
	await process_frame
	await process_frame


func describe(node: Node, found: Array) -> Array:
	var entry := {"path": str(scene.get_path_to(node)), "visible": is_shown(node), "texture": texture_file(node)}
	if node is Control or node is Sprite2D:
		var box: Rect2 = node.get_global_transform() * (Rect2(Vector2(), node.size) if node is Control else node.get_rect())
		entry.rect = [box.position.x, box.position.y, box.size.x, box.size.y]
	if node.get("text") is String:
		entry.text = node.text
	entry.button = node is BaseButton and not node.disabled
	found.append(entry)
	for child in node.get_children():
		describe(child, found)
	return found


func is_shown(node: Node) -> bool:
	return node == root or (node.get("visible") != false and not node is SubViewport and is_shown(node.get_parent()))


func texture_file(node: Node) -> String:
	var candidates := [node.get("texture"), node.get("texture_normal"), node.get("texture_progress")]
	if node is Control and not (node is Button and node.flat):
		for name in ["normal", "panel", "background"]:
			candidates.append(node.get_theme_stylebox(name).get("texture"))
	candidates.append(node.get("icon"))
	for texture in candidates:
		while texture is AtlasTexture:
			texture = texture.atlas
		if texture is Texture2D:
			return texture.resource_path
	return ""
