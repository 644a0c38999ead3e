import argparse
import json
import logging
from pathlib import Path

import numpy as np
import torch

from interpretation.renovation.network import WEIGHTS, Network
from interpretation.renovation.training.encoding import Encoder
from interpretation.renovation.training.examples import load_examples, trained_against
from interpretation.renovation.training.fitting import fit
from interpretation.renovation.training.model import Model


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the renovation reader's network. It needs PyTorch.")
    parser.add_argument("--epochs", type=int, default=40)
    parser.add_argument("--rate", type=float, default=6e-3, help="the highest learning rate")
    parser.add_argument("--start-from", type=Path, help="weights to go on from")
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
    torch.manual_seed(options.seed)
    model, runs = Model(len(encoder.features), sum(map(len, encoder.heads.values()))), []
    if options.start_from:
        earlier = Network(np.load(options.start_from))
        model.start_from(earlier, encoder.features, encoder.heads)
        runs = earlier.record.get("runs", [])
    fit(model, encoded, encoder, options.epochs, options.rate)
    runs.append({"texts": len(encoded), "epochs": options.epochs, "rate": options.rate, "seed": options.seed})
    record = {"features": encoder.features, "heads": encoder.heads, "against": against, "runs": runs}
    arrays = model.arrays()
    arrays["record"] = np.frombuffer(json.dumps(record).encode(), np.uint8)
    np.savez_compressed(options.output, allow_pickle=False, **arrays)


main()
