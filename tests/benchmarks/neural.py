"""The transformer's speed, beside transformers on torch and llama.cpp at 8 bits.

    python tests/benchmarks/neural.py TEXT... [--threads N]
        [--python PYTHON --checkpoint FOLDER [--llama-bench PROGRAM]]

It uses the installed model. PYTHON has torch, transformers and gguf, and FOLDER is the same model
as it was published. With them, the scores are compared too. Each TEXT is checked, and the first
also gives the tokens and the prompts.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

import corpora
import lm
from corpora.library import neural

CONTEXT, STEPS = 200, 50  # tokens
CHECKED = 60_000  # characters of each text

_TORCH = """
import json, sys, time, torch, transformers
folder, threads, context, ids = json.load(sys.stdin)
torch.set_num_threads(threads)
torch.set_grad_enabled(False)
model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
logs = model(torch.tensor([ids])).logits[0, :-1].log_softmax(-1)
start = time.perf_counter()
cache = model(torch.tensor([ids[:context]]), logits_to_keep=1).past_key_values
reading, steps = time.perf_counter() - start, []
for token in ids[context:]:
    start = time.perf_counter()
    model(torch.tensor([[token]]), past_key_values=cache).logits[0, -1].softmax(-1)
    steps.append(time.perf_counter() - start)
print(json.dumps([reading, steps, logs[range(len(logs)), ids[1:]].tolist()]))
"""

# Good for timing only: it has no tokenizer, and its rotary weights are in another order.
_GGUF = """
import json, sys, gguf, safetensors.torch
folder, target = json.load(sys.stdin)
config = json.load(open(f"{folder}/config.json"))
file = gguf.GGUFWriter(target, "llama")
file.add_tokenizer_model("none")
file.add_vocab_size(config["vocab_size"])
file.add_context_length(config["max_position_embeddings"])
file.add_embedding_length(config["hidden_size"])
file.add_feed_forward_length(config["intermediate_size"])
file.add_block_count(config["num_hidden_layers"])
file.add_head_count(config["num_attention_heads"])
file.add_head_count_kv(config["num_key_value_heads"])
file.add_layer_norm_rms_eps(config["rms_norm_eps"])
names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, tensor in safetensors.torch.load_file(f"{folder}/model.safetensors").items():
    kind = gguf.GGMLQuantizationType["Q8_0" if tensor.ndim == 2 else "F32"]
    rounded = gguf.quantize(tensor.float().numpy(), kind)
    file.add_tensor(names.get_name(name, [".weight"]), rounded, raw_dtype=kind)
file.write_header_to_file()
file.write_kv_data_to_file()
file.write_tensors_to_file()
file.close()
print("null")
"""


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def answer(*command, request=None):
    said = subprocess.run(
        [*map(str, command)], input=json.dumps(request), capture_output=True, text=True
    )
    if said.returncode:
        sys.exit(said.stderr)
    return json.loads(said.stdout)


def our_times(transformer, ids):
    transformer.cache().probabilities(ids[:CONTEXT])
    cache = transformer.cache()
    reading = timed(cache.probabilities, ids[: CONTEXT - 1])
    steps = [timed(cache.probabilities, ids[:end]) for end in range(CONTEXT, len(ids))]
    return median(steps), reading


def llama_times(options):
    with TemporaryDirectory() as scratch:
        file = f"{scratch}/model.gguf"
        answer(options.python, "-c", _GGUF, request=[options.checkpoint, file])

        def seconds(*sizes):
            common = "-m", file, "-t", options.threads, "-r", 3, "-o", "json"
            return answer(options.llama_bench, *common, *sizes)[0]["avg_ns"] / 1e9

        return seconds("-p", 0, "-n", STEPS, "-d", CONTEXT) / STEPS, seconds("-p", CONTEXT, "-n", 0)


def runtimes(text, options):
    transformer = neural.load(options.threads)
    ids = transformer.encode(text[:10_000])[: CONTEXT + STEPS]
    times, theirs = {"Foretype, 8 bits": our_times(transformer, ids)}, []
    if options.python:
        request = [options.checkpoint, options.threads, CONTEXT, [transformer.manifest.start, *ids]]
        reading, steps, theirs = answer(options.python, "-c", _TORCH, request=request)
        times["transformers on torch, float32"] = median(steps), reading
        if options.llama_bench:
            times["llama.cpp, Q8_0"] = llama_times(options)
    print(f"| Threads: {options.threads} | A step | Beside ours | Reading |\n|{' --- |' * 4}")
    (own, _), *_ = times.values()
    for name, (step, reading) in times.items():
        speed = f"{CONTEXT / reading:,.0f} tokens/s"
        print(f"| {name} | {step * 1000:.1f} ms | {step / own:.2f} | {speed} |")
    if theirs:
        (ours,) = transformer.cache().scores([], [ids])
        bits = -np.array([ours, theirs]) / np.log(2)
        print(
            f"\nBits a token: ours {bits[0].mean():.2f}, and transformers' {bits[1].mean():.2f}."
            f" One token's differ by {abs(bits[0] - bits[1]).mean():.2f} on average."
        )


def writing(texts):
    assistant = lm.Assistant(corpora.default_model(), neural=neural.load())
    assistant.knowledge.warm_up()
    print("\n| With the default threads | |\n| --- | --- |")
    for name, text in texts.items():
        speed = len(text.split()) / timed(assistant.check, text)
        print(f"| Checking {name} | {speed:,.0f} words/s |")
    (text, *_), endings = texts.values(), []
    for end in range(500, 2500, 200):
        document = assistant.document(text[: text.rindex(" ", 0, end) + 1])
        document.suggest(len(document.text))  # as in the editor, which has read the text by now
        endings += [timed(document.generate, len(document.text), seed) for seed in range(3)]
    print(f"| An ending | {median(endings):.2f} s, and {max(endings):.2f} s at worst |")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    for option in ("--python", "--checkpoint", "--llama-bench"):
        parser.add_argument(option)
    options = parser.parse_args()
    texts = {path.name: path.read_text(encoding="utf-8")[:CHECKED] for path in options.texts}
    runtimes(texts[options.texts[0].name], options)
    writing(texts)


if __name__ == "__main__":
    main()
