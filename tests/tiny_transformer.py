"""Tiny random transformers, as published and as installed, and a plain forward pass for them.

`install()` puts one in the current FORETYPE_HOME, switched on. It knows no English.
"""

import json
import tempfile
from pathlib import Path

import numpy as np

WIDTH, LAYERS, HEADS, KEY_HEADS, INNER = 96, 2, 6, 2, 80
HEAD = WIDTH // HEADS
WORDS = "the a to and of you we it is in that for on me know please let thank there their then than"


def _tokenizer():
    """Bytes as GPT-2 spells them, and merges for a few words with the space before them."""
    plain = [*range(33, 127), *range(161, 173), *range(174, 256)]
    vocabulary = ["<|end|>", *map(chr, plain), *map(chr, range(256, 512 - len(plain)))]
    merges = []
    for word in WORDS.split():
        for end in range(1, len(word) + 1):
            if (token := "Ġ" + word[:end]) not in vocabulary:
                vocabulary.append(token)
                merges.append([token[:-1], token[-1]])
    level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    ids = {token: at for at, token in enumerate(vocabulary)}
    return {
        "version": "1.0",
        "added_tokens": [{"id": 0, "content": "<|end|>", "special": True, **flags}],
        "pre_tokenizer": level,
        "decoder": level,
        "model": {"type": "BPE", "vocab": ids, "merges": merges},
    }


TOKENIZER = _tokenizer()
TOKENS = len(TOKENIZER["model"]["vocab"])


def _llama_shapes():
    shapes = {"model.embed_tokens.weight": (TOKENS, WIDTH), "model.norm.weight": (WIDTH,)}
    for layer in range(LAYERS):
        parts = {
            "input_layernorm": (WIDTH,),
            "post_attention_layernorm": (WIDTH,),
            "self_attn.q_proj": (WIDTH, WIDTH),
            "self_attn.k_proj": (KEY_HEADS * HEAD, WIDTH),
            "self_attn.v_proj": (KEY_HEADS * HEAD, WIDTH),
            "self_attn.o_proj": (WIDTH, WIDTH),
            "mlp.gate_proj": (INNER, WIDTH),
            "mlp.up_proj": (INNER, WIDTH),
            "mlp.down_proj": (WIDTH, INNER),
        }
        shapes |= {f"model.layers.{layer}.{part}.weight": shape for part, shape in parts.items()}
    return shapes


def _qwen2_shapes():
    shapes = _llama_shapes()
    biased = [name for name in shapes if name.endswith(tuple(f"{x}_proj.weight" for x in "qkv"))]
    shapes |= {name.replace("weight", "bias"): shapes[name][:1] for name in biased}
    return shapes | {"lm_head.weight": (TOKENS, WIDTH)}


def _gpt2_shapes(positions):
    parts = {"ln_f": (WIDTH,)}
    for layer in range(LAYERS):
        parts |= {
            f"h.{layer}.ln_1": (WIDTH,),
            f"h.{layer}.ln_2": (WIDTH,),
            f"h.{layer}.attn.c_attn": (WIDTH, 3 * WIDTH),
            f"h.{layer}.attn.c_proj": (WIDTH, WIDTH),
            f"h.{layer}.mlp.c_fc": (WIDTH, INNER),
            f"h.{layer}.mlp.c_proj": (INNER, WIDTH),
        }
    shapes = {"wte.weight": (TOKENS, WIDTH), "wpe.weight": (positions, WIDTH)}
    for part, shape in parts.items():
        shapes |= {f"{part}.weight": shape, f"{part}.bias": shape[-1:]}
    return shapes


def publish(folder, family="llama", positions=768, **changes):
    """Write a checkpoint to `folder`, in bfloat16, and give its weights."""
    from ml_dtypes import bfloat16
    from safetensors.numpy import save_file

    if family == "gpt2":
        shapes = _gpt2_shapes(positions)
        config = {"n_layer": LAYERS, "n_embd": WIDTH, "n_head": HEADS, "n_positions": positions}
    else:
        shapes = _llama_shapes() if family == "llama" else _qwen2_shapes()
        config = {
            "num_hidden_layers": LAYERS,
            "hidden_size": WIDTH,
            "num_attention_heads": HEADS,
            "num_key_value_heads": KEY_HEADS,
            "max_position_embeddings": positions,
            "rms_norm_eps": 1e-5,
            "rope_theta": 100,
        }
    random = np.random.default_rng(0)
    weights = {}
    for name, shape in shapes.items():
        is_gain = len(shape) == 1 and name.endswith("weight")
        weights[name] = random.normal(is_gain, 0.1, shape).astype(bfloat16)
    folder.mkdir(parents=True, exist_ok=True)
    save_file(weights, folder / "model.safetensors")
    config |= {"model_type": family, "bos_token_id": 0, **changes}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    return {name.removeprefix("model."): x.astype(np.float64) for name, x in weights.items()}


def install(family="llama"):
    """Install a model named "tiny", and open it."""
    from corpora.library import neural

    with tempfile.TemporaryDirectory() as folder:
        publish(Path(folder, "tiny"), family)
        neural.get(Path(folder, "tiny"))
    return neural.load(threads=1)


def forward(weights, ids):
    """The log-probabilities after each of `ids`: no cache, no rounding, no fused operator."""
    logits = (_gpt2 if "wte.weight" in weights else _llama)(weights, ids)
    return logits - np.log(np.exp(logits).sum(1, keepdims=True))


def _attention(queries, keys, values, turn=lambda x: x):
    count = len(queries)
    queries, keys, values = (x.reshape(count, -1, HEAD) for x in (queries, keys, values))
    results = []
    for head in range(HEADS):
        shared = head * keys.shape[1] // HEADS
        scores = turn(queries[:, head]) @ turn(keys[:, shared]).T / np.sqrt(HEAD)
        shares = np.tril(np.exp(scores))
        results.append(shares / shares.sum(1, keepdims=True) @ values[:, shared])
    return np.hstack(results)


def _llama(weights, ids):
    def norm(x, name):
        return x / np.sqrt((x * x).mean(1, keepdims=True) + 1e-5) * weights[f"{name}.weight"]

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights.get(f"{name}.bias", 0)

    def turn(x):
        angles = np.arange(len(ids))[:, None] / 100 ** (np.arange(0, HEAD, 2) / HEAD)
        turned = (x[:, : HEAD // 2] + 1j * x[:, HEAD // 2 :]) * np.exp(1j * angles)
        return np.hstack([turned.real, turned.imag])

    x = weights["embed_tokens.weight"][ids]
    for at in (f"layers.{layer}" for layer in range(LAYERS)):
        y = norm(x, f"{at}.input_layernorm")
        y = _attention(*(linear(y, f"{at}.self_attn.{part}_proj") for part in "qkv"), turn)
        x = x + linear(y, f"{at}.self_attn.o_proj")
        y = norm(x, f"{at}.post_attention_layernorm")
        gate, up = linear(y, f"{at}.mlp.gate_proj"), linear(y, f"{at}.mlp.up_proj")
        x = x + linear(gate / (1 + np.exp(-gate)) * up, f"{at}.mlp.down_proj")
    return norm(x, "norm") @ weights.get("lm_head.weight", weights["embed_tokens.weight"]).T


def _gpt2(weights, ids):
    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def linear(x, name):
        return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    x = weights["wte.weight"][ids] + weights["wpe.weight"][: len(ids)]
    for at in (f"h.{layer}" for layer in range(LAYERS)):
        y = _attention(*np.hsplit(linear(norm(x, f"{at}.ln_1"), f"{at}.attn.c_attn"), 3))
        x = x + linear(y, f"{at}.attn.c_proj")
        y = linear(norm(x, f"{at}.ln_2"), f"{at}.mlp.c_fc")
        y = y / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (y + 0.044715 * y**3)))
        x = x + linear(y, f"{at}.mlp.c_proj")
    return norm(x, "ln_f") @ weights["wte.weight"].T
