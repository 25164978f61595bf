"""The benchmarks' scorers."""

from spacy_oie.scoring.aggregate import Scores, training_data_efficiency
from spacy_oie.scoring.metrics import METRICS, score

__all__ = ["METRICS", "Scores", "score", "training_data_efficiency"]
