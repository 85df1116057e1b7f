"""What the user has chosen, as the engine's home, and keeping that in step with the registries."""
