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
      description: If you try them with "Run actions" after tonight's run, they run once more that night.
      selector:
        action:
    asleep_for:
      name: Asleep for
      description: >-
        Counted from the last movement, if that is earlier than sleep is shown. With less than the
        default, reading in bed is more often taken for sleep.
      default: { minutes: 20 }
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
  everyone_asleep: !input everyone_asleep
  asleep_for: !input asleep_for
  night_starts: !input night_starts

# Looking at fixed times needs no timer that a restart could lose.
triggers:
  - trigger: time_pattern
    minutes: /1

conditions:
  - condition: time
    after: !input night_starts
    before: !input night_ends
  - condition: state
    entity_id: !input everyone_asleep
    state: "on"
  - or:
      - condition: state
        entity_id: !input everyone_asleep
        state: "on"
        for: !input asleep_for
      - alias: Sleep can take a while to show, and nobody has moved meanwhile
        condition: template
        value_template: >-
          {% set last_active = device_entities(device_id(everyone_asleep) or '')
             | select('is_state_attr', 'device_class', 'timestamp') | select('has_value')
             | map('states') | map('as_datetime') | first | default(now()) %}
          {{ asleep_for is mapping and now() - last_active >= timedelta(**asleep_for) }}
  - alias: Guest mode is off
    condition: template
    value_template: >-
      {{ integration_entities('multiresident') | select('match', 'switch[.]')
         | select('is_state', 'on') | list | count == 0 }}
  # All that Home Assistant keeps of a run is its time, and it keeps that of "Run actions" too. So
  # a real run may start only in a minute's first second, and any later one was a trial.
  - alias: A look that comes late leaves it to the next
    condition: template
    value_template: "{{ now().second == 0 }}"
  - alias: Not yet tonight
    condition: template
    value_template: >-
      {% set start = today_at(night_starts) %}
      {% set tonight = start if start <= now() else start - timedelta(days=1) %}
      {% set last_run = as_timestamp(this.attributes.last_triggered, 0) %}
      {{ last_run < as_timestamp(tonight) or last_run % 60 >= 2 }}

actions: !input goodnight
