"""Training, fine-tuning and measuring the activity model."""
