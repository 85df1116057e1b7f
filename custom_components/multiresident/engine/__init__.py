"""Who is where and doing what, from timestamped state changes. Reads no clock and no files."""
