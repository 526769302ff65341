"""What to do to the file for each edit, whatever its format."""

from typing import Literal, NamedTuple

from retrieval.contract_text import Span

Action = Literal["replaced", "inserted", "commented"]


class Mark(NamedTuple):
    rule: str
    action: Action
    span: Span  # the words to replace or comment on, or those after which to insert
    reason: str  # for its comment; may be empty
    wording: str | None  # empty where the words are struck out
    is_about_its_words: bool = True  # False where `span` is only a place for something that is missing
    is_new_paragraph: bool = False  # or else inserted words run on

    @property
    def comment_with_wording(self) -> str:
        """For where the text itself is left as it is."""
        verb = "Proposed new clause" if self.action == "inserted" or not self.is_about_its_words else "Proposed wording"
        if self.wording:
            return f"{self.reason} {verb}: “{self.wording}”".lstrip()
        if self.action == "replaced":
            return f"{self.reason} We propose to delete this.".lstrip()
        return self.reason or f"We would like to discuss {'this' if self.is_about_its_words else 'an addition here'}."
