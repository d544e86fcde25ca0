"""Graphs with next to nothing in them build, and get no invented neighbours."""

from itertools import permutations

import pytest

from tourkg import TourKGError

ANIMALS, RELICS = "熊猫 老虎 大象 可爱", "文物 展览 青铜器 讲解"


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        pytest.param("attraction,tourist,text", [["动物园", "ann", ANIMALS]], id="one review"),
        pytest.param("attraction,text", [["动物园", f"{ANIMALS} {n}"] for n in range(20)], id="one attraction"),
        pytest.param("attraction,rating", [["动物园", 5], ["博物馆", 4]], id="ratings alone"),
        pytest.param("attraction,text", [["动物园", "👍👍"], ["博物馆", "!!!"]], id="no words"),
        pytest.param("attraction,tourist", [["动物园", "ann"], ["博物馆", "bob"]], id="strangers"),
    ],
)
def test_nothing_in_common_gives_no_ranking(tour, write_csv, header, rows):
    tour.load_reviews(write_csv("reviews.csv", header, *rows))
    tour.embed(dimensions=8)
    assert tour.related("动物园") == tour.related("动物园", "visited") == []
    assert tour.query("vector_search", {"attraction": "动物园"}) == []
    with pytest.raises(TourKGError, match="No held-out tourist"):
        tour.evaluate_related()


def test_attractions_alone_build_and_say_what_was_skipped(tour, write_csv):
    tour.load_attractions(write_csv("places.csv", "id,name", ["1", "动物园"]))
    skipped = {row["step"]: row["detail"] for row in tour.build() if row["status"] == "skipped"}
    assert skipped["embeddings"] == "there are no reviews with a tourist or a topic"
    assert tour.related("动物园") == []


def test_with_no_tourists_topics_give_similar_places(tour, write_csv, capsys):
    places = {"动物园": ANIMALS, "海洋馆": ANIMALS, "博物馆": RELICS, "美术馆": RELICS}
    rows = [[place, " ".join(words)] for place, text in places.items() for words in permutations(text.split(), 3)]
    tour.load_reviews(write_csv("reviews.csv", "attraction,text", *rows))
    tour.embed(dimensions=8)
    assert tour.related("动物园")[0]["name"] == "海洋馆"
    assert tour.related("动物园", "visited") == []
    assert "needs reviews with tourist ids" in capsys.readouterr().err


def test_with_no_text_tourists_give_both_rankings(tour, write_csv):
    pairs = [("Zoo", "Aquarium"), ("Old Fort", "Museum")]
    rows = [[place, f"tourist-{n}"] for n in range(20) for place in pairs[n % 2]]
    tour.load_reviews(write_csv("visits.csv", "attraction,tourist", *rows))
    tour.embed(dimensions=8)
    assert len(tour.related("Zoo")) == 3
    best = tour.related("Zoo", "visited")[0]
    assert (best["name"], best["why"]) == ("Aquarium", "10 shared tourists")
