"""Each resident's days: the figures that the timeline gives, and whether they are as usual."""
