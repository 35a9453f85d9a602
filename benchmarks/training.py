"""A training step of a small transformer, written in JAX."""

from __future__ import annotations

import os
from typing import Any

# One thread, as for pyopt. XLA reads this when it is loaded.
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
os.environ["NPROC"] = "1"

import jax
import jax.numpy as jnp
import numpy as np

LAYERS, HEADS, WIDTH, WORDS = 2, 4, 128, 512
BATCH, LENGTH = 8, 64
LEARNING_RATE = 0.1


def _normalized(x: Any) -> Any:
    centred = x - x.mean(-1, keepdims=True)
    return centred * jax.lax.rsqrt((centred * centred).mean(-1, keepdims=True) + 1e-5)


def _attention(x: Any, projections: Any, output: Any) -> Any:
    parts = (jnp.reshape(x @ weight, (BATCH, LENGTH, HEADS, -1)) for weight in projections)
    query, key, value = parts
    scores = jnp.einsum("bqhd,bkhd->bhqk", query, key) * (WIDTH // HEADS) ** -0.5
    weights = jax.nn.softmax(jnp.where(jnp.tri(LENGTH, dtype=bool), scores, -jnp.inf))
    return jnp.einsum("bhqk,bkhd->bqhd", weights, value).reshape(x.shape) @ output


def _loss(weights: list[Any], tokens: Any) -> Any:
    embedding, *layers = weights
    x = embedding[tokens[:, :-1]]
    for start in range(0, len(layers), 6):
        *projections, output, up, down = layers[start : start + 6]
        x += _attention(_normalized(x), projections, output)
        x += jax.nn.gelu(_normalized(x) @ up) @ down
    logarithms = jax.nn.log_softmax(_normalized(x) @ embedding.T)
    return -jnp.take_along_axis(logarithms, tokens[:, 1:, None], -1).mean()


def _step(tokens: Any, *weights: Any) -> list[Any]:
    """The loss, and the weights after one step of gradient descent."""
    loss, gradients = jax.value_and_grad(_loss)(list(weights), tokens)
    return [loss, *[x - LEARNING_RATE * gradient for x, gradient in zip(weights, gradients)]]


step = jax.jit(_step)


def arguments() -> list[Any]:
    random = np.random.default_rng(0)
    layer = [*[(WIDTH, WIDTH)] * 4, (WIDTH, 4 * WIDTH), (4 * WIDTH, WIDTH)]
    shapes = [(WORDS, WIDTH), *layer * LAYERS]
    weights = [random.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
    return [random.integers(0, WORDS, (BATCH, LENGTH + 1), np.int32), *weights]
