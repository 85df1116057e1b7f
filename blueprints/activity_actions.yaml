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

mode: queued

trigger_variables:
  activity: !input activity

# With a pause, even of nothing, starts and ends come by turns.
triggers:
  - trigger: multiresident.activity_started
    enabled: &cooking "{{ activity == 'cooking' }}"
    options: &with_pause
      resident: !input resident
      activity: !input activity
      for: !input settle
      pause: !input cooking_pause
  - id: ended
    trigger: multiresident.activity_ended
    enabled: *cooking
    options: *with_pause
  - trigger: multiresident.activity_started
    enabled: &other "{{ activity != 'cooking' }}"
    options: &without_pause
      resident: !input resident
      activity: !input activity
      for: !input settle
      pause: 0
  - id: ended
    trigger: multiresident.activity_ended
    enabled: *other
    options: *without_pause

conditions:
  - alias: No end if the start came while this automation was off, or before it was made
    condition: template
    value_template: >-
      {{ trigger.id != 'ended'
         or as_timestamp(this.attributes.last_triggered, 0) > as_timestamp(trigger.started) - 1 }}

actions:
  - if:
      - condition: trigger
        id: ended
    then: !input on_end
    else: !input on_start
