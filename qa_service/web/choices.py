"""What a person chose for each edit in a preview."""

from typing import Any, Literal

from pydantic import Field, model_validator

from qa_service.drafting.redline.asks import Picks
from qa_service.inputs import Name, Words
from qa_service.web.forms import Form

Choice = Literal["keep", "fallback", "reword", "skip", "concede"]


class ChoicesForm(Form):
    choice: dict[Name, Choice] = Field(default_factory=dict, max_length=500)
    words: dict[Name, Words] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _by_key(cls, sent: Any) -> Any:
        """Each edit's controls are named `choice:KEY` and `words:KEY`."""
        if not isinstance(sent, dict):
            return sent
        named = [(*name.partition(":")[::2], value) for name, value in sent.items()]
        return sent | {
            own: {key: value for kind, key, value in named if kind == own and key} for own in ("choice", "words")
        }

    def keys_for(self, choice: Choice) -> list[str]:
        return [key for key, each in self.choice.items() if each == choice]

    @property
    def picks(self) -> Picks:
        reworded = {key: self.words.get(key, "") for key in self.keys_for("reword")}
        return Picks(self.keys_for("keep"), self.keys_for("fallback"), reworded)
