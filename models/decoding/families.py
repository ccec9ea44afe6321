"""Where transformers keeps each part of BART, BERT and BLIP. No weight is copied."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import torch
from torch import Tensor

from stepgraph.models.decoding.decoder import Attention, Block, Decoder, Head, Layer
from stepgraph.models.decoding.stack import EncoderBlock


def place_bart(side: Any, words: Tensor, positions: Tensor) -> Tensor:
    """The input to the first layer of BART's encoder or decoder."""
    table = side.embed_positions
    states: Tensor = side.layernorm_embedding(words + table.weight[positions + table.offset])
    return states


def place_bert(tables: Any, words: Tensor) -> Tensor:
    """The input to BERT's first layer. RoBERTa counts its positions from its padding token on."""
    positions = torch.arange(words.shape[1], device=words.device) + getattr(tables, "padding_idx", -1) + 1
    words = words + tables.token_type_embeddings.weight[0]
    states: Tensor = tables.LayerNorm(words + tables.position_embeddings(positions))
    return states


def bart_encoder(bart: Any) -> list[EncoderBlock]:
    """The encoder's layers of a `BartForConditionalGeneration`."""
    return [
        EncoderBlock(
            _bart_attention(layer.self_attn, layer.self_attn_layer_norm),
            layer.fc1,
            layer.fc2,
            layer.final_layer_norm,
            bart.config.activation_function,
        )
        for layer in bart.model.encoder.layers
    ]


def bert_encoder(bert: Any) -> list[EncoderBlock]:
    """The layers of a `BertModel` or a `RobertaModel`."""
    return [
        EncoderBlock(_bert_attention(layer.attention), *_bert_feed(layer), bert.config.hidden_act)
        for layer in bert.encoder.layer
    ]


def bart_decoder(bart: Any, fusions: Sequence[Any]) -> Decoder:
    """The decoder of a `BartForConditionalGeneration`, with a `RetrievalFusion` a layer or none."""
    decoder = bart.model.decoder
    blocks = [
        Block(
            _bart_attention(layer.self_attn, layer.self_attn_layer_norm),
            _bart_attention(layer.encoder_attn, layer.encoder_attn_layer_norm),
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
    blocks = [
        Block(_bert_attention(layer.attention), _bert_attention(layer.crossattention), *_bert_feed(layer))
        for layer in text_decoder.bert.encoder.layer
    ]
    return Decoder(
        lambda tokens, at: tables.LayerNorm(tables.word_embeddings(tokens) + tables.position_embeddings(at)),
        blocks,
        Head(head.decoder, head.transform),
        text_decoder.config.hidden_size,
        text_decoder.config.hidden_act,
    )


def _bart_attention(part: Any, norm: Layer) -> Attention:
    return Attention(part.q_proj, part.k_proj, part.v_proj, part.out_proj, norm, part.num_heads)


def _bert_attention(part: Any) -> Attention:
    inner, outer = part.self, part.output
    heads = inner.num_attention_heads
    return Attention(inner.query, inner.key, inner.value, outer.dense, outer.LayerNorm, heads)


def _bert_feed(layer: Any) -> tuple[Layer, Layer, Layer]:
    return layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm
