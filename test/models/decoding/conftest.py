import pytest
import torch
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from transformers import BartConfig, BartForConditionalGeneration

from stepgraph.models.decoding import Memory, graphs
from stepgraph.models.planner.modules import RetrievalFusion


@pytest.fixture(scope="session")
def tiny_bart():
    """Makes a random BART whose end token is likely enough for beams to finish at different times."""

    def make(width=32, vocabulary=40):
        torch.manual_seed(0)
        sizes = {"layers": 2, "attention_heads": 4, "ffn_dim": width}
        sides = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
        config = BartConfig(vocab_size=vocabulary, d_model=width, init_std=1.3 / width**0.5, **sides)
        bart = BartForConditionalGeneration(config).eval().requires_grad_(False)
        bart.final_logits_bias[0, 2] = 2.0
        fusions = nn.ModuleList(
            RetrievalFusion(layer.encoder_attn, width) for layer in bart.model.decoder.layers
        )
        for fusion in fusions.requires_grad_(False):
            fusion.gate.weight.normal_(0, 0.05)
            fusion.gate.bias.zero_()
        return bart, fusions

    return make


@pytest.fixture(scope="session")
def random_memory():
    def make(lengths, hints=None, width=32, seed=0):
        generator = torch.Generator().manual_seed(seed)

        def side(sizes):
            states = torch.randn(len(sizes), max(sizes), width, generator=generator)
            return states, torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]

        return Memory(*side(lengths), *(side(hints) if hints else ()))

    return make


class Tape(TorchDispatchMode):
    """A CUDA graph's rules on a CPU: a replay runs no Python, only the same kernels on the same memory."""

    def __init__(self):
        super().__init__()
        self.calls = []

    def __torch_dispatch__(self, kernel, types, args=(), kwargs=None):
        if kernel.overloadpacket.__name__ in ("_local_scalar_dense", "nonzero", "lift_fresh", "is_nonzero"):
            raise RuntimeError(f"{kernel} moves a value between host and device during capture")
        result = kernel(*args, **(kwargs or {}))
        if not kernel.is_view:
            self.calls.append((kernel, args, kwargs or {}, result))
        return result

    def replay(self):
        for kernel, args, kwargs, result in self.calls:
            for old, new in zip(tree_leaves(result), tree_leaves(kernel(*args, **kwargs)), strict=True):
                if old.data_ptr() != new.data_ptr():
                    old.copy_(new)


@pytest.fixture
def recorder(monkeypatch):
    """Sends CPU models down the captured path."""

    class TapeRecorder:
        replays = 0

        def __init__(self, device):
            pass

        @staticmethod
        def supports(device):
            return True

        def record(self, function, rehearse):
            rehearse()
            with Tape() as tape:
                result = function()

            def replay():
                TapeRecorder.replays += 1
                tape.replay()

            return replay, result

    monkeypatch.setattr(graphs, "Recorder", TapeRecorder)
    return TapeRecorder
