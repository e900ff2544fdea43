"""A random base of two small layers, and pictures of one colour each with captions that name it."""

import json
from pathlib import Path

import torch
from PIL import Image
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import Idefics3Config, Idefics3ForConditionalGeneration

from altsmith.training.data import read_dataset
from altsmith.training.trainer import train

COLOURS = ("red", "green", "blue", "yellow", "white", "black", "cyan", "magenta")
WORDINGS = (
    "A {} card.",
    "A {} card lies flat.",
    "A {} card on a small table.",
    "A small card on a {} table.",
    "A {} card lies on a small table today.",
)
SPECIAL = ["<|im_start|>", "<fake_token_around_image>", "<global-img>", "<end_of_utterance>"]


def captions(colour, wordings=WORDINGS):
    return [wording.format(colour) for wording in wordings]


def make_base(folder: Path) -> Path:
    texts = [f"User:\nAssistant: {text} {text.lower()} Mention:" for colour in COLOURS for text in captions(colour)]
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(special_tokens=SPECIAL, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    size = {"hidden_size": 48, "intermediate_size": 96, "num_attention_heads": 4}
    text = {"num_hidden_layers": 2, "num_key_value_heads": 2, "head_dim": 12, "vocab_size": tokenizer.get_vocab_size()}
    vision = {"num_hidden_layers": 1, "image_size": 512, "patch_size": 128}
    config = Idefics3Config(text_config=size | text, vision_config=size | vision, scale_factor=1, pad_token_id=0)
    torch.manual_seed(0)
    model = Idefics3ForConditionalGeneration(config)
    with torch.no_grad():
        # At transformers' own scale the frozen head could never be sure of a token, nor a picture be heard.
        model.lm_head.weight.normal_(0, 0.4)
        model.model.text_model.embed_tokens.weight.normal_(0, 1)
        model.model.connector.modality_projection.proj.weight.normal_(0, 0.1)
        for name, weight in model.model.text_model.named_parameters():
            if name.endswith(("v_proj.weight", "o_proj.weight")):
                weight.normal_(0, 0.2)
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def make_data(folder: Path, human=WORDINGS, model_labelled=()) -> Path:
    rows = []
    for colour in COLOURS:
        Image.new("RGB", (32, 32), colour).save(folder / f"{colour}.png")
        row = {"id": colour, "file": f"{colour}.png", "human": captions(colour, human)}
        rows.append(json.dumps(row | {"model_labelled": dict(enumerate(captions(colour, model_labelled)))}))
    (folder / "cards.jsonl").write_text("\n".join(rows), encoding="utf-8")
    return folder / "cards.jsonl"


class Notes:
    def __init__(self, on_step=lambda step: None):
        self.said, self.problems, self.steps, self._on_step = [], [], [], on_step
        self.say, self.problem = self.said.append, self.problems.append

    def step(self, step):
        self.steps.append(step)
        self._on_step(step)

    def series(self, phase, name):
        return [step.measured[name] for step in self.steps if step.phase == phase and name in step.measured]


def run(base, data, out, settings, start=None, notes=None):
    notes = notes or Notes()
    pictures = read_dataset(data, notes.problem)
    train(data, pictures, out, settings, start=start, base=base, device=torch.device("cpu"), listener=notes)
    return notes
