"""The exceptions. Other bad input raises a plain TypeError or ValueError that names the argument."""


class RemovedError(ValueError):
    """The body has been removed from its world. `Body.alive` tells beforehand."""


class NoRoomError(ValueError):
    """The new shape would not fit where the body is."""


class LevelError(ValueError):
    """A level cannot be used. The message names the file and the cause."""


class LevelFileError(LevelError, OSError):
    """A level's file, or one that it refers to, is missing or cannot be read."""
