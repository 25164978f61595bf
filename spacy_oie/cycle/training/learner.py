"""One T5 and its optimiser."""

import copy
from collections.abc import Sequence
from typing import Any

import torch
from torch import nn

from spacy_oie.cycle.sequence import END, PAD, UNKNOWN
from spacy_oie.cycle.training.config import Settings
from spacy_oie.cycle.training.examples import Pair
from spacy_oie.hardware import fast_bfloat16


class Adapter(nn.Module):
    """A frozen linear layer plus a low-rank change (LoRA)."""

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight = layer.weight.requires_grad_(False)
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x @ self.weight.T + x @ self.down.T @ self.up.T

    def merged(self) -> nn.Linear:
        layer = nn.Linear(self.down.shape[1], self.up.shape[0], bias=False)
        layer.weight.data = (self.weight + self.up @ self.down).detach()
        return layer


def _swap(model: Any, kind: type, replace: Any) -> None:
    for stack in (model.encoder, model.decoder):
        for name, module in list(stack.named_modules()):
            if isinstance(module, kind):
                stack.set_submodule(name, replace(module))


class Learner:
    """Where the hardware has bfloat16, a copy in that type does the arithmetic and `model` keeps the sums."""

    def __init__(
        self,
        model: Any,
        vocabulary: dict[str, int],
        free: Sequence[str] | None,
        settings: Settings,
        device: str,
    ) -> None:
        self.vocabulary, self.device = vocabulary, device
        #: With these, the softmax covers only them and the batch's own tokens.
        self.free = None if free is None else self._ids([[*free, END, PAD, UNKNOWN]])[0]
        if rank := settings.model.adapter_rank:
            model.requires_grad_(False)
            _swap(model, nn.Linear, lambda layer: Adapter(layer, rank))
        for embeddings in (
            model.shared,
            model.encoder.embed_tokens,
            model.decoder.embed_tokens,
            model.lm_head,
        ):
            embeddings.requires_grad_(settings.model.train_embeddings)
        self.model = model.to(device).train(settings.model.dropout)
        self.work = copy.deepcopy(model).to(torch.bfloat16) if fast_bfloat16(device) else model
        if model.config.dense_act_fn == "gelu_new":
            _swap(
                self.work,
                type(model.encoder.block[0].layer[-1].DenseReluDense.act),
                lambda _: nn.GELU("tanh"),
            )
        pairs = zip(model.parameters(), self.work.parameters(), strict=True)
        self.weights = [(kept, used) for kept, used in pairs if kept.requires_grad]
        relative = settings.training.relative_rate and not rank
        self.optimizer = torch.optim.AdamW(
            [
                {
                    "params": [kept],
                    "scale": min(float(kept.detach().square().mean().sqrt()), 1.0) if relative else 1.0,
                }
                for kept, _ in self.weights
            ],
            betas=(0.9, 0.98),
            weight_decay=0.0,
            fused=True,
        )

    def _ids(self, rows: Sequence[Sequence[str]]) -> torch.Tensor:
        """Padded with -1."""
        width = max(map(len, rows))
        ids = [[self.vocabulary[token] for token in row] + [-1] * (width - len(row)) for row in rows]
        return torch.tensor(ids, device=self.device)

    def loss(self, batch: Sequence[Pair]) -> torch.Tensor:
        """The paper's equation 1: the mean over the batch of each target's mean token loss."""
        source, target = self._ids([s for s, _ in batch]), self._ids([[PAD, *t, END] for _, t in batch])
        mask, real = source >= 0, target[:, 1:] >= 0
        source, target = source.clamp(min=0), target.clamp(min=0)
        memory = self.work.encoder(input_ids=source, attention_mask=mask)[0]
        states = self.work.decoder(
            input_ids=target[:, :-1],
            encoder_hidden_states=memory,
            encoder_attention_mask=mask,
            use_cache=False,
        )[0][real]
        if self.model.config.scale_decoder_outputs:
            states = states * self.model.config.d_model**-0.5
        head, labels = self.work.lm_head.weight, target[:, 1:][real]
        if self.free is not None:
            allowed = torch.cat([source.flatten(), labels, self.free]).unique()
            head, labels = head[allowed], torch.searchsorted(allowed, labels)
        losses = nn.functional.cross_entropy((states @ head.T).float(), labels, reduction="none")
        return (losses / real.sum(1, keepdim=True).expand_as(real)[real]).sum() / len(batch)

    def step(self, batch: Sequence[Pair], learning_rate: float) -> float:
        loss = self.loss(batch)
        loss.backward()
        for kept, used in self.weights:
            if used is not kept:
                kept.grad, used.grad = used.grad.float(), None
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate * group["scale"]
        nn.utils.clip_grad_norm_([kept for kept, _ in self.weights], 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        self._refresh()
        return float(loss.detach())

    def _refresh(self) -> None:
        for kept, used in self.weights:
            if used is not kept:
                used.data.copy_(kept.data)

    def exported(self) -> Any:
        """A plain T5 on the CPU, with any adapters merged in."""
        model = copy.deepcopy(self.model).cpu().eval()
        _swap(model, Adapter, Adapter.merged)
        return model

    def state(self) -> dict[str, Any]:
        return {"weights": [kept.data for kept, _ in self.weights], "optimizer": self.optimizer.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        for (kept, _), saved in zip(self.weights, state["weights"], strict=True):
            kept.data.copy_(saved)
        self.optimizer.load_state_dict(state["optimizer"])
        self._refresh()
