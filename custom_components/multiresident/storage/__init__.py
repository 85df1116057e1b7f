"""What is kept on disk, and when it is read and written."""
