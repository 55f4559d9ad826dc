"""The error that names a broken rule."""


class RuleError(ValueError):
    """Something that the rules do not allow.

    The sentence and its details stay apart so that a screen can translate one and fill in the
    other: ``RuleError("%(token)s is not a card.", token="R13")``.
    """

    def __init__(self, sentence: str, /, **details: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.details = details

    def __str__(self) -> str:
        return self.sentence % self.details
