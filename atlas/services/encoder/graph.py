"""The encoder's layers (BERT, twelve of them) as an ONNX graph, whose weights stay in the makers' safetensors file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from onnx import NodeProto, TensorProto, helper

from atlas.services.encoder.files import KEPT_LAYERS, WIDTH

WORDS, POSITIONS, ATTENTION_BIAS = "words", "positions", "attention_bias"
_HEADS = 12
_FUSED = "com.microsoft"


@dataclass(frozen=True)
class StoredTensor:
    shape: list[int]
    offset: int
    size: int


def serialised_graph(stored: Mapping[str, StoredTensor], file_name: str) -> bytes:
    """It takes a row for each token, and gives `KEPT_LAYERS` side by side."""
    graph = _Graph()
    placed = graph.add("Add", WORDS, graph.add("Gather", "embeddings.position_embeddings.weight", POSITIONS))
    state = graph.normalised(
        placed, graph.add("Gather", "embeddings.token_type_embeddings.weight", "zero"), "embeddings"
    )
    layers = [state := graph.layer(state, f"encoder.layer.{number}") for number in range(KEPT_LAYERS[-1])]
    kept = graph.add("Concat", *(layers[number - 1] for number in KEPT_LAYERS), axis=1)

    used = {name for node in graph.nodes for name in node.input}
    weights = [_left_in(file_name, name, tensor) for name, tensor in stored.items() if name in used]
    inputs = [
        helper.make_tensor_value_info(WORDS, TensorProto.FLOAT, ["tokens", WIDTH]),
        helper.make_tensor_value_info(POSITIONS, TensorProto.INT64, ["tokens"]),
        helper.make_tensor_value_info(ATTENTION_BIAS, TensorProto.FLOAT, [1, 1, "tokens", "tokens"]),
    ]
    output = helper.make_tensor_value_info(kept, TensorProto.FLOAT, ["tokens", len(KEPT_LAYERS) * WIDTH])
    zero = helper.make_tensor("zero", TensorProto.INT64, [1], [0])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], [*weights, zero]),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    serialised: bytes = model.SerializeToString()
    return serialised


class _Graph:
    """Each method gives the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        result = f"step_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [result], **attributes))
        return result

    def layer(self, state: str, name: str) -> str:
        queries_keys_values = [
            self.add("Unsqueeze", self.dense(state, f"{name}.attention.self.{part}"), "zero")
            for part in ("query", "key", "value")
        ]
        heads = self.add(
            "MultiHeadAttention", *queries_keys_values, "", "", ATTENTION_BIAS, domain=_FUSED, num_heads=_HEADS
        )
        attended = self.dense(self.add("Squeeze", heads, "zero"), f"{name}.attention.output.dense")
        state = self.normalised(state, attended, f"{name}.attention.output")
        # The tanh form, which the classifiers were trained on.
        widened = self.add("FastGelu", self.dense(state, f"{name}.intermediate.dense"), domain=_FUSED)
        return self.normalised(state, self.dense(widened, f"{name}.output.dense"), f"{name}.output")

    def dense(self, state: str, name: str) -> str:
        return self.add("Gemm", state, f"{name}.weight", f"{name}.bias", transB=1)

    def normalised(self, state: str, added: str, name: str) -> str:
        scale, bias = f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias"
        return self.add("LayerNormalization", self.add("Add", state, added), scale, bias, epsilon=1e-12)


def _left_in(file_name: str, name: str, stored: StoredTensor) -> TensorProto:
    tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=stored.shape, data_location=TensorProto.EXTERNAL)
    for key, value in {"location": file_name, "offset": stored.offset, "length": stored.size}.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor
