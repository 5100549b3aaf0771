"""`critpress serve`: what is open in the browser is made first, and the whole build follows."""
