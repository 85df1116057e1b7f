"""The state space: the map of a home, the states that one can be in, and their summary."""
