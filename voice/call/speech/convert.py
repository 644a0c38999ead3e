"""Turns a Whisper checkpoint into the int8 model that CTranslate2 runs, with numpy in place of torch."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

COPIED = ("tokenizer.json", "preprocessor_config.json")
CHECKPOINT = ("model.safetensors", "config.json", "generation_config.json", *COPIED)


def install_model(source: str, target: Path) -> None:
    """`source` is a checkpoint's folder or its name on the hub. `target` appears whole or not at all."""
    checkpoint = Path(source).expanduser()
    if not checkpoint.is_dir():
        checkpoint = Path(snapshot_download(source, allow_patterns=list(CHECKPOINT)))
    spec = _spec(checkpoint)
    spec.validate()
    spec.optimize(quantization="int8")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        spec.save(str(draft))
        for name in COPIED:
            shutil.copyfile(checkpoint / name, draft / name)
        draft.rename(target)


def _spec(checkpoint: Path) -> WhisperSpec:
    shape = json.loads((checkpoint / "config.json").read_bytes())
    generation = json.loads((checkpoint / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    weights = _Weights(checkpoint / "model.safetensors")
    weights.fill_stack(spec.encoder, "encoder")
    weights.fill_stack(spec.decoder, "decoder")
    for name in ("conv1", "conv2"):
        weights.fill_linear(getattr(spec.encoder, name), f"encoder.{name}")
    for at, layer in enumerate(spec.decoder.layer):
        weights.fill_attention(layer.attention, f"decoder.layers.{at}.encoder_attn", "q", "kv", ["out"])
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]

    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    vocabulary = Tokenizer.from_file(str(checkpoint / "tokenizer.json")).get_vocab()
    spec.register_vocabulary(sorted(vocabulary, key=vocabulary.__getitem__))
    return spec


class _Weights(dict[str, np.ndarray]):
    def __init__(self, file: Path) -> None:
        super().__init__((name.removeprefix("model."), array) for name, array in load_file(file).items())

    def fill_stack(self, stack: Any, name: str) -> None:
        stack.position_encodings.encodings = self[f"{name}.embed_positions.weight"]
        self.fill_norm(stack.layer_norm, f"{name}.layer_norm")
        for at, layer in enumerate(stack.layer):
            prefix = f"{name}.layers.{at}"
            self.fill_attention(layer.self_attention, f"{prefix}.self_attn", "qkv", ["out"])
            self.fill_norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
            self.fill_linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self.fill_linear(layer.ffn.linear_1, f"{prefix}.fc2")

    def fill_attention(self, attention: Any, name: str, *groups: Any) -> None:
        """Each group lists the projections that CTranslate2 keeps as one matrix."""
        self.fill_norm(attention.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(attention.linear, groups, strict=True):
            self.fill_linear(linear, *(f"{name}.{projection}_proj" for projection in group))

    def fill_linear(self, linear: Any, *names: str) -> None:
        matrices = [self[f"{name}.weight"] for name in names]
        zeros = np.zeros(len(matrices[0]), matrices[0].dtype)  # Whisper's keys have no bias.
        linear.weight = np.concatenate(matrices)
        linear.bias = np.concatenate([self.get(f"{name}.bias", zeros) for name in names])

    def fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self[f"{name}.weight"], self[f"{name}.bias"]
