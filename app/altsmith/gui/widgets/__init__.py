"""Standard Qt widgets, adjusted for the keyboard, screen readers and large text."""
