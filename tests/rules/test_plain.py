import pytest

ATTACKS = """
3 4+ | | | 3 4 6 => =2 hits
2 2+ | | +3 | 1 2 => =1 hit ;; a natural 1 still fails
2 6+ | | -3 | 5 6 => =1 hit ;; only a natural 6
2 4+ wound 5+ | | | 4 4 4 5 => =1 wound
1 4+ wound 5+ | | wound +1 | 4 4 => =1 wound ;; Wound 4+
1 4+ wound 2+ | | wound =5+ | 4 4 => =0 wounds ;; Wound 5+
1 4+ | | hit =6+, +3 | 5 => =0 hits ;; typed final score
2 hits ap-2 | sv 3+ | | 4 5 => =1 wound ;; Save 5+
1 hit | sv 2+ | sv +2 | 1 => =1 wound
2 hits ap-4 | sv 3+ => =2 wounds ;; !🎲
1 hit ap-4 | sv 3+, invulnerable 5+ | | 5 => =0 wounds ;; Invulnerable save 5+
2 hits dmg D3 | w2, x3 | | 3 1 => =4 wounds ;; Wounds 6 → 3
1 hit dmg 3 | w3, fnp 5+ | | 5 4 1 => =2 wounds ;; FNP 5+
2 4+ re-roll 1s to hit | | | 1 2 1 => =0 hits
2 4+ re-roll misses | | | 2 4 5 => =2 hits
2 hits wound 4+, re-roll wound 1s | | | 1 2 4 => =1 wound
2 hits wound 4+, re-roll wounds | | | 1 2 4 4 => =2 wounds
1 4+ wound 4+ rrf | | | 4 1 => =0 wounds
1 hit | sv 4+, re-roll saves | | 1 4 => =0 wounds
D3+1 4+ | | | 1 4 4 => =2 hits
1 4+ {lethal hits} | | | 4 => Reminder, not automated: lethal hits
2 hits | | -1 => No effect here: -1
"""


@pytest.mark.parametrize("text", ATTACKS.strip().splitlines())
def test_attack(club, row, text):
    club("/game start system:plain")
    row("attack", text)


def test_a_tracked_weapons_hits_are_per_model(play):
    play("""
    /game start system:plain
    /unit add name:Burners profile:x3
    /unit weapon unit:Burners name:Flamer profile:D6 hits
    /attack weapon:Burners: Flamer faces:1 2 3 => =6 hits ;; 🎲 1 2 3
    /attack weapon:Burners: 2 hits => =2 hits
    """)


def test_attacker_and_target_must_be_in_the_battle(play):
    play("""
    /game start system:plain
    /unit add name:Orcs profile:w1
    /unit add name:Elves profile:w1, reserve
    /attack weapon:1 hit target:elves => =Not done ;; in reserve ;; [Do it anyway]
    /attack weapon:Elves: 1 hit => =Not done ;; in reserve
    /attack weapon:1 hit target:orcs => Destroyed
    /attack weapon:1 hit target:orcs => =Not done ;; already out
    /attack weapon:Orcs: 1 hit => =Not done ;; out of the battle
    /check kind:skill need:4+ faces:4 => =Passed
    """)
