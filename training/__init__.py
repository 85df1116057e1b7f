"""The `multiresident` command: replay, simulate, train and benchmark."""
