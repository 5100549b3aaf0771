# With no art.html, a theme has the plain layout: one colour, a banner and no ornament.
accent: "#8a1c1c"
cover: {title: 44, width: 0.62, at: 0.16, below_at: 0.86}  # for words over a picture of your own
