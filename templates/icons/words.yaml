# The words that choose an icon for a row that names none. A wrong icon is worse than a plain one, so vague words are left out.
#
# Each language has:
#   passed_over  Words that are skipped, so that "drop weapon" finds "drops their weapon".
#   negations    A clause with one of these chooses nothing, unless it is part of the phrase.
#   anywhere     Each icon's words. They count in a row's name, and then in its text.
#   in_names     Words that mean too many things in running text.
#   weapons      They count in a row's name too, and they alone count in a weapon's.
# A star stands for any ending or beginning, and a/b for either word. Case and accents do not count.

en:
  passed_over: a, an, the, your, their, its, his, her, one, is, are, s, own, left, right, target, foe
  negations: no, not, never, without, cannot, can't, isn't, aren't, doesn't, don't, won't, nor, neither, immune, immunity, resist*, stop, stops, ends, cure, cures, cured, avoid*, ignore*, remove, removes, prevent*, nearly, almost, unless, if, against, instead
  anywhere:
    bleeding-wound: bleed, bleeds, bleeding, blood loss, haemorrhag*, hemorrhag*, artery, arteries, arterial, open vein, gushing
    ragged-wound: gash, gashed, gashes, laceration*, lacerated, deep cut, flesh wound, open wound, torn flesh, flayed, mangled
    stitched-wound: stitches, stitched, sutur*
    scar-wound: scar, scars, scarred, scarring, disfigur*
    broken-bone: fractur*, broken/shattered/crushed/cracked/snapped bone*/leg/legs/arm/arms/wrist/ankle/limb/collarbone/hip/shin/femur/elbow, bone*/leg/arm/wrist/ankle/limb/collarbone broken/breaks/snaps/shatters/shattered, break/breaks bone*/leg/arm/wrist/ankle
    arm-sling: dislocat*, arm useless, useless arm, sprained wrist, arm in sling
    ribcage: rib, ribs, ribcage, sternum, breastbone
    skull-crack: skull fracture*, fractured/cracked/crushed/split/broken skull, skull cracked/crushed/split/cracks, head wound/injury/trauma
    knocked-out-stars: stun, stuns, stunned, dazed, dazes, dizzy, dizziness, concuss*, seeing/sees stars, reeling, groggy, bell rung
    knockout: unconscious*, knocked/knocks out, knockout, knocked senseless, out cold, pass/passes out, black/blacks out, faints, coma, comatose
    brain: brain damage/injury, amnesia, memory loss, brain
    decapitation: decapitat*, behead*, severed head, head severed
    amputation: amputat*, dismember*, severed/lose/loses/lost arm/limb, arm/limb severed
    severed-hand: severed/lose/loses/lost hand, hand severed
    hand-bandage: broken/crushed/smashed/maimed/injured/severed/lose/loses/lost finger*/thumb, broken/crushed/smashed/maimed/injured hand, finger*/hand crushed/broken
    wooden-pegleg: peg leg, severed/lose/loses/lost leg/foot, leg/foot severed
    achilles-heel: hamstr*, achilles, tendon, tendons, limp, limping, lamed, hobbled
    knee-bandage: kneecap*, twisted/wrenched/shattered/broken/smashed knee
    foot-plaster: sprained/twisted/turned ankle, twist/twists/sprain/sprains ankle, broken/crushed foot/toe/toes
    back-pain: spine, spinal, backbone, broken back/neck, vertebra*
    bleeding-eye: lose/loses/lost/gouged/ruined eye, eye gouged/destroyed, blood in eyes
    blindfold: blind, blinded, blinds, blindness, blindfold*, cannot/can't see
    hearing-disabled: deaf, deafened, deafens, deafness, eardrum*, cannot/can't hear, ringing ears, ears ring/ringing
    mute: mute, silenced, speechless, cannot/can't speak, unable to speak
    tooth: tooth, broken/lose/loses/lost teeth, teeth knocked out
    jawbone: jawbone, broken/shattered/dislocated jaw
    nose-side: broken/bloody nose, nosebleed
    lungs: lung, lungs, winded, breathless, out of breath, wind knocked out, suffocat*, choking, gasping, asphyxia*
    pierced-heart: pierced heart, heart pierced, through heart
    heart-organ: heart attack, cardiac
    internal-injury: internal injury/injuries/bleeding/damage, ruptured organ*/spleen
    bowels: disembowel*, eviscerat*, gutted, entrails, intestine*, gut wound
    pierced-body: impale*, skewered, run through, transfixed
    nailed-foot: pinned foot, foot pinned, caltrop*
    falling: prone, knocked/knocks down/over/flat, knockdown, fall/falls down/over/flat, sprawling
    foot-trip: tripped, you trip, trips, stumble, stumbles
    unbalanced: off balance, unbalanced, lose/loses balance/footing, staggered
    push: pushed, shoved, knocked/driven/thrown/forced back, knockback
    drop-weapon: disarm, disarms, disarmed, drop/drops/dropped/lose/loses weapon/sword, weapon dropped/flies/slips
    shattered-sword: broken/shattered weapon/sword/blade, weapon/sword/blade breaks/broken/shatters/snaps, break/breaks weapon, sundered
    cracked-shield: broken/shattered/split/splintered shield, shield breaks/broken/shatters/splits/split/splinters
    armor-downgrade: damaged/broken/dented/torn/ruined armor/armour, armor/armour damaged/breaks/broken/ruined
    cracked-helm: helm/helmet split/cracked/dented, split/cracked/dented helm/helmet
    broken-arrow: broken arrow, bowstring snaps/breaks, snapped bowstring
    axe-in-stump: weapon stuck/lodged, stuck weapon
    manacles: restrained, shackled, manacled, chained, immobilized, immobilised
    grab: grappled, grabbed
    curling-vines: entangled, ensnared, vines
    cobweb: webbed, cobweb*
    snail: slowed, half speed, speed halved, sluggish
    tired-eye: exhausted, exhaustion, fatigue, fatigued, weary
    night-sleep: asleep, slumber*, drowsy, sleepy
    screaming: frightened, terrified, terror, panic, panics, panicked, horrified, afraid, agony
    run: flee, flees, fleeing, routed, run/runs away
    uncertainty: confused, confusion, bewildered, disoriented
    psychic-waves: psychic, madness, insane, insanity
    charm: charmed, beguiled, infatuated
    puppet: dominated, mind control, possessed
    stone-bust: petrif*, turn/turns/turned to stone
    thunder-struck: electrocut*
    invisible: invisible, invisibility
    poison-bottle: poison, poisoned, poisonous, venom*, envenomed, toxin*
    poison-gas: poison/toxic/noxious gas/cloud/fumes
    vomiting: vomit*, nausea*, sickened, retch*
    plague-doctor-profile: disease, diseased, infection, infected, plague, festering, gangren*
    medical-thermometer: fever, feverish
    cursed-star: cursed, curse, hexed
    flame: burning, burn, burns, burned, burnt, ablaze, aflame, on fire, catch/catches fire, fire damage, ignite*, scorch*, flames, immolat*
    fireball: fireball*
    snowflake-2: frozen, freezing, freezes, frost, frostbit*, chilled, cold damage, hypothermia
    focused-lightning: lightning, electric*, thunderbolt
    sonic-boom: thunderclap, thunder damage, shockwave, sonic
    acid: acid, acidic, corrosi*, corrode*
    sunbeams: radiant, dazzled
    marrow-drain: necrotic, life drain*, withered
    radioactive: radiation, irradiated, radioactive
    bright-explosion: explosion, detonat*
    drowning: drown*
    teleport: teleport*
    tombstone: dying, mortal wound, mortally wounded
    death-skull: instant death, die/dies/killed/slain instantly/outright, instantly killed/dies/slain, you die, you dead, death blow, deathblow, killing blow
    enrage: enraged, berserk, frenzy, frenzied
    flying-flag: surrender*
  in_names:
    death-skull: dead, death, slain, killed, fatal, lethal
    blood: blood, bloody, bloodied
    ragged-wound: wound, wounded, cut, nick, nicked, graze, grazed
    triple-scratches: scratch, scratched, claw, claws, clawed, raked, mauled
    pummeled: battered, pummel*, black eye
    arm: arm, forearm, elbow
    hand: hand, finger, fingers, thumb, wrist, knuckle*, palm
    leg: leg, legs, thigh, shin, calf
    knee-cap: knee, knees
    barefoot: foot, toe, toes, ankle, heel
    eyeball: eye, eyes
    human-ear: ear, ears
    nose-side: nose
    jawbone: jaw
    tooth: teeth
    tongue: tongue
    skull-crack: skull
    heart-organ: heart
    stomach: stomach, belly, gut
    kidneys: kidney*
    liver: liver
    pelvis-bone: pelvis, hip
    backstab: backstab*, sneak attack
    bullet-impacts: bullet*, gunshot
    round-shield: shield
    breastplate: armor, armour, breastplate
    visored-helm: helm, helmet
    sword-clash: parry, parried, riposte, counterattack
    dodging: dodge, dodged
    fire-spell-cast: magic, magical, spell, spells, arcane, sorcery
    flame: fire, flame
    snowflake-2: ice, cold
    screaming: fear, fright
    night-sleep: sleep
    hood: hidden, stealth
    bandage-roll: bandage*, first aid, healing
    health-potion: potion*
  weapons:
    broadsword: sword, longsword, broadsword, blade, slashing, slash, scimitar, sabre, saber, cutlass, falchion
    two-handed-sword: greatsword, claymore, two handed sword
    gladius: shortsword, short sword
    piercing-sword: rapier
    plain-dagger: dagger, knife, stab, stabbed, dirk, stiletto, shiv
    battle-axe: axe, ax, battleaxe, greataxe, handaxe, hatchet
    barbed-spear: spear, javelin, pike, lance, piercing
    halberd: halberd, polearm, glaive, pole arm, poleaxe
    trident: trident
    scythe: scythe
    thor-hammer: hammer, warhammer, maul, crushing, bludgeoning, blunt, sledgehammer, mallet
    flanged-mace: mace, morningstar, morning star
    flail: flail
    wood-club: club, cudgel
    bo: quarterstaff, staff
    whip: whip
    high-shot: bow, longbow, shortbow, archery
    broadhead-arrow: arrow, arrows
    crossbow: crossbow
    sling: slingshot, sling
    pistol-gun: pistol, handgun, gun, firearm*
    winchester-rifle: rifle, musket, carbine
    bright-explosion: grenade*
    punch: punch, fist, unarmed, fists
    boot-kick: kick, kicked
    fangs: bite, bitten, fangs
    katana: katana
    machete: machete
    meat-cleaver: cleaver
    sickle: sickle
    war-pick: pickaxe, war pick
    crowbar: crowbar, wrecking/pry/iron bar
    monkey-wrench: wrench, spanner
    baseball-bat: baseball/cricket bat
    chainsaw: chainsaw
    harpoon-chain: harpoon
    revolver: revolver, six shooter
    sawed-off-shotgun: shotgun
    ray-gun: blaster, raygun, ray/laser/plasma gun/pistol

de:
  passed_over: der, die, das, den, dem, ein, eine, einen, dein, deine, deinen, sein, seine, seinen, ihre, ist, wird
  negations: kein*, nicht, nie, ohne, immun, gegen, endet, stoppt, beinahe, fast, wenn, falls
  anywhere:
    bleeding-wound: blutung*, blutet, blutend*, blutverlust, schlagader
    ragged-wound: fleischwunde, schnittwunde, platzwunde, tiefer schnitt
    scar-wound: narbe, narben, entstellt
    broken-bone: knochenbruch, armbruch, beinbruch, gebrochene* arm/bein/knochen, arm/bein/knochen gebrochen
    ribcage: rippe*
    skull-crack: schädelbruch, kopfwunde
    knocked-out-stars: betäubt, benommen, gehirnerschütterung
    knockout: bewusstlos*, ohnmächtig, ohnmacht
    decapitation: enthaupt*, geköpft
    achilles-heel: hinkt, humpelt, achillessehne
    blindfold: blind, geblendet, erblindet
    hearing-disabled: taubheit, ertaubt
    lungs: lunge, atemnot, außer atem
    pierced-body: aufgespießt, durchbohrt
    falling: liegend, niedergeworfen, zu boden, sturz
    foot-trip: stolper*
    drop-weapon: entwaffn*, waffe fallen/verloren
    shattered-sword: waffe zerbricht/zerbrochen
    snail: verlangsamt
    tired-eye: erschöpf*
    screaming: verängstigt, panik
    uncertainty: verwirr*
    poison-bottle: gift, vergift*
    flame: brennt, brennend*, verbrennung*, flammen
    snowflake-2: erfrierung*, eingefroren, frost
    acid: säure
    tombstone: sterbend
    death-skull: sofort tot, sofortiger tod
  in_names:
    death-skull: tod, tot
    arm: arm
    hand: hand, finger
    leg: bein
    eyeball: auge
    fire-spell-cast: magie, zauber
    flame: feuer
  weapons:
    broadsword: hieb, *schwert, säbel
    barbed-spear: stich, *speer, *spieß, lanze
    thor-hammer: wucht, *hammer
    battle-axe: "*axt, beil"
    plain-dagger: dolch, *messer
    broadhead-arrow: pfeil
    piercing-sword: degen, rapier
    two-handed-sword: zweihänder
    halberd: hellebarde
    flanged-mace: streitkolben, morgenstern
    wood-club: keule, knüppel
    high-shot: bogen, langbogen, kurzbogen
    crossbow: armbrust
    pistol-gun: pistole
    winchester-rifle: "*gewehr"

fr:
  passed_over: le, la, les, l, un, une, votre, ton, ta, son, sa, est
  negations: pas, sans, aucun*, jamais, ne, n, ni, immunis*, contre, cesse, presque, si
  anywhere:
    bleeding-wound: saigne*, hémorragie*, artère
    ragged-wound: entaille*, plaie, lacération*
    scar-wound: cicatrice*, balafre*, défigur*
    broken-bone: fracture*, bras/jambe/os cassé*/brisé*
    ribcage: côte* cassé*/brisé*/fêlé*
    skull-crack: crâne fendu/fracturé, fracture du crâne
    knocked-out-stars: étourdi*, sonné, commotion
    knockout: inconscient*, assommé*, évanoui*
    decapitation: décapit*
    achilles-heel: tendon, boiteux
    blindfold: aveugle*
    hearing-disabled: assourdi*, surdité
    lungs: poumon*, souffle coupé, essoufflé*
    pierced-body: empalé*, transpercé*
    falling: à terre, renversé*
    foot-trip: trébuch*
    drop-weapon: désarm*, lâche* arme
    shattered-sword: arme brisée/cassée
    snail: ralenti*
    tired-eye: épuis*
    screaming: effrayé*, terrifié*, panique
    uncertainty: confus, confusion
    poison-bottle: poison, empoisonn*, venin
    flame: brûl*, en feu, enflamm*
    snowflake-2: gelé*, gelure*
    acid: acide
    tombstone: mourant*, agonisant*
    death-skull: mort instantanée, tué sur coup
  in_names:
    death-skull: mort
    arm: bras
    hand: main, doigt*
    leg: jambe
    eyeball: œil, oeil
    fire-spell-cast: magie
    flame: feu
  weapons:
    broadsword: épée, tranchant, sabre
    barbed-spear: perforant, lance
    thor-hammer: marteau, contondant
    battle-axe: hache
    plain-dagger: dague, couteau, poignard
    broadhead-arrow: flèche
    piercing-sword: rapière
    halberd: hallebarde
    flanged-mace: masse
    wood-club: gourdin, massue
    high-shot: arc
    crossbow: arbalète
    pistol-gun: pistolet
    winchester-rifle: fusil

es:
  passed_over: el, la, los, las, un, una, tu, su, está, queda
  negations: no, sin, ningun*, nunca, ni, inmune, contra, deja, casi, si
  anywhere:
    bleeding-wound: sangra*, hemorragia*, arteria
    ragged-wound: corte profundo, laceraci*, herida abierta
    scar-wound: cicatriz, cicatrices, desfigurad*
    broken-bone: fractura*, brazo/pierna/hueso roto/rota
    ribcage: costilla*
    skull-crack: cráneo roto/fracturado, fractura de cráneo
    knocked-out-stars: aturdid*, conmoción
    knockout: inconsciente, desmay*, noquead*
    decapitation: decapit*
    achilles-heel: tendón, cojera, cojea
    blindfold: ciego, ciega, cegad*, ceguera
    hearing-disabled: ensordecid*, sordera
    lungs: pulmón, pulmones, sin aliento
    pierced-body: empalad*, ensartad*
    falling: derribad*, cae/caes al suelo
    foot-trip: tropiez*
    drop-weapon: desarmad*, suelta*/pierde* arma
    shattered-sword: arma rota, arma se rompe
    snail: ralentizad*
    tired-eye: agotad*, agotamiento, exhaust*
    screaming: asustad*, aterrad*, pánico
    uncertainty: confundid*, confusión
    poison-bottle: veneno, envenen*
    flame: quemadura*, ardiendo, en llamas
    snowflake-2: congela*
    acid: ácido
    tombstone: moribund*
    death-skull: muerte instantánea
  in_names:
    death-skull: muerte, muerto
    arm: brazo
    hand: mano, dedo*
    leg: pierna
    eyeball: ojo
    fire-spell-cast: magia, conjuro
    flame: fuego
  weapons:
    broadsword: espada, cortante, sable
    barbed-spear: perforante, lanza
    thor-hammer: martillo, contundente
    battle-axe: hacha
    plain-dagger: daga, cuchillo, puñal
    broadhead-arrow: flecha
    piercing-sword: estoque
    halberd: alabarda
    flanged-mace: maza
    wood-club: garrote
    high-shot: arco
    crossbow: ballesta
    pistol-gun: pistola
    winchester-rifle: fusil, rifle
