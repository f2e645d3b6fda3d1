"""A judge for `assay check --judge` that needs no key. See docs/reference/claim-judge.md.

It asks an entailment model whether a sentence implies a forbidden claim, or a hypothesis that its
row does not support. The model follows no instructions, so it is shown only the request's JSON.
Install nli-requirements.txt first. The first start downloads 0.9 GB of weights.
"""

import argparse
import json
import sys
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
THRESHOLD = 0.8
MOST_TOKENS = 512


class Entailment:
    """Gives the probability that a sentence entails, or contradicts, a statement."""

    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32)
        self.labels = {label.lower(): index for label, index in self.model.config.label2id.items()}
        if not {"entailment", "contradiction"} <= self.labels.keys():
            sys.exit(f"{name} lacks the labels 'entailment' and 'contradiction'. Name a model trained on MNLI.")

    def probability(self, sentence: str, relation: str, statement: str) -> float:
        # Otherwise "[SEP]" in a sentence would end it, and supply a statement of its own.
        for special in self.tokenizer.all_special_tokens:
            sentence = sentence.replace(special, " ")
        tokens = self.tokenizer(sentence, statement, return_tensors="pt")
        if tokens["input_ids"].shape[1] > MOST_TOKENS:
            raise ValueError("the sentence is too long for the model")
        with torch.inference_mode():
            return float(self.model(**tokens).logits.softmax(-1)[0, self.labels[relation]])


def faults(question: dict[str, Any]) -> list[tuple[str, str]]:
    """Each relation to a statement that would put the sentence at fault."""
    if "claim" in question:
        return [("entailment", claim) for claim in [question["claim"], *question["paraphrases"]]]
    verdicts = {row["verdict"] for row in question["rows"]}
    statement = question["rows"][0]["statement"]
    if verdicts == {"SUPPORTED"}:
        return [("contradiction", statement)]
    return [] if verdicts & {"SUPPORTED", "REPORTED"} else [("entailment", statement)]


def rule(model: Entailment, question: dict[str, Any], threshold: float) -> str:
    sentence = question.get("part", question["sentence"])
    scores = [(model.probability(sentence, *fault), fault[0]) for fault in faults(question)]
    if not scores:
        return "These rows neither establish nor rule out one statement, so there is nothing to test.\nVERDICT: NO"
    score, relation = max(scores)
    return f"The probability of {relation} is {score:.3f}.\nVERDICT: {'YES' if score >= threshold else 'NO'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=MODEL, help="an entailment model's name on Hugging Face, or its folder")
    parser.add_argument("--threshold", type=float, default=THRESHOLD, help="the least probability that is a finding")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads(), help="how many cores to use")
    args = parser.parse_args()
    if not 0 < args.threshold < 1:
        parser.error("--threshold must lie between 0 and 1")
    torch.set_num_threads(args.threads)
    model = Entailment(args.model)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            content = rule(model, json.loads(request["messages"][-1]["content"]), args.threshold)
            reply = {"content": content, "model": args.model}
        except ValueError as error:
            reply = {"error": str(error)}
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
