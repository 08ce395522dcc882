# A state machine for its parent, with one state.
extends Node

var state: Node = preload("res://state.gd").new()


func _ready() -> void:
	add_child(state)


func _physics_process(_delta: float) -> void:
	state.move(get_parent())
