title: Sixes in the snow
description: Throw a handful of dice, count the sixes, and push your luck.
theme: {accent: "#1f4e6b"}
