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
    bedroom_sensors:
      name: The bedroom's bed sensors, or else its motion sensors
      description: >-
        Recommended. The way is then lit only if one of them has just seen someone get up, so a
        false detection elsewhere seldom lights it. Leave out radars, and sensors that report late.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            domain: binary_sensor
    way_sensors:
      name: With a pet, the motion sensors on the way
      description: >-
        A pet makes the count slow to fall. These light the way without waiting for it, and
        sometimes for the pet. They need the bedroom's sensors too.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            domain: binary_sensor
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
  bedroom_sensors: !input bedroom_sensors
  way_sensors: !input way_sensors
  lights: !input lights
  brightness: !input brightness

triggers:
  - id: counted
    trigger: state
    entity_id: !input bedroom_people
    not_from: &no_count [unknown, unavailable]
    not_to: *no_count
  - id: seen
    trigger: state
    entity_id: !input way_sensors
    from: "off"
    to: "on"
  - id: restarted
    trigger: homeassistant
    event: start
  - id: reloaded
    trigger: event
    event_type: automation_reloaded

conditions:
  - or:
      - alias: A restart may have cut tonight's last run short
        and:
          - condition: trigger
            id: restarted
          - "{{ as_timestamp(now()) - as_timestamp(this.attributes.last_triggered, 0) < 12 * 3600 }}"
      - alias: A reload has cut a run short, and a light is still dim from it
        and:
          - condition: trigger
            id: reloaded
          - >-
            {% set last_run = as_timestamp(this.attributes.last_triggered, 0) %}
            {{ expand(lights) | selectattr('attributes.brightness', 'number')
               | selectattr('attributes.brightness', 'lt', (brightness + 5) * 2.55)
               | map(attribute='last_changed') | map('as_timestamp')
               | select('gt', last_run - 3600) | select('lt', last_run + 60) | list | count > 0 }}
      - alias: Someone has left the bedroom at night
        and:
          - condition: time
            after: !input night_starts
            before: !input night_ends
          - or:
              - alias: The count has fallen
                and:
                  - condition: trigger
                    id: counted
                  - >-
                    {{ none not in [trigger.from_state, trigger.to_state]
                       and trigger.to_state.state | int < trigger.from_state.state | int }}
              - alias: Something moves on the way, and the count has not answered
                and:
                  - condition: trigger
                    id: seen
                  - >-
                    {{ bedroom_sensors | count > 0 and states(bedroom_people) | int(0) > 0
                       and states[bedroom_people].last_changed < trigger.to_state.last_changed }}
          - alias: A motion sensor in the bedroom is on, or any has just gone off
            condition: template
            value_template: >-
              {% set moving = bedroom_sensors | select('is_state', 'on')
                 | select('is_state_attr', 'device_class', 'motion') | list %}
              {% set left = expand(bedroom_sensors) | selectattr('state', 'eq', 'off')
                 | selectattr('last_changed', 'gt', utcnow() - timedelta(seconds=20)) | list %}
              {# While one is down, someone can get up unseen. #}
              {% set down = bedroom_sensors | reject('has_value') | list %}
              {{ not bedroom_sensors or (moving + left + down) | count > 0 }}

actions:
  - if:
      - condition: trigger
        id: [restarted, reloaded]
    then:
      - alias: Time for the lights to report
        delay: { minutes: 1 }
      - variables:
          path: >-
            {{ expand(lights) | selectattr('attributes.brightness', 'number')
               | map(attribute='entity_id') | list }}
    else:
      - variables:
          before: >-
            {{ (trigger.from_state.state if trigger.id == 'counted' else states(bedroom_people))
               | int(0) }}
          path: "{{ lights | select('is_state', 'off') | list }}"
      - if: "{{ path | count > 0 }}"
        then:
          - action: light.turn_on
            target:
              entity_id: "{{ path }}"
            data:
              brightness_pct: !input brightness
          - alias: Until they are back
            wait_template: >-
              {% set way = expand(way_sensors) if trigger.id == 'seen' else [] %}
              {% set lately = utcnow() - timedelta(minutes=2) %}
              {{ states(bedroom_people) | int(0) >= before
                 and not way | selectattr('state', 'eq', 'on') | list
                 and not way | selectattr('last_changed', 'gt', lately) | list }}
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
  - condition: "{{ still_dim | count > 0 }}"
  - action: light.turn_off
    target:
      entity_id: "{{ still_dim }}"
