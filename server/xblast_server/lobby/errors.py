"""A request that is well formed and cannot be met."""


class RefusalError(Exception):
    """Answered with an `error` that leaves the connection open."""

    def __init__(self, code: str, message: str, address: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.address = address
