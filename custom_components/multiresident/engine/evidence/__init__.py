"""From the states of entities to observations, and how likely each is given where people are."""
