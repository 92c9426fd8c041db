//! `Production`: queues, costs, refunds, research and rally points.

use actor_core::Rng;
use actor_core::prelude::*;
use actor_core::strategy::*;

use crate::support::*;

/// Returns a game and a red producer that has `orders` in its queue.
fn barracks(orders: &[&str]) -> (Game, Handle<Unit>) {
    let mut game = game();
    let barracks = unit(&mut game, RED, 40);
    for name in orders {
        Production::enqueue(game.world_mut(), barracks, name).unwrap();
    }
    (game, barracks)
}

#[test]
fn only_the_front_advances_and_each_item_appears_at_the_rally_point_for_its_payer() {
    let (mut game, barracks) = barracks(&["Pike", "Tower", "Pike"]);
    assert_eq!((funds(&game, RED, "gold"), funds(&game, RED, "wood")), (767, 43));
    run(&mut game, 15);
    assert_eq!(game.world()[barracks].production.progress(), Fixed::HALF);
    run(&mut game, 15);
    game.world_mut()[barracks].production.rally = Some(FixedVec2::new(Fixed::ratio(1, 3), 5));
    run(&mut game, 40);
    assert_eq!(
        take_log(&mut game, barracks),
        ["30 produced Pike", "33 produced Tower", "63 produced Pike"]
    );

    let world = game.world();
    let rally = world[barracks].production.rally;
    assert_eq!(
        Vec::from_iter(
            Player::actors(world, RED).iter().skip(1).map(|&it| Position::of(world, it))
        ),
        [Some(FixedVec2::new(40, 0)), rally, rally]
    );
    assert_eq!(
        Vec::from_iter(
            world
                .tagged("pike")
                .iter()
                .map(|&it| world.component::<Attributes>(it).unwrap().get("hp"))
        ),
        [7, 7]
    );
}

#[test]
fn an_item_that_cost_100_and_is_cancelled_at_70_percent_refunds_30() {
    let (mut game, barracks) = barracks(&["Pike", "Pike", "Pike"]);
    run(&mut game, 21);
    let mut cancel = |index| {
        Production::cancel(game.world_mut(), barracks, index).map(|refund| refund.get("gold"))
    };
    assert_eq!([cancel(2), cancel(0), cancel(1)], [Ok(100), Ok(30), Err(Refusal::NoSuchItem)]);
    assert_eq!(
        (funds(&game, RED, "gold"), game.world()[barracks].production.progress()),
        (830, Fixed::ZERO)
    );
}

#[test]
fn surplus_work_carries_over_to_the_next_item_but_is_not_saved_up() {
    let (mut game, barracks) = barracks(&["Pike", "Tower", "Pike"]);
    game.world_mut()[barracks].production.speed = 21.into();
    run(&mut game, 10);
    Production::enqueue(game.world_mut(), barracks, "Pike").unwrap();
    run(&mut game, 2);
    assert_eq!(
        take_log(&mut game, barracks),
        ["2 produced Pike", "2 produced Tower", "3 produced Pike", "12 produced Pike"]
    );
}

#[test]
fn research_is_granted_once_and_unlocks_what_needs_it() {
    let (mut game, barracks) = barracks(&["Bows"]);
    let other = unit(&mut game, RED, 0);
    let order = |game: &mut Game, name: &str| {
        expect_refusal(game, |world| Production::enqueue(world, other, name))
    };
    assert_eq!(
        [order(&mut game, "Bows"), order(&mut game, "Archer")],
        [Refusal::AlreadyResearched, Refusal::MissingPrerequisite("tech.bows".into())]
    );
    Production::cancel(game.world_mut(), barracks, 0).unwrap();
    Production::enqueue(game.world_mut(), barracks, "Bows").unwrap();
    run(&mut game, 15);
    game.world_mut().spawn(Bare::default().tagged("tower").with(Owner(BLUE)));
    assert_eq!(
        [order(&mut game, "Bows"), order(&mut game, "Archer")],
        [Refusal::AlreadyResearched, Refusal::MissingPrerequisite("tower".into())]
    );
    assert!(
        Player::has_tag(game.world(), RED, "tech") && !Player::has_tag(game.world(), BLUE, "tech")
    );

    Production::enqueue(game.world_mut(), barracks, "Tower").unwrap();
    run(&mut game, 3);
    Production::enqueue(game.world_mut(), other, "Archer").unwrap();
}

#[test]
fn a_full_queue_short_funds_and_what_is_not_offered_are_refused() {
    let (mut game, full) = barracks(&["Tower"; 3]);
    let (picky, poor) = (unit(&mut game, RED, 0), unit(&mut game, BLUE, 0));
    game.world_mut()[picky].production = Production::new(9).offer("Tower");
    let purse = Player::find(game.world(), BLUE).unwrap();
    game.world_mut()[purse].resources = [("gold", 500), ("wood", 6)].into();
    for (producer, name, expected) in [
        (full, "Tower", Refusal::QueueFull),
        (poor, "Tower", Refusal::NoFunds { resource: "wood".into(), short: 1 }),
        (picky, "Pike", Refusal::NotOffered("Pike".into())),
        (poor, "Dragon", Refusal::Unknown("Dragon".into())),
    ] {
        assert_eq!(
            expect_refusal(&mut game, |world| Production::enqueue(world, producer, name)),
            expected
        );
    }
}

#[test]
fn an_archetype_from_code_has_its_display_data_and_is_built_like_one_from_a_file() {
    let icon = Image::from_rgba("banner", 1, 1, &[9; 4]).unwrap();
    let blueprint = Blueprint::new("Banner")
        .description("It flies.")
        .icon(icon)
        .portrait(icon)
        .cost("wood", 50)
        .prerequisite("pike");
    let (mut game, barracks) = barracks(&["Pike"]);
    game.world_mut().add_archetypes(
        Archetypes::new().with(
            "Flag",
            Archetype::new(Bare::default()).tagged("flag").with_data(blueprint.clone()),
        ),
    );
    run(&mut game, 30);
    Production::enqueue(game.world_mut(), barracks, "Flag").unwrap();
    game.load_from_str(&game.save_to_string().unwrap()).unwrap();
    run(&mut game, 1);
    assert_eq!(
        (Blueprint::of(game.world(), "Flag"), game.world().tagged("flag").len()),
        (Some(&blueprint), 1)
    );
}

/// The test keeps its own model of each queue: the items in it, and how many steps of the front item are done. Funds,
/// queued costs and consumed resources must always add up to the starting amount.
#[test]
fn resources_are_conserved_through_any_mix_of_enqueue_cancel_completion_and_death() {
    const ITEMS: [(&str, [u64; 2], u64); 3] =
        [("Pike", [100, 0], 30), ("Tower", [33, 7], 3), ("Bows", [10, 0], 15)];
    let (mut refunds, mut deaths) = (0, 0);
    for seed in 0..100 {
        let (mut game, mut rng) = (game(), Rng::new(seed));
        let mut queues = [(); 3].map(|()| (unit(&mut game, RED, 0), Vec::<usize>::new(), 0));
        let mut used = [0; 2];
        let mut use_up = |item: usize, done: u64| {
            let (_, cost, steps) = ITEMS[item];
            (0..2).for_each(|kind| used[kind] += (cost[kind] * done).div_ceil(steps));
            used
        };
        for _ in 0..150 {
            let (producer, queue, done) = &mut queues[rng.range(0..3)];
            let (item, index) = (rng.range(0..3), rng.range(0..3));
            match rng.range(0..20) {
                0..6 => queue.extend(
                    Production::enqueue(game.world_mut(), *producer, ITEMS[item].0)
                        .ok()
                        .map(|()| item),
                ),
                6..9 if Production::cancel(game.world_mut(), *producer, index).is_ok() => {
                    use_up(queue.remove(index), if index == 0 { std::mem::take(done) } else { 0 });
                    refunds += 1;
                }
                9 => {
                    queue
                        .drain(..)
                        .take(1)
                        .for_each(|front| _ = use_up(front, std::mem::take(done)));
                    game.world_mut().destroy(*producer);
                    *producer = unit(&mut game, RED, 0);
                    deaths += 1;
                }
                _ => {}
            }
            run(&mut game, 1);
            for (_, queue, done) in queues.iter_mut().filter(|(_, queue, _)| !queue.is_empty()) {
                *done += 1;
                if *done == ITEMS[queue[0]].2 {
                    use_up(queue.remove(0), std::mem::take(done));
                }
            }
            for (kind, (resource, start)) in [("gold", 1000), ("wood", 50)].into_iter().enumerate()
            {
                let queued: u64 = queues
                    .iter()
                    .flat_map(|(_, queue, _)| queue)
                    .map(|&item| ITEMS[item].1[kind])
                    .sum();
                assert_eq!(
                    funds(&game, RED, resource) + queued + use_up(0, 0)[kind],
                    start,
                    "seed {seed}"
                );
            }
        }
    }
    assert!(refunds > 300 && deaths > 300);
}

#[test]
fn an_archetype_without_a_blueprint_is_known_but_not_offered() {
    let mut game = game();
    let barracks = unit(&mut game, BLUE, 0);
    game.world_mut()
        .add_archetypes(Archetypes::new().with("Rock", Archetype::new(Bare::default())));
    let reason = expect_refusal(&mut game, |world| Production::enqueue(world, barracks, "Rock"));
    assert_eq!(reason, Refusal::NotOffered("Rock".into()));
}

#[test]
fn a_player_moves_the_rally_point_only_within_its_range() {
    let mut game = game();
    let barracks = unit(&mut game, BLUE, 100);
    game.world_mut()[barracks].production.rally_range = Some(50.into());
    let order = |rally| {
        move |world: &mut World| {
            StockCommand::Rally { producer: barracks.id(), rally }.apply(world, BLUE)
        }
    };
    assert_eq!(
        expect_refusal(&mut game, order(Some(FixedVec2::new(130, 41)))),
        Refusal::OutOfRange
    );
    for rally in [Some(FixedVec2::new(130, 40)), None] {
        order(rally)(game.world_mut()).unwrap();
        assert_eq!(game.world()[barracks].production.rally, rally);
    }
}
