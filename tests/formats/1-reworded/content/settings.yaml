format: 1
title: The Reworded Crits
