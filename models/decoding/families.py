"""Where transformers keeps each part of BART's and BLIP's decoders. No weight is copied."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from torch import Tensor

from stepgraph.models.decoding.decoder import Attention, Block, Decoder, Head, Layer


def place_bart(side: Any, words: Tensor, positions: Tensor) -> Tensor:
    """The input to the first layer of BART's encoder or decoder."""
    table = side.embed_positions
    states: Tensor = side.layernorm_embedding(words + table.weight[positions + table.offset])
    return states


def bart_decoder(bart: Any, fusions: Sequence[Any]) -> Decoder:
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
