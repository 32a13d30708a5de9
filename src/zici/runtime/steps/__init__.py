"""What happens to a prediction after the graph, one step a file."""
