"""What a request's size and parameters may be."""

from typing import Annotated

from litestar.params import Parameter

from qa_service.inputs import LONGEST_QUESTION

LARGEST_JSON = 4 * 1024 * 1024

VersionParameter = Annotated[int | None, Parameter(ge=1, le=1_000_000, description="The newest, if left out.")]
LimitParameter = Annotated[int, Parameter(ge=1, le=1000)]
OnlyParameter = Annotated[
    str | None, Parameter(max_length=LONGEST_QUESTION, description="Which contracts, in words: leases under Ohio law")
]
