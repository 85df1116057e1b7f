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
      selector:
        select:
          mode: dropdown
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

triggers:
  - id: started
    trigger: multiresident.activity_started
    options: &options
      resident: !input resident
      activity: !input activity
      for: !input settle
  - trigger: multiresident.activity_ended
    options: *options

actions:
  - if:
      - condition: trigger
        id: started
    then: !input on_start
    else: !input on_end
