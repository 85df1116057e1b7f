"""Reading Home Assistant's states, and turning them into the engine's changes."""
