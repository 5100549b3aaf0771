# Each card has one severity and one amount of damage, so no kind of weapon draws better than another.
title: Telling Blows
note: Draw a card, and read the line for your kind of attack.
icon: crossed-swords
order: 1
columns:
  - {name: Slashing, icon: broadsword}
  - {name: Piercing, icon: barbed-spear}
  - {name: Crushing, icon: thor-hammer}
  - {name: Magic, icon: fire-spell-cast}
cards:
  - severity: light
    text:
      - "**Brow Cut.** One extra die. Blood runs down, and the foe is **blinded**."
      - "**Through the Sleeve.** One extra die. The foe is **pinned** by its own gear."
      - "**Swept Legs.** One extra die. The foe lands **prone**, with a grunt."
      - "**White Flash.** One extra die. The glare leaves the foe **blinded**."
  - severity: light
    text:
      - "**Knuckle Slice.** One extra die. Fingers fly open: the foe is **disarmed**."
      - "**Wrist Prick.** One extra die. The foe yelps and is **disarmed**."
      - "**Jarred Elbow.** One extra die. The arm goes numb: the foe is **disarmed**."
      - "**Biting Sparks.** One extra die. Its weapon stings, and the foe is **disarmed**."
  - severity: light
    text:
      - "**Red Ribbon.** One extra die. A long, thin cut starts **bleeding**."
      - "**Neat Little Hole.** One extra die. It looks harmless, but keeps **bleeding**."
      - "**Split Lip.** One extra die. The foe spits red and is **bleeding**."
      - "**Stray Ember.** One extra die. Something catches, and the foe is **burning**."
  - severity: light
    text:
      - "**Wide Sweep.** One extra die. Drive the foe back two paces."
      - "**Flinch.** One extra die. The foe shies one pace, in a direction you choose."
      - "**Shoulder Through.** One extra die. Shove the foe a pace, and take its place."
      - "**Changing Places.** One extra die. You may swap places with the foe."
  - severity: light
    text:
      - "**Cut Straps.** One extra die. Its guard sags, and the foe is **exposed**."
      - "**Found the Gap.** One extra die. Everyone sees where: the foe is **exposed**."
      - "**Spun Around.** One extra die. Its back is turned: the foe is **exposed**."
      - "**Witchlight.** One extra die. Outlined in pale fire, the foe is **exposed**."
  - severity: light
    text:
      - "**Shin Stripe.** One extra die. Hopping and swearing, the foe is **slowed**."
      - "**Stuck Toe.** One extra die. Each step stings: the foe is **slowed**."
      - "**Dead Leg.** One extra die. The thigh cramps, and the foe is **slowed**."
      - "**Rime.** One extra die. Frost stiffens its joints: the foe is **slowed**."
  - severity: light
    text:
      - "**Close Shave.** One extra die. A lock falls, and the foe is **frightened**."
      - "**An Inch Higher.** One extra die. The foe imagines it, and is **frightened**."
      - "**Ominous Crunch.** One extra die. The sound alone leaves the foe **frightened**."
      - "**Long Shadow.** One extra die. You loom, and the foe is **frightened**."
  - severity: light
    text:
      - "**Flat of the Blade.** One extra die. The backswing leaves the foe **dazed**."
      - "**Struck a Nerve.** One extra die. A jolt of pain leaves the foe **dazed**."
      - "**Rattled Teeth.** One extra die. The foe blinks at you, **dazed**."
      - "**Lost Moment.** One extra die. A heartbeat goes missing: the foe is **dazed**."
  - severity: light
    text:
      - "**Forearm Score.** One extra die. Its grip falters, and the foe is **weakened**."
      - "**Shoulder Sting.** One extra die. Its swing shortens: the foe is **weakened**."
      - "**Winded.** One extra die. Gasping for air, the foe is **weakened**."
      - "**Leaden Limbs.** One extra die. Everything weighs double: the foe is **weakened**."
  - severity: light
    text:
      - "**Ankle Hook.** One extra die. You whip its footing away, leaving it **prone**."
      - "**Bad Dodge.** One extra die. The foe twists too late and falls **prone**."
      - "**Sat Down Hard.** One extra die. The foe is **prone**, and looks surprised."
      - "**Tilted World.** One extra die. The ground lurches, and the foe falls **prone**."
  - severity: light
    text:
      - "**Notched Ear.** One extra die. The foe is **deafened** for the fight."
      - "**Pierced Ear.** One extra die. No earring included. It is **deafened** for the fight."
      - "**Boxed Ears.** One extra die. The foe is **deafened** for the fight."
      - "**Thunderclap.** One extra die. The boom leaves it **deafened** for the fight."
  - severity: light
    text:
      - "**Cheek Slash.** One extra die. Clutching its face, the foe is **silenced**."
      - "**Cut Short.** One extra die. The foe chokes mid-shout and is **silenced**."
      - "**Bitten Tongue.** One extra die. The foe can only mumble: it is **silenced**."
      - "**Stolen Voice.** One extra die. Moths pour from its mouth. It is **silenced**."
  - severity: light
    text:
      - "**Cut Purse.** Maximum damage. One thing that the foe carries falls."
      - "**Punctured Pack.** Maximum damage. Its supplies spill out, one thing each round."
      - "**Smashed Kit.** Maximum damage. One fragile thing that the foe carries breaks."
      - "**Light Fingers.** Maximum damage. One small thing it carries leaps to your hand."
  - severity: light
    text:
      - "**Dancing Step.** Maximum damage. Move three paces. Nobody may strike as you go."
      - "**Strike and Fade.** Maximum damage. Slip into nearby cover at once."
      - "**Clear a Path.** Maximum damage. An ally beside the foe may move away freely."
      - "**Blink.** Maximum damage. Reappear anywhere you can see within five paces."
  - severity: light
    text:
      - "**Found the Rhythm.** Maximum damage. You have an edge on your next attack."
      - "**Got the Range.** Maximum damage. Your next attack on this foe has an edge."
      - "**Full Swing.** Maximum damage. Your momentum gives your next attack an edge."
      - "**Humming Air.** Maximum damage. You have an edge on your next spell."
  - severity: light
    text:
      - "**Wall of Steel.** Maximum damage. The next attack on you has a setback."
      - "**Kept at Bay.** Maximum damage. The foe cannot come closer on its next turn."
      - "**Planted Feet.** Maximum damage. Nothing can move or topple you for a round."
      - "**Afterimage.** Maximum damage. The next attack on you hits a phantom."
  - severity: light
    text:
      - "**Signature.** Maximum damage. You leave your mark. The foe must attack you next."
      - "**Probing Strike.** Maximum damage. The GM tells you one of its weaknesses."
      - "**Sounding Blow.** Maximum damage. The GM tells you how hurt it is."
      - "**Glimpsed Thought.** Maximum damage. The GM tells you what it plans next."
  - severity: light
    text:
      - "**Flourish.** Maximum damage. One ally who sees it stops being **frightened**."
      - "**Timely Point.** Maximum damage. The foe lets go of whoever it holds."
      - "**Breathing Room.** Maximum damage. One **prone** ally nearby stands up at once."
      - "**Warm Backwash.** Maximum damage. One ally nearby stops **bleeding** or **burning**."
  - severity: serious
    text:
      - "**Calf Cut.** Double damage. The foe is **slowed** for the fight."
      - "**Lodged in the Thigh.** Double damage. The foe is **slowed** for the fight."
      - "**Cracked Kneecap.** Double damage. The foe is **slowed** for the fight."
      - "**Thickened Time.** Double damage. The foe is **slowed** for the fight."
  - severity: serious
    text:
      - "**Open Vein.** Double damage. The foe is **bleeding** and **weakened**."
      - "**Deep Puncture.** Double damage. The foe is **bleeding** and **slowed**."
      - "**Broken Nose.** Double damage. The foe is **bleeding** and **dazed**."
      - "**Clinging Flame.** Double damage. The foe is **burning** and **frightened**."
  - severity: serious
    text:
      - "**Peeled Armor.** Double damage. The foe is **exposed** for the fight."
      - "**Sprung Rivets.** Double damage. The foe is **exposed** for the fight."
      - "**Buckled Plate.** Double damage. The foe is **exposed** for the fight."
      - "**Creeping Rust.** Double damage. The foe is **exposed** for the fight."
  - severity: serious
    text:
      - "**Carry Through.** Double damage. Another foe beside it takes one die."
      - "**Out the Other Side.** Double damage. A foe behind it takes one die."
      - "**Skittles.** Double damage. It hits a neighbor, and both fall **prone**."
      - "**Forked Bolt.** Double damage. The nearest other foe takes one die."
  - severity: serious
    text:
      - "**Backhand Return.** Double damage. Attack this foe again, with a setback."
      - "**Quick Second.** Double damage. Attack any foe in range, with a setback."
      - "**On the Rebound.** Double damage. Attack another foe in reach, with a setback."
      - "**Echo.** Double damage. Next round, the foe takes one more die."
  - severity: serious
    text:
      - "**Scalp Wound.** Double damage. The foe is **blinded** and **bleeding**."
      - "**Grazed Eyelid.** Double damage. The foe is **blinded** and **frightened**."
      - "**Helm Turned.** Double damage. The foe is **blinded** and **deafened**."
      - "**Smoke in the Eyes.** Double damage. The foe is **blinded** and **silenced**."
  - severity: serious
    text:
      - "**White with Shock.** Double damage. The foe must save or be **stunned**."
      - "**Point on Bone.** Double damage. The foe must save or be **stunned**."
      - "**Temple Knock.** Double damage. The foe must save or be **stunned**."
      - "**Locked Muscles.** Double damage. The foe must save or be **stunned**."
  - severity: serious
    text:
      - "**Tangled Harness.** Double damage. Its slashed gear leaves the foe **pinned**."
      - "**Nailed Down.** Double damage. The foe is **pinned** through the foot."
      - "**Wedged.** Double damage. Driven into the scenery, the foe is **pinned**."
      - "**Grasping Roots.** Double damage. The ground takes hold: the foe is **pinned**."
  - severity: serious
    text:
      - "**Split Shield.** Double damage. Its shield is ruined. No shield? It is **bleeding**."
      - "**Under the Rim.** Double damage. It drops its shield. No shield? It is **weakened**."
      - "**Kindling.** Double damage. Its shield bursts. No shield? It falls **prone**."
      - "**Unraveled.** Double damage. One spell on it ends. None? It is **dazed**."
  - severity: serious
    text:
      - "**Sent Spinning.** Double damage. The foe is **disarmed**. You choose where the weapon lands."
      - "**Through the Palm.** Double damage. The foe is **disarmed** and **bleeding**."
      - "**Mashed Fingers.** Double damage. The foe is **disarmed** and **weakened**."
      - "**Red-Hot Grip.** Double damage. The foe is **disarmed**, and its weapon glows."
  - severity: serious
    text:
      - "**Scythed Down.** Double damage. The foe is **prone** and **bleeding**."
      - "**Behind the Knee.** Double damage. The foe is **prone** and **slowed**."
      - "**Off Its Feet.** Double damage. It flies three paces and lands **prone**."
      - "**Up, Then Down.** Double damage. The foe rises, hangs, and drops **prone**."
  - severity: serious
    text:
      - "**Red Spray.** Double damage. The nearest other foe is **frightened**."
      - "**Dreadful Scream.** Double damage. One foe that hears it is **frightened**."
      - "**Felt in the Floor.** Double damage. Another foe beside it is **dazed**."
      - "**Skull Aglow.** Double damage. One foe that sees it is **frightened**."
  - severity: serious
    text:
      - "**Guard Torn Open.** Double damage. One ally in reach may attack it now."
      - "**Turned Its Head.** Double damage. One ally may shoot at it now."
      - "**Passed Along.** Double damage. Knock it toward an ally, who may attack now."
      - "**Beacon.** Double damage. One ally who sees it may attack it now."
  - severity: serious
    text:
      - "**Battle Joy.** Double damage. Shake off one condition of your own."
      - "**Cold Focus.** Double damage. Your next save has an edge."
      - "**Second Wind.** Double damage. You heal one die of damage."
      - "**Siphon.** Double damage. An ally nearby heals one die of damage."
  - severity: serious
    text:
      - "**Sliced Sinew.** Maximum damage. The foe is **weakened** for the fight."
      - "**Barb in the Shoulder.** Maximum damage. The foe is **weakened** for the fight."
      - "**Bruised to the Bone.** Maximum damage. The foe is **weakened** for the fight."
      - "**Sudden Age.** Maximum damage. Gone gray, it is **weakened** for the fight."
  - severity: serious
    text:
      - "**Jawline Gash.** Maximum damage. The foe is **bleeding**, and **silenced** for the fight."
      - "**Through Both Cheeks.** Maximum damage. The foe is **bleeding**, and **silenced** for the fight."
      - "**Bruised Windpipe.** Maximum damage. The foe is **dazed**, and **silenced** for the fight."
      - "**Tongue of Stone.** Maximum damage. The foe is **dazed**, and **silenced** for the fight."
  - severity: serious
    text:
      - "**Whirl of Edges.** Maximum damage. Every other foe in reach takes one die."
      - "**Threaded Needle.** Maximum damage. Two foes in line behind it take one die."
      - "**Tremor.** Maximum damage. Every foe beside it must save or fall **prone**."
      - "**Overspill.** Maximum damage. Everyone beside it, friend or foe, takes one die."
  - severity: serious
    text:
      - "**Notched Through.** Maximum damage. Its weapon breaks. Unarmed? It is **weakened**."
      - "**Between the Fingers.** Maximum damage. Its weapon splits. Unarmed? It is **exposed**."
      - "**Anvil Blow.** Maximum damage. Its weapon shatters. Unarmed? It is **dazed**."
      - "**Brittle as Glass.** Maximum damage. Its weapon crumbles. Unarmed? It is **slowed**."
  - severity: grievous
    text:
      - "**Heel String.** Double damage. The foe falls **prone**, with a **lasting leg wound**."
      - "**Through the Knee.** Double damage. The foe is **pinned**, with a **lasting leg wound**."
      - "**Snapped Shin.** Double damage. The foe falls **prone**, with a **lasting leg wound**."
      - "**Withered Leg.** Double damage. The foe falls **prone**, with a **lasting leg wound**."
  - severity: grievous
    text:
      - "**Arm Laid Open.** Double damage. The foe is **bleeding**, with a **lasting arm wound**."
      - "**Skewered Elbow.** Double damage. The foe is **disarmed**, with a **lasting arm wound**."
      - "**Broken Collarbone.** Double damage. The foe is **disarmed**, with a **lasting arm wound**."
      - "**Blackened Hand.** Double damage. The foe is **burning**, with a **lasting arm wound**."
  - severity: grievous
    text:
      - "**Hip to Shoulder.** Double damage. The foe is **bleeding**, with a **lasting body wound**."
      - "**Punctured Lung.** Double damage. The foe is **silenced**, with a **lasting body wound**."
      - "**Caved Ribs.** Double damage. The foe is **weakened**, with a **lasting body wound**."
      - "**Boiling Blood.** Double damage. The foe is **weakened**, with a **lasting body wound**."
  - severity: grievous
    text:
      - "**A Face to Remember.** Double damage. The foe is **bleeding**, with a **lasting head wound**."
      - "**Furrowed Skull.** Double damage. The foe is **dazed**, with a **lasting head wound**."
      - "**Cracked Crown.** Double damage. The foe is **dazed**, with a **lasting head wound**."
      - "**Scoured Mind.** Double damage. The foe is **frightened**, with a **lasting head wound**."
  - severity: grievous
    text:
      - "**Across the Eyes.** Double damage. The foe is **blinded** for the fight."
      - "**Bull's-Eye.** Double damage. The foe is **blinded** for the fight."
      - "**Swollen Shut.** Double damage. The foe is **blinded** for the fight."
      - "**Stared at the Sun.** Double damage. The foe is **blinded** for the fight."
  - severity: grievous
    text:
      - "**Holding It In.** Double damage. The foe is **stunned** and **bleeding**."
      - "**Transfixed.** Double damage. The foe is **stunned** and **pinned**."
      - "**Poleaxed.** Double damage. The foe is **stunned** and **prone**."
      - "**Living Torch.** Double damage. The foe is **stunned** and **burning**."
  - severity: grievous
    text:
      - "**Butcher's Work.** Double damage. Every foe who sees it saves or is **frightened**."
      - "**Made an Example.** Double damage. Its allies must test their morale now."
      - "**Heard for Miles.** Double damage. Every foe within three paces is **dazed**."
      - "**Dread Sign.** Double damage. Its allies must test their morale now."
  - severity: grievous
    text:
      - "**Will Cut Away.** Double damage. The foe must save or surrender."
      - "**Next One Kills.** Double damage. The foe must save or flee the fight."
      - "**Lights Out.** Double damage. The foe must save or be knocked out."
      - "**Sleep of Ages.** Double damage. The foe must save or sleep until harmed."
  - severity: grievous
    text:
      - "**Artery.** Double damage. The foe is **bleeding**, and loses double from it."
      - "**Broken-Off Point.** Double damage. Whenever it moves this fight, it takes one die."
      - "**Grinding Bones.** Double damage. Whenever it attacks this fight, it takes one die."
      - "**Hungry Fire.** Double damage. The foe is **burning**, and takes double from it."
  - severity: grievous
    text:
      - "**Reaper's Pace.** Double damage. Move two paces and attack again."
      - "**Before It Falls.** Double damage. Attack again at once, at any foe."
      - "**Avalanche.** Double damage. Drive it back a pace and attack again."
      - "**Spell Returns.** Double damage. The spell costs nothing. Take one more action."
  - severity: grievous
    text:
      - "**Crosscut.** Triple damage. Two strokes land as one, leaving it **bleeding**."
      - "**Buried Deep.** Triple damage. The foe is **slowed** by the wound."
      - "**Like a Falling Tree.** Triple damage. The foe crashes down **prone**."
      - "**Floodgate.** Triple damage. Raw power leaves the foe **dazed**."
  - severity: grievous
    text:
      - "**Everything You Have.** Triple damage. You overreach, and are **exposed**."
      - "**All or Nothing.** Triple damage. You held still too long, and are **exposed**."
      - "**Haymaker.** Triple damage. The swing spins you, and you are **exposed**."
      - "**Too Much Power.** Triple damage. You blaze like a lamp, and are **exposed**."
  - severity: mortal
    text:
      - "**Head and Shoulders Part.** Triple damage. The foe must save or die."
      - "**Heartseeker.** Triple damage. The foe must save or die."
      - "**Skull Like an Egg.** Triple damage. The foe must save or die."
      - "**Only Ashes.** Triple damage. The foe must save or die."
  - severity: mortal
    text:
      - "**Throat Opened.** Triple damage. The foe is **silenced**, and saves or is **dying**."
      - "**Run Clean Through.** Triple damage. The foe is **pinned**, and saves or is **dying**."
      - "**Broken Back.** Triple damage. The foe is **prone**, and saves or is **dying**."
      - "**Heart of Ice.** Triple damage. The foe is **slowed**, and saves or is **dying**."
  - severity: mortal
    text:
      - "**Hewn Limb.** Triple damage. It is **stunned**, and saves or loses a limb."
      - "**Eye for a Trophy.** Triple damage. It is **stunned**, and saves or loses an eye."
      - "**Past All Mending.** Triple damage. It is **stunned**, and saves or loses a limb."
      - "**Unmade.** Triple damage. It is **stunned**, and saves or a limb vanishes."
  - severity: mortal
    text:
      - "**Stroke of Legend.** Triple damage. The foe is **stunned**. Your blade earns a name."
      - "**One in a Thousand.** Triple damage. The foe is **stunned**. Bards will exaggerate this."
      - "**Mountain Breaker.** Triple damage. The foe is **stunned**. The ground keeps the dent."
      - "**The Stars Take Note.** Triple damage. The foe is **stunned**. Your spell earns a name."
