"""From raw logs to labels: what to label next, and the record of what was decided."""
