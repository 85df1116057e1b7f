// The names of the activities come from the integration's own translations.
export default {
  description: "Who is where and doing what, each resident’s day, and a map of the home.",
  not_loaded: "Multi-Resident is not running. Set it up under Settings → Devices & services.",
  nobody: "There are no residents to show.",

  learning: "Still learning this home",
  degraded: "Less reliable than usual",
  guest_mode: "Guest mode",
  unexplained_presence: "Someone else may be here",

  not_sure: "Not sure",
  perhaps: "Not sure, perhaps {guess}",
  sure: "{percent} sure",
  since: "since {time}",

  today: "Today",
  yesterday: "Yesterday",
  earlier_day: "Earlier day",
  later_day: "Later day",
  day_of: "{name}’s day",
  nothing_recorded: "Nothing recorded",

  now: "Now",
  earlier: "Earlier",
  later: "Later",
  close: "Close",
  is_doing: "What is {name} doing?",
  was_doing: "What was {name} doing?",
  is_where: "Where is {name}?",
  was_where: "Where was {name}?",
  not_them: "Not {name}?",
  is_other: "That’s {name}",
  was_other: "That was {name}",
  why: "Why",
  corrected: "Corrected. Multi-Resident will learn from this.",

  map: "Map of the home",
  someone: "Someone",
  perhaps_name: "Perhaps {name}",
  leads_to: "Leads to {areas}",

  editor_title: "Title",
  editor_residents: "Residents",
  editor_residents_help: "Leave empty to show everyone.",
  editor_show_timeline: "Show each resident’s day",
  editor_show_map: "Show the map",
};
