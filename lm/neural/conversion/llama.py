"""The Llama family: rotary positions, grouped keys and a gated feed-forward layer."""

from typing import Any

import numpy as np

from lm.base.errors import ForetypeError
from lm.neural.conversion.checkpoint import Checkpoint
from lm.neural.conversion.graph import Graph
from lm.neural.stored import Dimensions

EMBEDDING = "embed_tokens.weight"


def dimensions(config: dict[str, Any]) -> Dimensions:
    if config.get("hidden_act", "silu") != "silu":
        raise ForetypeError(f"its activation, {config['hidden_act']!r}, is not Llama's")
    width, heads = config["hidden_size"], config["num_attention_heads"]
    positions = config["max_position_embeddings"]
    if config.get("use_sliding_window", True):
        positions = min(positions, config.get("sliding_window") or positions)
    size = Dimensions(
        layers=config["num_hidden_layers"],
        width=width,
        heads=heads,
        key_heads=config.get("num_key_value_heads") or heads,
        head_size=config.get("head_dim") or width // heads,
        positions=positions,
    )
    _frequencies(config, size.head_size)  # refuses an unknown scaling before any download
    return size


def build(graph: Graph, source: Checkpoint, size: Dimensions) -> str:
    def linear(value: str, *names: str) -> str:
        weights = np.concatenate([source[f"{name}.weight"] for name in names])
        biases = [source[f"{name}.bias"] for name in names if f"{name}.bias" in source]
        return graph.linear(value, weights, np.concatenate(biases) if biases else None)

    def add(stream: str, change: str, norm: str) -> tuple[str, str]:
        epsilon = source.config.get("rms_norm_eps", 1e-6)
        return graph.add_and_norm(stream, change, source[f"{norm}.weight"], None, epsilon)

    angles = np.outer(np.arange(size.positions), _frequencies(source.config, size.head_size))
    rotation = [graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]
    stream = graph.embed(source[EMBEDDING])
    change = graph.node("Mul", stream, graph.constant(np.zeros(1, np.float32)))
    for layer in range(size.layers):
        at = f"layers.{layer}"
        stream, normal = add(stream, change, f"{at}.input_layernorm")
        packed = linear(normal, *(f"{at}.self_attn.{part}_proj" for part in "qkv"))
        change = linear(graph.attend(packed, layer, size, rotation), f"{at}.self_attn.o_proj")
        stream, normal = add(stream, change, f"{at}.post_attention_layernorm")
        gate = graph.node("QuickGelu", linear(normal, f"{at}.mlp.gate_proj"), alpha=1.0)  # SiLU
        gated = graph.node("Mul", gate, linear(normal, f"{at}.mlp.up_proj"))
        change = linear(gated, f"{at}.mlp.down_proj")
    return add(stream, change, "norm")[1]


def _frequencies(config: dict[str, Any], head_size: int) -> Any:
    """How far each pair of a head's numbers turns from one position to the next."""
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    base = rope.get("rope_theta") or config.get("rope_theta", 10000)
    plain = float(base) ** (-np.arange(0, head_size, 2) / head_size)
    match rope.get("rope_type") or rope.get("type", "default"):
        case "default" | "dynamic":  # which changes only past the trained length
            return plain
        case "linear":
            return plain / rope["factor"]
        case "llama3":
            turns = rope["original_max_position_embeddings"] * plain / (2 * np.pi)
            limits = rope["low_freq_factor"], rope["high_freq_factor"]
            return plain * np.interp(turns, limits, (1 / rope["factor"], 1))
        case other:
            raise ForetypeError(f"its scaling of positions, {other!r}, is not Llama's")
