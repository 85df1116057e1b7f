"""Training and fine-tuning the activity model."""
