saber: {text: Left over from the war., icon: broadsword, force: 1d8+1d6}
boot-knife: {name: Boot knife, text: Nobody checks the left boot., icon: plain-dagger, force: 1d6+1d4}
pick-handle: {name: Pick handle, text: Three feet of good hickory., icon: wood-club, force: 2d6}
