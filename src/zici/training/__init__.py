"""Training: one loop and one exporter for every architecture. Needs the train extra."""
