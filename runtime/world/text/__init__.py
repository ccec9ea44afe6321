"""The rules around the tracker: from the text of a step to what it changes in the world."""
