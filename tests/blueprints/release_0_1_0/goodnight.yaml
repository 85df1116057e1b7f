blueprint:
  name: Goodnight when everyone is asleep
  description: >-
    Runs your actions once a night, when everyone at home has been asleep for a while. It waits
    while Multi-Resident cannot tell, and does nothing in an empty home or in guest mode.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/goodnight.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    everyone_asleep:
      name: The household's "Everyone asleep" sensor
      selector:
        entity:
          filter:
            integration: multiresident
            domain: binary_sensor
    goodnight:
      name: Actions
      selector:
        action:
    asleep_for:
      name: Asleep for
      default: { minutes: 15 }
      selector:
        duration:
    night_starts:
      name: Not before
      default: "21:00:00"
      selector:
        time:
    night_ends:
      name: Not after
      default: "05:00:00"
      selector:
        time:

mode: single

variables:
  night_starts: !input night_starts

triggers:
  - trigger: state
    entity_id: !input everyone_asleep
    to: "on"
    for: !input asleep_for
  - alias: In case everyone went to bed early
    trigger: time
    at: !input night_starts

conditions:
  - condition: state
    entity_id: !input everyone_asleep
    state: "on"
    for: !input asleep_for
  - condition: time
    after: !input night_starts
    before: !input night_ends
  - alias: Guest mode is off
    condition: template
    value_template: >-
      {{ integration_entities('multiresident') | select('match', 'switch[.]')
         | select('is_state', 'on') | list | count == 0 }}
  - alias: Not yet tonight
    condition: template
    value_template: >-
      {% set start = today_at(night_starts) %}
      {% set tonight = start if start <= now() else start - timedelta(days=1) %}
      {{ as_timestamp(this.attributes.last_triggered, 0) < as_timestamp(tonight) }}

actions: !input goodnight
