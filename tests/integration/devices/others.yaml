# Devices that are not Zigbee, with their main entities. Those of custom integrations and ESPHome
# were not checked against their source. The expected roles are model-labelled.
- {platform: hue, area: Lounge, name: Hue motion sensor 1, model: Hue motion sensor, model_id: SML003,
  proposed: {binary_sensor/Motion/motion: motion},
  others: [sensor/Illuminance/illuminance, sensor/Temperature/temperature],
  config: [switch/Motion sensor enabled/switch], diagnostic: [sensor/Battery/battery]}
- {platform: hue, area: Lounge, name: Lounge, model: Room, service: true,
  others: [binary_sensor/Motion/motion, sensor/Illuminance/illuminance, light, scene/Relax]}
- {platform: hue, area: Lounge, name: Downstairs sensors, model: Service Group, service: true,
  others: [binary_sensor/Motion/motion]}
- {platform: hue, area: Lounge, name: Hue dimmer switch 1, model: Hue dimmer switch, model_id: RWL022,
  proposed: {event/Button 1/button/button: button},
  others: [event/Button 2/button/button, event/Button 3/button/button, event/Button 4/button/button]}
- {platform: hue, area: Den, name: Tap dial, model: Hue tap dial switch, model_id: RDM002,
  proposed: {event/Button 1/button/button: button},
  others: [event/Button 2/button/button, event/Button 3/button/button, event/Button 4/button/button,
    event/Rotary/button/rotary]}
- {platform: reolink, area: Playroom, name: Playroom camera, manufacturer: Reolink, model: E1 Zoom,
  proposed: {binary_sensor/Person/motion/person: motion},
  others: [binary_sensor/Motion/motion, binary_sensor/Pet/motion/pet, binary_sensor/Face/motion/face,
    binary_sensor/Baby crying//cry, binary_sensor/Linger Sofa person//linger_person, camera/Fluent, siren/Siren]}
- {platform: reolink, area: Hall, name: Front, manufacturer: Reolink, model: Reolink Video Doorbell WiFi,
  others: [binary_sensor/Motion/motion, binary_sensor/Person/motion/person,
    binary_sensor/Vehicle/motion/vehicle, binary_sensor/Visitor//visitor, camera/Fluent]}
- {platform: unifiprotect, area: Basement, name: G4 Instant, manufacturer: Ubiquiti, model: G4 Instant,
  proposed: {binary_sensor/Person detected//person_detected: motion},
  others: [binary_sensor/Motion/motion, binary_sensor/Is dark//is_dark,
    binary_sensor/Animal detected//animal_detected, event/Motion detection/motion/motion_detection, camera/High]}
- {platform: frigate, area: Den, name: Den, manufacturer: Frigate, model: 5.9.0/0.16.1,
  proposed: {binary_sensor/Person occupancy/occupancy: presence, sensor/Person count: count},
  others: [binary_sensor/Motion/motion, binary_sensor/All occupancy/occupancy,
    binary_sensor/Cat occupancy/occupancy, sensor/All count, sensor/Cat count, sensor/Person active count, camera]}
- {platform: ring, area: Hall, name: Front door, manufacturer: Ring, model: Doorbell Pro,
  others: [event/Ding/doorbell/ding, event/Motion/motion, camera/Live view]}
- {platform: homekit_controller, area: Loft, name: Presence-Sensor-FP2-1A2B, manufacturer: Aqara, model: PS-S02D,
  proposed: {binary_sensor/Presence Sensor 1/occupancy: presence},
  others: [binary_sensor/Presence Sensor 2/occupancy, binary_sensor/Presence Sensor 3/occupancy,
    sensor/Light Sensor Light Level/illuminance]}
- {platform: esphome, area: Playroom, name: Apollo MTR-1, manufacturer: ApolloAutomation, model: MTR-1,
  proposed: {binary_sensor/LD2450 Presence/occupancy: presence, sensor/Presence Target Count: count},
  others: [binary_sensor/LD2450 Moving Target/motion, binary_sensor/LD2450 Still Target/occupancy,
    sensor/Moving Target Count, sensor/Still Target Count, sensor/Zone-1 All Target Count,
    sensor/Target-1 X/distance, sensor/Target-1 Angle, light/RGB Light]}
- {platform: esphome, area: Basement, name: EP Lite, manufacturer: EverythingSmartTechnology,
  model: Everything Presence Lite, proposed: {binary_sensor/Occupancy/occupancy: presence},
  others: [binary_sensor/Zone 1 Occupancy/occupancy, binary_sensor/Zone 2 Occupancy/occupancy,
    binary_sensor/Target 1 Active, sensor/Zone 1 Target Count, sensor/Illuminance/illuminance]}
- {platform: ld2410_ble, area: Loft, name: HLK-LD2410B-1A2B, proposed: {binary_sensor/Occupancy/occupancy: presence},
  others: [binary_sensor/Motion/motion]}
- {platform: shelly, area: Gym, name: Gym sensor, manufacturer: Shelly, model: Shelly Presence Gen4,
  proposed: {binary_sensor/Occupancy/occupancy: presence, sensor/Detected objects//detected_objects: count},
  others: [sensor/Illuminance level/enum]}
- {platform: shelly, area: Gym, name: Gym lights, manufacturer: Shelly, model: Shelly Plus 2PM,
  proposed: {event/Input 0/button/input: button},
  others: [event/Input 1/button/input, switch/Output 0, sensor/Power/power, sensor/Energy/energy]}
- {platform: ecobee, area: Gym, name: Gym, manufacturer: ecobee, model: ecobee Room Sensor,
  proposed: {binary_sensor/Occupancy/occupancy: motion}, others: [sensor/Temperature/temperature]}
- {platform: withings, area: Loft, name: Withings, manufacturer: Withings,
  proposed: {binary_sensor/In bed/occupancy/in_bed: bed}, others: [sensor/Sleep score, sensor/Wakeup count]}
- {platform: sleepiq, area: Bedroom, name: Ours, manufacturer: SleepNumber, model: i8,
  proposed: {binary_sensor/Anna Is In Bed/occupancy: bed, binary_sensor/Ben Is In Bed/occupancy: bed},
  others: [sensor/Anna Pressure, sensor/Anna SleepNumber]}
- {platform: nuki, area: Entrance, name: Home, manufacturer: Nuki Home Solutions GmbH, model: Smart Lock,
  proposed: {lock///nuki_lock: lock, binary_sensor//door: exit}, diagnostic: [sensor/Battery/battery]}
- {platform: home_connect, area: Kitchen, name: Fridge freezer, manufacturer: Bosch, model: KGN39AIBT,
  proposed: {binary_sensor/Freezer door/door/freezer_door: storage,
    binary_sensor/Refrigerator door/door/refrigerator_door: storage},
  others: [binary_sensor/Remote control//remote_control, switch/Power]}
- {platform: miele, area: Utility, name: WCI870, manufacturer: Miele, model: WCI870,
  proposed: {binary_sensor/Door/door: storage}, others: [sensor/Program/enum]}
- {platform: surepetcare, area: Kitchen, name: Luna, manufacturer: Sure Petcare, model: Pet,
  others: [binary_sensor//presence]}
- {platform: surepetcare, area: Kitchen, name: Back door, manufacturer: Sure Petcare, model: Cat flap,
  others: [lock/Locked in, lock/Locked out, lock/Locked all]}
- {platform: petlibro, area: Kitchen, name: Granary, manufacturer: PETLIBRO, model: PLAF301,
  others: [binary_sensor/Lid/door, binary_sensor/Food dispenser/problem, sensor/Today's feeding times]}
- {platform: tesla_fleet, area: Garage, name: Nikola, manufacturer: Tesla, model: Model Y,
  others: [lock/Lock//vehicle_state_locked, lock/Charge cable lock//charge_state_charge_port_latch,
    binary_sensor/User present/presence/vehicle_state_is_user_present, media_player/Media player/speaker/media,
    sensor/Charger power/power, cover/Trunk/door],
  diagnostic: [binary_sensor/Front driver door/door/vehicle_state_df], disabled: [sensor/Odometer/distance]}
- {platform: volvo, area: Garage, name: Volvo XC40, manufacturer: Volvo, model: XC40 (2024),
  others: [binary_sensor/Door front left/door, binary_sensor/Door rear left/door, binary_sensor/Hood/door,
    binary_sensor/Tailgate/door, lock/Lock, sensor/Odometer/distance]}
- {platform: mqtt, area: Garage, name: Blue, model: Ioniq 5,
  others: [binary_sensor/Doors/door, binary_sensor/Trunk/opening, lock/Door lock, sensor/Odometer/distance]}
- {platform: wallbox, area: Garage, name: Wallbox Pulsar, manufacturer: Wallbox, model: PLP1,
  others: [lock/Lock, sensor/Charging power/power]}
- {platform: bambu_lab, area: Office, name: X1C_00M09A, manufacturer: Bambu Lab, model: X1C,
  others: [binary_sensor/Enclosure door/door, sensor/Bed temperature/temperature,
    sensor/Nozzle temperature/temperature, camera/Camera, light/Chamber light]}
- {platform: dremel_3d_printer, area: Office, name: DREMEL 3D45, manufacturer: Dremel, model: 3D45,
  others: [binary_sensor/Door/door, binary_sensor/Running/running]}
- {platform: webostv, area: Lounge, name: LG webOS TV OLED55C1, manufacturer: LG, model: OLED55C14LB,
  proposed: {media_player//tv: tv}}
- {platform: dlna_dmr, area: Lounge, name: "[LG] webOS TV OLED55C1", manufacturer: LG Electronics, model: LG TV,
  others: [media_player]}
- {platform: apple_tv, area: Den, name: Den, manufacturer: Apple, model: Apple TV 4K (gen 3),
  proposed: {media_player: tv}, others: [remote]}
- {platform: apple_tv, area: Kitchen, name: Kitchen, manufacturer: Apple, model: HomePod Mini,
  others: [media_player, remote]}
- {platform: cast, area: Bedroom, name: Bedroom, manufacturer: Google Inc., model: Chromecast,
  proposed: {media_player: tv}}
- {platform: cast, area: Kitchen, name: Kitchen display, manufacturer: Google Inc., model: Google Nest Hub,
  others: [media_player]}
- {platform: cast, area: Loft, name: Loft TV, manufacturer: TCL, model: BeyondTV2, proposed: {media_player: tv}}
- {platform: roku, area: Basement, name: Basement, manufacturer: Roku, model: Streaming Stick 4K,
  proposed: {media_player//receiver: tv}, others: [binary_sensor/Headphones connected, remote]}
- {platform: sonos, area: Gym, name: TV, manufacturer: Sonos, model: Beam, others: [media_player//speaker]}
- {platform: mqtt, area: Loft, name: Ben's PC, manufacturer: LAB02 Research, model: Microsoft Windows NT 10.0,
  proposed: {binary_sensor/Active: desk},
  others: [binary_sensor/Microphone, binary_sensor/Pending updates, sensor/CPU load]}
