extends Node


func move(hero: KinematicBody2D) -> void:
	var _rest: Vector2 = hero.move_and_slide(Vector2(60, 0))
