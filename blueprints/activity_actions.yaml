blueprint:
  name: A resident's own actions for an activity
  description: >-
    Runs your actions when a resident starts an activity, and others when they end it. While
    Multi-Resident cannot tell what they are doing, nothing runs.
  domain: automation
  source_url: https://github.com/OWNER/multi-resident/blob/main/blueprints/activity_actions.yaml
  homeassistant:
    min_version: 2026.10.0
  input:
    resident:
      name: Resident
      description: Leave empty for the first resident to start and the last to end.
      default: ""
      selector:
        device:
          filter:
            integration: multiresident
            model: Resident
    activity:
      name: Activity
      description: For an activity of your own, type its key, such as gaming.
      selector:
        select:
          mode: dropdown
          custom_value: true
          options:
            - { value: sleeping, label: Sleeping }
            - { value: cooking, label: Cooking }
            - { value: eating, label: Eating }
            - { value: bathing, label: Bathing }
            - { value: personal_care, label: Personal care }
            - { value: working, label: Working }
            - { value: relaxing, label: Relaxing }
            - { value: housework, label: Housework }
            - { value: other, label: Other }
            - { value: away, label: Away }
    settle:
      name: Wait
      description: How long a start or an end must last before it counts.
      default: { seconds: 30 }
      selector:
        duration:
    cooking_pause:
      name: Longest pause in cooking
      description: >-
        People leave the kitchen while things simmer, so cooking ends only after this much longer.
        Other activities take no notice of it.
      default: { minutes: 5 }
      selector:
        duration:
    on_start:
      name: When it starts
      default: []
      selector:
        action:
    on_end:
      name: When it ends
      default: []
      selector:
        action:

# One run lasts from a start to its end, so neither can come twice in a row.
mode: queued
max_exceeded: silent

variables:
  activity: !input activity
  triggered: "{{ as_timestamp(now()) }}"

triggers:
  - &started
    trigger: multiresident.activity_started
    options: &options
      resident: !input resident
      activity: !input activity
      for: !input settle
  - id: resume
    trigger: homeassistant
    event: start
  - id: resume
    trigger: event
    event_type: automation_reloaded

conditions:
  - or:
      - not:
          - &resuming
            condition: trigger
            id: resume
      - alias: A restart has cut a run short
        and:
          - "{{ this.attributes.last_triggered is not none and this.attributes.current == 0 }}"
          - &doing
            condition: multiresident.is_doing
            options: *options

actions:
  - alias: A start that had to queue was part of the last run, unless it still holds
    or:
      - "{{ as_timestamp(now()) - triggered < 5 }}"
      - *doing
  - parallel:
      - if:
          - not: [*resuming]
        then: !input on_start
        continue_on_error: true
      - alias: Wait for the end, unless this is "Run actions"
        if: &for_real "{{ trigger.platform is not none }}"
        then:
          - repeat:
              sequence:
                - wait_for_trigger:
                    - trigger: multiresident.activity_ended
                      options: *options
                - if: "{{ activity == 'cooking' }}"
                  then:
                    - wait_for_trigger: [*started]
                      timeout: !input cooking_pause
              until: "{{ activity != 'cooking' or not wait.completed }}"
  - if: *for_real
    then: !input on_end
