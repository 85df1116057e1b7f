# Self-assessed. Home Assistant grades only the integrations in its own repository.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: exempt
    comment: Nothing is polled. The engine follows state changes.
  brands:
    status: done
    comment: A custom integration carries its icon in brand/.
  common-modules: done
  config-flow-test-coverage: done
  config-flow: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions: done
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers: done
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure:
    status: done
    comment: There is no connection to test. The sensors, areas and residents are checked.
  test-before-setup: done
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable:
    status: exempt
    comment: >-
      There is no device or service to lose. An estimate that sensors no longer support is unknown,
      and the status sensor names the sensors at fault.
  integration-owner:
    status: todo
    comment: The code owner is a placeholder until the project has a public address.
  log-when-unavailable:
    status: exempt
    comment: There is no device or service to lose. Each sensor's own integration logs that.
  parallel-updates: done
  reauthentication-flow:
    status: exempt
    comment: There is nothing to log in to.
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery-update-info:
    status: exempt
    comment: There is nothing on the network to discover.
  discovery:
    status: exempt
    comment: There is nothing on the network to discover. Set-up proposes sensors from the registries.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices: done
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default: done
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow:
    status: exempt
    comment: >-
      The entry has no connection data. Its settings are all in the options, and each resident can
      be reconfigured.
  repair-issues: done
  stale-devices: done

  # Platinum
  async-dependency:
    status: exempt
    comment: The engine computes and does no I/O. Its slow work runs in the executor.
  inject-websession:
    status: exempt
    comment: No HTTP request is made.
  strict-typing: done
