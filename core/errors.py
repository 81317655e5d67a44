"""The one error that users are meant to read."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause and is fit to show a user."""
