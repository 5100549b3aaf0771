ferryman:
  name: The Ferryman
  text: Level 3
  icon: hood
  attack: {bonus: +4}
  defense: {ac: 14, hp: 12, tags: mailed}
  weapons:
    - bill
    - {weapon: sabre, name: Lucky sabre, advantage: yes}
