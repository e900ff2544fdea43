"""Puts the decoder's attention into ONNX's one operator for it, which the exporter is too old to write.

On the CPU that gives each head to one thread. A plain product is split by how many threads there are to spare, so a
picture's sums would be rounded differently in a batch.
"""

from collections.abc import Sequence

from onnx import NodeProto, helper

OPSET = 23


def with_fused_attention(nodes: Sequence[NodeProto]) -> list[NodeProto]:
    """Replaces softmax(queries @ concat(keys).T * scale + bias) @ concat(values), which is every use of Softmax."""
    makers = {name: node for node in nodes for name in node.output}
    fused, replaced = {}, set[str]()
    for product in nodes:
        if product.op_type != "MatMul" or (softmax := makers.get(product.input[0], product)).op_type != "Softmax":
            continue
        biased = makers[softmax.input[0]]
        scaled = makers[biased.input[0]]
        scores = makers[scaled.input[0]]
        turned = makers[scores.input[1]]
        keys, values = makers[turned.input[0]], makers[product.input[1]]
        inputs = scores.input[0], keys.input[1], values.input[1], biased.input[1], keys.input[0], values.input[0]
        fused[product.output[0]] = helper.make_node(
            "Attention", inputs, [*product.output, *keys.output, *values.output]
        )
        replaced |= {node.output[0] for node in (softmax, biased, scaled, scores, turned, keys, values)}
    return [fused.get(node.output[0], node) for node in nodes if node.output[0] not in replaced]
