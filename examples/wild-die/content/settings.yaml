title: Dust and luck
description: A trait die, a wild die, and no ceiling on either.
theme: {accent: "#8a4b12"}
