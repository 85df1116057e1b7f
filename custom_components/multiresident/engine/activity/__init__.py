"""What each resident is doing, from where they are and what the sensors there say."""
