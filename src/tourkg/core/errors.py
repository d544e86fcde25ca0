"""Failures that users can mend. Each message names the cause and the remedy."""


class TourKGError(Exception):
    """The work could not be done."""

    exit_status = 1


class UsageError(TourKGError):
    """The request is wrong or incomplete: a bad value, or an option that must be given."""

    exit_status = 2
