"""Errors whose message is meant for the user."""


class StepgraphError(Exception):
    """Something the user can put right. The message names the cause."""


class InputError(StepgraphError):
    """An instruction, image, file or setting that cannot be used."""


class ModelError(StepgraphError):
    """A model that cannot be found, read or run on the device asked for."""
