# Dials and cut corners, with art on dark and rules on light. docs/themes.md explains each key.
accent: "#4fddf0"

fonts:
  title: {bold: Tektur-Bold.ttf, capitals: yes}
  label: {bold: Tektur-Bold.ttf, capitals: yes, spacing: 0.08}
  text:
    regular: FiraSansCondensed-Regular.ttf
    bold: FiraSansCondensed-SemiBold.ttf
    italic: FiraSansCondensed-Italic.ttf
    bold_italic: FiraSansCondensed-SemiBoldItalic.ttf

colours:
  ink: "#0a1a2f"
  muted: "#485c6e"
  paper: "#f5f9fb"
  shade: "#dce8ef"
  rule: "#8fa6b6"
  night: "#0a1a2f"
  deep: "#143050"
  bar: "#1b4166"
  faint: "#25547d"            # lines on a dark ground
  glow: accent                # lines and lesser text on a dark ground
  lit: accent                 # a ground for dark text
  dim: accent + 62% night     # the accent as text on a light ground
  mist: accent + 84% white
  wash: accent + 52% white
  steel: "#a9c4d6"            # these four are the severities
  cyan: "#4fddf0"
  amber: "#ffc02e"
  coral: "#ff7a6b"
  light: paper                # text on a dark ground
  alert: amber                # bold text on a dark ground

ink_saver:
  ink: black
  muted: black
  paper: white
  shade: white
  rule: black
  night: white
  deep: white
  bar: white
  faint: black
  glow: black
  lit: white
  dim: black
  mist: white
  wash: white
  steel: white
  cyan: white
  amber: white
  coral: white
  light: black
  alert: black

text_on:
  ink: [paper, shade, lit, mist, wash, steel, cyan, amber, coral]
  muted: [paper, shade]
  dim: [paper, shade]
  light: [night, deep, bar]
  glow: [night, deep]
  alert: [night, deep]

site:
  light: {paper: "#f5f9fb", raised: "#ffffff", shade: "#e6eff4", rule: "#b4c6d3", ink: "#0a1a2f"}
  dark: {paper: "#0a1a2f", raised: "#10263f", shade: "#0f243d", rule: "#25547d", ink: "#e6f0f6"}

heading: {scale: 1.1, above: 0.26, below: 0.5, indent: 1.2}
card: {margin: 14, rise: 3, title: 15.5, icon: 36, gap: 13}
panel: {margin: 14, rise: 5, title: 15, icon: 0, gap: 13}
page: {margin: 24, rise: 8, title: 24, icon: 50, gap: 30}
single:
  {align: left, margin: 14, top: 11, emblem: 111, name: 15.5, name_margin: 14, name_pad: 4.4, gap: 4, text: 9.8,
   foot: 21, severity: 9, severity_up: 16.5, pips: 32}
several: {margin: 13, top: 10.5, head: 18, title: 10.5, title_margin: 13, icon: 45, pad: 4, gap: 1, text: 8.8, name: 1.2, foot: 11.5}
back: {title: 12, width: 0.6, at: 0.135}
cover: {title: 46, width: 0.78, at: 0.15, below_at: 0.86}
