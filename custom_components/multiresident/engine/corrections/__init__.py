"""What users say: its records, what it does to the estimates, and how it is undone."""
