"""What the caller knows of a dialogue: the slot that it asked for, and the intents that can be."""
