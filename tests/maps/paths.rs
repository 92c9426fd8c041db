//! Finding paths, and following them.

use std::collections::HashMap;

use actor_core::glam::{IVec2, ivec2};
use actor_core::prelude::*;
use actor_core::{Arrived, Moves, Navigator, Pathfinder, Rng, Tile};

use crate::support::*;
use crate::tiled::{GRIDS, grid_map};

/// The cost of one step, or `None` if it is not allowed.
fn step_cost(
    moves: Moves,
    from: IVec2,
    to: IVec2,
    cost: &impl Fn(IVec2) -> Option<u32>,
) -> Option<u32> {
    let step = to - from;
    let length = match (step.abs().to_array(), moves) {
        ([1, 0] | [0, 1], _) => 70,
        ([1, 1], Moves::Hexagonal) if step.x != step.y => 70,
        ([1, 1], Moves::Diagonal) => {
            cost(from.with_x(to.x)).and(cost(from.with_y(to.y))).and(Some(99))?
        }
        _ => return None,
    };
    Some(length * cost(to)?)
}

#[test]
fn a_path_costs_what_an_exhaustive_search_finds() {
    let mut found = 0;
    for seed in 0..90 {
        let (rng, moves) = (
            &mut Rng::new(seed),
            [Moves::Orthogonal, Moves::Diagonal, Moves::Hexagonal][seed as usize % 3],
        );
        let cells = Vec::from_iter((0..81).map(|at| ivec2(at % 9, at / 9)));
        let costs: HashMap<_, _> = cells
            .iter()
            .map(|&at| (at, rng.range(u32::from(at == IVec2::ZERO)..5)))
            .filter(|&(_, cost)| cost > 0)
            .collect();
        let cost = |at| costs.get(&at).copied();
        // This is the Bellman-Ford algorithm.
        let mut best = HashMap::from([(IVec2::ZERO, 0)]);
        loop {
            let before = best.clone();
            for (&from, &total) in &before {
                for to in (0..9).map(|at| from + ivec2(at % 3 - 1, at / 3 - 1)) {
                    if let Some(step) = step_cost(moves, from, to, &cost) {
                        best.entry(to)
                            .and_modify(|known| *known = (total + step).min(*known))
                            .or_insert(total + step);
                    }
                }
            }
            if best == before {
                break;
            }
        }
        let path =
            Pathfinder::new().moves(moves).smooth(false).find(IVec2::ZERO, ivec2(8, 8), cost);
        let total = |path: &Vec<IVec2>| {
            [IVec2::ZERO]
                .iter()
                .chain(path)
                .zip(path)
                .map(|(&a, &b)| step_cost(moves, a, b, &cost).unwrap())
                .sum()
        };
        assert_eq!(path.as_ref().map(total), best.get(&ivec2(8, 8)).copied(), "seed {seed}");
        found += usize::from(path.is_some());
    }
    assert!((30..90).contains(&found));
}

#[test]
fn smoothing_crosses_open_ground_in_one_line_and_keeps_out_of_mud() {
    let open = |_| Some(1);
    assert_eq!(Pathfinder::new().find(IVec2::ZERO, ivec2(30, 7), open), Some(vec![ivec2(30, 7)]));
    assert_eq!(
        Pathfinder::new().moves(Moves::Orthogonal).find(IVec2::ZERO, ivec2(0, 5), open),
        Some(vec![ivec2(0, 5)])
    );
    assert_eq!(Pathfinder::new().find(IVec2::ONE, IVec2::ONE, open), Some(vec![]));

    let map = drawn(&[".mmm.", ".mmm.", "....."]);
    let path = map
        .find_path(Pathfinder::new(), 0, vec2(8.0, 8.0), vec2(72.0, 8.0), |cell| {
            map.path_cost(cell, &[])
        })
        .unwrap();
    assert!(path.iter().any(|point| point.y == 40.0) && path.len() <= 5, "{path:?}");
}

#[test]
fn a_search_for_what_cannot_be_reached_ends_at_its_limit() {
    let mut asked = 0;
    let walled_in = |cell: IVec2| {
        asked += 1;
        ((cell - 50).abs().max_element() != 1).then_some(1)
    };
    assert_eq!(Pathfinder::new().max_cells(500).find(IVec2::ZERO, ivec2(50, 50), walled_in), None);
    assert!((500..520).contains(&asked));
    assert_eq!(Pathfinder::new().find(IVec2::MIN, IVec2::MAX, |_| Some(u32::MAX)), None);
}

#[test]
fn on_every_grid_a_path_goes_from_neighbour_to_neighbour_around_a_wall() {
    for (attributes, _) in GRIDS {
        let mut map = grid_map(attributes);
        for (x, y) in (-8..9).flat_map(|x| (-8..9).map(move |y| (x, y))) {
            map.set(cell(x, y), Some(Tile::new(u32::from(x != 0 || y > 4)))).unwrap();
        }
        let [from, to] = [cell(-3, -3), cell(3, -2)].map(|it| map.cell_bounds(it).center());
        let finder = Pathfinder::new().moves(Moves::Orthogonal).smooth(false);
        let path = map
            .find_path(finder, 0, from, to, |cell| map.path_cost(cell, &["wall"]))
            .expect(attributes);
        assert_eq!(path.last(), Some(&to));
        let (game, _) = game_on(map);
        for (&a, &b) in [from].iter().chain(&path).zip(&path) {
            assert!(
                a.distance(b) <= 32.0
                    && game.world().raycast(a, b - a, a.distance(b), "wall").is_none(),
                "{attributes}: {a} to {b}"
            );
        }
    }
}

#[derive(Actor, Clone)]
struct Walker {
    transform: Transform,
    #[component(Collider::rect(14.0, 14.0).blocks("wall"))]
    shape: Collider,
    #[component(RigidBody::new().gravity_scale(0.0))]
    body: RigidBody,
    #[component(Navigator::new(200.0))]
    navigator: Navigator,
    log: String,
}

#[behavior]
impl Walker {
    fn on_arrived(&mut self, _: Arrived) {
        self.log += "arrived";
    }

    fn on_bumped(&mut self, _: Bumped) {
        self.log += "bumped ";
    }
}

#[test]
fn a_body_nearly_a_cell_wide_follows_a_smoothed_path_without_touching_a_wall() {
    let mut walked = 0;
    for seed in 0..20 {
        let rng = &mut Rng::new(seed);
        let rows = Vec::from_iter((0..12).map(|y| {
            String::from_iter(
                (0..12).map(|x| if x + y > 0 && rng.chance(0.15) { '#' } else { '.' }),
            )
        }));
        let map = drawn(&Vec::from_iter(rows.iter().map(String::as_str)));
        let (from, to) = (vec2(8.0, 8.0), vec2(184.0, 184.0));
        let Some(path) =
            map.find_path(Pathfinder::new(), 0, from, to, |cell| map.path_cost(cell, &["wall"]))
        else {
            continue;
        };
        let (mut game, _) = game_on(map);
        let walker = game.world_mut().spawn(Walker::default().at(from));
        game.world_mut()[walker].navigator.follow(path);
        run(&mut game, 180);
        let walker = &game.world()[walker];
        assert!(
            walker.transform.position.distance(to) < 0.5 && walker.log == "arrived",
            "seed {seed}: {}",
            walker.log
        );
        assert_eq!(walker.body.velocity, Vec2::ZERO);
        walked += 1;
    }
    assert!(walked > 10);
}

#[test]
fn a_path_does_not_leave_the_map_by_the_corners_of_its_rectangle() {
    let mut map = grid_map(r#"orientation="isometric""#);
    let is_joined = |map: &actor_core::TileMap| {
        let [from, to] = [cell(0, 0), cell(2, 0)].map(|it| map.cell_bounds(it).center());
        map.find_path(Pathfinder::new(), 0, from, to, |cell| map.path_cost(cell, &["wall"]))
            .is_some()
    };
    map.set(cell(1, 0), Some(Tile::new(0))).unwrap();
    assert!(is_joined(&map));
    map.set(cell(1, 1), Some(Tile::new(0))).unwrap();
    assert!(!is_joined(&map));
}
