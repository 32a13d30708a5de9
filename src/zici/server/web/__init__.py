"""What any of our servers needs, whatever it serves: routes, guards, limits and listening."""
