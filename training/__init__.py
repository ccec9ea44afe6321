"""Examples, losses, the training loop and the recipes."""
