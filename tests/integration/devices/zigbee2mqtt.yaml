# The entities of zigbee-herdsman-converters 26.139.0, as Zigbee2MQTT 2.14.1 announces them with
# event entities turned on. The expected roles are model-labelled.
- platform: mqtt
  area: Hall
  name: Hall sensor
  manufacturer: Aqara
  model: Motion sensor
  model_id: RTCGQ11LM
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  others: [sensor/Illuminance/illuminance]
  diagnostic: [sensor/Battery/battery, sensor/Temperature/temperature, sensor/Voltage/voltage]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: Landing
  name: '0x54ef4410004a2b1c'
  manufacturer: Aqara
  model: Motion sensor P1
  model_id: RTCGQ14LM
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  others: [sensor/Illuminance/illuminance]
  config: [select/Motion sensitivity, number/Detection interval, switch/Trigger indicator]
  diagnostic: [sensor/Temperature/temperature, sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Kitchen
  name: Kitchen Hue
  manufacturer: Philips
  model: Hue motion sensor
  model_id: '9290012607'
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  others: [sensor/Temperature/temperature, sensor/Illuminance/illuminance]
  config: [select/Motion sensitivity, switch/Led indication, number/Occupancy timeout, button/Identify/identify]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Bathroom
  name: Bathroom presence
  manufacturer: Philips
  model: Hue motion sensor
  model_id: '9290030675'
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  others: [sensor/Temperature/temperature, sensor/Illuminance/illuminance]
  config: [select/Motion sensitivity, switch/Led indication, number/Occupancy timeout, button/Identify/identify]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Hall
  name: Step
  manufacturer: Philips
  model: Hue motion outdoor sensor
  model_id: '9290030674'
  others: [sensor/Temperature/temperature, binary_sensor/Occupancy/occupancy//occupancy, sensor/Illuminance/illuminance]
  config: [select/Motion sensitivity, switch/Led indication, number/Occupancy timeout, button/Identify/identify]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Utility
  name: Utility sensor
  manufacturer: IKEA
  model: TRADFRI motion sensor
  model_id: E1525/E1745
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  config: [button/Identify/identify]
  diagnostic: [binary_sensor/Illuminance above threshold, sensor/Battery/battery]
  disabled: [sensor/Requested brightness level, sensor/Requested brightness percent]
- platform: mqtt
  area: Toilet
  name: Vallhorn
  manufacturer: IKEA
  model: VALLHORN wireless motion sensor
  model_id: E2134
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  others: [sensor/Illuminance/illuminance, select/Illuminance sensor threshold, number/On
      duration]
  config: [button/Identify/identify]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Garage
  name: Garage sensor
  manufacturer: SONOFF
  model: Motion sensor
  model_id: SNZB-03
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, binary_sensor/Battery/battery]
- platform: mqtt
  area: Bedroom
  name: Bedside sensor
  manufacturer: SONOFF
  model: Zigbee PIR sensor
  model_id: SNZB-03P
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  others: [number/Motion timeout, sensor/Illumination]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Dining room
  name: Dining sensor
  manufacturer: Tuya
  model: Motion sensor
  model_id: IH012-RT01
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  config: [select/Sensitivity, select/Keep time]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, binary_sensor/Battery/battery]
- platform: mqtt
  area: Landing
  name: Stairs
  manufacturer: HOBEIAN
  model: Luminance motion sensor
  model_id: ZG-204ZL
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  others: [sensor/Illuminance/illuminance, number/Illuminance interval]
  config: [select/Sensitivity, select/Keep time]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Guest room
  name: Guest sensor
  manufacturer: Third Reality
  model: Wireless motion sensor
  model_id: 3RMS16BZ
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: motion}
  diagnostic: [binary_sensor/Battery/battery, sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Back garden
  name: Shed sensor
  manufacturer: Develco
  model: Motion sensor
  model_id: MOSZB-140
  others: [binary_sensor/Occupancy/occupancy//occupancy, binary_sensor/Tamper/tamper, select/Led
      control, sensor/Temperature/temperature, sensor/Illuminance/illuminance]
  config: [number/Occupancy timeout]
  diagnostic: [binary_sensor/Battery/battery, sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Office
  name: Office FP1
  manufacturer: Aqara
  model: Presence sensor FP1
  model_id: RTCZCGQ11LM
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Presence event, select/Monitoring mode, select/Approach distance, button/Reset
      nopresence status, sensor/Configured regions, event/Action]
  config: [select/Motion sensitivity]
  diagnostic: [sensor/Temperature/temperature]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: Living room
  name: Corner sensor
  manufacturer: Aqara
  model: Presence sensor
  model_id: FP1E
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Movement, sensor/Target distance, number/Detection range, button/Spatial
      learning, button/Restart device, switch/Ai interference source selfidentification, switch/Ai
      sensitivity adaptive]
  config: [select/Motion sensitivity, button/Identify/identify]
  diagnostic: [sensor/Temperature/temperature]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: En-suite
  name: En-suite sensor
  manufacturer: Aqara
  model: Presence sensor FP300
  model_id: PS-S04D
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence, binary_sensor/Pir detection: motion,
    sensor/Humidity/humidity: shower}
  others: [select/Presence detection options, switch/Ai interference source selfidentification,
    switch/Ai sensitivity adaptive, number/Absence delay timer, number/Pir detection interval,
    sensor/Illuminance/illuminance, sensor/Temperature/temperature, button/Spatial learning,
    button/Restart device, select/Temp and humidity sampling, number/Temp and humidity sampling
      period, number/Temp reporting interval, number/Temp reporting threshold, select/Temp
      reporting mode, number/Humidity reporting interval, number/Humidity reporting threshold,
    select/Humidity report mode, select/Light sampling, number/Light sampling period, number/Light
      reporting interval, number/Light reporting threshold, select/Light report mode, button/Track
      target distance, sensor/Target distance, number/Detection range, sensor/Detection range
      composite, text/Schedule start time, text/Schedule end time]
  config: [select/Motion sensitivity, button/Identify/identify, switch/Led disabled night]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: Living room
  name: Big sensor
  manufacturer: Aqara
  model: Presence multi-sensor FP400
  model_id: FP400
  proposed: {binary_sensor/Occupancy/occupancy//occupancy_1: presence, sensor/Human count: count}
  others: [sensor/Illuminance/illuminance, sensor/Activity state, sensor/Targets, sensor/Native
      zones, binary_sensor/Occupancy/occupancy//occupancy_3, binary_sensor/Occupancy/occupancy//occupancy_4,
    binary_sensor/Occupancy/occupancy//occupancy_5, binary_sensor/Occupancy/occupancy//occupancy_6,
    binary_sensor/Occupancy/occupancy//occupancy_7, binary_sensor/Occupancy/occupancy//occupancy_8,
    binary_sensor/Occupancy/occupancy//occupancy_9, binary_sensor/Occupancy/occupancy//occupancy_10,
    sensor/Human count 3, sensor/Human count 4, sensor/Human count 5, sensor/Human count 6,
    sensor/Human count 7, sensor/Human count 8, sensor/Human count 9, sensor/Human count 10]
  config: [select/Installation mode, select/Side installation, number/Installation height,
    switch/Human count enabled, switch/Ai high precision, switch/Ai adaptive sensitivity,
    switch/Ai entry exit recognition, switch/Ai interference recognition, select/Coordinate
      reverse, select/Detection direction, select/Proximity distance, select/Presence sensitivity,
    number/Absence timeout, text/Entry exit mask hex, text/Interference mask hex, text/Edge
      mask hex, button/Spatial learning, number/Native zone remove, select/Presence sensitivity
      3, select/Presence sensitivity 4, select/Presence sensitivity 5, select/Presence sensitivity
      6, select/Presence sensitivity 7, select/Presence sensitivity 8, select/Presence sensitivity
      9, select/Presence sensitivity 10, number/Absence timeout 3, number/Absence timeout
      4, number/Absence timeout 5, number/Absence timeout 6, number/Absence timeout 7, number/Absence
      timeout 8, number/Absence timeout 9, number/Absence timeout 10, button/Identify/identify]
  diagnostic: [sensor/Installation status, sensor/Installation angle, sensor/Installation
      height min, sensor/Installation height max, sensor/Absence timeout bounds, sensor/Zone
      id 3, sensor/Zone id 4, sensor/Zone id 5, sensor/Zone id 6, sensor/Zone id 7, sensor/Zone
      id 8, sensor/Zone id 9, sensor/Zone id 10]
- platform: mqtt
  area: Office
  name: Office sensor
  manufacturer: SONOFF
  model: Zigbee occupancy sensor
  model_id: SNZB-06P
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: presence}
  others: [select/Occupancy sensitivity, sensor/Illumination]
  config: [number/Occupancy timeout]
- platform: mqtt
  area: Kitchen
  name: Ceiling sensor
  manufacturer: Tuya
  model: 24G MmWave radar human presence motion sensor
  model_id: ZY-M100-24G
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/State, sensor/Distance/distance, sensor/Illuminance/illuminance]
  config: [number/Motion sensitivity, number/Presence sensitivity, number/Max range, number/Presence
      timeout]
- platform: mqtt
  area: Dining room
  name: '0xa4c138d0e1f2a3b4'
  manufacturer: Tuya
  model: 24G MmWave radar human presence motion sensor (added distance switch)
  model_id: ZY-M100-24GV3
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/State, sensor/Distance/distance, switch/Find switch, sensor/Illuminance/illuminance,
    number/Move sensitivity, number/Presence sensitivity, number/Detection distance min, number/Detection
      distance max]
  config: [number/Presence timeout]
- platform: mqtt
  area: Guest room
  name: Guest motion
  manufacturer: Tuya
  model: Mini human breathe sensor
  model_id: ZY-M100-S_2
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Illuminance/illuminance, sensor/Target distance, number/Radar sensitivity]
  config: [number/Minimum range, number/Maximum range, number/Detection delay, number/Fading
      time]
- platform: mqtt
  area: Bathroom
  name: Bathroom ceiling
  manufacturer: Tuya
  model: 2.4G/5.8G MmWave radar human presence motion sensor
  model_id: MTG275-ZB-RL
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Illuminance/illuminance, sensor/Target distance, number/Radar sensitivity,
    number/Detection range, number/Shield range, number/Entry sensitivity, number/Entry distance
      indentation, number/Entry filter time, number/Departure delay, number/Block time, switch/Breaker
      status, select/Breaker mode, number/Illuminance threshold, select/Status indication,
    select/Sensor]
- platform: mqtt
  area: Utility
  name: Utility ceiling
  manufacturer: Tuya
  model: 2.4G/5.8G human presence sensor with relay
  model_id: MTG075-ZB-RL
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Illuminance/illuminance, sensor/Target distance, number/Radar sensitivity,
    number/Detection range, number/Shield range, number/Entry sensitivity, number/Entry distance
      indentation, number/Entry filter time, number/Departure delay, number/Block time, switch/Breaker
      status, select/Breaker mode, number/Illuminance threshold, select/Status indication,
    select/Sensor]
- platform: mqtt
  area: Toilet
  name: Toilet sensor
  manufacturer: HOBEIAN
  model: PIR 24Ghz human presence sensor
  model_id: ZG-204ZM
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Motion state, number/Static detection distance, number/Static detection
      sensitivity, select/Motion detection mode, number/Motion detection sensitivity, sensor/Illuminance/illuminance]
  config: [number/Fading time, switch/Indicator]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Nursery
  name: Nursery sensor
  manufacturer: HOBEIAN
  model: 5.8Ghz/24Ghz Human presence sensor
  model_id: ZG-205Z/A
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Motion state, sensor/Target distance, sensor/Illuminance/illuminance]
  config: [number/Large motion detection sensitivity, number/Large motion detection distance,
    number/Fading time, number/Medium motion detection distance, number/Medium motion detection
      sensitivity, switch/Indicator, number/Small detection distance, number/Small detection
      sensitivity, number/Minimum range]
- platform: mqtt
  area: Kitchen
  name: Worktop sensor
  manufacturer: HOBEIAN
  model: 24Ghz/5.8GHz human presence sensor
  model_id: ZG-205ZL
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Motion state, sensor/Illuminance/illuminance, number/Small motion detection
      distance, number/Small motion detection sensitivity, number/Static detection distance,
    number/Static detection sensitivity, select/Alarm volume, number/Alarm time, switch/Light
      mode]
  config: [number/Fading time, number/Large motion detection distance, number/Large motion
      detection sensitivity, select/Mode]
- platform: mqtt
  area: Landing
  name: Landing sensor
  manufacturer: HOBEIAN
  model: Millimeter wave motion detection
  model_id: ZG-204ZV
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Illuminance/illuminance, sensor/Temperature/temperature, sensor/Humidity/humidity,
    number/Illuminance interval, number/Motion detection sensitivity]
  config: [select/Temperature unit, number/Temperature calibration, number/Humidity calibration,
    number/Fading time, switch/Indicator]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Hall
  name: Coat rack
  manufacturer: HOBEIAN
  model: PIR temperature&humidity sensor
  model_id: ZG-204ZQ
  proposed: {binary_sensor/Occupancy/occupancy//presence: motion}
  others: [sensor/Illuminance/illuminance, sensor/Temperature/temperature, sensor/Humidity/humidity,
    number/Illuminance interval]
  config: [select/Temperature unit, number/Temperature calibration, number/Humidity calibration,
    number/Fading time, switch/Indicator]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Bedroom
  name: Linptech
  manufacturer: Linptech
  model: mmWave Presence sensor
  model_id: ES1ZZ(TY)
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: presence}
  others: [sensor/Illuminance/illuminance, sensor/Target distance, number/Motion detection
      distance, sensor/Presence keep time, number/Motion detection sensitivity, number/Static
      detection sensitivity, switch/Led indicator]
  config: [number/Fading time]
- platform: mqtt
  area: Office
  name: Desk sensor
  manufacturer: Tuya
  model: Smart Human presence sensor
  model_id: TS0601_smart_human_presence_sensor_1
  proposed: {binary_sensor/Occupancy/occupancy//presence: presence}
  others: [sensor/Illuminance/illuminance, sensor/Target distance, number/Radar sensitivity,
    sensor/Self test]
  config: [number/Minimum range, number/Maximum range, number/Detection delay, number/Fading
      time]
- platform: mqtt
  area: Garage
  name: Workbench
  manufacturer: LeapMMW
  model: Human presence sensor
  model_id: MTD085-ZB
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: presence}
  others: [sensor/Illuminance/illuminance, sensor/Target distance, number/Radar sensitivity,
    number/Detection range, number/Shield range, number/Entry sensitivity, number/Entry distance,
    number/Entry filter time, number/Departure delay, number/Block time, select/Status indication,
    select/Sensor, select/Scene preset, select/Distance report mode, select/Debug mode, sensor/Debug
      distance, sensor/Debug countdown]
- platform: mqtt
  area: Dining room
  name: Dining dimmer
  manufacturer: Inovelli
  model: mmWave Zigbee Dimmer
  model_id: VZM32-SN
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: presence, event/Action: button}
  others: [light, sensor/Overheat, sensor/DeviceBindNumber, sensor/RemoteProtection, sensor/PowerType,
    sensor/DimmingMode, sensor/MmWaveVersion, binary_sensor/Occupancy/occupancy//area1Occupancy,
    binary_sensor/Occupancy/occupancy//area2Occupancy, binary_sensor/Occupancy/occupancy//area3Occupancy,
    binary_sensor/Occupancy/occupancy//area4Occupancy, sensor/Power/power, sensor/Current/current,
    sensor/Energy/energy, sensor/Illuminance/illuminance]
  config: [number/DimmingSpeedUpRemote, number/DimmingSpeedUpLocal, number/RampRateOffToOnRemote,
    number/RampRateOffToOnLocal, number/DimmingSpeedDownRemote, number/DimmingSpeedDownLocal,
    number/RampRateOnToOffRemote, number/RampRateOnToOffLocal, select/InvertSwitch, number/AutoTimerOff,
    number/DefaultLevelLocal, number/DefaultLevelRemote, number/StateAfterPowerRestored, select/LoadLevelIndicatorTimeout,
    select/SwitchType, select/ButtonDelay, select/SmartBulbMode, select/DoubleTapUpToParam55,
    select/DoubleTapDownToParam56, number/BrightnessLevelForDoubleTapUp, number/BrightnessLevelForDoubleTapDown,
    number/LedColorWhenOn, number/LedColorWhenOff, number/LedIntensityWhenOn, number/LedIntensityWhenOff,
    select/SingleTapBehavior, select/FanControlMode, number/LowLevelForFanControlMode, number/MediumLevelForFanControlMode,
    number/HighLevelForFanControlMode, number/LedColorForFanControlMode, select/AuxSwitchUniqueScenes,
    select/BindingOffToOnSyncLevel, select/LocalProtection, select/OnOffLedMode, select/FirmwareUpdateInProgressIndicator,
    number/DefaultLed1ColorWhenOn, number/DefaultLed1ColorWhenOff, number/DefaultLed1IntensityWhenOn,
    number/DefaultLed1IntensityWhenOff, number/DefaultLed2ColorWhenOn, number/DefaultLed2ColorWhenOff,
    number/DefaultLed2IntensityWhenOn, number/DefaultLed2IntensityWhenOff, number/DefaultLed3ColorWhenOn,
    number/DefaultLed3ColorWhenOff, number/DefaultLed3IntensityWhenOn, number/DefaultLed3IntensityWhenOff,
    number/DefaultLed4ColorWhenOn, number/DefaultLed4ColorWhenOff, number/DefaultLed4IntensityWhenOn,
    number/DefaultLed4IntensityWhenOff, number/DefaultLed5ColorWhenOn, number/DefaultLed5ColorWhenOff,
    number/DefaultLed5IntensityWhenOn, number/DefaultLed5IntensityWhenOff, number/DefaultLed6ColorWhenOn,
    number/DefaultLed6ColorWhenOff, number/DefaultLed6IntensityWhenOn, number/DefaultLed6IntensityWhenOff,
    number/DefaultLed7ColorWhenOn, number/DefaultLed7ColorWhenOff, number/DefaultLed7IntensityWhenOn,
    number/DefaultLed7IntensityWhenOff, select/FanTimerMode, select/DoubleTapClearNotifications,
    number/FanLedLevelType, number/MinimumLevel, number/MaximumLevel, select/OutputMode, select/LedBarScaling,
    number/ActivePowerReports, number/PeriodicPowerAndEnergyReports, number/ActiveEnergyReports,
    number/QuickStartTime, number/QuickStartLevel, select/HigherOutputInNonNeutral, select/OtaImageType,
    select/MmwaveControlWiredDevice, select/MmWaveRoomSizePreset, number/MmWaveHoldTime, select/MmWaveDetectSensitivity,
    select/MmWaveDetectTrigger, select/MmWaveTargetInfoReport, number/MmWaveStayLife, number/MmWaveHeightMin,
    number/MmWaveHeightMax, number/MmWaveWidthMin, number/MmWaveWidthMax, number/MmWaveDepthMin,
    number/MmWaveDepthMax, button/Identify/identify, button/Energy reset]
  diagnostic: [sensor/Led effect, sensor/Individual led effect, sensor/NotificationComplete,
    sensor/Temperature/temperature, sensor/Mmwave control commands, sensor/Mmwave interference
      areas, sensor/Mmwave detection areas, sensor/Mmwave stay areas, sensor/Mmwave targets,
    sensor/Voltage/voltage]
- platform: mqtt
  area: Guest room
  name: Strap
  manufacturer: Tuya
  model: Pressure Sensing Strap/Bed Occupancy Sensor
  model_id: TS0601_bed_presence_sensor
  proposed: {binary_sensor/Occupancy/occupancy//occupancy: bed}
  others: [sensor/Illuminance/illuminance, number/Presence delay, number/Presence time, sensor/Work
      state]
  config: [select/Sensitivity, number/Interval time]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Hall
  name: Keys
  manufacturer: SmartThings
  model: Arrival sensor
  model_id: STS-PRS-251
  others: [binary_sensor/Occupancy/occupancy//presence, event/Action, select/Beep]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Hall
  name: Front door
  manufacturer: Aqara
  model: Door and window sensor
  model_id: MCCGQ11LM
  proposed: {binary_sensor//door: exit}
  config: [button/Identify/identify]
  diagnostic: [sensor/Battery/battery, sensor/Temperature/temperature, sensor/Voltage/voltage]
  disabled: [sensor/Power outage count, sensor/Trigger count]
- platform: mqtt
  area: Bedroom
  name: Bedroom door
  manufacturer: Aqara
  model: Door and window sensor E1
  model_id: MCCGQ14LM
  proposed: {binary_sensor//door: door}
  diagnostic: [sensor/Battery/battery, binary_sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Kitchen
  name: Fridge
  manufacturer: SONOFF
  model: Contact sensor
  model_id: SNZB-04
  proposed: {binary_sensor/Door/door: storage}
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, binary_sensor/Battery/battery]
- platform: mqtt
  area: Living room
  name: Patio door
  manufacturer: SONOFF
  model: Contact sensor
  model_id: SNZB-04P
  proposed: {binary_sensor/Door/door: exit}
  others: [binary_sensor/Tamper/tamper]
  diagnostic: [binary_sensor/Battery/battery, sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Office
  name: Office window
  manufacturer: IKEA
  model: PARASOLL door/window sensor
  model_id: E2013
  others: [binary_sensor/Door/door]
  config: [button/Identify/identify]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Kitchen
  name: Cat flap
  manufacturer: Tuya
  model: Door/window sensor
  model_id: TS0203
  others: [binary_sensor//door, binary_sensor/Tamper/tamper]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, binary_sensor/Battery/battery]
- platform: mqtt
  area: Bedroom
  name: Wardrobe
  manufacturer: IKEA
  model: PARASOLL door/window sensor
  model_id: E2013
  proposed: {binary_sensor/Door/door: storage}
  config: [button/Identify/identify]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Office
  name: 3D printer enclosure
  manufacturer: SONOFF
  model: Contact sensor
  model_id: SNZB-04
  others: [binary_sensor/Door/door]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, binary_sensor/Battery/battery]
- platform: mqtt
  area: Office
  name: Desk chair
  manufacturer: Aqara
  model: Vibration sensor
  model_id: DJT11LM
  proposed: {binary_sensor/Vibration/vibration: seat}
  others: [sensor/Strength, sensor/Angle x, sensor/Angle y, sensor/Angle z, sensor/X axis,
    sensor/Y axis, sensor/Z axis, event/Action]
  config: [number/Sensitivity]
  diagnostic: [sensor/Battery/battery, sensor/Temperature/temperature, sensor/Voltage/voltage]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: Utility
  name: Washer
  manufacturer: Aqara
  model: Vibration sensor
  model_id: DJT11LM
  others: [binary_sensor/Vibration/vibration, sensor/Strength, sensor/Angle x, sensor/Angle
      y, sensor/Angle z, sensor/X axis, sensor/Y axis, sensor/Z axis, event/Action]
  config: [number/Sensitivity]
  diagnostic: [sensor/Battery/battery, sensor/Temperature/temperature, sensor/Voltage/voltage]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: Bathroom
  name: Bathroom climate
  manufacturer: Aqara
  model: Temperature and humidity sensor
  model_id: WSDCGQ11LM
  proposed: {sensor/Humidity/humidity: shower}
  others: [sensor/Temperature/temperature, sensor/Atmospheric pressure/atmospheric_pressure]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Bedroom
  name: Thermometer
  manufacturer: SONOFF
  model: Temperature and humidity sensor with screen
  model_id: SNZB-02D
  others: [sensor/Temperature/temperature, sensor/Humidity/humidity]
  config: [number/Temperature/temperature, number/Temperature/temperature, number/Comfort
      humidity min, number/Comfort humidity max, select/Temperature units, number/Temperature
      calibration, number/Humidity calibration]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Kitchen
  name: Under the sink
  manufacturer: Aqara
  model: Water leak sensor
  model_id: SJCGQ11LM
  others: [binary_sensor/Moisture/moisture]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, sensor/Temperature/temperature,
    binary_sensor/Battery/battery]
  disabled: [sensor/Power outage count, sensor/Trigger count]
- platform: mqtt
  area: Living room
  name: Air monitor
  manufacturer: IKEA
  model: VINDSTYRKA air quality and humidity sensor
  model_id: E2112
  others: [sensor/Temperature/temperature, sensor/Humidity/humidity, sensor/PM2.5/pm25, sensor/VOC
      index]
- platform: mqtt
  area: Kitchen
  name: Kettle
  manufacturer: Tuya
  model: Smart plug (with power monitoring)
  model_id: TS011F_plug_1
  proposed: {sensor/Power/power: stove}
  others: [switch, number/Countdown, sensor/Current/current, sensor/Voltage/voltage, sensor/Energy/energy]
  config: [select/Power outage memory, select/Switch type button, select/Indicator mode, switch/Child
      lock, button/Identify/identify]
- platform: mqtt
  area: Office
  name: Desk plug
  manufacturer: Tuya
  model: Smart plug (with power monitoring)
  model_id: TS011F_plug_1
  proposed: {sensor/Power/power: desk}
  others: [switch, number/Countdown, sensor/Current/current, sensor/Voltage/voltage, sensor/Energy/energy]
  config: [select/Power outage memory, select/Switch type button, select/Indicator mode, switch/Child
      lock, button/Identify/identify]
- platform: mqtt
  area: Office
  name: Desk lamp
  manufacturer: Aqara
  model: Smart plug EU
  model_id: SP-EUC01
  others: [switch, sensor/Power/power, sensor/Energy/energy, sensor/Voltage/voltage, sensor/Current/current]
  config: [switch/Power outage memory, switch/LED disabled night, number/Overload protection,
    switch/Auto OFF, switch/Button lock]
  diagnostic: [sensor/Temperature/temperature, binary_sensor/Plug/plug]
- platform: mqtt
  area: Guest room
  name: Gaming PC
  manufacturer: Aqara
  model: Smart plug EU
  model_id: SP-EUC01
  proposed: {sensor/Power/power: desk}
  others: [switch, sensor/Energy/energy, sensor/Voltage/voltage, sensor/Current/current]
  config: [switch/Power outage memory, switch/LED disabled night, number/Overload protection,
    switch/Auto OFF, switch/Button lock]
  diagnostic: [sensor/Temperature/temperature, binary_sensor/Plug/plug]
- platform: mqtt
  area: Landing
  name: Range extender
  manufacturer: Tuya
  model: Smart plug (with power monitoring)
  model_id: TS011F_plug_1
  others: [switch, number/Countdown, sensor/Power/power, sensor/Current/current, sensor/Voltage/voltage,
    sensor/Energy/energy]
  config: [select/Power outage memory, select/Switch type button, select/Indicator mode, switch/Child
      lock, button/Identify/identify]
- platform: mqtt
  area: Kitchen
  name: Dishwasher plug
  manufacturer: Tuya
  model: Smart plug (with power monitoring)
  model_id: TS011F_plug_1
  others: [switch, number/Countdown, sensor/Power/power, sensor/Current/current, sensor/Voltage/voltage,
    sensor/Energy/energy]
  config: [select/Power outage memory, select/Switch type button, select/Indicator mode, switch/Child
      lock, button/Identify/identify]
- platform: mqtt
  area: Bedroom
  name: Bedside button
  manufacturer: Aqara
  model: Wireless mini switch
  model_id: WXKG11LM
  proposed: {event/Action: button}
  config: [button/Identify/identify]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, sensor/Temperature/temperature]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: Hall
  name: Doorbell
  manufacturer: SONOFF
  model: Wireless button
  model_id: SNZB-01P
  others: [event/Action]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Nursery
  name: Night light switch
  manufacturer: IKEA
  model: TRADFRI on/off switch
  model_id: E1743
  proposed: {event/Action: button}
  config: [button/Identify/identify]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Living room
  name: Dimmer
  manufacturer: Philips
  model: Hue dimmer switch gen 1
  model_id: '324131092621'
  proposed: {event/Action: button}
  diagnostic: [sensor/Battery/battery, sensor/Duration/duration]
- platform: mqtt
  area: Kitchen
  name: Scenes
  manufacturer: Tuya
  model: Wireless switch with 4 buttons
  model_id: TS0044
  proposed: {event/Action: button}
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage]
- platform: mqtt
  area: Living room
  name: Cube
  manufacturer: Aqara
  model: Cube
  model_id: MFKZQ01LM
  proposed: {event/Action: button}
  others: [sensor/Action angle, sensor/Action from side, sensor/Action side, sensor/Action
      to side, sensor/Side]
  diagnostic: [sensor/Battery/battery, sensor/Voltage/voltage, sensor/Temperature/temperature]
  disabled: [sensor/Power outage count]
- platform: mqtt
  area: Landing
  name: Wall switch
  manufacturer: Aqara
  model: Smart wall switch (no neutral, double rocker)
  model_id: QBKG03LM
  proposed: {event/Action: button}
  others: [switch/Left, switch/Right]
  config: [select/Operation mode left, select/Operation mode right]
  diagnostic: [sensor/Temperature/temperature]
- platform: mqtt
  area: Kitchen
  name: Feeder
  manufacturer: Aqara
  model: Smart pet feeder C1
  model_id: ZNCWWSQ01LM
  others: [select/Feed, sensor/Feeding source, sensor/Feeding size, sensor/Portions per day,
    sensor/Weight per day, binary_sensor/Error, sensor/Schedule]
  config: [switch/Disable LED at night, switch/Child lock, select/Mode, number/Serving size,
    number/Portion weight]
- platform: mqtt
  area: Bedroom
  name: Radiator
  manufacturer: SONOFF
  model: Zigbee thermostatic radiator valve
  model_id: TRVZB
  others: [sensor/Temperature/temperature, climate, switch/Smart temperature control]
  config: [number/Temperature delta/temperature_delta, number/Timer mode target temp, number/Temporary
      mode duration, 'select/Temporary mode ', switch/Child lock, switch/Open window, number/Frost
      protection temperature, select/Temperature sensor, number/Temperature/temperature, number/Valve
      opening degree, number/Valve closing degree, number/Temperature accuracy, text/Weekly
      schedule sunday, text/Weekly schedule monday, text/Weekly schedule tuesday, text/Weekly
      schedule wednesday, text/Weekly schedule thursday, text/Weekly schedule friday, text/Weekly
      schedule saturday, select/Screen orientation]
  diagnostic: [sensor/Battery/battery, sensor/Idle steps, sensor/Closing steps, sensor/Valve
      opening limit voltage, sensor/Valve closing limit voltage, sensor/Valve motor running
      voltage]
- platform: mqtt
  area: Toilet
  name: Fan relay
  manufacturer: SONOFF
  model: Zigbee smart switch (no neutral)
  model_id: ZBMINIL2
  others: [switch]
  config: [select/Power-on behavior, select/External trigger mode]
- platform: mqtt
  area: Bedroom
  name: Ceiling bulb
  manufacturer: Philips
  model: Hue white and color ambiance E26/E27
  model_id: '9290022166'
  others: [light]
  config: [select/Power-on behavior, button/Identify/identify]
  disabled: [select/Effect, number/Effect speed, text/Effect color]
- platform: mqtt
  area: Hall
  name: Yale
  manufacturer: Yale
  model: Assure lock
  model_id: YRD226HA2619
  proposed: {lock: lock}
  others: [sensor/Pin code, sensor/Action source name, sensor/Action user, event/Action]
  config: [number/Auto relock time, select/Sound volume]
  diagnostic: [sensor/Battery/battery, binary_sensor/Battery/battery]
- platform: mqtt
  area: Kitchen
  name: Back door deadbolt
  manufacturer: Schlage
  model: Connect smart deadbolt
  model_id: BE468
  proposed: {lock: lock}
  others: [sensor/Pin code, event/Action, sensor/Action source name, sensor/Action user]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Office
  name: Office door lock
  manufacturer: Schlage
  model: Connect smart deadbolt
  model_id: BE468
  others: [lock, sensor/Pin code, event/Action, sensor/Action source name, sensor/Action user]
  diagnostic: [sensor/Battery/battery]
- platform: mqtt
  area: Bedroom
  name: Blind
  manufacturer: IKEA
  model: FYRTUR roller blind, block-out
  model_id: E1757
  others: [cover]
  config: [button/Identify/identify]
  diagnostic: [sensor/Battery/battery]
