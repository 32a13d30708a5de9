"""What a slot's text stands for: value lists, patterns, numbers and times."""
