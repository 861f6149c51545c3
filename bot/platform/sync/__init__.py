"""This package keeps the messages, panels and channels on Discord in step with each match."""
