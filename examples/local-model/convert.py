"""Converts a SmolLM2 chat model or a BERT embedding model from safetensors to llama.cpp's GGUF format."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (importing it lets NumPy read bfloat16 weights)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

# llama.cpp knows each way of splitting text into words by a name. This is the one it calls smollm.
SMOLLM_SPLITTERS = ["Digits", "ByteLevel"]
UNUSED_BY_EMBEDDINGS = ("embeddings.position_ids", "pooler.")


class Unsupported(Exception):
    """The folder holds no model that this converter can translate faithfully."""


def convert(folder: Path, target: Path) -> None:
    """Writes the model in the folder to the target file, with 8-bit weights."""
    weights = sorted(folder.glob("*.safetensors"))
    if not (weights and (folder / "config.json").is_file() and (folder / "tokenizer.json").is_file()):
        raise Unsupported("it has no GGUF file, and lacks config.json, tokenizer.json or *.safetensors")
    config = json.loads((folder / "config.json").read_bytes())
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    splitters = [part["type"] for part in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])]
    embeds = config.get("model_type") == "bert" and _averages_its_tokens(folder)
    chats = config.get("model_type") == "llama" and not config.get("rope_scaling") and splitters == SMOLLM_SPLITTERS
    if not (embeds or chats):
        raise Unsupported("only models of the SmolLM2 family, and BERT models with mean pooling, are converted here")

    draft = target.with_suffix(".part")
    writer = gguf.GGUFWriter(draft, config["model_type"], use_temp_file=True)
    _add_dimensions(writer, config)
    if embeds:
        _add_encoder(writer, config, tokenizer)
    else:
        _add_decoder(writer, config, folder, tokenizer)
    for file in weights:
        _add_weights(writer, file, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(target)


def _add_dimensions(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])


def _averages_its_tokens(folder: Path) -> bool:
    pooling = folder / "1_Pooling" / "config.json"
    return pooling.is_file() and bool(json.loads(pooling.read_bytes()).get("pooling_mode_mean_tokens"))


def _add_encoder(writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_token_type_count(config["type_vocab_size"])
    special = {token["content"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"]
    tokens = sorted(numbers, key=numbers.__getitem__)
    writer.add_tokenizer_model("bert")
    # BERT marks the pieces that continue a word, and llama.cpp marks those that start one.
    writer.add_token_list([t if t in special else t[2:] if t.startswith("##") else "\u2581" + t for t in tokens])
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_bos_token_id(numbers["[CLS]"])
    writer.add_sep_token_id(numbers["[SEP]"])
    writer.add_unk_token_id(numbers["[UNK]"])


def _add_decoder(writer: gguf.GGUFWriter, config: dict[str, Any], folder: Path, tokenizer: dict[str, Any]) -> None:
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | added
    tokens = sorted(numbers, key=numbers.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in added else gguf.TokenType.NORMAL for t in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _add_weights(writer: gguf.GGUFWriter, file: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH[config["model_type"].upper()], config["num_hidden_layers"])
    eight_bit = gguf.GGMLQuantizationType.Q8_0
    with safe_open(file, framework="numpy") as tensors:
        for name in sorted(tensors.keys()):
            if name.startswith(UNUSED_BY_EMBEDDINGS):
                continue
            renamed = names.get_name(name, try_suffixes=(".weight", ".bias"))
            if renamed is None:
                raise Unsupported(f"llama.cpp has no place for its tensor {name}")
            values = tensors.get_tensor(name).astype(np.float32)
            if ".q_proj." in name or ".k_proj." in name:
                values = _interleave(values, config["hidden_size"] // config["num_attention_heads"])
            if values.ndim == 1 or "position_embeddings" in name or "token_type_embeddings" in name:
                writer.add_tensor(renamed, values)
            else:
                writer.add_tensor(renamed, gguf.quantize(values, eight_bit), raw_dtype=eight_bit)


def _interleave(rows: NDArray[np.float32], head_size: int) -> NDArray[np.float32]:
    """Reorders each head's rows, since the two libraries pair them differently to encode position.

    Transformers pairs row i with row i + head_size / 2, and llama.cpp pairs neighbouring rows.
    """
    order = np.arange(len(rows)).reshape(-1, 2, head_size // 2).transpose(0, 2, 1)
    return rows[order.ravel()]
