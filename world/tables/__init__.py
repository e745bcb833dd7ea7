"""Random tables: entries whose list, or whose table of numbered rows, can be rolled on."""
