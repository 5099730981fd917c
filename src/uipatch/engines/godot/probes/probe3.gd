# The Godot 3 twin of probe4.gd; the two languages share too little for one script to serve both.
extends SceneTree

var job
var scene


func _initialize():
	var file = File.new()
	file.open(OS.get_environment("UIPATCH_JOB"), File.READ)
	job = parse_json(file.get_as_text())
	ResourceLoader.set_abort_on_missing_resources(false)
	yield(self, "idle_frame")
	use_font_oversampling = false
	set_screen_stretch(STRETCH_MODE_VIEWPORT, STRETCH_ASPECT_IGNORE, Vector2(job.canvas[0], job.canvas[1]))
	for index in job.runs.size():
		report({"run": index})
		yield(perform(job.runs[index]), "completed")
	report({"done": true})
	quit()


func _finalize():
	report({"quit": true})


func report(event):
	printerr("@uipatch ", Marshalls.utf8_to_base64(to_json(event)))


func perform(run):
	yield(self, "idle_frame")
	paused = false
	if is_instance_valid(current_scene):
		current_scene.free()
	var packed = load(run.scene)
	var instance = packed.instance() if packed is PackedScene else null
	if instance == null:
		report({"unloadable": true})
		return
	scene = weakref(instance)
	root.add_child(instance)
	current_scene = instance
	for index in run.steps.size():
		var verb = run.steps[index][0]
		var argument = run.steps[index][1]
		if verb == "wait":
			for _frame in int(argument):
				yield(self, "idle_frame")
		elif verb == "screenshot":
			yield(VisualServer, "frame_post_draw")
			var image = root.get_texture().get_data()
			image.flip_y()
			report({"screenshot": argument, "saved": image.save_png(argument) == OK})
		elif verb == "read":
			if scene.get_ref() and scene.get_ref().is_inside_tree():
				report({"nodes": describe(scene.get_ref(), [])})
		else:
			var node = scene.get_ref().get_node_or_null(argument) if scene.get_ref() else null
			if node is Control and node.is_visible_in_tree():
				yield(point_at(node.get_global_transform_with_canvas() * (node.rect_size / 2), verb), "completed")
			else:
				report({"missed": index})
	yield(point_at(Vector2(-1, -1), "release"), "completed")


func point_at(position, verb):
	var event = InputEventMouseMotion.new()
	event.position = root.get_final_transform() * position
	input_event(event)
	if verb != "hover":
		event = InputEventMouseButton.new()
		event.position = root.get_final_transform() * position
		event.button_index = BUTTON_LEFT
		event.pressed = verb == "press"
		input_event(event)
	yield(self, "idle_frame")
	yield(self, "idle_frame")


func describe(node, found):
	var entry = {"path": str(scene.get_ref().get_path_to(node)), "visible": is_shown(node), "texture": texture_file(node)}
	if node is Control or node is Sprite:
		var box = node.get_global_transform().xform(Rect2(Vector2(), node.rect_size) if node is Control else node.get_rect())
		entry.rect = [box.position.x, box.position.y, box.size.x, box.size.y]
	var words = node.bbcode_text if node is RichTextLabel and node.bbcode_enabled else node.get("text")
	if words is String:
		entry.text = words
	entry.button = node is BaseButton and not node.disabled
	found.append(entry)
	for child in node.get_children():
		describe(child, found)
	return found


func is_shown(node):
	return node == root or (node.get("visible") != false and not node is Viewport and is_shown(node.get_parent()))


func texture_file(node):
	var candidates = [node.get("texture"), node.get("texture_normal"), node.get("texture_progress"), node.get("normal")]
	if node is Control and not (node is Button and node.flat):
		for name in ["normal", "panel", "bg"]:
			if node.has_stylebox(name):
				candidates.append(node.get_stylebox(name).get("texture"))
	candidates.append(node.get("icon"))
	for texture in candidates:
		while texture is AtlasTexture:
			texture = texture.atlas
		if texture is Texture and texture.resource_path:
			return texture.resource_path
	return ""
