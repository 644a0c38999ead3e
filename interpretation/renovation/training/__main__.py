import argparse
import json
import logging
from pathlib import Path

import numpy as np

from interpretation.renovation.network import WEIGHTS
from interpretation.renovation.training.encoding import Encoder
from interpretation.renovation.training.examples import load_examples, trained_against
from interpretation.renovation.training.fitting import fit


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the renovation reader's network. It needs PyTorch.")
    parser.add_argument("--epochs", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")

    against = trained_against()
    examples, jobs = load_examples()
    encoder = Encoder([written for written, _ in examples], jobs)
    encoded = [(encoder.encode(written), encoder.encode(spoken)) for written, spoken in examples]
    logging.info("%d texts, %d features, %d jobs", len(examples), len(encoder.features), len(jobs))
    del examples
    arrays = fit(encoded, encoder, options.epochs, options.seed).arrays()
    record = {"features": encoder.features, "jobs": jobs, "against": against, "epochs": options.epochs}
    arrays["record"] = np.frombuffer(json.dumps(record).encode(), np.uint8)
    np.savez_compressed(options.output, allow_pickle=False, **arrays)


main()
