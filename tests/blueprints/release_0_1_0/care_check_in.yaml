blueprint:
  name: Care check-in
  description: >-
    Tells you when a resident, or the whole household, is not up by a set time, has not moved for
    hours, or has been long in the bathroom. Each alert says whether they seem inactive, whether it
    cannot tell, or whether sensors are down. This is not a safety or medical device: it misses
    some emergencies and raises false alerts.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/care_check_in.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    resident:
      name: Resident
      description: Leave empty to be told only when nobody in the household is up or moving.
      default: ""
      selector:
        device:
          filter:
            integration: multiresident
            model: Resident
    up_by:
      name: Up by
      default: "10:30:00"
      selector:
        time:
    bedtime:
      name: Earliest bedtime
      description: From this time until "Up by", sleeping is not counted as inactivity.
      default: "21:00:00"
      selector:
        time:
    inactive_hours:
      name: Longest time without movement
      default: 3
      selector:
        number:
          min: 1
          max: 24
          step: 0.5
          unit_of_measurement: h
    bathrooms:
      name: The bathrooms' occupancy sensors
      description: Leave empty for no bathroom check.
      default: []
      selector:
        entity:
          multiple: true
          filter:
            integration: multiresident
            domain: binary_sensor
            device_class: occupancy
    bathroom_minutes:
      name: Longest time in the bathroom
      default: 45
      selector:
        number:
          min: 10
          max: 180
          unit_of_measurement: min
    alert:
      name: Alert
      description: >-
        Actions can use `message`, `check` (not_up, no_movement or bathroom) and `finding`
        (inactive, cannot_tell or sensors_down).
      default:
        - action: persistent_notification.create
          data:
            title: Care check-in
            message: "{{ message }}"
      selector:
        action:

# Each check has a time at which it fell due, and is raised if the automation has not run since.
# That needs no timer, so a restart neither loses an alert nor repeats one.
mode: parallel

triggers:
  - trigger: time_pattern
    minutes: /5

variables:
  resident: !input resident
  up_by: !input up_by
  bedtime: !input bedtime
  inactive_hours: !input inactive_hours
  bathrooms: !input bathrooms
  bathroom_minutes: !input bathroom_minutes
  # Entity ids vary from home to home, so the entities are found by their attributes.
  found: >-
    {% set found = namespace(activities=[], areas=[], last_active=none, status=none) %}
    {% for state in expand(integration_entities('multiresident')) if state.state != 'unavailable' %}
      {% set device = device_id(state.entity_id) %}
      {% set personal = is_device_attr(device, 'model', 'Resident') %}
      {% set options = state.attributes.get('options', []) %}
      {% if 'degraded' in options %}
        {% set found.status = state.entity_id %}
      {% elif state.attributes.get('device_class') == 'timestamp' %}
        {% if (device == resident if resident else not personal) %}
          {% set found.last_active = state.entity_id %}
        {% endif %}
      {% elif personal and (device == resident or not resident) %}
        {% if 'sleeping' in options %}
          {% set found.activities = found.activities + [state.entity_id] %}
        {% elif 'area_id' in state.attributes %}
          {% set found.areas = found.areas + [state.entity_id] %}
        {% endif %}
      {% endif %}
    {% endfor %}
    {{ {'activities': found.activities, 'areas': found.areas,
        'last_active': found.last_active, 'status': found.status} }}
  running: "{{ found.activities | count > 0 and found.last_active is not none }}"
  doing: "{{ found.activities | map('states') | list }}"
  at_fault: "{{ found.status and state_attr(found.status, 'sensors_at_fault') or [] }}"
  due: >-
    {% set time = as_timestamp(now()) %}
    {% set last_run = as_timestamp(this.attributes.last_triggered, 0) %}
    {% set morning = as_timestamp(today_at(up_by)) %}
    {% set since_bedtime = (time - as_timestamp(today_at(bedtime))) % 86400 %}
    {% set night = since_bedtime < (time - morning) % 86400 %}
    {% set due = namespace(checks=[]) %}

    {% if last_run < morning <= time < morning + 2 * 3600 %}
      {% set due.checks = ['not_up'] %}
    {% endif %}

    {# With sensors down, they may have come home unseen. #}
    {% set excused = ['away', 'sleeping', 'unknown'] if night else [] if at_fault else ['away'] %}
    {% if running and doing | reject('in', excused) | list %}
      {% set moved = as_timestamp(states(found.last_active),
                                  as_timestamp(states[found.last_active].last_changed)) %}
      {% set failed = as_timestamp(states[found.status].last_changed) if at_fault else 0 %}
      {% if last_run < max(moved + inactive_hours * 3600, failed) <= time %}
        {% set due.checks = due.checks + ['no_movement'] %}
      {% endif %}
    {% endif %}

    {% for bathroom in bathrooms | select('is_state', 'on') %}
      {% set entered = as_timestamp(states[bathroom].last_changed) %}
      {% if last_run < entered + bathroom_minutes * 60 <= time %}
        {% set due.checks = due.checks + ['bathroom'] %}
      {% endif %}
    {% endfor %}
    {{ due.checks | unique | list }}

conditions:
  - condition: template
    value_template: "{{ due | count > 0 }}"

actions:
  - alias: Find out whether anyone has been up, for longer than a trip to the toilet takes
    variables:
      up: "{{ running and doing | reject('eq', 'away') | list | count == 0 }}"
  - repeat:
      for_each: "{{ found.activities if 'not_up' in due else [] }}"
      sequence:
        - action: multiresident.get_timeline
          data:
            resident: "{{ repeat.item }}"
            start: "{{ (utcnow() - timedelta(hours=6)).isoformat() }}"
          response_variable: timeline
          continue_on_error: true
        - variables:
            up: >-
              {{ up or timeline is defined and timeline.activities.items()
                 | rejectattr(0, 'in', ['sleeping', 'away', 'unknown'])
                 | sum(attribute=1) >= 15 * 60 }}
  - variables:
      who: "{{ device_name(resident) if resident else 'The household' }}"
      # A resident whose area has changed since their last sure movement may have moved after all.
      unsure: >-
        {{ not running or not has_value(found.last_active)
           or resident != '' and expand(found.areas) | selectattr('last_changed', 'gt',
                as_datetime(states(found.last_active)) + timedelta(minutes=10)) | list | count > 0
           or (found.areas if resident else found.activities) | reject('has_value') | list | count > 0 }}
  - repeat:
      for_each: "{{ due | reject('eq', 'not_up' if up else none) | list }}"
      sequence:
        - variables:
            check: "{{ repeat.item }}"
            finding: >-
              {% if not running or at_fault %} sensors_down
              {% elif unsure %} cannot_tell
              {% else %} inactive
              {% endif %}
            message: >-
              {{ who }}: {{ {
                'not_up': 'not seen up by ' ~ up_by[:5],
                'no_movement': 'no movement seen for %g h' % inactive_hours,
                'bathroom': 'the bathroom has been occupied for %d min' % bathroom_minutes,
              }[check] }}.
              {% if not running -%}
                Multi-Resident is not running, so nothing is being watched.
              {%- elif at_fault -%}
                These sensors are down, so this may be wrong: {{ at_fault | join(', ') }}.
              {%- elif unsure -%}
                Multi-Resident cannot tell where they are or what they are doing.
              {%- else -%}
                The sensors are working.
              {%- endif %}
        - sequence: !input alert
