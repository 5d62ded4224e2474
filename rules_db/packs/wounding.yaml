# The words of games that roll to wound.
id: wounding
name: Wound rolls

rules:
  wound:
    name: Wound
    kind: stat
    x: score
    side: attacker
    aliases: [to wound, wound on, wounds on, wounding on]
  reroll-wound-ones:
    name: Re-roll wound 1s
    kind: keyword
    side: attacker
    aliases: [wound rr1, reroll 1s to wound]
    effects:
      - {do: reroll, stat: wound, dice: ones}
  reroll-wound-fails:
    name: Re-roll wounds
    kind: keyword
    side: attacker
    aliases: [wound rrf, reroll failed wounds]
    effects:
      - {do: reroll, stat: wound, dice: fails}
