"""The blueprints as they are lived: whole days in a real Home Assistant, scored against the truth.

Only `clock`, `registries` and `player` need the `automations` extra.
"""
