"""Compiles a sentence encoder from Hugging Face, for texts of any length, and compares three.

pip install '.[models]'
python similarity.py
"""

import numpy as np
import torch
from torch_mlir import fx
from transformers import AutoModel, AutoTokenizer

import pyopt

NAME = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = [
    "The cat sleeps on the sofa.",
    "A kitten is taking a nap.",
    "Compilers translate programs.",
]


class Encoder(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.model = AutoModel.from_pretrained(NAME, add_pooling_layer=False).eval()
        for part in self.modules():  # torch-mlir imports only the buffers that are saved
            part._non_persistent_buffers_set.clear()

    def forward(self, tokens, mask):
        return self.model(tokens, mask).last_hidden_state


tokenize = AutoTokenizer.from_pretrained(NAME)
sample, length = tokenize(TEXTS[0], return_tensors="pt"), {1: torch.export.Dim("length", max=512)}
exported = fx.export_and_import(
    Encoder(),
    sample.input_ids,
    sample.attention_mask,
    dynamic_shapes=(length, length),
    output_type="linalg-on-tensors",
)
encode = pyopt.jit(str(exported), optimize=True).main

inputs = [tokenize(text, return_tensors="np") for text in TEXTS]
vectors = np.array([encode(x.input_ids, x.attention_mask)[0].mean(0) for x in inputs])
vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
for text, similarity in zip(TEXTS, vectors @ vectors[0]):
    print(f"{similarity:5.2f}  {text}")
