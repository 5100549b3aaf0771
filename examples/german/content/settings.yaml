title: Kritische Treffer
description: Hausregeln für Hieb, Stich und Missgeschick.
# Damit schreibt critpress auch seine eigenen Wörter, Zahlen und Würfel auf Deutsch.
language: de
print: {paper: a4}
