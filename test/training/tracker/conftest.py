import pytest


@pytest.fixture(scope="package")
def tiny_base(tmp_path_factory):
    """A random two-layer BERT with a vocabulary of letters."""
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("base")
    letters = "abcdefghijklmnopqrstuvwxyz0123456789"
    words = "the pick up put from in on it robot mug key table sink drawer shelf".split()
    tokens = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        ".",
        *words,
        *letters,
        *(f"##{c}" for c in letters),
    ]
    BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
    BertModel(BertConfig(vocab_size=len(tokens), **sizes), add_pooling_layer=False).save_pretrained(folder)
    return folder
