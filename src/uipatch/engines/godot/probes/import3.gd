# Godot 3 has no option to import and exit, so this plugin closes its editor once the first scan is over.
tool
extends EditorPlugin


func _enter_tree():
	var files = get_editor_interface().get_resource_filesystem()
	yield(get_tree(), "idle_frame")
	while files.is_scanning():
		yield(get_tree(), "idle_frame")
	OS.kill(OS.get_process_id())
