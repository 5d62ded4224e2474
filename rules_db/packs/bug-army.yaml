id: bug-army
name: Bug Army
aliases: [bugs, bug]

rules:
  1d6-wounds:
    name: 1D6 Wounds
    kind: weapon
    aliases: [D6 Wounds]
    text: >-
      Every wound that this weapon causes is multiplied by a D6 roll.
    reading: |-
      Roll a separate D6 for each die that wounds. Several multipliers are multiplied together.

      The order is: hit, wound, multipliers, one save for each wound, Poison and Burn, then Determined.
    see_also: [heavy-wounds, brutal-wounds, missile, grenade]

  ambusher:
    name: Ambusher
    text: >-
      This unit can deploy in ambush in the ways below. It also has Reinforcement.
    sections:
      - name: Occupy the field
        text: >-
          At deployment, you may set the unit up in no man's land, inside a cover that nobody occupies.
      - name: Ambushed
        text: >-
          From round 1, if the unit is not yet deployed, activating it in the Tactical phase lets you set it up
          either:

          • in an unoccupied cover anywhere on the battlefield, or

          • within 1" of a blocker, with -1 to its arrival roll.
    grants: [reinforcement]

  anti-cavalry:
    name: Anti cavalry
    kind: weapon
    text: >-
      Riders have -1 defense against this weapon's attack rolls.
    reading: >-
      Defense means both G and T. An attack roll means both the hit roll and the wound roll.
    see_also: [wall-of-spears, hunter]

  banner:
    name: Banner
    text: >-
      If a rout roll would remove this squad from the game, roll a D6. On a 4+, that rout roll's result is ignored.
    reading: >-
      After a failed rout roll, the order is Partisan's re-roll, Veteran, Leader's rally, then Banner. Veteran is
      spent on the unit's first rout roll, passed or not.
    see_also: [banner-bearer, leader, veteran, partisan]

  banner-bearer:
    name: Banner bearer
    text: >-
      The squad gains a character whose profile matches its soldiers'. He has to deploy in a squad of that profile,
      and gives it Banner as a temporary bonus.


      Any available option, staff options aside, is free for him, and he need not choose the same ones as the squad.
    grants: [banner]
    see_also: [squad-leader]

  bloodlust:
    name: Bloodlust
    text: >-
      This unit moves 2" further when it charges.


      Once a round, when its attacks put an enemy unit out of combat, it recovers 1 W. In a squad, every group
      recovers 1 W.

  brutal-wounds:
    name: Brutal Wounds
    kind: weapon
    text: >-
      A wound from this weapon is doubled (×2) if the die that caused it shows anything but a natural 6. If the roll
      was improved, the last die rolled is the one that counts.
    reading: |-
      Several multipliers are multiplied together.

      The order is: hit, wound, multipliers, one save for each wound, Poison and Burn, then Determined.
    see_also: [heavy-wounds, 1d6-wounds]

  burn:
    name: Burn
    kind: weapon
    text: >-
      Whenever this weapon causes wounds, roll once all saves are done: a 6+ causes 1 extra wound, which allows no
      save. Extra wounds can lead to further ones.
    reading: |-
      Roll one die for each unsaved wound, and another for each extra wound. Extra wounds are never multiplied.

      The order is: hit, wound, multipliers, one save for each wound, Poison and Burn, then Determined.
    see_also: [poison]

  commando:
    name: Commando
    text: >-
      This unit has an affinity with every element.
    see_also: [forester]

  determined:
    name: Determined
    text: >-
      Each round, the first wound that this unit suffers is ignored on a skill roll of 2+ (one D6). Count wounds after
      every multiplier and save.


      For a squad of 2 groups, the 2+ ignores the round's first two wounds instead.
    reading: |-
      The round's use is spent even when the roll fails.

      The order is: hit, wound, multipliers, one save for each wound, Poison and Burn, then Determined.

  devastator:
    name: Devastator
    kind: weapon
    text: >-
      A target that is both inside a cover and within 6" gets no G bonus of any kind against this weapon, and no
      defense bonus from cover.
    reading: >-
      When both conditions hold, every G bonus is cancelled, that of Smoke Bombs included. Defense means both G and T.
    see_also: [grenade, smoke-bombs]

  dispersion:
    name: Dispersion
    kind: weapon
    text: >-
      This weapon suffers twice the usual Long Range shooting modifier.
    reading: >-
      The published rules give no value for Long Range, so take it from your rulebook.

  drone-controller:
    name: Drone Controller
    text: >-
      Once a round, on its activation in the Tactical phase, this unit may pick friendly Drone units that together
      cost less than 101 pts. For this round, their targets have -1G against their shots and attacks.


      With a skill roll it may pick a larger total instead:

      • 4+: up to 201 pts

      • 5+: up to 301 pts

      • 6+: up to 601 pts


      A controller that uses this rule counts as having both shot and attacked in melee this round.
    see_also: [drone-swarm]

  drone-swarm:
    name: Drone Swarm
    text: >-
      From round 1, this unit adds 10 Drone pts to your pool as each round starts, and also when it deploys on the
      battlefield.


      As each Tactical phase starts, you may spend the pool to recruit units that have the Drone keyword. They deploy
      at once, by their usual deployment rules. Players take turns to recruit and deploy one unit, beginning with
      whoever has the initiative.


      Recruits are left out of your army's pts total, and give no Vp when destroyed.


      You lose the whole pool if you have no Drone Swarm unit left on the battlefield.
    reading: >-
      Unspent Drone pts carry over from round to round. Each unit with this rule adds its own 10.
    see_also: [drone-controller]

  energy-shield:
    name: Energy Shield X
    x: number
    text: >-
      This unit has -X defense against Plasma weapons used from more than 1" away.


      Shooting a weapon that lacks Plasma drops the shield against the next enemy unit that activates, and against
      every unit that reacts to its activation. This unit has -X defense against those units' shots, Plasma or not.
    reading: >-
      Defense means both G and T. The -X counts once, even when a Plasma weapon shoots at a dropped shield. A dropped
      shield stays down through the attacks of the next enemy unit that the bot sees, or until the round ends; /set
      clears it sooner.
    see_also: [plasma]

  fanatic:
    name: Fanatic
    text: >-
      Being Destabilized or Destroyed does not halve the A of this unit's weapons.
    reading: >-
      Units without this rule do halve their A in those states, rounding up.

  fly:
    name: Fly
    aliases: [Flying]
    text: >-
      This unit can be on the ground or in flight. In flight it is shown by a token, has +2G against shooting, and is
      out of melee with ground units.
    sections:
      - name: Deployment
        text: >-
          When a flying unit deploys, at the start or later, you choose whether it is on the battlefield or in flight.


          A unit in flight is above the table, not physically on it: a directional token marks where it is and which
          way it faces. It makes an arrival roll all the same.
      - name: Token in flight
        text: >-
          The token can be placed on, and moved across, any terrain or unit. All distances to or from the unit are
          measured at the token's center.


          While the token stands in for the unit, keep the miniatures off the battlefield with a matching token on
          their bases, color coded if possible.
      - name: Landing
        text: >-
          In the Tactical phase, a unit in flight may land on any suitable spot that is within M of its token and over
          1" from enemy units.


          It then makes a simplified arrival roll:

          • 1-3: it is deployed, but can only react.

          • 4+: it can be activated.
      - name: Takeoff
        aliases: [Take off]
        text: >-
          In the Tactical phase, a flying unit on the ground may take off instead. Lift it from the table and put its
          token within M of the unit's center.


          It needs a skill roll of 4+ to do so if the enemy units within 1" together cost at least half as many points
          as it does.


          As it takes off, each enemy unit within 1" may make an Opportunity Attack on it at once.
      - name: Movement
        text: >-
          In the Movement phase, a token moves up to 2M if its unit began the round in flight, and up to M otherwise.
      - name: Shot down
        text: >-
          A Destabilized or Destroyed unit cannot take off. One that becomes so in flight crashes:

          • Its token moves 3D6" the way it is facing.

          • If the token stops on a unit's base, that unit takes 1 attack roll for each model of the flying unit, at
          0P, with S equal to the flying unit's lowest T.

          • The flying unit is set up as near to the token as it can be, even within 1" of enemies.

          • Each of its models then takes a Critical damage roll, and cannot be activated this round.
      - name: Shooting
        text: >-
          In the Shooting phase:

          • A unit in flight has +2G and counts as Height 30", so ground targets have -1 defense against its attack
          rolls.

          • A flying unit takes the Advance & Fire penalty if it has moved further than its M this round, counting
          both the Tactical and Movement phases.

          • Its shots ignore the bonus of a Light or Basic Cover of the Stone element. A Light or Basic Cover of the
          Wood element gives double its bonus against them.

          • Where the defender has two values for a defense (G for a hit roll, T for a wound roll), the lower one is
          used.
      - name: Melee
        text: >-
          In the Melee phase, units in flight and units on the ground cannot target each other.


          A unit in flight may attack any enemy that is also in flight and within M. Attacks go in rank order, with
          the players alternately naming targets, first player first. All stable and shaken units count as charging.


          On the ground, a flying unit's melee attacks ignore Basic Cover bonuses.
      - name: Evade
        text: >-
          A unit that has neither shot nor attacked in melee this round may refuse combat and try to evade. It then
          cannot attack in melee this round.


          It makes a Superiority Roll [M] against every enemy unit that tries to attack it, one at a time, in the
          attacker's chosen order.

          • Success: that enemy loses its attack and can no longer act in the Melee phase. The next unit to attack the
          evader this round adds 1D6 to its Superiority Roll [M], and this bonus builds up with each success.

          • Failure: the evader can be attacked as usual, and its other attempts to evade this round all fail
          automatically.
      - name: Terrain
        text: >-
          Areas give a flying unit no bonus and no penalty. It moves freely through any terrain feature and through
          units of either side.


          In flight it gets no bonus from terrain, and neither covers nor blockers stop lines of sight to or from it.
          It may land in a cover if it meets every other condition for deploying.
      - name: Characters
        text: >-
          Only characters that have Fly can join a squad with Fly.
    reading: >-
      Defense means both G and T. An attack roll means both the hit roll and the wound roll. The +2G applies against
      shooting only.

  forester:
    name: Forester
    text: >-
      This unit has an affinity with one element: Wood.
    see_also: [commando]

  friend-shall-you-fall:
    name: Friend, shall you fall...
    text: >-
      The first time an attack roll removes this unit from play, provided it was not routed, make a skill roll (one
      D6). On a 4+, it goes into your reserve at full W.
    reading: >-
      An attack roll means both the hit roll and the wound roll.
    see_also: [last-stand]

  furtive:
    name: Furtive
    text: >-
      This unit gets double the Hidden modifier: +4 defense while it is inside a cover and has taken no action but
      Hold, both last round and this round.
    reading: >-
      Defense means both G and T. Without this rule, Hidden is +2.

  grenade:
    name: Grenade
    kind: weapon
    aliases: [Grenades]
    text: |-
      This weapon cannot attack a target within 1", unless the attacker, the target or both are inside a cover.

      It also has 1D6 Wounds and Devastator.
    reading: >-
      The rule sets no limit on ammunition.
    grants: [1d6-wounds, devastator]

  ground-preparation:
    name: Ground preparation
    text: >-
      An entity with this rule is an Engineering entity, and may alter the terrain once.


      After terrain is set up, players activate their Engineering entities one at a time, first player first. Each
      activates once and tries one action, on this skill roll:

      • Add a Flat Area: automatic

      • Add a Difficult Area: 5+

      • Flat Area to Difficult Area: 4+

      • Remove a Difficult Area: 5+

      • Difficult Area to Dangerous Area: automatic

      • Remove a Smooth Hill: 4+ | 5+

      • Smooth Hill to Steep Hill: 4+ | 5+

      • Light Cover to Basic Cover: automatic | 4+


      The change is made at once, during that activation. A replacement keeps the old element's base and area.


      Terrain added or changed before deployment obeys the scenario's placement rules. Forbidden zones are off limits,
      and a zone that costs double Scp takes a further skill roll of 4+.


      An entity that did not act before deployment may do so once in the battle, on its activation in the Tactical
      phase, on a terrain element within 1". No enemy unit may be within 1" of the element or of the unit.


      Pass or fail, the unit is exhausted.
    reading: >-
      The published table gives two scores for its last three actions, and does not say when each applies.
    see_also: [scout]

  heavy-wounds:
    name: Heavy Wounds
    kind: weapon
    text: >-
      A wound from this weapon is doubled (×2) if the die that caused it shows a natural 6. If the roll was improved,
      the last die rolled is the one that counts.


      Multipliers from several rules combine. Rules that add wounds come after all multipliers, and the wounds that
      they add are never multiplied.
    reading: |-
      Several multipliers are multiplied together.

      The order is: hit, wound, multipliers, one save for each wound, Poison and Burn, then Determined.
    see_also: [brutal-wounds, 1d6-wounds]

  horde:
    name: Horde
    text: >-
      Against encircled targets, each of the squad's groups gets +1A in melee. When the squad qualifies, its
      characters that have this rule get +1A in melee too.


      The unit also has Opportunistic rallying.
    grants: [opportunistic-rallying]

  hunter:
    name: Hunter
    text: >-
      Monsters, Riders, Vehicles and Titans have -1 defense against this unit's attack rolls.


      The unit may also try to avoid Opportunity Attacks, with a skill roll of 4+ (one D6). Pass or fail, trying
      leaves it exhausted for the rest of the round.
    reading: >-
      Defense means both G and T. An attack roll means both the hit roll and the wound roll.
    see_also: [anti-cavalry]

  last-stand:
    name: Last stand
    text: >-
      When an attack roll would remove this unit from play, provided it was not routed, it stays where it is and gets
      back a quarter of its maximum W. Any excess wounds that it suffered come off that new total.
    reading: >-
      It works once a battle, and the quarter rounds up. An attack roll means both the hit roll and the wound roll.
    see_also: [friend-shall-you-fall]

  leader:
    name: Leader
    text: >-
      The squad has +1B.


      If a squad with a Leader fails a rout roll and is not encircled, it may try to rally: make the rout roll again,
      with all the same modifiers.


      On a success the squad stays in the game, and moves up to 3" directly away from whatever caused the roll. It
      cannot charge, attack or shoot in the next round.
    reading: >-
      After a failed rout roll, the order is Partisan's re-roll, Veteran, Leader's rally, then Banner. Veteran is
      spent on the unit's first rout roll, passed or not.
    see_also: [squad-leader, banner, veteran, partisan]

  melee-fighter:
    name: Melee fighter
    kind: weapon
    text: |-
      No penalty or rule ever worsens this weapon's Rk.

      Disorganized targets have -1 defense against it.
    reading: >-
      Defense means both G and T.

  missile:
    name: Missile
    kind: weapon
    aliases: [Missiles]
    text: >-
      Each model with this weapon carries as many missiles as the weapon's A, for the whole battle. Whatever that A
      is, the model rolls just 1 attack a round, and each attack spends a missile. So 3A means three attacks in the
      battle, in three different rounds.


      An enemy unit within 6" cannot be targeted.


      The weapon also has 1D6 Wounds.
    grants: [1d6-wounds]

  motivated:
    name: Motivated
    text: >-
      This unit may re-roll natural 1s on its attack rolls, both shooting and in melee.
    reading: >-
      An attack roll means both the hit roll and the wound roll. No die is re-rolled twice.
    see_also: [rage]

  mount-attacks:
    name: Mount Attacks
    kind: weapon
    text: >-
      A weapon with this rule is a mount weapon. In melee, a unit may attack with all of its mount weapons on top of
      its usual attack with one other melee weapon.


      A unit exhausted by shooting in the Shooting phase is still eligible in the Melee phase, but only with its mount
      weapons.
    sections:
      - name: Options
        text: >-
          An option that replaces melee weapons leaves mount weapons alone. If the option is itself a mount weapon, it
          replaces the mount weapons and nothing else.


          You may take at most one mount weapon option, and may take it alongside an ordinary melee weapon option.

  opportunistic-rallying:
    name: Opportunistic rallying
    text: >-
      When a Horde squad is removed from the game, your army gains 5 Horde Pts for a squad of 1 group, or 10 for a
      squad of 2. This needs at least one character with the Horde Leader rule in your army.
    see_also: [horde]

  partisan:
    name: Partisan
    text: >-
      The first time this unit fails a rout roll, it may re-roll it. Do this ahead of any other rule that would let it
      ignore the failure.
    reading: >-
      After a failed rout roll, the order is Partisan's re-roll, Veteran, Leader's rally, then Banner. Veteran is
      spent on the unit's first rout roll, passed or not. No die is re-rolled twice.
    see_also: [veteran, leader, banner]

  pistol:
    name: Pistol
    kind: weapon
    aliases: [Pistols]
    text: >-
      A unit that shoots nothing but Pistols in the Shooting phase (plus a secondary weapon, if any) is still eligible
      in the Melee phase.


      The Melee shooting modifier does not apply to this weapon.
    reading: >-
      The published opening sentence is garbled, but its meaning is clear. No value is published for Melee shooting,
      so take it from your rulebook.
    see_also: [throwing-weapon]

  plasma:
    name: Plasma
    kind: weapon
    text: >-
      This weapon ignores energy shields, and a target that uses one has its defense lowered against it.
    reading: >-
      The penalty is the one in Energy Shield: the shield's value, beyond 1" only, counted once. Defense means both G
      and T.
    see_also: [energy-shield]

  poison:
    name: Poison
    kind: weapon
    text: >-
      Whenever this weapon causes wounds, roll once all saves are done: a 5+ causes 1 extra wound, which allows no
      save. Extra wounds can lead to further ones.
    sections:
      - name: Dead Metal
        text: >-
          Poison does nothing to a unit that has the Electronic keyword, the Unliving rule or the Armored rule. Such a
          unit gets +2T against this weapon instead.
    reading: |-
      Roll one die for each unsaved wound, and another for each extra wound. Extra wounds are never multiplied.

      The order is: hit, wound, multipliers, one save for each wound, Poison and Burn, then Determined.
    see_also: [burn]

  rage:
    name: Rage
    text: >-
      While charging, this unit may re-roll its failed attack rolls in melee.
    reading: >-
      An attack roll means both the hit roll and the wound roll. No die is re-rolled twice.
    see_also: [motivated]

  ready-for-action:
    name: Ready for Action
    text: >-
      Add 1 to this unit's arrival rolls.
    see_also: [vanguard, reinforcement]

  reinforcement:
    name: Reinforcement
    aliases: [Reinforcements]
    text: >-
      While this unit is undeployed, it gains more places to arrive from round 3 and from round 6. It also arrives
      more easily in your own deployment zone.
    sections:
      - name: Flanc Attack
        aliases: [Flank Attack]
        text: >-
          From round 3, activating this undeployed unit in the Tactical phase lets you set it up over 4" from every
          enemy unit, either:

          • wholly inside your deployment area, or

          • in no man's land, wholly within 6" of a neutral table edge.
      - name: Attack from the rear
        text: >-
          From round 6, this undeployed unit may also be set up wholly within 6" of the opponent's table edge, still
          over 4" from every enemy unit.
      - name: Strategic reserve
        text: >-
          The unit gets +2 on its arrival roll when it deploys in your own deployment zone.
    reading: >-
      Attack from the rear is published as "fully 6" from" the opponent's edge. We read that as wholly within 6" of
      it, as in Flanc Attack. The published "turn" is a round.
    see_also: [ambusher, ready-for-action]

  scout:
    name: Scout
    text: >-
      Each Scout entity gives you 4 Scp. A Scout squad of 2 groups plus a Squad Leader is three entities, so it gives
      12.
    see_also: [ground-preparation]

  shield-wall:
    name: Shield wall
    text: |-
      While stable, this unit has +1T against attacks on its front arc.

      Characters in a stable squad with this rule share the +1T, but not in duels.

  smoke-bombs:
    name: Smoke Bombs
    aliases: [Smoke Bomb]
    text: |-
      Once a battle, in round 1 or later, this unit may use its smoke bombs on its activation in the Tactical phase.

      Until the round ends, the unit has +4G, and whatever it attacks or shoots has +4G against it too.
    reading: >-
      Smoke on both sides adds up, to +8G. Devastator cancels it when the target is inside a cover and within 6".
    see_also: [devastator]

  squad-leader:
    name: Squad Leader
    text: |-
      The squad gains a character who has its soldiers' profile, improved by:
      • +1G
      • +1W, or +2W for Riders
      • +1A
      • double A on his ranged weapon

      He has to deploy in a squad of that profile, and gives it Leader as a temporary bonus.

      Any available option, staff options aside, is free for him, and he need not choose the same ones as the squad.
    grants: [leader]
    see_also: [banner-bearer]

  steadfast-warrior:
    name: Steadfast warrior
    text: |-
      No special rule can lower this unit's B, or give a bonus on the rout rolls that it suffers.

      The unit also has Veteran.
    reading: >-
      This cancels enemy penalties such as Traumatic. The unit keeps its own bonuses, such as Leader's +1B.
    grants: [veteran]
    see_also: [traumatic]

  swift:
    name: Swift
    text: >-
      The published text of this rule is incomplete. What remains says that the unit gets +1G until the round ends,
      when it is activated and does something. The triggers are missing, and so is what the +1G works against.
    reading: >-
      Agree on the triggers with your opponent, and switch the +1G on by hand as a status.

  throwing-weapon:
    name: Throwing weapon
    kind: weapon
    text: >-
      Shooting this weapon in the Shooting phase leaves the unit eligible to activate in the Melee phase, provided it
      did not start the round engaged in melee.


      If the unit has closed on its target this round, the weapon's range grows by the distance closed, up to +6", and
      Advance & Fire does not apply.
    reading: >-
      No value is published for Advance & Fire, so take it from your rulebook.
    see_also: [pistol]

  tireless:
    name: Tireless
    text: >-
      In the Shooting phase and in the Melee phase, a skill roll of 5+ gives this unit a second activation, provided
      it was eligible for a first.

  traumatic:
    name: Traumatic
    kind: weapon
    text: >-
      A rout roll caused by this weapon's shots is made at -1B.
    see_also: [steadfast-warrior]

  vanguard:
    name: Vanguard
    text: >-
      This unit may activate in round 0's Movement phase. Characters that accompany it move with it in round 0, even
      without this rule.

      • With an Rg of 30" or more, it may activate once more, in round 0's Bombardment phase.

      • With an Rg under 30", or if it first deploys after round 0, it may activate and shoot twice in its first
      Shooting phase.
    sections:
      - name: On guard
        text: >-
          Where a scenario, such as Surprise Attack, stops one side's units from activating in the opening rounds,
          this unit may activate or react one round sooner than the rest.


          Add 1 to this unit's arrival rolls.
    see_also: [ready-for-action]

  veteran:
    name: Veteran
    text: >-
      The result of this unit's first rout roll is ignored.
    reading: >-
      After a failed rout roll, the order is Partisan's re-roll, Veteran, Leader's rally, then Banner. Veteran is
      spent on the unit's first rout roll, passed or not.
    see_also: [steadfast-warrior, partisan, leader, banner]

  wall-of-spears:
    name: Wall of Spears
    kind: weapon
    aliases: [Spear Wall]
    text: |-
      While this unit is stable, its opponent gets no charge bonuses against it.

      While this unit is destabilized, destroyed or encircled, its target has +1G against this weapon's hit rolls.

      The weapon also has Anti cavalry.
    grants: [anti-cavalry]
