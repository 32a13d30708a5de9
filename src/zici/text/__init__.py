"""From text to what a network reads, and from its tags back to spans."""
