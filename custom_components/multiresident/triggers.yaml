activity_started: &activity
  fields:
    resident: &resident
      selector:
        device:
          filter:
            integration: multiresident
            model: Resident
    activity:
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
    for: &for
      selector:
        duration:

activity_ended: *activity

entered_area: &area
  fields:
    resident: *resident
    area: &areas
      required: true
      selector:
        area:
          multiple: true
    for: *for

left_area: *area

area_occupied: &occupancy
  fields:
    area: *areas
    for: *for

area_emptied: *occupancy
