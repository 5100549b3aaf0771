Edge: {text: What is added to a crit roll., also: edges}
Scar: A mark that stays.
Doubles: remove
