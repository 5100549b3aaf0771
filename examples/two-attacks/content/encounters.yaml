# The report plays each of these, and leads with the first. With no such file, it chooses its own.
toll-bridge:
  name: At the toll bridge
  foes: toll-ogre*2, barrow-knight
barrow:
  name: Into the barrow
  party: finch, oriel
  foes: barrow-knight*2
