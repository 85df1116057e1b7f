.target: &target
  entity:
    integration: multiresident
    domain: sensor
    device_class: enum

.activity: &activity
  required: true
  selector:
    select:
      translation_key: activity
      mode: dropdown
      custom_value: true
      multiple: true
      options:
        - away
        - sleeping
        - cooking
        - eating
        - bathing
        - personal_care
        - working
        - relaxing
        - housework
        - other

# Only this selector can list what is known at run time. It cannot stand in for the one above,
# since the editor greys it out with no target and, in 2026.10, with a device for one.
.own_activity: &own_activity
  context:
    filter_target: target
  selector:
    state:
      multiple: true
      hide_states:
        - unavailable
        - unknown
        - away
        - sleeping
        - cooking
        - eating
        - bathing
        - personal_care
        - working
        - relaxing
        - housework
        - other

.area: &area
  required: true
  selector:
    area:
      multiple: true

.behavior: &behavior
  required: true
  default: each
  selector:
    automation_behavior:
      mode: trigger

.for: &for
  selector:
    duration:

# The editor takes a plain value with a dot for the entity, and any other for the first choice.
.resident: &resident
  selector:
    choose:
      translation_key: resident
      choices:
        device:
          selector:
            device:
              filter:
                integration: multiresident
                model: Resident
        entity:
          selector:
            entity:
              filter:
                integration: multiresident
                domain: sensor

activity_started: &on_activity
  target: *target
  fields:
    activity: *activity
    own_activity: *own_activity
    behavior: *behavior
    for: *for
    pause: *for
    resident: *resident

activity_ended: *on_activity

entered_area: &on_area
  target: *target
  fields:
    area: *area
    behavior: *behavior
    for: *for
    resident: *resident

left_area: *on_area

area_occupied: &on_occupancy
  fields:
    area: *area
    for: *for

area_emptied: *on_occupancy

asked:
  fields:
    where: &sentences
      selector:
        text:
          multiple: true
    doing: *sentences
    who: *sentences
