"""The `asked` trigger: Home Assistant's sentence trigger, with the home's names filled in.

A sentence trigger cannot decline a sentence that it has matched. With a wildcard for the name, it
would take "where is my phone" from Home Assistant, from other automations and from language models.

Home Assistant parses all its sentence triggers at once, in the event loop. So each question has
only one, with every name in it, and which name was said is worked out afterwards in a thread.
"""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Any, override

import probatio
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry
from homeassistant.const import (
    CONF_COMMAND,
    CONF_ID,
    CONF_OPTIONS,
    CONF_PLATFORM,
    EVENT_STATE_CHANGED,
)
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    EventStateChangedData,
    HomeAssistant,
    callback,
)
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
    async_initialize_triggers,
    async_validate_trigger_config,
)
from homeassistant.helpers.typing import ConfigType

from ..const import DOMAIN, LOGGER, NAME, SIGNAL_RENAME
from ..coordinator import running
from ..texts.translations import async_texts
from .access import async_access
from .answers import Answers, Question
from .spoken import PERSON, area_names, resident_names, template

# Not imported from `conversation`, whose requirements the other triggers do not need.
CONVERSATION = "conversation"
BUILT_IN_AGENT = "conversation.home_assistant"

SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_OPTIONS): {
            probatio.Optional(question.value): probatio.All(cv.ensure_list, [cv.string])
            for question in Question
        }
    }
)


class Asked(Trigger):
    """Assist is asked where a resident is, what they are doing, or who is in an area."""

    _run_action: TriggerActionRunner

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        """Check that each sentence has a place for the name, and is valid with a name in it."""
        valid: ConfigType = SCHEMA(config)
        for question, sentences in valid[CONF_OPTIONS].items():
            placeholder = _placeholder(Question(question))
            for sentence in sentences:
                if placeholder not in sentence:
                    raise probatio.Invalid(f"the sentence '{sentence}' has no {placeholder}")
            if sentences:
                example = _sentence_trigger(Question(question), sentences, ["name"])
                await async_validate_trigger_config(hass, [example])
        return valid

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        options = config.options or {}
        self._sentences = {each: options[each] for each in Question if options.get(each)}
        self._attached: dict[Question, dict[str, str]] = {}
        self._remove: CALLBACK_TYPE | None = None
        self._detached = False
        self._lock = asyncio.Lock()

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Listen for the sentences, and follow the names in them."""
        hass, self._run_action = self._hass, run_action
        await self._async_update()
        subscriptions = (
            async_dispatcher_connect(hass, SIGNAL_RENAME, self._update),
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._entry_changed),
            hass.bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, self._update),
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._update, _changes_aliases),
            hass.bus.async_listen(EVENT_STATE_CHANGED, self._update, _changes_persons),
        )
        # The entry may have been loaded meanwhile.
        self._update()

        @callback
        def detach() -> None:
            self._detached = True
            for unsubscribe in subscriptions:
                unsubscribe()
            self._replace(None)

        return detach

    @callback
    def _entry_changed(self, _: object, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            self._update()

    @callback
    def _update(self, *_: object) -> None:
        self._hass.async_create_task(self._async_update())

    async def _async_update(self) -> None:
        async with self._lock:
            if self._detached or (wanted := self._names()) == self._attached:
                return
            self._attached = wanted
            triggers = [
                _sentence_trigger(question, self._sentences[question], names.values())
                for question, names in wanted.items()
            ]
            self._replace(
                await async_initialize_triggers(
                    self._hass, triggers, self._async_answer, DOMAIN, NAME, LOGGER.log
                )
            )
            if self._detached:
                self._replace(None)

    def _replace(self, remove: CALLBACK_TYPE | None) -> None:
        if self._remove:
            self._remove()
        self._remove = remove

    def _names(self) -> dict[Question, dict[str, str]]:
        """Return, for each question, the template of each resident's or area's names."""
        if (coordinator := running(self._hass)) is None:
            return {}
        residents = {
            key: template(names, any_accents=True)
            for key, names in resident_names(self._hass, coordinator.config).items()
        }
        areas = {
            key: template(names, any_accents=False)
            for key, names in area_names(self._hass, coordinator.config).items()
        }
        return {
            question: names
            for question in self._sentences
            if (names := areas if question is Question.WHO else residents)
        }

    async def _async_answer(self, variables: Mapping[str, Any], _: Context | None = None) -> Any:
        """Run the automation with the answer, and return its result, which has what Assist says."""
        heard = variables["trigger"]
        question = Question(heard[CONF_ID])
        candidates = {
            key: _with_names(question, self._sentences[question], [names])
            for key, names in self._attached.get(question, {}).items()
        }
        key = await self._hass.async_add_executor_job(
            _match, heard["sentence"], candidates, self._hass.config.language
        )
        context, agent = heard["user_input"]["context"], heard["user_input"]["agent_id"]
        # Any other agent is sent this answer with the next sentence of the conversation.
        access = await async_access(
            self._hass, context["user_id"], CONVERSATION, local=agent == BUILT_IN_AGENT
        )
        texts, coordinator = await async_texts(self._hass), running(self._hass)
        answer = coordinator and key and Answers(coordinator, access, texts).to(question, key)
        return await self._run_action(
            {
                "question": question.value,
                "answer": answer or texts["assist_refused"],
                **{field: heard[field] for field in ("sentence", "device_id", "satellite_id")},
            },
            "a question to Assist",
            Context(context["user_id"], context["parent_id"], context["id"]),
        )


def _placeholder(question: Question) -> str:
    return f"{{{question.subject}}}"


def _with_names(question: Question, sentences: list[str], names: Iterable[str]) -> list[str]:
    any_name = f"({'|'.join(names)})"
    return [each.replace(_placeholder(question), any_name) for each in sentences]


def _sentence_trigger(question: Question, sentences: list[str], names: Iterable[str]) -> ConfigType:
    return {
        CONF_PLATFORM: CONVERSATION,
        CONF_ID: question.value,
        CONF_COMMAND: _with_names(question, sentences, names),
    }


def _match(said: str, candidates: Mapping[str, list[str]], language: str) -> str | None:
    """Return the key of the sentences that match, by the matcher that Assist uses. Blocks."""
    # It comes with `conversation`, which the other triggers do not need.
    from hassil import Intents, WildcardSlotList, recognize

    data = {key: {"data": [{"sentences": sentences}]} for key, sentences in candidates.items()}
    intents = Intents.from_dict({"language": language, "intents": data})
    for intent in intents.intents.values():
        for sentence in intent.data[0].sentences:
            intents.slot_lists |= {name: WildcardSlotList(name) for name in sentence.list_names()}
    result = recognize(said, intents)
    return result.intent.name if result else None


@callback
def _changes_aliases(change: er.EventEntityRegistryUpdatedData) -> bool:
    return change["action"] == "update" and "aliases" in change["changes"]


@callback
def _changes_persons(change: EventStateChangedData) -> bool:
    if not change["entity_id"].startswith(f"{PERSON}."):
        return False
    old, new = change["old_state"], change["new_state"]
    return old is None or new is None or old.name != new.name
