"""GPT-2: learned positions, layer norms and biases. Its matrices are stored transposed."""

from typing import Any

from lm.base.errors import ForetypeError
from lm.neural.conversion.checkpoint import Checkpoint
from lm.neural.conversion.graph import Graph
from lm.neural.stored import Dimensions

EMBEDDING = "wte.weight"
_STANDARD = {
    "activation_function": "gelu_new",
    "scale_attn_weights": True,
    "scale_attn_by_inverse_layer_idx": False,
}


def dimensions(config: dict[str, Any]) -> Dimensions:
    for key, usual in _STANDARD.items():
        if config.get(key, usual) != usual:
            raise ForetypeError(f"its {key}, {config[key]!r}, is not GPT-2's")
    width, heads = config["n_embd"], config["n_head"]
    return Dimensions(config["n_layer"], width, heads, heads, width // heads, config["n_positions"])


def build(graph: Graph, source: Checkpoint, size: Dimensions) -> str:
    def linear(value: str, name: str) -> str:
        return graph.linear(value, source[f"{name}.weight"].T, source[f"{name}.bias"])

    def add(stream: str, change: str, norm: str) -> tuple[str, str]:
        gain, shift = source[f"{norm}.weight"], source[f"{norm}.bias"]
        epsilon = source.config.get("layer_norm_epsilon", 1e-5)
        return graph.add_and_norm(stream, change, gain, shift, epsilon)

    stream = graph.embed(source[EMBEDDING])
    places = graph.constant(source["wpe.weight"][: size.positions])
    change = graph.node("Gather", places, graph.positions())
    for layer in range(size.layers):
        at = f"h.{layer}"
        stream, normal = add(stream, change, f"{at}.ln_1")
        attended = graph.attend(linear(normal, f"{at}.attn.c_attn"), layer, size)
        stream, normal = add(stream, linear(attended, f"{at}.attn.c_proj"), f"{at}.ln_2")
        inner = graph.node("FastGelu", linear(normal, f"{at}.mlp.c_fc"))
        change = linear(inner, f"{at}.mlp.c_proj")
    return add(stream, change, "ln_f")[1]
