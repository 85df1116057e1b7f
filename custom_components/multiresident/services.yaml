correct:
  fields:
    resident: &resident
      required: true
      selector: &resident_device
        device:
          filter:
            integration: multiresident
            model: Resident
    area:
      selector:
        area:
    activity:
      selector:
        select:
          translation_key: activity
          mode: dropdown
          custom_value: true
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
    start: &moment
      selector:
        datetime:
    end: *moment
    move:
      default: true
      selector:
        boolean:

swap_residents:
  fields:
    resident: *resident
    other: *resident
    start: *moment
    end: *moment

undo_correction:
  fields:
    correction_id:
      selector:
        text:

get_corrections:
  fields:
    resident:
      selector: *resident_device
    start: *moment
    end: *moment

reset_learning:
  fields:
    relearn:
      default: true
      selector:
        boolean:

get_timeline:
  fields:
    resident: *resident
    start: *moment
    end: *moment

get_summary:
  fields:
    resident: *resident
    date:
      selector:
        date:
    period:
      default: day
      selector:
        select:
          translation_key: period
          options: [day, week]

explain:
  fields:
    resident: *resident
