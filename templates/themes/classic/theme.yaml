# Gilt emblems, ribbons and parchment. docs/themes.md explains each key.
accent: "#8a1c1c"

fonts:
  title: {bold: AlegreyaSC-ExtraBold.ttf}
  name: {bold: Alegreya-Bold.ttf, bold_italic: Alegreya-BoldItalic.ttf}
  label: {bold: AlegreyaSC-ExtraBold.ttf, spacing: 0.06}
  text:
    regular: AlegreyaSans-Medium.ttf
    bold: AlegreyaSans-ExtraBold.ttf
    italic: AlegreyaSans-MediumItalic.ttf
    bold_italic: AlegreyaSans-ExtraBoldItalic.ttf

colours:
  ink: "#241611"
  muted: "#5e5042"
  paper: "#fbf4e2"
  tan: "#eeddb8"
  honey: "#edcf8c"
  gold: "#d4a94f"
  bright: "#f6e3ac"
  bronze: "#9a7028"
  night: accent + 82% black
  deep: accent + 57% black
  ground: accent + 24% black
  band: accent
  navy: "#1b3355"
  green: "#1f4a38"
  purple: "#4b2460"
  sable: "#1c1418"
  light: paper     # text on any dark colour
  gilt: bright     # lesser text on a dark colour

ink_saver:
  ink: black
  muted: black
  paper: white
  tan: white
  honey: white
  gold: black
  bright: white
  bronze: black
  night: black
  deep: white
  ground: white
  band: white
  navy: white
  green: white
  purple: white
  sable: white
  light: black
  gilt: black

text_on:
  ink: [paper, tan, honey]
  muted: [paper, tan]
  accent: [paper, tan]
  light: [band, ground, deep, navy, green, purple, sable]
  gilt: [band, ground, deep]

site:
  light: {paper: "#fbf4e2", raised: "#fffcf3", shade: "#f3e8cc", rule: "#d9c08a", ink: "#241611"}
  dark: {paper: "#1a1011", raised: "#251718", shade: "#2a1a1a", rule: "#57402a", ink: "#f3e8cc"}

heading: {scale: 1.28, above: 0.14, below: 0.4, indent: 0.5}
card: {margin: 17.5, rise: 6, title: 15, icon: 32, gap: 8}
panel: {margin: 22, rise: 14, title: 17, icon: 0, gap: 17}
page: {margin: 28, rise: 16, title: 25, icon: 46, gap: 24}
single: {align: center, emblem: 105, name: 16, text: 10, facts: across}
several: {head: 23, icon: 44, text: 9}
back: {title: 12, width: 0.49, at: 0.32}
cover: {title: 44, width: 0.62, at: 0.16, below_at: 0.86}
