# Godot 3 has no option to import and exit, so this plugin closes its editor once the first scan is over.
tool
extends EditorPlugin


func _enter_tree():
	yield(get_editor_interface().get_resource_filesystem(), "sources_changed")
	OS.kill(OS.get_process_id())
