"""What a question asks: its terms, its embedding, and the clause types that it may be about."""

from dataclasses import dataclass, replace
from functools import cache

from qa_service.runtime import Runtime
from qa_service.values.places import find_places
from retrieval.catalog import Card
from retrieval.clauses.ranker import RANKED_TYPES
from retrieval.clauses.router import NO_TYPE, Router, shipped_router
from retrieval.embedding import DEFAULT_MODEL, Embedder, QuantizedEmbedder, Vectors
from retrieval.names import name_words, names_of
from retrieval.naming.matching import match_names
from retrieval.naming.phrases import read_words
from retrieval.naming.stripping import without_names, without_title
from retrieval.relevance import Query
from retrieval.subject import subject_shares
from retrieval.terms import terms
from retrieval.word_vectors import shipped_word_vectors

# In a question they say only that it is about a contract.
_FRAME_TERMS = frozenset(terms("agreement contract document clause provision section say says said tell please"))
_LEAST_TO_SWEEP = 0.3


@dataclass(frozen=True)
class Question:
    text: str  # without the names of contracts
    as_asked: str
    to_read: str  # for the reader, which is helped by the names of one contract's parties
    meaning: Vectors  # by the default model
    query: Query
    chances: dict[str, float]  # by clause type or NO_TYPE, likeliest first
    novelty: dict[str, float]  # for each of those, the share of its terms that the router has not met there

    @property
    def clause_type(self) -> str | None:
        """The type that it is more likely about than not."""
        name, chance = next(iter(self.chances.items()))
        return name if name != NO_TYPE and chance > 0.5 else None

    @property
    def swept_type(self) -> str | None:
        """The type whose stored labels can answer it for any number of contracts."""
        likeliest = next((name for name in self.chances if name in RANKED_TYPES), None)
        return likeliest if likeliest and self.is_typed and self.chances[likeliest] >= _LEAST_TO_SWEEP else None

    @property
    def is_typed(self) -> bool:
        return self.chances.get(NO_TYPE, 0) < 0.5


def understand(runtime: Runtime, text: str, *, as_asked: str | None = None) -> Question:
    return understand_with(runtime.embedder, text, as_asked=as_asked)


def understand_of(embedder: Embedder, as_asked: str, card: Card) -> Question:
    """A question about this one contract."""
    asked = without_title(as_asked, card.identity)
    return replace(understand_with(embedder, without_own_names(asked, card), as_asked=as_asked), to_read=asked)


def understand_with(
    embedder: Embedder, text: str, *, as_asked: str | None = None, router: Router | None = None
) -> Question:
    router = router or shipped_router()
    vector = embedder.embed_query(text)
    is_default = embedder.name == DEFAULT_MODEL
    default = embedder if is_default else default_embedder()
    default_vector = vector if is_default else default.embed_query(text)
    chances = router.route(text, default_vector)
    all_terms = terms(text)
    own_terms = [term for term in all_terms if term not in _FRAME_TERMS] or all_terms
    subject = subject_shares(text, own_terms, default_vector, default) if NO_TYPE in chances else {}
    query = Query(own_terms, vector, shipped_word_vectors().of_question(default_vector), is_default, subject)
    novelty = {name: router.novelty(name, own_terms) for name in chances}
    return Question(text, as_asked or text, text, default_vector, query, chances, novelty)


@cache
def default_embedder() -> Embedder:
    """Questions are understood by weights fitted to the default model's vectors, whichever model the index uses."""
    return QuantizedEmbedder()


def without_own_names(question: str, card: Card) -> str:
    worded = read_words(question)
    names = [(card.document_id, name) for name in names_of(card.identity, card.filename, card.aliases)]
    runs = [match.run for match in match_names(worded, names, places_in(question))]
    return without_names(worded, runs) if runs else question


def places_in(question: str) -> frozenset[str]:
    places = find_places(question.title())
    return frozenset(word for place in places for word in name_words(question[slice(*place.span)]))
