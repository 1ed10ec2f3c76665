"""From a published checkpoint to the stored form. Only numbers and JSON are read: no code runs."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from lm.base.errors import ForetypeError
from lm.neural import stored
from lm.neural.conversion import gpt2, llama
from lm.neural.conversion.checkpoint import CONFIG, Checkpoint, read_config
from lm.neural.conversion.graph import Graph
from lm.neural.transformer import Transformer

_FAMILIES = {"llama": llama, "mistral": llama, "qwen2": llama, "gpt2": gpt2}
_HEAD = "lm_head.weight"
_MOST_POSITIONS = 768  # bounds the cache, and the time of a step


def check_supported(source: Path, name: str) -> None:
    """Refuse a model by its configuration alone, before its weights are fetched."""
    with _explained(name):
        _family(source).dimensions(read_config(source))


def convert(
    source: Path,
    target: Path,
    name: str,
    revision: str = "",
    progress: Callable[[float], None] = lambda fraction: None,
) -> None:
    """Write the checkpoint in the folder `source` to the folder `target`, and try it."""
    with _explained(name):
        family = _family(source)
        if not (source / stored.TOKENIZER).is_file():
            raise ForetypeError(f"it has no {stored.TOKENIZER}")
        checkpoint = Checkpoint(source, progress)
        size = family.dimensions(checkpoint.config)
        size = replace(size, positions=min(size.positions, _MOST_POSITIONS))
        target.mkdir(exist_ok=True)
        _write_graphs(family, checkpoint, size, target)
        shutil.copyfile(source / stored.TOKENIZER, target / stored.TOKENIZER)
        start = checkpoint.config.get("bos_token_id")
        start = checkpoint.config["eos_token_id"] if start is None else start
        stored.Manifest(name, revision, checkpoint.parameters, start, size).write(target)
        _try_out(Transformer(target))


def _write_graphs(
    family: ModuleType, checkpoint: Checkpoint, size: stored.Dimensions, target: Path
) -> None:
    with (target / stored.WEIGHTS).open("wb") as weights:
        body, head = Graph(weights), Graph(weights)
        body.save(target / stored.BODY, family.build(body, checkpoint, size), "states")
        tied = checkpoint.config.get("tie_word_embeddings", _HEAD not in checkpoint)
        last = checkpoint[family.EMBEDDING if tied else _HEAD]
        last = last - last.mean(0)  # changes no probability, and leaves less to round
        result = head.node("LogSoftmax", head.linear(head.input("states"), last))
        head.save(target / stored.HEAD, result, "log_probabilities")


def _try_out(transformer: Transformer) -> None:
    row = transformer.cache().probabilities(transformer.encode("It works."))
    if len(row) < len(transformer.pieces) or not abs(row.sum() - 1) < 0.01:
        raise ForetypeError("its weights are damaged, or don't belong with its tokenizer")


def _family(source: Path) -> ModuleType:
    if not (source / CONFIG).is_file():
        raise ForetypeError(f"it has no {CONFIG}")
    kind = read_config(source).get("model_type")
    if kind not in _FAMILIES:
        raise ForetypeError(f"its type is {kind!r}; name a model of type {', '.join(_FAMILIES)}")
    return _FAMILIES[kind]


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError:
        raise
    except ForetypeError as error:
        raise ForetypeError(f"{name} can't be used: {error}") from None
    except Exception as error:  # the libraries that read these files raise bare exceptions
        cause = f"no {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise ForetypeError(
            f"{name} is damaged or incomplete ({cause[:100]}); get a fresh copy"
        ) from None
