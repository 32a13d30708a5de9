"""The HTTP server: our own routes, Rasa's, and the playground. `running.serve` starts it."""
