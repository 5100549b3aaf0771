title: Plain
tables:
  wounds:
    roll: d4
    rows:
      1: A scare.
      2-3: {text: A cut., damage: 2}
      4: {text: A gash., damage: 8}
