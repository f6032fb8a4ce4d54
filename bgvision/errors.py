"""The one error that bad input raises."""


class BgvisionError(Exception):
    """Input that cannot be answered. `message` is one sentence with the cause and the cure."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
