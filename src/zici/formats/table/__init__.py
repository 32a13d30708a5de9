"""Tables: CSV, TSV and xlsx."""
