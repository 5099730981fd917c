extends Control

@export var amount: Label
@export var content: GridContainer
@export var offer_cell: PackedScene

var coins := 12480


func _on_buy_pressed() -> void:
	if content.get_child_count() == 0:
		return
	var first := content.get_child(0)
	if first.cost() <= coins:
		coins -= first.cost()
		amount.text = str(coins)
		first.queue_free()


func _on_restock_pressed() -> void:
	while content.get_child_count() < 6:
		content.add_child(offer_cell.instantiate())


func _on_close_pressed() -> void:
	hide()
