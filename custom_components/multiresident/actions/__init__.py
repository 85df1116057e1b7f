"""What each action does. `services` registers them."""
