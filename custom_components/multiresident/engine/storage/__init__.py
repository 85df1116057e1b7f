"""The engine's saved state: its four parts, what each holds, and the migration of old ones."""
