"""Own activities: those that a user adds, each of which refines a built-in one."""
