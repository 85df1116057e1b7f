blueprint:
  name: Ask Assist
  description: >-
    Lets Assist answer "Where is Anna?", "What is Ben doing?" and "Who is in the kitchen?". It takes
    only the sentences that name one of your residents or areas. For a voice satellite, or an
    assistant with a language model, expose the sensors under Settings > Voice assistants > Expose.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/assist.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    sentences:
      name: Sentences
      description: >-
        Written as for a sentence trigger. `{resident}` and `{area}` stand for the names in your home.
      collapsed: true
      input:
        where:
          name: Where a resident is
          default:
            - "(where is|where's|wheres) {resident} [[right] now]"
            - "(which|what) room is {resident} in [[right] now]"
          selector: &sentences
            text:
              multiple: true
        doing:
          name: What a resident is doing
          default:
            - "(what is|what's|whats) {resident} (doing|up to) [[right] now]"
          selector: *sentences
        who:
          name: Who is in an area
          default:
            - "(who is|who's|whos) in [the] {area} [[right] now]"
          selector: *sentences

mode: parallel

triggers:
  - trigger: multiresident.asked
    options:
      where: !input where
      doing: !input doing
      who: !input who

actions:
  # "Run actions" has no question.
  - set_conversation_response: "{{ trigger.answer | default('') }}"
