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
    occupancy:
      name: The room's occupancy sensor
      selector:
        entity:
          filter:
            integration: multiresident
            domain: binary_sensor
            device_class: occupancy
    lights:
      name: Lights
      selector:
        target:
          entity:
            domain: light
    only_when:
      name: Turn on only when
      description: For instance, when it is dark.
      default: []
      selector:
        condition:
    off_after:
      name: Turn off after
      description: Counted from when everyone is known to be elsewhere.
      default: { minutes: 2 }
      selector:
        duration:
    give_up_after:
      name: Turn off in any case after
      description: Counted from when anyone was last placed in the room.
      default: { minutes: 45 }
      selector:
        duration:

mode: queued

triggers:
  - id: occupied
    trigger: state
    entity_id: !input occupancy
    from: "off"
    to: "on"
  # Occupancy is off when in doubt too. This trigger waits until everyone is accounted for.
  - trigger: multiresident.left_area
    options:
      area: !input area
      for: !input off_after
  - trigger: state
    entity_id: !input occupancy
    from: "on"
    to: "off"
    for: !input give_up_after

actions:
  - choose:
      - conditions:
          - condition: trigger
            id: occupied
          - and: !input only_when
        sequence:
          - action: light.turn_on
            target: !input lights
      - conditions:
          - not:
              - condition: trigger
                id: occupied
          - condition: state
            entity_id: !input occupancy
            state: "off"
        sequence:
          - action: light.turn_off
            target: !input lights
