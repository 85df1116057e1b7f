blueprint:
  name: A dim night path that does not wake a partner
  description: >-
    When someone leaves the bedroom at night, lights the way dimly until they are back. It goes by
    the number of people in the bedroom, so it works when nobody can tell who got up. A light
    that is already on is left alone.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/night_path.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    bedroom_people:
      name: The bedroom's people sensor
      selector:
        entity:
          filter:
            integration: multiresident
            domain: sensor
    lights:
      name: Lights on the way
      description: Outside the bedroom, such as the landing and the bathroom.
      selector:
        entity:
          multiple: true
          filter:
            domain: light
    brightness:
      name: Brightness
      default: 5
      selector:
        number:
          min: 1
          max: 100
          unit_of_measurement: "%"
    night_starts:
      name: From
      default: "23:00:00"
      selector:
        time:
    night_ends:
      name: Until
      default: "06:00:00"
      selector:
        time:
    longest:
      name: Turn off in any case after
      default: { minutes: 30 }
      selector:
        duration:

mode: single
max_exceeded: silent

variables:
  bedroom_people: !input bedroom_people
  lights: !input lights
  brightness: !input brightness

triggers:
  - trigger: state
    entity_id: !input bedroom_people
    not_from: &no_count [unknown, unavailable]
    not_to: *no_count

conditions:
  - condition: time
    after: !input night_starts
    before: !input night_ends
  - alias: Someone has left the bedroom
    condition: template
    value_template: >-
      {{ trigger.from_state is not none and trigger.to_state is not none
         and trigger.to_state.state | int < trigger.from_state.state | int }}

actions:
  - variables:
      before: "{{ trigger.from_state.state | int }}"
      path: "{{ lights | select('is_state', 'off') | list }}"
  - condition: template
    value_template: "{{ path | count > 0 }}"
  - action: light.turn_on
    target:
      entity_id: "{{ path }}"
    data:
      brightness_pct: !input brightness
  - alias: Until they are back
    wait_template: "{{ states(bedroom_people) | int(0) >= before }}"
    timeout: !input longest
  - alias: Time to reach the bed
    delay: { seconds: 20 }
  - alias: Leave on what someone has turned up since
    variables:
      still_dim: >-
        {% set dim = namespace(lights=[]) %}
        {% for light in path if (state_attr(light, 'brightness') or 0) / 2.55 < brightness + 5 %}
          {% set dim.lights = dim.lights + [light] %}
        {% endfor %}
        {{ dim.lights }}
  - action: light.turn_off
    target:
      entity_id: "{{ still_dim }}"
