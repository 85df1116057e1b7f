"""The past: the recorder, learning from it, the capture and the training export."""
