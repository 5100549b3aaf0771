title: Torchlight crits
description: A crit table for each class, and a crit die that grows with your level.
