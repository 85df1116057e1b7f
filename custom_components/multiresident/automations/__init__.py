"""The parts of the triggers and conditions."""
