"""Multi-hypothesis tracking of the residents on the sensor graph."""
