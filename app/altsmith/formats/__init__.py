"""Where each file format keeps alt text: list the placements, and write edits without harming the rest."""
