blueprint:
  name: The house is empty, and someone is back
  description: >-
    Runs your actions when the last person has gone out, and others when anyone is back, as for the
    heating. It goes by the sensors as well as the phones. A sleeper, a visitor and guest mode all
    count as someone at home, and so does anyone who cannot be placed.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/empty_house.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    memory:
      name: A toggle helper of its own
      description: >-
        Create one, such as "House empty". It is on while the house is empty, so a restart loses
        nothing, and your heating schedule can ask it.
      selector:
        entity:
          filter:
            domain: input_boolean
    on_empty:
      name: When the house is empty
      default: []
      selector:
        action:
    on_back:
      name: When someone is back
      default: []
      selector:
        action:
    empty_for:
      name: Empty for
      default: { minutes: 2 }
      selector:
        duration:
    people_home:
      name: The household's "People home" sensor
      default: sensor.household_people_home
      selector:
        entity:
          filter:
            integration: multiresident
            domain: sensor
    unexplained_presence:
      name: The household's "Unexplained presence" sensor
      default: binary_sensor.household_unexplained_presence
      selector:
        entity:
          filter:
            integration: multiresident
            domain: binary_sensor
            device_class: occupancy

# Someone's return cuts short whatever the actions for an empty house are still waiting to do.
mode: restart

trigger_variables:
  people_home: !input people_home
  unexplained_presence: !input unexplained_presence

variables:
  memory: !input memory
  empty_for: !input empty_for
  was_empty: "{{ is_state(memory, 'on') }}"

triggers:
  - trigger: state
    entity_id: [!input people_home, !input unexplained_presence]
    to: ["0", "off"]
    for: !input empty_for
  - trigger: state
    entity_id: [!input people_home, !input unexplained_presence]
    not_to: ["0", "off"]
  # A reload leaves a template no entity to follow, so now() has it look again each minute.
  - trigger: template
    value_template: &guest_mode >-
      {{ now() and integration_entities('multiresident') | select('match', 'switch[.]')
         | select('is_state', 'on') | list | count > 0 }}
  - alias: If a chosen sensor has been renamed or disabled, the other entities stand in for it
    trigger: template
    value_template: &signs_of_someone >-
      {% set all = integration_entities('multiresident') %}
      {{ (now() and states[unexplained_presence] is none
          and all | select('is_state_attr', 'device_class', 'occupancy')
              | select('is_state', 'on') | list | count > 0)
         or (states[people_home] is none
             and (all | map('state_attr', 'area_id') | select | list
                  + expand(all) | selectattr('attributes.built_in', 'defined')
                    | rejectattr('attributes.built_in', 'eq', 'away') | list) | count > 0) }}
  - trigger: homeassistant
    event: start
  - alias: For what no change announces, such as a wait that a restart has cut short
    trigger: time_pattern
    minutes: /5

conditions:
  - or:
      - alias: It has become empty
        and:
          - "{{ is_state(memory, 'off') }}"
          - alias: For long enough
            condition: template
            value_template: >-
              {% set sensors = expand(people_home) or expand(integration_entities('multiresident'))
                 | selectattr('attributes.built_in', 'defined') | list %}
              {% set wait = timedelta(**empty_for) if empty_for is mapping
                 else as_timedelta(empty_for | string) %}
              {{ sensors | count > 0 and (states[people_home] is none or is_state(people_home, '0'))
                 and (states[unexplained_presence] is none or is_state(unexplained_presence, 'off'))
                 and (sensors + expand(unexplained_presence)) | map(attribute='last_changed') | max
                     <= utcnow() - wait }}
          - not:
              - &guests
                condition: template
                value_template: *guest_mode
              - &someone
                condition: template
                value_template: *signs_of_someone
      - alias: Someone is back
        and:
          - "{{ was_empty }}"
          - or:
              - "{{ states(people_home) | int(0) > 0 }}"
              - "{{ is_state(unexplained_presence, 'on') }}"
              - *guests
              - *someone
              - alias: Multi-Resident has been gone for longer than a restart takes
                condition: template
                value_template: >-
                  {% set sensor = states[people_home] %}
                  {{ not integration_entities('multiresident') if sensor is none
                     else not has_value(people_home)
                          and now() - sensor.last_changed > timedelta(minutes=10) }}

actions:
  - action: input_boolean.turn_{{ 'off' if was_empty else 'on' }}
    target:
      entity_id: !input memory
  - alias: Or a power cut in the next 15 minutes would leave the house cold with the toggle off
    action: homeassistant.save_persistent_states
    continue_on_error: true
  - if: "{{ was_empty }}"
    then: !input on_back
    else: !input on_empty
