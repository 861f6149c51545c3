"""The exercise on Discord: its lobby, its hall, the trainer's panel and the debrief."""
