"""Writes the reader's weights.npz. It needs `pip install torch`; the product does not."""

import argparse
from pathlib import Path

import numpy as np

from tests.corpus.train.fitting import batch_of, fit, numbered
from tests.corpus.train.lessons import TUNED, UNSEEN, lessons_in
from voice.preferences.reading.weighing.network import WEIGHTS, Network


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", type=Path, nargs="+", default=[], help="files to hold out, and score afterwards")
    held_out = [file.resolve() for file in parser.parse_args().without]
    lessons = list(lessons_in([file for file in TUNED + UNSEEN if file not in held_out]))
    model, numbers = fit(lessons)
    weights = model.weights()
    network = Network(weights)
    for example, _, _ in lessons[::100]:
        in_training = model(batch_of([numbered(example, numbers).scene])).detach()
        np.testing.assert_allclose(network.odds(example.scene), in_training, atol=0.05, rtol=0.01)
    np.savez_compressed(WEIGHTS, **weights)
    print(f"{len(numbers):,} clues from {len(lessons):,} lessons")


if __name__ == "__main__":
    main()
