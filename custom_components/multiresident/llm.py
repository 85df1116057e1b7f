"""Tools with which a language model asks about the present. None of them tells of the past."""

from typing import override

import probatio
from homeassistant.components.llm import LLMTools
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.llm import (
    LLM_API_ASSIST,
    LLMContext,
    Tool,
    ToolAnnotations,
    ToolInput,
    ToolResult,
)

from .assist.access import Access, async_access
from .assist.answers import Answers, Question
from .assist.spoken import area_names, find, resident_names
from .const import ATTR_ACTIVITY, ATTR_AREA, DOMAIN
from .coordinator import running
from .residents.permissions import Permissions
from .texts.translations import async_texts

PROMPT = (
    f"The {DOMAIN} tools give estimates from the home's sensors. Pass on any doubt in their "
    "answers, and do not guess who an unnamed person is."
)
# One text for what does not exist and what is kept back, so that neither gives a name away.
NO_ANSWER = "There is no such {subject}, or the sensors are not exposed or this user's to read."


class QuestionTool(Tool):
    """One of the questions. Its schema lists no names, since every request would carry them."""

    annotations = ToolAnnotations(
        read_only=True, destructive=False, idempotent=True, open_world=False
    )
    integration = DOMAIN

    def __init__(self, question: Question, name: str, title: str, description: str) -> None:
        self._question = question
        self.name, self.title, self.description = f"{DOMAIN}__{name}", title, description
        field = probatio.Required(question.subject, description=f"The {question.subject}'s name.")
        self.parameters = probatio.Schema({field: cv.string})

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: ToolInput, llm_context: LLMContext
    ) -> ToolResult:
        """Answer the question."""
        question, context = self._question, llm_context.context
        said = self.parameters(tool_input.tool_args)[question.subject]
        user_id = context.user_id if context else None
        access = await async_access(hass, user_id, llm_context.assistant, local=False)
        texts = await async_texts(hass)
        if coordinator := running(hass):
            names = area_names if question is Question.WHO else resident_names
            key = find(names(hass, coordinator.config), said)
            if key and (answer := Answers(coordinator, access, texts).to(question, key)):
                return ToolResult(data={"answer": answer})
        return ToolResult(data={"error": NO_ANSWER.format(subject=question.subject)}, error=True)


TOOLS = {
    Question.WHERE: (
        "where_is",
        "Where a resident is",
        "Says which room of the home a resident is in now, or that they are out.",
    ),
    Question.DOING: (
        "what_is_doing",
        "What a resident is doing",
        "Says what a resident is doing now, such as sleeping, cooking or working.",
    ),
    Question.WHO: (
        "who_is_in",
        "Who is in an area",
        "Says who is in an area of the home now, visitors included.",
    ),
}


@callback
def async_get_tools(hass: HomeAssistant, llm_context: LLMContext, api_id: str) -> LLMTools | None:
    """Return the tools for which a sensor is exposed."""
    if api_id != LLM_API_ASSIST or (coordinator := running(hass)) is None:
        return None
    # A user cannot be looked up here, so their permissions count when a tool is called.
    exposed = Access(Permissions(hass), llm_context.assistant).own_state
    home, household = coordinator.config.home, coordinator.entry.entry_id
    where = any(exposed(Platform.SENSOR, each, ATTR_AREA) for each in home.residents)
    offered = {
        Question.WHERE: where,
        Question.DOING: any(
            exposed(Platform.SENSOR, each, ATTR_ACTIVITY) for each in home.residents
        ),
        Question.WHO: where
        or any(
            exposed(Platform.SENSOR, household, area, "people")
            or exposed(Platform.BINARY_SENSOR, household, area, "occupancy")
            for area in home.areas
        ),
    }
    tools: list[Tool] = [QuestionTool(each, *TOOLS[each]) for each in Question if offered[each]]
    return LLMTools(tools, PROMPT) if tools else None
