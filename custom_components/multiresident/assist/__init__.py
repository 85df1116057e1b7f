"""Answers to Assist's questions about the present, as `docs/assist.md` describes them."""
