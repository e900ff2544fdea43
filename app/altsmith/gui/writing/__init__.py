"""Writing mode: a list of pictures, an editor, and the style of the drafts."""
