"""The screens of an open tournament."""
