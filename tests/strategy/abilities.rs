//! `Abilities`: costs, cooldowns, target checks, interruptions and passives.

use actor_core::prelude::*;
use actor_core::strategy::*;

use crate::support::*;

fn bolt() -> Ability {
    let harm = Effect::instant("shock").modifier(Modifier::add("hp", -10));
    let timed = Ability::new(Targeting::Actor)
        .range(50)
        .duration(1)
        .cooldown(2)
        .cost("gold", 5)
        .drains("mana", 8);
    timed
        .blocked_by("silenced")
        .target_needs("living")
        .target_lacks("warded")
        .tag("casting")
        .on_target(harm)
}

/// Returns a game, a caster that has `bolt`, and a valid target at exactly the maximum range.
fn duel() -> (Game, Handle<Unit>, Handle<Unit>) {
    let mut game = game();
    let (caster, target) = (unit(&mut game, BLUE, 0), unit(&mut game, RED, 50));
    game.world_mut().add_tag(target, "living.orc");
    Abilities::grant(game.world_mut(), caster, "bolt", bolt()).unwrap();
    (game, caster, target)
}

fn cast(world: &mut World, caster: Handle<Unit>, target: Handle<Unit>) -> Result<(), Refusal> {
    Abilities::activate(world, caster, "bolt", Aim::Actor(target.id()))
}

/// Returns the caster's gold, its mana, and whether it has the tag `casting`.
fn caster_state(game: &Game, caster: Handle<Unit>) -> (u64, i32, bool) {
    (
        funds(game, BLUE, "gold"),
        game.world()[caster].attributes.get("mana").round(),
        game.world().has_tag(caster, "casting"),
    )
}

#[test]
fn it_pays_runs_with_its_tags_takes_effect_and_cools_down() {
    let (mut game, caster, target) = duel();
    cast(game.world_mut(), caster, target).unwrap();
    run(&mut game, 29);
    assert_eq!(
        (
            caster_state(&game, caster),
            expect_refusal(&mut game, |world| cast(world, caster, target))
        ),
        ((995, 12, true), Refusal::Running)
    );
    run(&mut game, 30);
    assert_eq!(
        take_log(&mut game, caster),
        ["0 mana 20 to 12", "0 started bolt", "30 finished bolt"]
    );
    assert_eq!(take_log(&mut game, target), ["30 applied shock x1", "30 hp 100 to 90"]);
    assert_eq!(
        (
            caster_state(&game, caster),
            expect_refusal(&mut game, |world| cast(world, caster, target))
        ),
        ((995, 12, false), Refusal::Cooldown(1))
    );
    run(&mut game, 1);
    cast(game.world_mut(), caster, target).unwrap();
}

#[test]
fn each_check_that_fails_is_named_and_changes_nothing() {
    type Spoil = fn(&mut World, Handle<Unit>, Handle<Unit>);
    let cases: [(Spoil, Refusal); 11] = [
        (|world, caster, _| world.destroy(caster), Refusal::Dead),
        (
            |world, caster, _| {
                world.set_enabled(caster.component(Unit::COMPONENTS.abilities), false)
            },
            Refusal::Disabled,
        ),
        (
            |world, caster, _| _ = Abilities::revoke(world, caster, "bolt"),
            Refusal::Unknown("bolt".into()),
        ),
        (
            |world, caster, _| world.add_tag(caster, "silenced.long"),
            Refusal::Blocked("silenced".into()),
        ),
        (|world, _, target| world.destroy(target), Refusal::DeadTarget),
        (|world, _, target| world[target].position.0.x += Fixed::from_bits(1), Refusal::OutOfRange),
        (
            |world, _, target| world.remove_tag(target, "living.orc"),
            Refusal::TargetLacks("living".into()),
        ),
        (|world, _, target| world.add_tag(target, "warded"), Refusal::TargetHas("warded".into())),
        (
            |world, caster, _| world[caster].attributes.set_base("mana", 7),
            Refusal::Exhausted("mana".into()),
        ),
        (
            |world, _, _| {
                world.each_mut::<Player>().for_each(|(_, it)| it.resources = [("gold", 3)].into())
            },
            Refusal::NoFunds { resource: "gold".into(), short: 2 },
        ),
        (|world, caster, _| world[caster].owner.0 = PlayerId(9), Refusal::NoOwner),
    ];
    for (spoil, expected) in cases {
        let (mut game, caster, target) = duel();
        spoil(game.world_mut(), caster, target);
        assert_eq!(
            Abilities::check(game.world(), caster, "bolt", Aim::Actor(target.id())),
            Err(expected.clone())
        );
        assert_eq!(expect_refusal(&mut game, |world| cast(world, caster, target)), expected);
    }
    let (mut game, caster, _) = duel();
    assert_eq!(
        expect_refusal(&mut game, |world| Abilities::activate(world, caster, "bolt", Aim::Nothing)),
        Refusal::WrongAim
    );
    assert_eq!(
        expect_refusal(&mut game, |world| Abilities::cancel(world, caster, "bolt")),
        Refusal::NotRunning
    );
}

#[test]
fn whatever_cuts_it_short_gives_back_the_cost_and_the_tags() {
    type Interruption = fn(&mut World, Handle<Unit>, Handle<Unit>);
    let interruptions: [Interruption; 5] = [
        |world, caster, _| Abilities::cancel(world, caster, "bolt").unwrap(),
        |world, caster, _| assert!(Abilities::revoke(world, caster, "bolt")),
        |world, caster, _| Abilities::grant(world, caster, "bolt", bolt()).unwrap(),
        |world, _, target| world.destroy(target),
        |world, caster, _| {
            Abilities::grant(world, caster, "dodge", Ability::default().cancels("bolt")).unwrap();
            Abilities::activate(world, caster, "dodge", Aim::Nothing).unwrap();
        },
    ];
    for interrupt in interruptions {
        let (mut game, caster, target) = duel();
        cast(game.world_mut(), caster, target).unwrap();
        run(&mut game, 10);
        interrupt(game.world_mut(), caster, target);
        run(&mut game, 30);
        let heard = take_log(&mut game, caster).concat();
        assert!(heard.contains("cancelled bolt") && !heard.contains("finished bolt"), "{heard}");
        assert_eq!(
            (caster_state(&game, caster), game.world()[caster].abilities.cooldown_left("bolt")),
            ((1000, 20, false), 20)
        );
    }
    let (mut game, caster, target) = duel();
    cast(game.world_mut(), caster, target).unwrap();
    game.world_mut().destroy(caster);
    run(&mut game, 40);
    assert_eq!((funds(&game, BLUE, "gold"), take_log(&mut game, target)), (1000, Vec::new()));
}

#[test]
fn a_passive_holds_from_the_start_or_its_grant_until_it_is_revoked() {
    let hide = Ability::new(Targeting::Passive)
        .tag("tough")
        .on_user(Effect::permanent("hide").modifier(Modifier::add("hp", 5)));
    let mut game = game();
    let born = game
        .world_mut()
        .spawn(Unit { abilities: Abilities::new().with("hide", hide.clone()), ..Unit::default() });
    let taught = unit(&mut game, BLUE, 0);
    (0..2).for_each(|_| Abilities::grant(game.world_mut(), taught, "hide", hide.clone()).unwrap());
    for unit in [born, taught] {
        let state = |world: &World| {
            (world[unit].attributes.get("hp").round(), world.has_tag(unit, "tough"))
        };
        assert_eq!(state(game.world()), (105, true));
        assert_eq!(
            expect_refusal(&mut game, |world| Abilities::activate(
                world,
                unit,
                "hide",
                Aim::Nothing
            )),
            Refusal::Passive
        );
        assert!(Abilities::revoke(game.world_mut(), unit, "hide"));
        assert_eq!(state(game.world()), (100, false));
    }
}
