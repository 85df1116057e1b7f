"""The published figures of the shipped model, from homes that it was not trained on."""
