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
        Actions can use `message`, `check` (not_up, no_movement, bathroom, cannot_watch or, for
        "Run actions", trial) and `finding` (inactive, cannot_tell or sensors_down).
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
  chosen: !input resident
  # When the repair was raised that says that names are guesses, or 0 if there is none.
  alike_since: >-
    {% set repair = issues().get(('multiresident', 'residents_alike')) %}
    {{ as_timestamp(repair.created) if chosen and repair else 0 }}
  resident: "{{ '' if alike_since else chosen }}"
  up_by: !input up_by
  bedtime: !input bedtime
  inactive_hours: !input inactive_hours
  bathrooms: !input bathrooms
  bathroom_minutes: !input bathroom_minutes
  # Entity ids vary from home to home, so the entities are found by their attributes.
  found: >-
    {% set found = namespace(activities=[], areas=[], last_active=none, status=none, asleep=none) %}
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
      {% elif state.domain == 'binary_sensor' %}
        {% if 'device_class' not in state.attributes and 'floor_id' not in state.attributes %}
          {% set found.asleep = state.entity_id %}
        {% endif %}
      {% elif personal and (device == resident or not resident) %}
        {% if 'sleeping' in options %}
          {% set found.activities = found.activities + [state.entity_id] %}
        {% elif 'area_id' in state.attributes %}
          {% set found.areas = found.areas + [state.entity_id] %}
        {% endif %}
      {% endif %}
    {% endfor %}
    {{ {'activities': found.activities, 'areas': found.areas, 'asleep': found.asleep,
        'last_active': found.last_active, 'status': found.status} }}
  running: "{{ found.activities | count > 0 and found.last_active is not none }}"
  # An own activity, such as a nap, counts as its built-in one.
  doing: >-
    {% set all = namespace(doing=[]) %}
    {% for sensor in found.activities %}
      {% set all.doing = all.doing + [state_attr(sensor, 'built_in') or states(sensor)] %}
    {% endfor %}
    {{ all.doing }}
  at_fault: "{{ found.status and state_attr(found.status, 'sensors_at_fault') or [] }}"
  time: "{{ as_timestamp(now()) }}"
  last_run: "{{ as_timestamp(this.attributes.last_triggered, 0) }}"
  morning: "{{ as_timestamp(today_at(up_by)) }}"
  evening: "{{ as_timestamp(today_at(bedtime)) }}"
  limit: "{{ inactive_hours * 3600 }}"
  moved: >-
    {{ as_timestamp(states(found.last_active), as_timestamp(states[found.last_active].last_changed))
       if running else time }}
  # A restart or a reload gives every entity this `last_changed`, though nothing has happened.
  loaded: >-
    {{ expand(integration_entities('multiresident')) | map(attribute='last_changed')
       | map('as_timestamp') | min | default(0) }}
  # The sensors that saw them go out will see them come home, unless more have failed since.
  newly_down: "{{ at_fault != [] and as_timestamp(states[found.status].last_updated) > moved }}"
  # The activities in which it is no worry not to move.
  excused: >-
    {% set night = (time - evening) % 86400 < (time - morning) % 86400 %}
    {{ ['away', 'sleeping', 'unknown'] if night else [] if newly_down else ['away'] }}
  # When each stay in a bathroom becomes too long. For one that began before a restart, the Area
  # sensor of a resident who is in there, whose timeline has its start.
  stays: >-
    {% set all = namespace(due=[], resumed=[]) %}
    {% for bathroom in expand(bathrooms) if bathroom.state == 'on' %}
      {% set entered = as_timestamp(bathroom.last_changed) %}
      {# Only its name says which area an occupancy sensor is for. #}
      {% set room = namespace(name='') %}
      {% for name in areas() | map('area_name') if entered < loaded + 60 and name in bathroom.name %}
        {% set room.name = name if name | length > room.name | length else room.name %}
      {% endfor %}
      {% set inside = integration_entities('multiresident') | select('is_state', room.name)
         | select('is_state_attr', 'area_id', area_id(room.name)) | list if room.name else [] %}
      {% set all.resumed = all.resumed + inside[:1] %}
      {% set all.due = all.due + ([] if inside else [entered + bathroom_minutes * 60]) %}
    {% endfor %}
    {{ {'due': all.due, 'resumed': all.resumed} }}
  # What may be due, the most telling first. The timeline has the last word.
  suspected: >-
    {{ [
      (stays.resumed or stays.due | select('gt', last_run) | select('le', time) | list)
        and 'bathroom',
      last_run < morning <= time < morning + 2 * 3600 and 'not_up',
      moved + limit <= time and doing | reject('in', excused) | list and 'no_movement',
      last_run < alike_since and 'cannot_watch',
    ] | select | list }}

conditions:
  - condition: template
    value_template: "{{ suspected | count > 0 }}"

actions:
  - variables:
      residents: []
      # To be up is to have been awake for `least_awake` seconds between `early` and "Up by".
      early: "{{ morning - 6 * 3600 }}"
      least_awake: "{{ 15 * 60 }}"
      since: "{{ max(min(moved, early, time - 300), time - 2 * 86400) }}"
      overstays: "{{ stays.due }}"
  - repeat:
      for_each: "{{ stays.resumed }}"
      sequence:
        - action: multiresident.get_timeline
          data:
            resident: "{{ repeat.item }}"
            start: "{{ as_datetime(time - 86400) }}"
          response_variable: timeline
          continue_on_error: true
        - variables:
            overstays: >-
              {% set it = namespace(entered=loaded) %}
              {% for spell in (timeline.spells if timeline is defined else []) if spell.area %}
                {% set it.entered = min(it.entered, as_timestamp(spell.start))
                   if spell.area == states(repeat.item) else loaded %}
              {% endfor %}
              {{ overstays + [it.entered + bathroom_minutes * 60] }}
  - repeat:
      for_each: "{{ found.activities }}"
      sequence:
        - action: multiresident.get_timeline
          data:
            resident: "{{ repeat.item }}"
            start: "{{ as_datetime(since) }}"
          response_variable: timeline
          continue_on_error: true
        - variables:
            spells: "{{ timeline.spells if timeline is defined else [] }}"
            # The seconds for which they were up in the six hours before "Up by".
            awake: >-
              {% set it = namespace(seconds=0) %}
              {% for spell in spells if spell.built_in not in ['sleeping', 'away', none] %}
                {% set start = max(as_timestamp(spell.start), early) %}
                {% set end = min(as_timestamp(spell.end), morning) %}
                {% set it.seconds = it.seconds + max(end - start, 0) %}
              {% endfor %}
              {{ it.seconds }}
            # What they were doing at "Up by", or nothing if they had not been placed.
            at_morning: >-
              {% set it = namespace(doing='') %}
              {% for spell in spells if spell.area and as_timestamp(spell.start) <= morning
                 and as_timestamp(spell.end) > morning - 300 %}
                {% set it.doing = spell.built_in or 'unknown' %}
              {% endfor %}
              {{ it.doing }}
            # Coming home, and waking from a night's sleep, start the clock again.
            still: >-
              {% set it = namespace(since=moved) %}
              {% for spell in spells %}
                {% set end = as_timestamp(spell.end) %}
                {% set out = spell.area and not spell.area_id %}
                {% set woke = spell.built_in == 'sleeping' and not loop.last
                   and (end - evening) % 86400 < (end - morning) % 86400 %}
                {% set it.since = max(it.since, end) if out or woke else it.since %}
              {% endfor %}
              {{ it.since }}
            # An alert that is being excused falls due when the excuse ends, so that a run for some
            # other reason meanwhile is not taken to have raised it.
            falls_due: >-
              {% set it = namespace(due=(moved if at_fault else still) + limit) %}
              {% for spell in spells %}
                {% set end = as_timestamp(spell.end) %}
                {% set night = (it.due - evening) % 86400 < (it.due - morning) % 86400 %}
                {% set dawn = morning - (morning - it.due) // 86400 * 86400 %}
                {% if not as_timestamp(spell.start) <= it.due < end %}
                {% elif spell.built_in == 'away' and not newly_down and not loop.last %}
                  {% set it.due = end %}
                {% elif night and spell.built_in in ['away', 'sleeping', none] %}
                  {% set until = dawn if loop.last else min(dawn, end) %}
                  {% set it.due = until if until <= time else it.due %}
                {% endif %}
              {% endfor %}
              {{ it.due }}
            residents: >-
              {% set last = spells | selectattr('area') | list | last | default(none) %}
              {{ residents + [{
                'up': awake >= least_awake or at_morning == 'away',
                'watched': at_morning != '',
                'still': still,
                'due': falls_due if doing[repeat.index - 1] not in excused else none,
                'room': last and last.area_id and last.area,
              }] }}
  - variables:
      # "Everyone asleep" needs no names, so it knows that someone is up when no timeline says who.
      up: >-
        {{ residents | selectattr('up') | list | count > 0
           or not resident and running and found.asleep is not none and is_state(found.asleep, 'off')
           and early < moved
           and as_timestamp(states[found.asleep].last_changed) <= morning - least_awake }}
      still_since: "{{ residents | map(attribute='still') | min | default(moved) }}"
      out: "{{ running and doing | reject('eq', 'away') | list == [] }}"
      # A fault that shows within 5 minutes of a restart is one from before it. That is no news if
      # this was running until the last hour, as it does at every look once it has raised an alert.
      down_since: >-
        {% set status = states[found.status] if at_fault else none %}
        {% set began = as_timestamp(status.last_updated if out else status.last_changed)
           if status else 0 %}
        {{ 0 if began < loaded + 5 * 60 and last_run > loaded - 3600 else began }}
      inactive_from: >-
        {{ max(down_since, residents | map(attribute='due') | select | min
                           | default(moved + limit if at_fault else 0)) }}
      too_long: "{{ overstays | select('gt', last_run) | select('le', time) | list != [] }}"
      # Whether another check has already told of this same stillness.
      told_bathroom: "{{ overstays | select('gt', moved) | select('le', last_run) | list != [] }}"
      told_not_up: >-
        {{ not up and residents | selectattr('watched') | list != []
           and still_since < morning <= last_run and inactive_from > morning }}
      inactive: "{{ last_run < inactive_from <= time and not (told_bathroom or told_not_up) }}"
      due: >-
        {{ suspected | reject('eq', 'not_up' if up else none)
           | reject('eq', none if too_long else 'bathroom')
           | reject('eq', none if inactive else 'no_movement') | list }}
  - alias: Checks that fall due together are one alert
    repeat:
      for_each: >-
        {{ (due | reject('eq', 'cannot_watch') | list)[:1]
           + due | select('eq', 'cannot_watch') | list
           or (['trial'] if trigger.platform is none else []) }}
      sequence:
        - variables:
            check: "{{ repeat.item }}"
            who: >-
              {{ (device_name(resident) or 'A resident who has been removed') if resident
                 else 'The household' }}
            # Someone who came home or woke after their last sure movement may have moved after all.
            unsure: >-
              {{ not running or check == 'cannot_watch' or not has_value(found.last_active)
                 or not found.status or resident and still_since > moved + 10 * 60
                 or (found.areas if resident else found.activities)
                    | reject('has_value') | list | count > 0 }}
            finding: >-
              {% if check != 'cannot_watch' and (not running or at_fault) %} sensors_down
              {% elif unsure %} cannot_tell
              {% else %} inactive
              {% endif %}
            particulars: >-
              {% set rooms = residents | map(attribute='room') | select | unique | join(' and ') %}
              {% set today = moved >= as_timestamp(today_at()) %}
              {{ 'Shown as out.' if out else 'Last placed in %s.' % rooms if rooms
                 else 'The room is not known.' }}
              {{ moved | timestamp_custom('Last moved at %H:%M.' if today
                                          else 'Last moved at %H:%M on %Y-%m-%d.')
                 if running and has_value(found.last_active)
                 else 'No movement is known to be theirs.' }}
            message: >-
              {% if check == 'cannot_watch' -%}
                {{ device_name(chosen) or 'One resident' }} cannot be watched, since nothing tells
                the residents apart. Until each has a phone and a sensor or room of their own, you
                are told only when nobody in the household is up or moving.
              {%- else -%}
                {{ who }}: {{ {
                  'not_up': 'not seen up by ' ~ up_by[:5],
                  'no_movement': 'no movement seen for %g h' % inactive_hours,
                  'bathroom': 'the bathroom has been occupied for %d min' % bathroom_minutes,
                  'trial': 'this is a trial, and no alert is due',
                }[check] }}.
                {% if not loaded -%}
                  Multi-Resident is not running, so nothing is being watched.
                {%- elif resident and not device_name(resident) -%}
                  Choose another resident in this automation, which now watches nobody.
                {%- elif not running -%}
                  An Activity or Last active sensor is disabled, so nobody is being watched.
                {%- elif at_fault -%}
                  {{ particulars }} These sensors are down, so this may be wrong:
                  {{ expand(at_fault) | map(attribute='name') | join(', ') or 'ones that are gone' }}.
                {%- elif not found.status -%}
                  {{ particulars }} The Status sensor is disabled, so sensors may be down unnoticed.
                {%- elif unsure -%}
                  {{ particulars }} Multi-Resident cannot tell where they are or what they are doing.
                {%- else -%}
                  {{ particulars }} The sensors are working.
                {%- endif %}
              {%- endif %}
        - variables:
            message: "{{ message.split() | join(' ') }}"
        - sequence: !input alert
