"""What each home teaches with no labels: its map, its sensors' ways, and its residents' habits."""
