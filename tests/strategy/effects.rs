//! `Effects` and `Attributes`: modifiers, durations, pulses and stacking.

use actor_core::Rng;
use actor_core::prelude::*;
use actor_core::strategy::*;

use crate::support::*;

fn game_with_unit() -> (Game, Handle<Unit>) {
    let mut game = game();
    let unit = unit(&mut game, BLUE, 0);
    (game, unit)
}

fn apply(game: &mut Game, unit: Handle<Unit>, effect: &Effect) -> EffectId {
    Effects::apply(game.world_mut(), unit, effect, None).unwrap()
}

fn hp(game: &Game, unit: Handle<Unit>) -> Fixed {
    game.world()[unit].attributes.get("hp")
}

#[test]
fn additions_apply_before_stacked_multipliers_and_removal_restores_the_base() {
    let (mut game, unit) = game_with_unit();
    let rage = Effect::permanent("rage")
        .modifier(Modifier::multiply("hp", Fixed::lit("1.5")))
        .stacking(Stacking::Stack(2));
    (0..3).for_each(|_| _ = apply(&mut game, unit, &rage));
    let bonus =
        apply(&mut game, unit, &Effect::permanent("bonus").modifier(Modifier::add("hp", 20)));
    run(&mut game, 100);
    assert_eq!((hp(&game, unit), game.world()[unit].effects.stacks("rage")), (270.into(), 2));
    assert!(
        Effects::remove(game.world_mut(), unit, bonus)
            && Effects::remove_named(game.world_mut(), unit, "rage")
    );
    assert!(hp(&game, unit) == 100 && !Effects::remove(game.world_mut(), unit, bonus));
}

#[test]
fn the_last_override_stands_in_for_the_base() {
    let (mut game, unit) = game_with_unit();
    let [_, _, last] = [
        ("a", Modifier::set("hp", 1)),
        ("b", Modifier::add("hp", 5)),
        ("c", Modifier::set("hp", 50)),
    ]
    .map(|(name, modifier)| apply(&mut game, unit, &Effect::permanent(name).modifier(modifier)));
    assert_eq!(hp(&game, unit), 55);
    Effects::remove(game.world_mut(), unit, last);
    assert_eq!((hp(&game, unit), game.world()[unit].attributes.base("hp")), (6.into(), 100.into()));
}

#[test]
fn an_instant_effect_changes_the_base_for_good_and_leaves_nothing() {
    let (mut game, unit) = game_with_unit();
    apply(
        &mut game,
        unit,
        &Effect::instant("blow")
            .modifier(Modifier::add("hp", -30))
            .modifier(Modifier::add("dents", 1)),
    );
    assert_eq!(
        take_log(&mut game, unit),
        ["0 applied blow x1", "0 hp 100 to 70", "0 dents 0 to 1"]
    );
    assert_eq!(game.world()[unit].effects.iter().count(), 0);
}

#[test]
fn three_seconds_with_a_period_of_one_pulse_three_times_in_long_frames_or_short() {
    let venom = Effect::timed("venom", 3).every(1, Modifier::add("hp", -1)).tag("ill");
    let (mut game, unit) = game_with_unit();
    apply(&mut game, unit, &venom);
    run(&mut game, 89);
    assert!(
        game.world().has_tag(unit, "ill")
            && game.world()[unit].effects.steps_left("venom") == Some(1)
    );
    run(&mut game, 60);
    let expected = [
        "0 applied venom x1",
        "30 pulsed venom",
        "30 hp 100 to 99",
        "60 pulsed venom",
        "60 hp 99 to 98",
        "90 pulsed venom",
        "90 hp 98 to 97",
        "90 ended venom",
    ];
    assert_eq!(
        (take_log(&mut game, unit), game.world().has_tag(unit, "ill")),
        (expected.map(String::from).into(), false)
    );

    apply(&mut game, unit, &venom);
    (0..6).for_each(|_| game.step(0.5).unwrap());
    assert_eq!((hp(&game, unit), game.world().has_tag(unit, "ill")), (94.into(), false));
}

#[test]
fn a_second_application_refreshes_or_stacks_or_runs_beside_the_first() {
    // The effect is applied on steps 0, 10 and 20. Each case expects the stacks at step 30, the health at step 45, and
    // the stacks at step 45.
    for (stacking, expected) in [
        (Stacking::Refresh, (1, 97, 1)),
        (Stacking::Stack(2), (2, 94, 2)),
        (Stacking::Independent(2), (2, 96, 1)),
    ] {
        let (mut game, unit) = game_with_unit();
        let burn =
            Effect::timed("burn", 1).every(Fixed::HALF, Modifier::add("hp", -1)).stacking(stacking);
        for _ in 0..3 {
            apply(&mut game, unit, &burn);
            run(&mut game, 10);
        }
        let stacks = game.world()[unit].effects.stacks("burn");
        run(&mut game, 15);
        assert_eq!(
            (stacks, hp(&game, unit).round(), game.world()[unit].effects.stacks("burn")),
            expected,
            "{stacking:?}"
        );
    }
}

#[test]
fn effects_stand_still_while_paused_or_disabled() {
    let (mut game, unit) = game_with_unit();
    apply(&mut game, unit, &Effect::timed("stun", 1));
    game.world_mut().set_paused(true);
    run(&mut game, 40);
    game.world_mut().set_paused(false);
    game.world_mut().set_enabled(unit.component(Unit::COMPONENTS.effects), false);
    run(&mut game, 40);
    assert_eq!(game.world()[unit].effects.steps_left("stun"), Some(30));
}

#[test]
fn detaching_the_component_removes_its_effects_and_a_dead_target_is_refused() {
    let (mut game, unit) = game_with_unit();
    let world = game.world_mut();
    let (bare, ward) = (
        world.spawn(Bare::default().with(Attributes::new())),
        Effect::permanent("ward").tag("safe").modifier(Modifier::add("armor", 3)),
    );
    assert_eq!(Effects::apply(world, bare, &ward, None), Err(Refusal::Lacks("Effects".into())));
    let effects = world.attach(bare, Effects::new()).unwrap();
    Effects::apply(world, bare, &ward, None).unwrap();
    world.detach(effects).unwrap();
    assert!(!world.has_tag(bare, "safe") && world.component(bare) == Some(&Attributes::new()));
    world.destroy(unit);
    assert_eq!(
        expect_refusal(&mut game, |world| Effects::apply(world, unit, &ward, None)),
        Refusal::DeadTarget
    );
}

fn random_effect(rng: &mut Rng) -> Effect {
    let name = *rng.pick(&["a", "b", "c"]).unwrap();
    let mut effect = if rng.chance(0.3) {
        Effect::permanent(name)
    } else {
        Effect::timed(name, Fixed::ratio(rng.range(-1..20), 30))
    };
    effect.stacking = *rng
        .pick(&[
            Stacking::Refresh,
            Stacking::Stack(0),
            Stacking::Stack(4),
            Stacking::Independent(3),
        ])
        .unwrap();
    effect.period = rng.chance(0.3).then(|| Fixed::ratio(rng.range(0..5), 30));
    for _ in 0..rng.range(0..4) {
        let make = *rng.pick(&[Modifier::Add, Modifier::Multiply, Modifier::Set]).unwrap();
        let (attribute, amount) = (
            *rng.pick(&["hp", "mana", "new"]).unwrap(),
            Fixed::from_bits(rng.next_u64() as i64 >> rng.range(0..40)),
        );
        effect = effect
            .modifier(make(attribute.into(), amount))
            .tag(rng.pick(&["own", "x", "x.y"]).unwrap());
    }
    effect
}

/// Applies and removes effects from inside effect handlers, to test re-entrancy. The field is how many more effects it
/// may apply.
#[component]
struct Meddler(u32);

#[behavior]
impl Meddler {
    fn on_pulsed(this: &mut Live<Self>, pulsed: EffectPulsed) {
        let unit = this.id();
        if this.world.rng().chance(0.2) {
            Effects::remove_named(this.world, unit, &pulsed.name);
        }
    }

    fn on_ended(this: &mut Live<Self>, _: EffectEnded) -> Option<()> {
        this.0 = this.0.checked_sub(1)?;
        let (unit, effect) = (this.id(), random_effect(this.world.rng()));
        Effects::apply(this.world, unit, &effect, None).ok().map(drop)
    }
}

#[test]
fn after_any_mix_of_effects_has_ended_attributes_and_tags_are_as_they_began() {
    for seed in 0..200 {
        let ((mut game, unit), mut rng) = (game_with_unit(), Rng::new(seed));
        let world = game.world_mut();
        world.add_tag(unit, "own");
        *world.rng() = Rng::new(seed + 1000);
        let meddler = world.attach(unit, Meddler(10)).unwrap();
        let state = |world: &World| {
            (world[unit].attributes.clone(), Vec::from_iter(world.tags(unit).map(str::to_owned)))
        };
        let (before, mut ids) = (state(world), Vec::new());
        for _ in 0..60 {
            match rng.range(0..5) {
                0 => run(&mut game, rng.range(0..8)),
                1 => {
                    _ = Effects::remove(
                        game.world_mut(),
                        unit,
                        rng.pick(&ids).copied().unwrap_or_default(),
                    )
                }
                _ => ids.push(apply(&mut game, unit, &random_effect(&mut rng))),
            }
        }
        game.world_mut().detach(meddler).unwrap();
        run(&mut game, 20);
        let lasting = Vec::from_iter(
            game.world()[unit].effects.iter().map(|(id, effect, _)| (id, effect.lifetime)),
        );
        assert!(lasting.iter().all(|&(id, lifetime)| lifetime == Lifetime::Permanent
            && Effects::remove(game.world_mut(), unit, id)));
        assert_eq!(state(game.world()), before, "seed {seed}");
    }
}

#[test]
fn an_effect_with_a_part_that_could_never_happen_is_refused_wherever_it_is_used() {
    let sting = Modifier::add("hp", -5);
    let mut without_period = Effect::timed("odd", 3);
    without_period.pulse.push(sting.clone());
    for effect in
        [Effect::instant("odd").every(1, sting), Effect::instant("odd").tag("ill"), without_period]
    {
        let (mut game, unit) = game_with_unit();
        let bite = Ability::new(Targeting::Actor).drains("mana", 1).on_target(effect.clone());
        game.world_mut()[unit].abilities = Abilities::new().with("bite", bite.clone());
        let reasons = [
            expect_refusal(&mut game, |world| Effects::apply(world, unit, &effect, None)),
            expect_refusal(&mut game, |world| Abilities::grant(world, unit, "nip", bite)),
            expect_refusal(&mut game, |world| {
                Abilities::activate(world, unit, "bite", Aim::Actor(unit.id()))
            }),
        ];
        assert_eq!(reasons, [(); 3].map(|()| Refusal::BadEffect("odd".into())));

        let aura = Abilities::new().with("aura", Ability::new(Targeting::Passive).on_user(effect));
        game.world_mut().spawn(Unit { abilities: aura, ..Unit::default() });
        assert!(game.step(DT).unwrap_err().to_string().contains("the effect \"odd\" needs"));
    }
}
