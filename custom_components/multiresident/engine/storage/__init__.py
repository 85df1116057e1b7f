"""The engine's saved state: its four parts, their validation, and the migration of old ones."""
