blueprint:
  name: Lights that stay on while someone is in the room
  description: >-
    Turns lights on when a room becomes occupied and keeps them on however still people sit. While
    Multi-Resident cannot tell whether they have left, the lights stay on. For rooms in which
    nobody sleeps.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/room_lights.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    area:
      name: Room
      selector:
        area:
    lights:
      name: Lights
      selector:
        target:
          entity:
            domain: light
    only_when:
      name: Turn on only when
      description: For instance, when it is dark. If that comes while someone is there, so do the lights.
      default: []
      selector:
        condition:
    off_after:
      name: Turn off after
      description: Counted from when the room is no longer occupied.
      default: { minutes: 3 }
      selector:
        duration:
    on_motion:
      name: Believe every detection
      description: >-
        The lights also follow the room's motion sensors when Multi-Resident takes a detection for a
        false one, unless the sensor is at fault. Turn this off if a pet keeps lighting the room.
      default: true
      selector:
        boolean:
    give_up_after:
      name: Turn off after a restart
      description: If Multi-Resident comes back and cannot tell where everyone is.
      default: { minutes: 45 }
      selector:
        duration:
    occupancy:
      name: An occupancy sensor
      description: Optional. The lights also stay on while this one is, as for a room that opens on another.
      default: []
      selector:
        entity:
          filter:
            integration: multiresident
            domain: binary_sensor
            device_class: occupancy

# Whatever happens in the room ends the wait after a restart.
mode: restart

trigger_variables:
  area: !input area
  on_motion: !input on_motion

triggers:
  - id: occupied
    trigger: multiresident.area_occupied
    options:
      area: !input area
  - id: occupied
    trigger: state
    entity_id: !input occupancy
    from: "off"
    to: "on"
  # Occupancy errs towards on, so its going off means that they have left.
  - trigger: multiresident.area_emptied
    options:
      area: !input area
      for: !input off_after
  - trigger: state
    entity_id: !input occupancy
    from: "on"
    to: "off"
    for: !input off_after
  # Home Assistant's motion trigger would miss a sensor that comes back with a detection.
  - id: motion
    trigger: template
    value_template: >-
      {% set sensing = area_entities(area) | select('is_state_attr', 'device_class', 'motion')
         | select('is_state', 'on') | list if on_motion else [] %}
      {% set at_fault = sensing and now() and integration_entities('multiresident')
         | map('state_attr', 'sensors_at_fault') | select | first | default([]) %}
      {{ sensing | reject('in', at_fault) | list | count > 0 }}
  - id: still
    trigger: template
    value_template: &still >-
      {% set sensing = area_entities(area) | select('is_state_attr', 'device_class', 'motion')
         | select('is_state', 'on') | list if on_motion else [] %}
      {% set at_fault = sensing and now() and integration_entities('multiresident')
         | map('state_attr', 'sensors_at_fault') | select | first | default([]) %}
      {{ sensing | reject('in', at_fault) | list | count == 0 }}
  - id: restarted
    trigger: homeassistant
    event: start
  - id: restarted
    alias: Multi-Resident is back
    trigger: template
    # While it is gone there is no entity to follow, and now() has it look again each minute.
    value_template: >-
      {{ now() and integration_entities('multiresident') | select('has_value') | first is defined }}

variables:
  occupancy: !input occupancy

conditions:
  - alias: Motion matters only in an empty room, so lights that were switched off by hand stay off
    or:
      - "{{ trigger.id not in ('motion', 'still') }}"
      - not:
          - &occupied
            condition: multiresident.is_occupied
            options:
              area: !input area

actions:
  - if:
      - condition: trigger
        id: [occupied, motion]
    then:
      - alias: It may get dark while they are there
        repeat:
          while:
            - not:
                - and: !input only_when
          sequence:
            - wait_for_trigger:
                - trigger: light.turned_off
                  target: !input lights
              timeout: { minutes: 1 }
            - if:
                - or:
                    - alias: Someone has switched them off
                      condition: template
                      value_template: "{{ wait.completed }}"
                    - not:
                        - *occupied
                        - "{{ is_state(occupancy, 'on') if occupancy else false }}"
              then:
                - stop: Nobody wants the lights
      - action: light.turn_on
        target: !input lights
    else:
      - if:
          - condition: trigger
            id: [restarted, still]
        then:
          - delay: !input off_after
        else:
          - alias: A detection since the room emptied gets its full time too
            delay: >-
              {% set last = expand(area_entities(area) if on_motion else [])
                 | selectattr('attributes.device_class', 'defined')
                 | selectattr('attributes.device_class', 'eq', 'motion')
                 | selectattr('state', 'eq', 'off') | map(attribute='last_changed') | max %}
              {{ max((last + trigger.for - utcnow()).total_seconds(), 0)
                 if last is defined and trigger.for | default(none) else 0 }}
      - if:
          - condition: trigger
            id: restarted
        then:
          - alias: After a long shutdown a room is empty only because positions are unknown
            wait_template: >-
              {% set areas = expand(integration_entities('multiresident'))
                 | selectattr('attributes.area_id', 'defined') | map(attribute='state') | list %}
              {{ areas | count > 0 and 'unknown' not in areas }}
            timeout: !input give_up_after
      - condition: "{{ not (occupancy and is_state(occupancy, 'on')) }}"
      - not: [*occupied]
      - condition: template
        value_template: *still
      - action: light.turn_off
        target: !input lights
