"""The coordinator's parts: waking the engine, catching its errors and publishing its results."""
