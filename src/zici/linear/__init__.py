"""Features and the linear model over them. None of it needs PyTorch, which is slow to import."""
