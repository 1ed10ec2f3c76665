"""The transformer's speed, beside transformers on torch and llama.cpp at 8 bits.

    python tests/benchmarks/neural.py TEXT [--threads N] [--python PYTHON --checkpoint FOLDER]
                                           [--llama-bench PROGRAM --gguf FILE]

It uses the installed model. PYTHON has torch and transformers, and FOLDER the same model as it was
published. With them, the scores are compared too. FILE is that model as Q8_0.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

CONTEXT, STEPS = 200, 50  # tokens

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


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def report(name, step, reading):
    print(f"{name:<24}{step * 1000:6.1f} ms a step {CONTEXT / reading:6.0f} tokens/s in bulk")


def our_steps(transformer, ids):
    transformer.cache().probabilities(ids[:CONTEXT])
    cache = transformer.cache()
    reading = timed(cache.probabilities, ids[: CONTEXT - 1])
    steps = [timed(cache.probabilities, ids[:end]) for end in range(CONTEXT, len(ids))]
    report("Foretype, 8 bits", statistics.median(steps), reading)


def torch_steps(transformer, ids, options):
    request = [options.checkpoint, options.threads, CONTEXT, [transformer.manifest.start, *ids]]
    said = subprocess.run(
        [options.python, "-c", _TORCH], input=json.dumps(request), capture_output=True, text=True
    )
    if said.returncode:
        sys.exit(said.stderr)
    reading, steps, theirs = json.loads(said.stdout)
    report("transformers, float32", statistics.median(steps), reading)
    (ours,) = transformer.cache().scores([], [ids])
    print(
        f"nats a token: ours {-ours.mean():.3f}, theirs {-statistics.mean(theirs):.3f};"
        f" a token's differ by {abs(ours - theirs).mean():.3f} on average"
    )


def llama_steps(options):
    def seconds(*sizes):
        common = ["-m", options.gguf, "-t", options.threads, "-r", 3, "-o", "json"]
        command = map(str, [options.llama_bench, *common, *sizes])
        said = subprocess.run([*command], capture_output=True, check=True)
        return json.loads(said.stdout)[0]["avg_ns"] / 1e9

    step = seconds("-p", 0, "-n", STEPS, "-d", CONTEXT) / STEPS
    report("llama.cpp, Q8_0", step, seconds("-p", CONTEXT, "-n", 0))


def writing(transformer, text):
    import corpora
    import lm

    assistant = lm.Assistant(corpora.default_model(), neural=transformer)
    assistant.knowledge.warm_up()
    words = len(text.split())
    print(f"check: {words / timed(assistant.check, text):,.0f} words/s, on {words:,} words")
    endings = []
    for end in range(500, 2500, 200):
        document = assistant.document(text[: text.rindex(" ", 0, end) + 1])
        document.suggest(len(document.text))  # as in the editor, which has read the text by now
        endings += [timed(document.generate, len(document.text), seed) for seed in range(3)]
    print(f"an ending: {statistics.median(endings):.2f} s, and {max(endings):.2f} s at worst")


def main():
    from corpora.library import neural

    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    for option in ("--python", "--checkpoint", "--llama-bench", "--gguf"):
        parser.add_argument(option)
    options = parser.parse_args()
    text, transformer = options.text.read_text(encoding="utf-8"), neural.load(options.threads)
    ids = transformer.encode(text[:10_000])[: CONTEXT + STEPS]
    our_steps(transformer, ids)
    if options.python:
        torch_steps(transformer, ids, options)
    if options.llama_bench:
        llama_steps(options)
    writing(neural.load(), text[:120_000])


if __name__ == "__main__":
    main()
