"""The pretrained models that `benchmarks.models` times, and their exports."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch_mlir import fx

SENTENCE = "Each layer multiplies what the last one made by a matrix of weights. "
OUTPUT_TYPES = {"linalg": "linalg-on-tensors", "tosa": "tosa", "stablehlo": "stablehlo"}


@dataclass(frozen=True)
class Export:
    """The files of one model: its MLIR, its ONNX, and some inputs with PyTorch's result."""

    folder: Path
    name: str

    def file(self, suffix: str) -> Path:
        return self.folder / f"{self.name}.{suffix}"

    @property
    def sources(self) -> dict[str, Path]:
        """The MLIR that there is, by its dialect. The first is linalg."""
        files = {dialect: self.file(f"{dialect}.mlir") for dialect in OUTPUT_TYPES}
        return {dialect: file for dialect, file in files.items() if file.exists()}

    @property
    def exists(self) -> bool:
        return all(self.file(suffix).exists() for suffix in ("linalg.mlir", "onnx", "npz"))

    def write(self, model: Any, inputs: tuple[Any, ...], dialects: Sequence[str]) -> None:
        """The arrays come last, so that an export that was interrupted does not exist."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for dialect in dialects:
            gc.disable()  # torch-mlir makes millions of lists, which the collector would rescan
            module = fx.export_and_import(model, *inputs, output_type=OUTPUT_TYPES[dialect])
            gc.enable()
            with self.file(f"{dialect}.mlir").open("w") as file:
                module.operation.print(file=file)
        torch.onnx.export(model, inputs, self.file("onnx"), dynamo=False, opset_version=17)
        np.savez(self.file("npz"), *(x.numpy() for x in inputs), expected=model(*inputs).numpy())


class _OnTensors(torch.nn.Module):  # type: ignore[misc]
    """A model that takes tensors by position, and returns only its first result."""

    def __init__(self, model: Any, *names: str) -> None:
        super().__init__()
        self.model, self.names = model, names
        for part in self.modules():  # torch-mlir imports only the buffers that are saved
            part._non_persistent_buffers_set.clear()
        self.eval().requires_grad_(False)

    def forward(self, *inputs: Any) -> Any:
        return self.model(**dict(zip(self.names, inputs)))[0]


def _classifier(name: str) -> tuple[Any, tuple[Any, ...]]:
    model = transformers.AutoModelForImageClassification.from_pretrained(name)
    image = torch.randn(1, 3, 224, 224, generator=torch.Generator().manual_seed(0))
    return _OnTensors(model, "pixel_values"), (image,)


def _on_text(kind: str, name: str, length: int, **options: bool) -> tuple[Any, tuple[Any, ...]]:
    model = getattr(transformers, kind).from_pretrained(name, **options)
    tokenize = transformers.AutoTokenizer.from_pretrained(name)
    text = tokenize(SENTENCE * length, max_length=length, truncation=True, return_tensors="pt")
    return _OnTensors(model, "input_ids", "attention_mask"), (text.input_ids, text.attention_mask)


MODELS: dict[str, Callable[[], tuple[Any, tuple[Any, ...]]]] = {
    "resnet50": partial(_classifier, "microsoft/resnet-50"),
    "minilm": partial(
        _on_text,
        "AutoModel",
        "sentence-transformers/all-MiniLM-L6-v2",
        128,
        add_pooling_layer=False,
    ),
    "distilgpt2": partial(
        _on_text, "AutoModelForCausalLM", "distilbert/distilgpt2", 64, use_cache=False
    ),
}
"""Each downloads a model, and returns it with its inputs."""

DIALECTS = {
    "resnet50": ["linalg", "tosa"],
    "minilm": ["linalg", "tosa", "stablehlo"],
    "distilgpt2": ["linalg"],
}
