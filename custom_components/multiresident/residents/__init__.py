"""A resident's name, who is meant by a target, and who may see or correct them."""
