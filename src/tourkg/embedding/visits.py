"""The review network as arrays: who reviewed what, about which topic."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch_geometric.data import HeteroData

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Visits:
    """One element of each array for each review; -1 is no tourist or no topic."""

    attraction_ids: list[str]
    tourist_ids: list[str]
    topic_ids: list[str]
    attraction: Indices
    tourist: Indices
    topic: Indices
    weight: NDArray[np.float32]

    def where(self, chosen: NDArray[np.bool_]) -> "Visits":
        columns = {name: getattr(self, name)[chosen] for name in ("attraction", "tourist", "topic", "weight")}
        return replace(self, **columns)

    def to_hetero_data(self) -> HeteroData:
        data = HeteroData()
        data["review"].num_nodes = len(self.weight)
        data["review"].weight = torch.tensor(self.weight)
        for node, relation, ids, column in (
            ("attraction", "reviews", self.attraction_ids, self.attraction),
            ("tourist", "written_by", self.tourist_ids, self.tourist),
            ("topic", "has_topic", self.topic_ids, self.topic),
        ):
            data[node].num_nodes = len(ids)
            reviews = np.flatnonzero(column >= 0)
            data["review", relation, node].edge_index = torch.tensor(np.stack([reviews, column[reviews]]))
        return data

    def by_tourist(self) -> Any:
        """Attractions x tourists: the worth of their reviews, at most 1."""
        return self._totals(self.tourist, len(self.tourist_ids)).minimum(1)

    def by_topic(self) -> Any:
        return self._totals(self.topic, len(self.topic_ids))

    def _totals(self, column: Indices, size: int) -> Any:
        known = column >= 0
        cells = self.weight[known], (self.attraction[known], column[known])
        return sparse.csr_array(cells, shape=(len(self.attraction_ids), size))
