"""A stand-in with the layout of bfcl-eval, and one simulator of its own: a shelf of boxes."""
