"""The benchmark of the daily figures and of `routine`."""
