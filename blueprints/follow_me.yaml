blueprint:
  name: A resident's scene or music that follows them
  description: >-
    Starts a resident's own scene or music in the room that they have to themselves, moves it when
    they settle in another, and stops it when someone joins them or they fall asleep. It starts
    nothing while Multi-Resident cannot tell where everyone is, or while there are visitors.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/follow_me.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    resident:
      name: Resident
      selector:
        device:
          filter:
            integration: multiresident
            model: Resident
    rooms:
      name: Rooms
      description: Leave out halls and, for music, bedrooms.
      selector:
        area:
          multiple: true
    memory:
      name: A text helper of its own
      description: >-
        Create one, such as "Anna's music". It holds the room, so a restart neither starts it again
        nor leaves it on behind them.
      selector:
        entity:
          filter:
            domain: input_text
    scenes:
      name: Their scenes
      description: Each is turned on in the area that it is assigned to.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            domain: scene
    on_start:
      name: When it starts in a room
      description: Actions can use `area_id`, as the target of a speaker's action for instance.
      default: []
      selector:
        action:
    on_stop:
      name: When it stops in a room
      description: Actions can use `area_id` and `reason` (left, company, asleep or unknown).
      default: []
      selector:
        action:
    only_when:
      name: Start only when
      description: The hours keep it from following someone who gets up in the night.
      default:
        - condition: time
          after: "07:00:00"
          before: "22:00:00"
      selector:
        condition:
    settle:
      name: Wait
      description: >-
        It starts once they have been in a room for this long. It stops when they have been out of
        it for twice as long, or someone else has been in it for half as long.
      default: 30
      selector:
        number:
          min: 4
          max: 600
          mode: box
          unit_of_measurement: s
    unexplained_presence:
      name: The household's "Unexplained presence" sensor
      default: binary_sensor.household_unexplained_presence
      selector:
        entity:
          filter:
            integration: multiresident
            domain: binary_sensor
            device_class: occupancy

mode: queued
max_exceeded: silent

trigger_variables:
  resident: !input resident
  rooms: !input rooms
  memory: !input memory
  settle: !input settle
  unexplained_presence: !input unexplained_presence

# Entity ids vary from home to home, so the entities are found by their attributes. A reload
# leaves a template no entity to follow, so now() has it look again each minute.
triggers:
  - trigger: multiresident.entered_area
    options:
      resident: !input resident
      area: !input rooms
      for: !input settle
  - alias: They have a room to themselves
    trigger: template
    value_template: &free >-
      {% set own = device_entities(resident) %}
      {% set room = own | map('state_attr', 'area_id') | select | first | default %}
      {% set awake = own | map('state_attr', 'built_in') | select | reject('eq', 'sleeping') | list %}
      {% if awake and room in rooms and room != states(memory) and now() %}
        {% set all = expand(integration_entities('multiresident')) %}
        {% set areas = all | selectattr('attributes.area_id', 'defined') | list %}
        {{ areas | selectattr('attributes.area_id', 'eq', room) | list | count == 1
           and 'unknown' not in areas | map(attribute='state')
           and 'on' not in all | selectattr('domain', 'eq', 'switch') | map(attribute='state')
           and not is_state(unexplained_presence, 'on') }}
      {% else %}
        {{ false }}
      {% endif %}
    for: !input settle
  # This is the shortest wait, so that one resident's stop comes before the next one's start.
  - id: company
    trigger: template
    value_template: &company >-
      {% set room, all = states(memory), integration_entities('multiresident') %}
      {{ room in rooms and now() and (
           is_state(unexplained_presence, 'on')
           or all | select('match', 'switch[.]') | select('is_state', 'on') | list | count > 0
           or all | reject('in', device_entities(resident))
              | select('is_state_attr', 'area_id', room) | list | count > 0) }}
    for: "{{ settle / 2 }}"
  - id: gone
    trigger: template
    value_template: >-
      {{ states(memory) in rooms and not device_entities(resident)
         | select('is_state_attr', 'area_id', states(memory)) | list }}
    for: "{{ settle * 2 }}"
  - trigger: multiresident.activity_started
    options:
      resident: !input resident
      activity: sleeping
  - id: restarted
    trigger: homeassistant
    event: start
  - id: look
    alias: For what no change announces, such as a wait that a restart has cut short
    trigger: time_pattern
    minutes: /5

variables: &look
  scenes: !input scenes
  playing: "{{ states(memory) if has_value(memory) else '' }}"
  own: >-
    {% set area = expand(device_entities(resident)) | selectattr('attributes.area_id', 'defined')
       | first | default(none) %}
    {{ {'room': area.attributes.area_id if area else none,
        'known': area is not none and has_value(area.entity_id),
        'seconds': (now() - area.last_changed).total_seconds() | round if area else 0,
        'asleep': 'sleeping' in device_entities(resident) | map('state_attr', 'built_in')} }}
  free: *free
  company: *company
  reason: >-
    {% set cause = trigger.id | default %}
    {% if playing == '' %}
    {% elif company and cause in ('company', 'restarted') %}
      company
    {% elif own.room == playing | string %}
      {{ 'asleep' if own.asleep else 'company' if company and cause == 'look' else '' }}
    {% elif cause in ('gone', 'restarted') or own.seconds >= settle * 2 %}
      {{ 'left' if own.known else 'unknown' }}
    {% endif %}

conditions:
  - or:
      - "{{ reason != '' }}"
      - &starting
        and:
          - "{{ free and own.seconds >= settle }}"
          - and: !input only_when

actions:
  - alias: Look again, since the run before this one may have dealt with it
    variables: *look
  - variables:
      next_room: ""
  - if: [*starting]
    then:
      - variables:
          next_room: "{{ own.room }}"
  - condition: "{{ reason != '' or next_room != '' }}"
  - action: input_text.set_value
    target:
      entity_id: !input memory
    data:
      value: "{{ next_room }}"
  - if: "{{ playing != '' }}"
    then:
      - variables:
          # A template makes a number of an id such as 101, which a target refuses. A list keeps
          # it as text.
          area_id: "{{ [playing | string] if playing is number else playing }}"
          reason: "{{ reason or 'left' }}"
      - sequence: !input on_stop
        continue_on_error: true
  - condition: "{{ next_room != '' }}"
  - variables:
      area_id: "{{ [next_room | string] if next_room is number else next_room }}"
      here: "{{ area_entities(next_room | string) | select('in', scenes) | list }}"
  - if: "{{ here | count > 0 }}"
    then:
      - action: scene.turn_on
        target:
          entity_id: "{{ here }}"
        continue_on_error: true
  - sequence: !input on_start
