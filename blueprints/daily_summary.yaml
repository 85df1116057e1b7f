blueprint:
  name: Daily summary
  description: >-
    Tells you once a day how a resident slept, how long they have been out, and whether their day
    has been as usual. The figures are estimates from the home's sensors. This is not a safety or
    medical device: it misses some changes and reports some that are none.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/daily_summary.yaml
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
    at:
      name: Time
      default: "20:00:00"
      selector:
        time:
    only_unusual:
      name: Leave out usual days
      description: You are still told of a day that cannot be compared, as when sensors are down.
      default: false
      selector:
        boolean:
    tell:
      name: Actions
      description: >-
        Actions can use `message`, `routine` (usual, unusual, learning or unknown) and `day`, which
        is today in the response of Get summary.
      default:
        - action: persistent_notification.create
          data:
            title: Daily summary
            message: "{{ message }}"
      selector:
        action:

mode: single

triggers:
  - trigger: time
    at: !input at

variables:
  resident: !input resident
  only_unusual: !input only_unusual

actions:
  # The action refuses while it has no such resident to tell of, which must not pass in silence.
  - if: >-
      {{ expand(device_entities(resident)) | rejectattr('state', 'eq', 'unavailable')
         | list | count > 0 }}
    then:
      - action: multiresident.get_summary
        data:
          resident: !input resident
        response_variable: summary
  - variables:
      day: "{{ summary.days[0] if summary is defined else {} }}"
      routine: "{{ day.get('routine') or 'unknown' }}"
  - condition: template
    value_template: "{{ not only_unusual or routine in ['unusual', 'unknown'] }}"
  - variables:
      message: >-
        {% macro length(seconds) -%}
          {% set minutes = (seconds / 60) | round | int -%}
          {{ '%d h' % (minutes // 60) if minutes >= 60 }} {{ '%d min' % (minutes % 60) if minutes % 60 }}
        {%- endmacro %}
        {{ device_name(resident) or 'A resident who has been removed' }}:
        {% if not day %}
          no summary, since Multi-Resident is not following them.
        {% else %}
          {{ {
            'usual': 'a usual day.',
            'unusual': 'an unusual day.',
            'learning': 'still learning what is usual.',
            'unknown': 'cannot tell whether the day is as usual.',
          }[routine] }}
          {% for reason in day.reasons %} {{ reason }}. {% endfor %}
          {% set woke_up = day.woke_up and as_timestamp(day.woke_up) | timestamp_custom('%H:%M') %}
          {% if day.sleep %} Slept {{ length(day.sleep) | trim }}, until {{ woke_up }}.
          {% elif woke_up %} Woke up at {{ woke_up }}.
          {% else %} Last night's sleep is not known.
          {% endif %}
          {% if day.night_trips and 'night_trips' not in day.deviations %}
            Up {{ 'once' if day.night_trips == 1 else '%d times' % day.night_trips }} in the night.
          {% endif %}
          {% if day.time_away is none %} The time out is not known.
          {% elif day.time_away < 60 %} Not seen going out.
          {% else %} Out for {{ length(day.time_away) | trim }}.
          {% endif %}
        {% endif %}
  - variables:
      message: "{{ message.split() | join(' ') }}"
  - sequence: !input tell
