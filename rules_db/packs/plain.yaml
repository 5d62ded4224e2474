# Any game that rolls to hit, perhaps to wound, and then to save.
id: plain
name: Plain
aliases: [other, generic]
extends: wounding

system:
  phases: {play: Play}
  columns: {weapon: [range, dice, hit, ap]}
  saves:
    sv: {name: Save, ap: true, one_fails: true}
    invulnerable-save: {name: Invulnerable save, one_fails: true}
  checks:
    skill: {name: Skill}

rules:
  damage: {name: Dmg, kind: stat, x: dice, side: attacker, aliases: [damage]}
  invulnerable-save:
    name: Invulnerable
    kind: stat
    x: score
    side: target
    aliases: [invuln, invul, inv, invulnerable save, "++"]
  fnp:
    name: FNP
    kind: stat
    x: score
    side: target
    aliases: [feel no pain, ward, "+++"]
    effects:
      - {do: ignore, need: X}
  attackers:
    name: Attacker
    kind: procedure
    always: true
    effects:
      - {do: forbid, at: aim, when: [self.lost], say: It is out of the battle.}
