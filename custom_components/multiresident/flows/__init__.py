"""The dialogs behind `config_flow`: choosing sensors, the options, and a resident's clues."""
