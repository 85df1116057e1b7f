"""Readers of the public CASAS and ARAS recordings, and their conversion into homes."""
