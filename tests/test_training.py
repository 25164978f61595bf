"""Training, on a tiny T5 with random weights."""

import json

import pytest
import torch
import transformers
from conftest import new_pipeline, texts

from spacy_oie import OIEError
from spacy_oie.cli import main
from spacy_oie.cycle import _hf
from spacy_oie.cycle.training.config import load_settings
from spacy_oie.cycle.training.learner import Learner
from spacy_oie.cycle.training.trainer import E2S, S2E, Trainer, phases
from spacy_oie.data import Extraction, Labelled, write_corpus


@pytest.fixture(scope="module")
def tiny(tmp_path_factory, labelled):
    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    config = transformers.T5Config(d_model=16, d_kv=8, d_ff=32, num_layers=1, num_heads=2, decoder_start_token_id=0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    small = load_settings("small").model
    transformers.AutoTokenizer.from_pretrained(small.base, revision=small.revision).save_pretrained(folder)
    write_corpus(folder / "dev.jsonl", [Labelled("Ada sold lamps.", [Extraction("Ada", "sold", ("lamps",))])])
    return {
        **{"model.base": str(folder), "model.revision": None, "model.decoder_layers": None},
        **{"data.clauses": str(labelled), "data.dev": str(folder / "dev.jsonl"), "training.batch_size": 8},
        **{"supervised.epochs": 0, "supervised.decay": False, "cycle.decay": False, "training.relative_rate": False},
    }


def weights(learner):
    return torch.cat([weight.detach().flatten() for weight in learner.model.parameters()])


@pytest.mark.parametrize("decoding", [{"cycle.beams": 2}, {"cycle.top_p": 0.5, "model.adapter_rank": 2}])
def test_each_cycle_trains_its_second_model_and_freezes_its_first(tiny, tmp_path, decoding):
    trainer = Trainer(load_settings("small", {**tiny, "cycle.epochs": 1, **decoding}), tmp_path)
    plan = list(phases(trainer.settings))
    assert [(phase.name, phase.trains) for phase in plan] == [("ESE", S2E), ("SES", E2S)]
    for phase, frozen, field in zip(plan, (E2S, S2E), ("extraction", "sentence"), strict=True):
        before = {role: weights(trainer.learner(role)) for role in (S2E, E2S)}
        pairs = trainer.progress.pairs = trainer.pairs(phase)
        assert sorted(target for _, target in pairs) == sorted(getattr(example, field) for example in trainer.examples)
        loss = trainer.learner(phase.trains).loss(pairs).item()
        trainer.progress.step = 0
        trainer.train(phase)
        assert torch.equal(weights(trainer.learner(frozen)), before[frozen])
        assert trainer.learner(phase.trains).loss(pairs).item() < loss


def test_a_killed_run_resumes_to_the_same_model(tiny, tmp_path, monkeypatch):
    settings = load_settings(
        "small", {**tiny, "supervised.epochs": 1, "cycle.epochs": 1, "cycle.beams": 1, "training.checkpoint_minutes": 0}
    )
    whole = Trainer(settings, tmp_path / "whole")
    whole.run()
    step, calls = Learner.step, []

    def dying(*arguments):
        calls.append(1)
        if len(calls) == 7:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(Learner, "step", dying)
    with pytest.raises(KeyboardInterrupt):
        Trainer(settings, tmp_path / "killed").run()
    with pytest.raises(OIEError, match="other settings"):
        Trainer(load_settings("small", {**tiny, "cycle.epochs": 2}), tmp_path / "killed")
    resumed = Trainer(settings, tmp_path / "killed")
    assert (resumed.progress.phase, resumed.progress.step) == (1, 2)
    resumed.run()
    assert len(calls) == 13
    assert all(torch.equal(weights(resumed.learner(role)), weights(whole.learner(role))) for role in (S2E, E2S))


def test_the_time_budget_ends_a_stage(tiny, tmp_path):
    history = Trainer(
        load_settings("small", {**tiny, "supervised.epochs": 50, "supervised.minutes": 1e-9}), tmp_path
    ).run()
    assert [entry["steps"] for entry in history] == [1] and (tmp_path / "model").is_dir()


def test_the_paper_config_runs(tiny, tmp_path):
    paper = load_settings("paper")
    assert (paper.model.base, paper.cycle.learning_rate, paper.training.batch_size, paper.cycle.epochs) == (
        "google/flan-t5-base",
        2e-5,
        8,
        100,
    )
    overrides = {**tiny, "cycle.epochs": 1, "cycle.beams": 1, "cycle.size": 4}
    assert (
        main(["train", "paper", "-o", str(tmp_path), "--set", *(f"{k}={json.dumps(v)}" for k, v in overrides.items())])
        == 0
    )
    assert [entry["phase"] for entry in json.loads((tmp_path / "history.json").read_text())] == ["ESE", "SES"]
    assert "<svg" in (tmp_path / "curves.html").read_text()
    assert texts(new_pipeline("cycle_oie", model=str(tmp_path / "model"), style="clauses")("Ada sold lamps.")) == []


def test_a_packed_model_is_close_to_its_source(tiny, tmp_path):
    Trainer(load_settings("small", {**tiny, "supervised.epochs": 2, "model.adapter_rank": 2}), tmp_path).run()
    assert main(["pack", str(tmp_path / "model"), "-o", str(tmp_path / "packed"), "--dev", tiny["data.dev"]]) == 0
    trained, _, card = _hf.load(tmp_path / "model")
    flat = [
        torch.cat([w.detach().flatten() for w in m.parameters()])
        for m in (trained, _hf.load(tmp_path / "packed")[0], _hf.load_base(card)[0])
    ]
    assert 0 < (flat[1] - flat[0]).norm() < 0.15 * (flat[2] - flat[0]).norm()


def test_a_misspelt_setting_is_refused():
    with pytest.raises(OIEError, match="cycle.epoch"):
        load_settings("small", {"cycle.epoch": 2})
