extends Control

@export var price: Label


func cost() -> int:
	return price.text.replace(",", "").to_int()
