# Keeps to its velocity, and bounces off what it meets if it is told to.
extends KinematicBody2D

var velocity: Vector2 = Vector2()
var bounces: bool = false


func _physics_process(_delta: float) -> void:
	var _rest: Vector2 = move_and_slide(velocity)
	if bounces and get_slide_count() > 0:
		velocity = velocity.bounce(get_slide_collision(0).normal)


func pass_through(other: Node) -> void:
	add_collision_exception_with(other)
