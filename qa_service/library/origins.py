"""Where a contract's file came from: an archive, an email, or some pages of a file that held several."""

from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, computed_field

_OF_A_PART = ("split_from", "part", "parts", "first_page", "last_page")


class Origin(BaseModel):
    """`path` is within `container`, the ZIP or email that was uploaded. The pages are those of `split_from`."""

    model_config = ConfigDict(frozen=True)

    container: str | None = None
    path: str | None = None
    sender: str | None = None
    sent_at: datetime | None = None
    subject: str | None = None
    split_from: str | None = None
    part: int | None = None
    parts: int | None = None
    first_page: int | None = None
    last_page: int | None = None

    @property
    def place(self) -> str:
        """Such as "pages 3-7", or "part 2" in a format that has no pages."""
        if self.first_page is None:
            return f"part {self.part}"
        return (
            f"page {self.first_page}"
            if self.first_page == self.last_page
            else f"pages {self.first_page}-{self.last_page}"
        )

    @computed_field  # type: ignore[prop-decorator]  # mypy does not support decorated properties
    @property
    def in_words(self) -> str:
        email = [
            self.sender and f"from {self.sender}",
            f"of {self.sent_at.day} {self.sent_at:%B %Y}" if self.sent_at else None,
            self.subject and f"about “{self.subject}”",
        ]
        sentences = [
            self.split_from and f"{self.place.capitalize()} of {self.split_from}, which holds {self.parts} contracts.",
            self.container and f"{self.path} in {self.container}.",
            any(email) and f"It came with an email {' '.join(filter(None, email))}.",
        ]
        return " ".join(each for each in sentences if isinstance(each, str))

    def of_the_whole(self) -> Self:
        return self.model_copy(update=dict.fromkeys(_OF_A_PART))

    def as_json(self) -> dict[str, Any] | None:
        return self.model_dump(mode="json", exclude_none=True, exclude={"in_words"}) or None
