"""A Pydantic AI agent with one tool, as an Assay agent. It calls an OpenAI-compatible server on this machine."""

from typing import Any

from pydantic_ai import Agent
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, SystemPromptPart, TextPart, UserPromptPart
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

import assay

server = OpenAIProvider(base_url="http://127.0.0.1:8080/v1", api_key="none")
# Pydantic AI sends no telemetry unless an agent is instrumented, and this one is not.
calculator = Agent(OpenAIChatModel("local", provider=server))


@calculator.tool_plain
def multiply(a: int, b: int) -> int:
    """Multiplies two whole numbers."""
    return a * b


@assay.agent
async def answer(messages: list[dict[str, str]], seed: int = 0, max_tokens: int = 64) -> dict[str, Any]:
    result = await calculator.run(
        messages[-1]["content"],
        message_history=[convert(message) for message in messages[:-1]],
        model_settings={"seed": seed, "max_tokens": max_tokens, "temperature": 0},
    )
    usage = result.usage
    return {
        "content": result.output,
        "usage": {"prompt_tokens": usage.input_tokens, "completion_tokens": usage.output_tokens},
        "measures": {"tool_uses": usage.tool_calls},
    }


def convert(message: dict[str, str]) -> ModelMessage:
    if message["role"] == "assistant":
        return ModelResponse([TextPart(message["content"])])
    part = SystemPromptPart if message["role"] == "system" else UserPromptPart
    return ModelRequest([part(message["content"])])
