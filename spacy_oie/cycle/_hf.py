"""Everything that knows Hugging Face's and CTranslate2's model formats."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from ctranslate2.converters.transformers import T5Loader

from spacy_oie.cycle.card import Card
from spacy_oie.cycle.sequence import FORMATS, PAPER_MARKERS
from spacy_oie.errors import OIEError

DELTA = "delta.npz"
#: A weight's change is rounded to steps of this fraction of its row's typical change.
_STEP = 0.35


def load_base(card: Card) -> tuple[Any, Any]:
    """The pretrained model and its tokenizer, with the card's decoder layers and markers."""
    model, tokenizer = _load(str(card.base), card.revision)
    if card.decoder_layers:
        if card.decoder_layers[0] != 0 or max(card.decoder_layers) >= len(model.decoder.block):
            raise OIEError(f"decoder_layers must begin with 0 and stay below {len(model.decoder.block)}.")
        model.decoder.block = torch.nn.ModuleList(model.decoder.block[i] for i in card.decoder_layers)
        model.config.num_decoder_layers = model.decoder.config.num_layers = len(card.decoder_layers)
    if card.format == "paper":
        tokenizer.add_tokens(list(PAPER_MARKERS))
        if len(tokenizer) > model.config.vocab_size:
            model.resize_token_embeddings(len(tokenizer))
    return model, tokenizer


def load(folder: Path) -> tuple[Any, Any, Card]:
    """A trained model, saved whole or as a delta."""
    card = Card.read(folder)
    if not (folder / DELTA).is_file():
        return *_load(str(folder), None), card
    model, tokenizer = load_base(card)
    with np.load(folder / DELTA) as delta, torch.no_grad():
        for name, weight in model.named_parameters():
            if name in delta:
                weight += torch.from_numpy(delta[name] * delta[f"{name}:step"])
    return model, tokenizer, card


def _load(name: str, revision: str | None) -> tuple[Any, Any]:
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()  # flan-t5's config draws a warning about tied weights.
    try:
        model = transformers.T5ForConditionalGeneration.from_pretrained(
            name, revision=revision, dtype=torch.float32, attn_implementation="eager"
        )
        return model.eval(), transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    except (OSError, ValueError) as error:
        raise OIEError(
            f"Could not load the T5 model {name!r}. Check the name, and that huggingface.co can be reached "
            f"the first time it is used. ({str(error).splitlines()[0]})"
        ) from error
    finally:
        transformers.logging.set_verbosity(verbosity)


def save(model: Any, tokenizer: Any, card: Card, folder: Path) -> None:
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    card.write(folder)


def save_delta(source: Path, folder: Path) -> None:
    """Saves a trained model as its rounded difference from the base, in about 4 bits a weight."""
    model, _, card = load(source)
    base = dict(load_base(card)[0].named_parameters())
    arrays = {}
    for name, weight in model.named_parameters():
        change = (weight - base[name]).detach().numpy()
        if change.any():
            typical = np.sqrt((change**2).mean(axis=-1, keepdims=True)) + 1e-12
            step = typical * (_STEP if change.ndim == 2 else _STEP / 8)
            step = np.maximum(step, np.abs(change).max(axis=-1, keepdims=True) / 127)
            arrays[name], arrays[f"{name}:step"] = np.round(change / step).astype(np.int8), step
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / DELTA, **arrays)
    card.write(folder)


def convert(model: Any, tokenizer: Any, card: Card, folder: Path, *, also_free: Sequence[str] = ()) -> None:
    """Writes the int8 model that the runtime reads."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with torch.no_grad():
        spec = T5Loader()(model, tokenizer)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    vocabulary = tokenizer.backend_tokenizer.to_str()
    (folder / "tokenizer.json").write_text(vocabulary, encoding="utf-8")
    # The first line lists the tokens that are always allowed. Each later one lets a source token be copied.
    lines = ["\t" + " ".join([*FORMATS[card.format].free, *also_free])]
    lines += [f"{token}\t{token}" for token in sorted(tokenizer.get_vocab())]
    (folder / "vmap.txt").write_text("\n".join(lines) if card.restricted else "", encoding="utf-8", newline="\n")
    card.write(folder)
