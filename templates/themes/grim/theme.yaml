# Woodcuts in black, bone and ember. docs/themes.md explains each key.
accent: "#ff6324"

fonts:
  title: {bold: GrenzeGotisch-ExtraBold.ttf}
  label: {bold: Oswald-Bold.ttf, capitals: yes, spacing: 0.1}
  text:
    regular: Bitter-Medium.ttf
    bold: Bitter-ExtraBold.ttf
    italic: Bitter-MediumItalic.ttf
    bold_italic: Bitter-ExtraBoldItalic.ttf

colours:
  ink: "#14110f"
  muted: "#4d453c"
  bone: "#efe6d0"
  ash: "#dfd3b7"
  night: ink       # the dark ground
  light: bone      # text and marks on it
  ember: accent
  glow: accent + 35% white

ink_saver:
  ink: black
  muted: black
  bone: white
  ash: white
  night: white
  light: black
  ember: white
  glow: white

text_on:
  ink: [bone, ash, ember, glow]
  muted: [bone, ash]
  light: [night]

site:
  light: {paper: "#f3ecda", raised: "#fbf7ec", shade: "#e6dcc3", rule: "#b9ab8c", ink: "#14110f"}
  dark: {paper: "#14110f", raised: "#1f1a17", shade: "#26201c", rule: "#51473d", ink: "#efe6d0"}

heading: {scale: 1.55, above: 0, below: 0.3, indent: 0.65}
card: {margin: 13, rise: 2.5, title: 19, icon: 38, gap: 8}
panel: {margin: 21, rise: 17, title: 22, icon: 0, gap: 16}
page: {margin: 26, rise: 14, title: 34, icon: 54, gap: 26}
single:
  align: left
  margin: 14
  top: 10.5
  emblem: 110
  name: 25
  name_margin: 12
  name_pad: 1
  gap: 7.5
  text: 9.5
  facts: down
  foot: 12.5
  severity: 13.5
  severity_up: 16
  pips: 52
several: {margin: 10.5, top: 10.5, head: 0, title: 12.5, title_margin: 14, icon: 51, pad: 3, gap: 2, text: 8.5, name: 1.85, foot: 10.5}
back: {title: 15, width: 0.44, at: 0.385}
cover: {title: 72, width: 0.76, at: 0.17, below_at: 0.88}
