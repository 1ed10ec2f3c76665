"""The errors that a user can cause, and so can mend."""


class ForetypeError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it stands."""


class ModelFileError(ForetypeError):
    """A model or count file that is missing, foreign, damaged or too new."""
