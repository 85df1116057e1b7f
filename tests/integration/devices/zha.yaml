# The entities that zha 2.3.1 and zha-quirks 2.3.0 make of each device's clusters. Where a quirk
# lists no clusters or zone type, the usual ones are assumed. The expected roles are model-labelled.
- platform: zha
  area: Study
  name: Philips SML001
  manufacturer: Philips
  model: SML001
  proposed: {binary_sensor//occupancy: motion}
  others: [binary_sensor/Motion/motion, sensor/Illuminance/illuminance, sensor/Temperature/temperature]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, button/Identify/identify]
- platform: zha
  area: Snug
  name: Signify Netherlands B.V. SML003
  manufacturer: Signify Netherlands B.V.
  model: SML003
  proposed: {binary_sensor//occupancy: motion}
  others: [sensor/Illuminance/illuminance, sensor/Temperature/temperature, binary_sensor/Opening/opening]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery]
- platform: zha
  area: Hall
  name: Philips SML002
  manufacturer: Philips
  model: SML002
  others: [binary_sensor/Motion/motion, sensor/Illuminance/illuminance, sensor/Temperature/temperature,
    binary_sensor//occupancy]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, button/Identify/identify]
- platform: zha
  area: Shower room
  name: LUMI lumi.sensor_motion.aq2
  manufacturer: LUMI
  model: lumi.sensor_motion.aq2
  proposed: {binary_sensor//motion: motion}
  others: [sensor/Illuminance/illuminance, binary_sensor/Occupancy/occupancy]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, button/Identify/identify, sensor/Device temperature/temperature/device_temperature]
- platform: zha
  area: Study
  name: Study P1
  manufacturer: LUMI
  model: lumi.motion.ac02
  proposed: {binary_sensor//motion: motion}
  others: [binary_sensor/Occupancy/occupancy, sensor/Illuminance/illuminance]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Snug
  name: IKEA of Sweden TRADFRI motion sensor
  manufacturer: IKEA of Sweden
  model: TRADFRI motion sensor
  proposed: {binary_sensor//motion: motion}
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Pantry
  name: eWeLink SNZB-03P
  manufacturer: eWeLink
  model: SNZB-03P
  proposed: {binary_sensor/Occupancy/occupancy: motion}
  others: [binary_sensor//motion]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Study
  name: aqara lumi.motion.ac01
  manufacturer: aqara
  model: lumi.motion.ac01
  proposed: {binary_sensor//occupancy: presence}
  config: [button/Presence status reset/restart/reset_no_presence_status, update/Firmware/firmware]
  diagnostic: [sensor/Device temperature/temperature/device_temperature]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Snug
  name: aqara Presence Sensor FP1E
  manufacturer: aqara
  model: Presence Sensor FP1E
  proposed: {binary_sensor/Occupancy/occupancy: presence}
  others: [binary_sensor//motion, sensor/Motion distance/distance/motion_distance]
  config: [update/Firmware/firmware, number/Approach distance/distance/approach_distance,
    select/Motion sensitivity//motion_sensitivity, button/Presence status reset//reset_no_presence_status]
  diagnostic: [sensor/Device temperature/temperature/device_temperature, button/Restart device//restart_device]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Shower room
  name: SONOFF SNZB-06P
  manufacturer: SONOFF
  model: SNZB-06P
  proposed: {binary_sensor//occupancy: presence}
  others: [sensor/Last illumination state/enum/last_illumination_state]
  config: [update/Firmware/firmware]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Attic
  name: _TZE204_qasjif9e TS0601
  manufacturer: _TZE204_qasjif9e
  model: TS0601
  proposed: {binary_sensor//occupancy: presence}
  others: [sensor/Illuminance/illuminance, sensor/Target distance/distance/distance]
  config: [update/Firmware/firmware, number/Motion sensitivity//move_sensitivity, number/Minimum
      range/distance/detection_distance_min, number/Maximum range/distance/detection_distance_max,
    number/Detection delay/duration/detection_delay, number/Fading time/duration/fading_time]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Attic
  name: SmartThings motionv4
  manufacturer: SmartThings
  model: motionv4
  proposed: {binary_sensor//motion: motion}
  others: [binary_sensor/Binary input//binary_input, sensor/Temperature/temperature]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, button/Identify/identify]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Pantry
  name: CentraLite 3326-L
  manufacturer: CentraLite
  model: 3326-L
  proposed: {binary_sensor//motion: motion}
  others: [sensor/Temperature/temperature, binary_sensor/Occupancy/occupancy]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery]
- platform: zha
  area: Utility
  name: Side door
  manufacturer: LUMI
  model: lumi.sensor_magnet.aq2
  proposed: {binary_sensor//opening: exit}
  diagnostic: [button/Identify/identify, sensor/Battery/battery, sensor/Device temperature/temperature/device_temperature]
- platform: zha
  area: Study
  name: LUMI lumi.magnet.agl02
  manufacturer: LUMI
  model: lumi.magnet.agl02
  proposed: {binary_sensor//opening: door}
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, button/Identify/identify]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Snug
  name: Snug door
  manufacturer: SmartThings
  model: multiv4
  proposed: {binary_sensor//opening: door}
  others: [binary_sensor/Binary input//binary_input, sensor/Temperature/temperature, binary_sensor/Accelerometer/moving/accelerometer]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, button/Identify/identify]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Snug
  name: Armchair
  manufacturer: LUMI
  model: lumi.vibration.aq1
  proposed: {binary_sensor//vibration: seat}
  config: [update/Firmware/firmware, update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, sensor/Device temperature/temperature/device_temperature]
- platform: zha
  area: Shower room
  name: LUMI lumi.weather
  manufacturer: LUMI
  model: lumi.weather
  proposed: {sensor/Humidity/humidity: shower}
  others: [sensor/Temperature/temperature, sensor/Pressure/pressure]
  diagnostic: [sensor/Battery/battery, button/Identify/identify]
- platform: zha
  area: Pantry
  name: LUMI lumi.sensor_wleak.aq1
  manufacturer: LUMI
  model: lumi.sensor_wleak.aq1
  others: [binary_sensor//moisture]
  config: [update/Firmware/firmware]
  diagnostic: [button/Identify/identify, sensor/Battery/battery, sensor/Device temperature/temperature/device_temperature]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Study
  name: Computer
  manufacturer: LUMI
  model: lumi.plug.maeu01
  proposed: {sensor/Power/power: desk}
  others: [sensor/Instantaneous demand/power/instantaneous_demand, sensor/Summation delivered/energy/summation_delivered,
    sensor/Apparent power/apparent_power, sensor/Current/current, sensor/Voltage/voltage,
    sensor/AC frequency/frequency/ac_frequency, sensor/Power factor/power_factor, binary_sensor/Consumer
      connected/plug/consumer_connected, switch///switch]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Device temperature/temperature/device_temperature, button/Identify/identify]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
- platform: zha
  area: Study
  name: Philips RWL021
  manufacturer: Philips
  model: RWL021
  others: [binary_sensor/Binary input//binary_input]
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery, button/Identify/identify]
- platform: zha
  area: Snug
  name: IKEA of Sweden TRADFRI remote control
  manufacturer: IKEA of Sweden
  model: TRADFRI remote control
  config: [update/Firmware/firmware]
  diagnostic: [sensor/Battery/battery]
  disabled: [sensor/RSSI/signal_strength/rssi, sensor/LQI//lqi]
