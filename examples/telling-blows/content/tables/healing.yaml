title: Healing
note: A healer's daily care halves the time. Hard travel does not count as rest.
icon: health-potion
order: 6
look_up: Wound
columns: [Rest, Or magic]
rows:
  Light: [3 days, Any healing spell]
  Serious: [2 weeks, A strong healing spell]
  Grievous: [2 months, A strong spell on 3 days running]
  Lost limb or eye: [Never; you adapt in a season, A miracle]
