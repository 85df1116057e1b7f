"""A real Home Assistant with a recorded home in it, for the demo, browser tests and trials."""
