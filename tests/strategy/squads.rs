//! `Squad`: membership and leadership.

use actor_core::Rng;
use actor_core::strategy::*;

use crate::support::*;

#[test]
fn members_keep_their_order_and_the_first_who_remains_takes_the_lead() {
    let mut game = game();
    let [squad, a, b, c, d] = [(); 5].map(|()| unit(&mut game, BLUE, 0));
    [c, a, b].into_iter().for_each(|member| Squad::join(game.world_mut(), squad, member).unwrap());
    assert_eq!(expect_refusal(&mut game, |world| Squad::join(world, squad, d)), Refusal::SquadFull);
    assert_eq!(
        expect_refusal(&mut game, |world| Squad::join(world, squad, a)),
        Refusal::AlreadyMember
    );
    assert_eq!(
        expect_refusal(&mut game, |world| Squad::promote(world, squad, d)),
        Refusal::NotMember
    );

    let world = game.world_mut();
    Squad::promote(world, squad, b).unwrap();
    world.destroy(b);
    assert_eq!(world[squad].squad.leader(world), Some(c.id()));
    Squad::join(world, squad, d).unwrap();
    assert_eq!(Vec::from_iter(world[squad].squad.members(world)), [c, a, d]);
    Squad::leave(world, squad, c).unwrap();
    [a, d].into_iter().for_each(|member| world.destroy(member));
    run(&mut game, 1);
    let expected = [(0, Some(c)), (0, Some(b)), (0, Some(c)), (0, Some(a)), (1, None)]
        .map(|(frame, leader)| format!("{frame} leader {leader:?}"));
    assert_eq!(take_log(&mut game, squad), expected);
    assert_eq!(game.world()[squad].squad, Squad::new(3));
}

#[test]
fn a_squad_with_members_always_has_a_living_leader() {
    let mut nonempty_checks = 0;
    for seed in 0..100 {
        let (mut game, mut rng) = (game(), Rng::new(seed));
        let squad = unit(&mut game, BLUE, 0);
        let (mut units, mut expected) =
            ([(); 6].map(|()| unit(&mut game, BLUE, 0).id()), Vec::new());
        for _ in 0..120 {
            let (index, world) = (rng.range(0..6), game.world_mut());
            let member = units[index];
            match rng.range(0..10) {
                0..3 => expected.extend(Squad::join(world, squad, member).ok().map(|()| member)),
                3 if Squad::leave(world, squad, member).is_ok() => {
                    expected.retain(|&other| other != member)
                }
                4 => assert_eq!(
                    Squad::promote(world, squad, member).is_ok(),
                    expected.contains(&member)
                ),
                5 => world.destroy(member),
                6 if !world.is_alive(member) => units[index] = unit(&mut game, BLUE, 0).id(),
                7 => world.set_active(squad, rng.chance(0.6)),
                _ => run(&mut game, 1),
            }
            let (world, squad) = (game.world(), &game.world()[squad].squad);
            expected.retain(|&member| world.is_alive(member));
            assert!(
                expected.len() <= 3 && squad.members(world).eq(expected.iter().copied()),
                "seed {seed}"
            );
            assert_eq!(
                squad.leader(world).map(|leader| expected.contains(&leader)),
                (!expected.is_empty()).then_some(true),
                "seed {seed}"
            );
            nonempty_checks += usize::from(!expected.is_empty());
        }
    }
    assert!(nonempty_checks > 6000);
}
