"""Sentences that are put together at run time, from the `common` translations."""
