# With no art.html, a theme has the plain layout: one colour, a banner and no ornament.
accent: "#8a1c1c"
