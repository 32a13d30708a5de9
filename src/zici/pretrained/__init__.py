"""What ships in the package, learnt once: the backbone, and sentences of many domains."""
