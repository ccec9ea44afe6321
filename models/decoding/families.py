"""Where transformers keeps each part of BART's and BLIP's decoders. No weight is copied."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from torch import Tensor, nn

from stepgraph.models.decoding.decoder import Attention, Block, Decoder, Head, Layer


def place_bart(side: Any, words: Tensor, positions: Tensor) -> Tensor:
    """The input to the first layer of BART's encoder or decoder."""
    table = side.embed_positions
    states: Tensor = side.layernorm_embedding(words + table.weight[positions + table.offset])
    return states


class BartEncoderBlock(nn.Module):
    """One of BART's encoder layers. In fp16 transformers' own reads a value back, which no graph can do."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, states: Tensor, bias: Tensor | None) -> Tensor:
        layer = self.layer
        states = layer.self_attn_layer_norm(states + layer.self_attn(states, attention_mask=bias)[0])
        output: Tensor = layer.final_layer_norm(states + layer.fc2(layer.activation_fn(layer.fc1(states))))
        return output


def bart_decoder(bart: Any, fusions: Sequence[Any]) -> Decoder:
    """The decoder of a `BartForConditionalGeneration`, with a `RetrievalFusion` a layer or none."""
    decoder = bart.model.decoder

    def attention(part: Any, norm: Layer) -> Attention:
        return Attention(part.q_proj, part.k_proj, part.v_proj, part.out_proj, norm, part.num_heads)

    blocks = [
        Block(
            attention(layer.self_attn, layer.self_attn_layer_norm),
            attention(layer.encoder_attn, layer.encoder_attn_layer_norm),
            layer.fc1,
            layer.fc2,
            layer.final_layer_norm,
            fusion,
        )
        for layer, fusion in zip_longest(decoder.layers, fusions)
    ]
    return Decoder(
        lambda tokens, positions: place_bart(decoder, decoder.embed_tokens(tokens), positions),
        blocks,
        Head(bart.lm_head, bias=lambda: bart.final_logits_bias),
        bart.config.d_model,
        bart.config.activation_function,
    )


def blip_decoder(text_decoder: Any) -> Decoder:
    """The decoder of BLIP's `text_decoder`."""
    tables, head = text_decoder.bert.embeddings, text_decoder.cls.predictions

    def attention(part: Any) -> Attention:
        inner, outer = part.self, part.output
        return Attention(
            inner.query, inner.key, inner.value, outer.dense, outer.LayerNorm, inner.num_attention_heads
        )

    blocks = [
        Block(
            attention(layer.attention),
            attention(layer.crossattention),
            layer.intermediate.dense,
            layer.output.dense,
            layer.output.LayerNorm,
        )
        for layer in text_decoder.bert.encoder.layer
    ]
    return Decoder(
        lambda tokens, at: tables.LayerNorm(tables.word_embeddings(tokens) + tables.position_embeddings(at)),
        blocks,
        Head(head.decoder, head.transform),
        text_decoder.config.hidden_size,
        text_decoder.config.hidden_act,
    )
