is_doing:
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

is_in_area:
  fields:
    resident: *resident
    area: &areas
      required: true
      selector:
        area:
          multiple: true
    for: *for

is_occupied:
  fields:
    area: *areas
    for: *for
